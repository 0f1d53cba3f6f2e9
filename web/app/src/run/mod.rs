//! The Run pane.

use spvlab_model::Pane;
use yew::prelude::*;

use crate::app::WithStore;
use crate::panes::{Frame, placeholder};

#[component]
pub fn RunPane(WithStore { store }: &WithStore) -> Html {
    html!(<Frame store={store.clone()} pane={Pane::Run}>{placeholder("Use `spvlab run` to run a kernel.")}</Frame>)
}
