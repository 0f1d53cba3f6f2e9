//! Fetches what the panes show after a change: first the visible unit, so that it never waits for the link.

use spvlab_model::protocol::{Listing, Reply, Request};
use spvlab_model::{Pane, View};
use wasm_bindgen_futures::spawn_local;

use crate::app::Store;
use crate::compiler::Unanswered;
use crate::state::{Action, Outcome};

/// After a key, Chromium holds a worker's answer back until it has drawn a frame. So if `is_typing`, the
/// page tries to translate the visible unit by itself.
pub fn refresh(store: &Store, is_typing: bool) {
    let unit = store.active_unit();
    let requests = [Request::Listing(View::Spirv(unit)), Request::UnitReport(unit)];
    let (in_worker, revision) = (store.compiler.ask(requests.clone()), store.compiler.revision());
    let (compiler, dispatch) = (store.compiler.clone(), store.dispatch.clone());
    let (shows_link, needs_choices) = (store.shows(Pane::Linker), store.choices.is_none());
    let deliver = store.on(Action::Receive);
    let fetch = async move {
        let is_for_page = is_typing && compiler.revision() == revision;
        let translated = match is_for_page.then(|| compiler.ask_on_page(requests)).flatten() {
            Some(replies) => replies,
            None => in_worker.await?,
        };
        if let [listing, Reply::UnitReport(report)] = translated {
            deliver.emit(Outcome::Unit { unit, listing: listing_in(listing), report });
        }
        let (listing, report) = if shows_link {
            let [listing, report] = compiler.ask([Request::Listing(View::Linked), Request::Report]).await?;
            (listing_in(listing), report)
        } else {
            let [report] = compiler.ask([Request::Report]).await?;
            (None, report)
        };
        if let Reply::Report(report) = report {
            deliver.emit(Outcome::Link { listing, report });
        }
        if needs_choices && let [Reply::Choices(choices)] = compiler.ask([Request::Choices]).await? {
            deliver.emit(Outcome::Choices(choices));
        }
        Ok(())
    };
    spawn_local(async move {
        if let Err(Unanswered::Failed(cause)) = fetch.await {
            dispatch.emit(Action::Receive(Outcome::Failure(cause)));
        }
    });
}

fn listing_in(reply: Reply) -> Option<Listing> {
    match reply {
        Reply::Listing(listing) => Some(listing),
        _ => None,
    }
}
