//! The Source pane.

use spvlab_model::protocol::{Reply, Request, Stage};
use spvlab_model::{Kind, Pane, Unit, View, flags};
use yew::prelude::*;

use super::Frame;
use super::tabs::Tabs;
use super::tools::{stem, use_code};
use crate::app::{Store, WithStore};
use crate::state::{Action, UnitAction};
use crate::widgets::count;

#[component]
pub fn SourcePane(WithStore { store }: &WithStore) -> Html {
    let (tools, editor) = use_code(store, View::Source(store.active_unit()), "Source text");
    let text = store.unit().as_text();
    let offers = use_memo((store.tab().key, store.workspace.clone()), |_| text.map(flags::from_run_lines));
    let current = flags::format(&store.workspace.options, &store.workspace.link);
    let offers: Vec<&String> = offers.iter().flatten().filter(|&offer| *offer != current).collect();
    let offer = |flags: &String| {
        let label = flags.clone();
        let flags = flags.clone();
        let onclick = store.on(move |_| Action::ApplyFlags { flags: flags.clone(), replace: true });
        html!(<button class="code" {onclick}>{label}</button>)
    };
    let status = store.kind(store.active_unit()).map_or("", describe);
    html! {
        <Frame store={store.clone()} pane={Pane::Source} status={Html::from(status)} {tools}>
            <Tabs store={store.clone()} />
            if text.is_some() { {editor} } else { {binary(store)} }
            if !offers.is_empty() {
                <div class="pane-foot offers">{"Use the flags of a RUN: line"}{for offers.into_iter().map(offer)}</div>
            }
        </Frame>
    }
}

fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::LlvmIr => "LLVM IR",
        Kind::SpirvAssembly => "SPIR-V assembly",
        Kind::SpirvBinary => "SPIR-V binary",
        Kind::SpirvHexDump => "Hex dump of SPIR-V",
        Kind::Unusable => "Unreadable",
    }
}

fn binary(store: &Store) -> Html {
    let onclick = {
        let store = store.clone();
        move |_| {
            store.ask_then(Request::Assembly(View::Spirv(store.active_unit())), |store, reply| {
                if let Reply::Text(text) = reply {
                    let unit = Unit::text(format!("{}.spvasm", stem(&store.unit().name)), text);
                    store.dispatch.emit(Action::Units(UnitAction::Replace(unit)));
                }
            });
        }
    };
    // A damaged binary's disassembly leaves something out, so it could not take the binary's place.
    let whole = store.tab().report.as_ref().is_some_and(|report| {
        report.module.is_some() && report.findings.iter().all(|finding| finding.stage != Stage::Read)
    });
    html! {
        <div class="placeholder">
            <p>{format!("A binary of {}, kept as it is.", count(store.unit().bytes().len(), "byte"))}</p>
            <button disabled={!whole} {onclick}>{"Edit as assembly"}</button>
        </div>
    }
}
