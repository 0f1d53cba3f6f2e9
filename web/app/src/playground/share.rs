//! The Share dialog: the permalink, and the workspace as an issue, a lit test, a widget or a file.

use spvlab_model::protocol::{Reply, Request};
use spvlab_model::{Kind, Workspace, embed, permalink};
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::header::title_field;
use super::navigator::base_address;
use crate::app::{Store, WithStore};
use crate::compiler::use_reply;
use crate::js;
use crate::panes::{placeholder, stem};
use crate::state::{Action, Shared};
use crate::widgets::count;

/// What was last exported, and what became of it.
type Exported = UseStateHandle<Option<(&'static str, Option<AttrValue>)>>;

#[component]
pub fn Share(WithStore { store }: &WithStore) -> Html {
    // A workspace that crashes the compiler is the one most worth sharing, so it goes without a stamp.
    let stamp = use_reply(store, store.failure.is_none().then_some(Request::Stamp));
    let shared = use_memo((store.workspace.clone(), stamp.clone()), |(workspace, stamp)| {
        let stamp = match stamp.as_deref() {
            Some(Ok(Reply::Stamp(stamp))) => Some(stamp.clone()),
            _ => None,
        };
        let workspace = Workspace { stamp, ..Workspace::clone(workspace) };
        let link = permalink::link(&base_address(), &workspace).map(AttrValue::from);
        (Shared::new(workspace), link)
    });
    let exported = use_state(|| None);
    let (workspace, link) = &*shared;
    let oninput = store.on(|event: InputEvent| {
        let note = event.target_unchecked_into::<HtmlTextAreaElement>().value();
        Action::Describe(Box::new(|workspace| workspace.note = note))
    });
    html! {
        <>
            {title_field(store, "")}
            <textarea aria-label="Note" placeholder="A note: what should the reader look at?" rows="2"
                value={store.workspace.note.clone()} {oninput} />
            if stamp.is_none() && store.failure.is_none() {
                {placeholder("Working…")}
            } else {
                {link_row(link, &exported)}
                {exports(store, workspace, link.clone().unwrap_or_default(), &exported)}
            }
            <p class="hint" role="status">{exported.as_ref().map_or("", |&(outcome, _)| outcome)}</p>
            if let Some((_, Some(text))) = &*exported {
                <textarea class="code" aria-label="Exported text" rows="9" wrap="off" readonly=true value={text} />
            }
        </>
    }
}

fn link_row(link: &Result<AttrValue, permalink::Error>, exported: &Exported) -> Html {
    let link = match link {
        Ok(link) => link,
        Err(cause) => return html!(<p class="notice warning">{format!("There can be no link: {cause}.")}</p>),
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    let (text, exported) = (link.clone(), exported.clone());
    let length = count(link.len(), "character");
    html! {
        <>
            <div class="buttons">
                <input class="code grow" type="text" aria-label="Link" readonly=true value={link} {onfocus} />
                <button class="primary" onclick={move |_| copy(text.clone(), false, exported.clone())}>{"Copy link"}</button>
            </div>
            if link.len() > permalink::GITHUB_COMMENT_LIMIT {
                <p class="notice warning">
                    {format!("At {length}, this link is too long for a GitHub comment. Attach the workspace file instead.")}
                </p>
            } else {
                <p class="hint">{format!("The link's {length} hold the whole workspace. Nothing is uploaded.")}</p>
            }
        </>
    }
}

fn exports(store: &Store, workspace: &Shared<Workspace>, link: AttrValue, exported: &Exported) -> Html {
    let export = |act: fn(&Store, &Workspace, &str, Exported)| {
        let (store, workspace, link, exported) =
            (store.clone(), workspace.clone(), link.clone(), exported.clone());
        move |_| act(&store, &workspace, &link, exported.clone())
    };
    let is_ir = store.kind(store.active_unit()) == Some(Kind::LlvmIr);
    let issue = export(|store, _, link, exported| {
        store.ask_then(Request::Issue { link: link.to_owned() }, |_, reply| {
            if let Reply::Text(markdown) = reply {
                copy(markdown.into(), true, exported);
            }
        });
    });
    let lit_test = export(|store, _, _, exported| {
        store.ask_then(Request::LitTest(store.active_unit()), move |store, reply| {
            let Reply::Text(test) = reply else {
                return exported.set(Some(("A lit test needs a unit that translates.", None)));
            };
            js::download(&format!("{}.test.ll", stem(&store.unit().name)), test.as_bytes());
            exported.set(Some(("Downloaded.", Some(test.into()))));
        });
    });
    let widget = export(|_, workspace, _, exported| match embed::snippet(&base_address(), workspace) {
        Ok(snippet) => copy(snippet.into(), true, exported),
        Err(_) => exported.set(Some(("This workspace is too large for a widget.", None))),
    });
    let file = export(|_, workspace, _, exported| {
        js::download(
            &format!("workspace.{}", permalink::FILE_EXTENSION),
            permalink::to_file(workspace).as_bytes(),
        );
        exported.set(Some(("Downloaded. Open takes the file back.", None)));
    });
    html! {
        <div class="buttons">
            <button onclick={issue}>{"Copy as issue"}</button>
            <button onclick={lit_test} disabled={!is_ir}>{"Export as lit test"}</button>
            <button onclick={widget}>{"Copy as widget"}</button>
            <button onclick={file}>{"Download workspace file"}</button>
        </div>
    }
}

fn copy(text: AttrValue, preview: bool, exported: Exported) {
    spawn_local(async move {
        exported.set(Some(match js::copy_text(&text).await {
            Ok(()) => ("Copied.", preview.then_some(text)),
            Err(_) => ("The browser kept its clipboard closed. Copy the text from here.", Some(text)),
        }));
    });
}
