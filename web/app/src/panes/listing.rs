//! The SPIR-V and Linker panes: a disassembly, its options, and why an instruction is there.

use spvlab_model::protocol::{Hover, Reply, Request, Summary};
use spvlab_model::{Filters, LinkOptions, Pane, Position, View};
use yew::prelude::*;

use super::symbols::Symbols;
use super::tools::use_code;
use super::{Frame, placeholder};
use crate::app::{Store, WithStore};
use crate::compiler::use_reply;
use crate::state::{Action, Output};
use crate::widgets::{checkbox, count};

#[component]
pub fn SpirvPane(WithStore { store }: &WithStore) -> Html {
    let view = View::Spirv(store.active_unit());
    let (tools, editor) = use_code(store, view, "Disassembly of the unit");
    let (output, report) = (&store.tab().output, store.tab().report.as_ref());
    let status = status(store, output, report.and_then(|report| report.module.as_ref()));
    let filters = store.workspace.layout.filters;
    let filter = |label, checked, changed: Filters| {
        checkbox(label, checked, store.on(move |_| Action::SetFilters(changed)))
    };
    let Filters { hide_names, hide_decorations, hide_lines, raw_ids } = filters;
    html! {
        <Frame store={store.clone()} pane={Pane::Spirv} {status} {tools}>
            <div class="pane-bar" role="group" aria-label="Filters">
                {filter("Names", !hide_names, Filters { hide_names: !hide_names, ..filters })}
                {filter("Decorations", !hide_decorations, Filters { hide_decorations: !hide_decorations, ..filters })}
                {filter("Lines", !hide_lines, Filters { hide_lines: !hide_lines, ..filters })}
                {filter("Raw ids", raw_ids, Filters { raw_ids: !raw_ids, ..filters })}
            </div>
            {body(store, view, output, editor)}
        </Frame>
    }
}

#[component]
pub fn LinkerPane(WithStore { store }: &WithStore) -> Html {
    let (tools, editor) = use_code(store, View::Linked, "Disassembly of the linked module");
    let report = store.link_report.clone();
    let status = status(store, &store.linked, report.as_ref().and_then(|report| report.linked.as_ref()));
    let link = store.workspace.link;
    let option = |label, checked, changed: LinkOptions| {
        checkbox(label, checked, store.on(move |_| Action::SetLinkOptions(changed)))
    };
    let LinkOptions { create_library: library, allow_partial_linkage: partial, strict, .. } = link;
    html! {
        <Frame store={store.clone()} pane={Pane::Linker} {status} {tools}>
            <div class="pane-bar" role="group" aria-label="Link options">
                {option("Library", library, LinkOptions { create_library: !library, ..link })}
                {option("Partial", partial, LinkOptions { allow_partial_linkage: !partial, ..link })}
                {option("Strict, as spirv-link", strict, LinkOptions { strict: !strict, ..link })}
            </div>
            if store.workspace.wants_link() {
                {body(store, View::Linked, &store.linked, editor)}
            } else {
                {placeholder("Add a second unit to link, or choose an option to link this one alone.")}
            }
            if let Some(report) = report.filter(|report| !report.symbols.is_empty()) {
                <Symbols {report} names={store.unit_names()} dispatch={&store.dispatch} />
            }
        </Frame>
    }
}

fn status(store: &Store, output: &Output, summary: Option<&Summary>) -> Html {
    match summary {
        _ if output.stale && output.listing.is_some() => html! {
            <>
                <span class="badge warning">{"stale"}</span>
                {if store.failure.is_some() { "The last good output" } else { "From before the errors" }}
            </>
        },
        Some(Summary { version, bytes, instructions, valid, .. }) if !output.stale => html! {
            <>
                if *valid { <span class="badge good">{"valid"}</span> } else { <span class="badge error">{"invalid"}</span> }
                {format!("{version} · {} · {}", count(*instructions, "instruction"), count(*bytes, "byte"))}
            </>
        },
        _ => Html::default(),
    }
}

fn body(store: &Store, view: View, output: &Output, editor: Html) -> Html {
    match (&output.listing, output.stale) {
        (Some(_), stale) => html! {
            <div class={classes!("listing", stale.then_some("stale"))}>{editor}<Why store={store.clone()} {view} /></div>
        },
        (None, true) if store.failure.is_some() => placeholder("No result."),
        (None, true) => placeholder("No module yet. Diagnostics says why."),
        (None, false) => placeholder("Working…"),
    }
}

#[derive(PartialEq, Properties)]
struct WhyProps {
    store: Store,
    view: View,
}

/// Explains the instruction under the cursor, if nobody wrote it.
#[component]
fn Why(&WhyProps { ref store, view }: &WhyProps) -> Html {
    let request = store.cursor.filter(|&(at, _)| at == view).and_then(|(_, line)| {
        let listing = store.output(view).filter(|output| !output.stale)?.listing.as_ref()?;
        listing.added_lines.binary_search(&line).ok()?;
        let indent = listing.text.lines().nth(line as usize - 1)?.find(|character| character != ' ')?;
        Some(Request::Hover(view, Position { line, column: indent as u32 + 1 }))
    });
    let reply = use_reply(store, request);
    let why = match reply.as_deref() {
        Some(Ok(Reply::Hover(Hover { why: Some(why), .. }))) => {
            Some(why.split_once('\n').unwrap_or((why, "")))
        }
        _ => None,
    };
    html! {
        <div role="status">
            if let Some((reason, cause)) = why {
                <p class="pane-foot why"><b>{"Why is this here? "}</b>{reason}<span class="code">{cause}</span></p>
            }
        </div>
    }
}
