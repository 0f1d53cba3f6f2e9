//! Fetches what the panes show after a change: first the visible unit, so that it never waits for the link.

use spvlab_model::protocol::{Listing, Reply, Request};
use spvlab_model::{Pane, View};
use wasm_bindgen_futures::spawn_local;

use crate::app::Store;
use crate::compiler::Unanswered;
use crate::state::{Action, Outcome};

pub fn refresh(store: &Store) {
    let unit = store.active_unit();
    let translated = store.compiler.ask([Request::Listing(View::Spirv(unit)), Request::UnitReport(unit)]);
    let (compiler, dispatch) = (store.compiler.clone(), store.dispatch.clone());
    let (shows_link, needs_choices) = (store.shows(Pane::Linker), store.choices.is_none());
    let deliver = store.on(Action::Receive);
    let fetch = async move {
        if let [listing, Reply::UnitReport(report)] = translated.await? {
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
