//! The app inside the widget's frame: the panes alone.

use spvlab_model::permalink;
use yew::prelude::*;

use crate::app::WithStore;
use crate::js;
use crate::panes::Panes;
use crate::state::Action;

#[component]
pub fn Embedded(WithStore { store }: &WithStore) -> Html {
    use_effect_with(store.dispatch.clone(), |dispatch| {
        let fragment = js::window().location().hash().unwrap_or_default();
        dispatch.emit(Action::Open(Box::new(permalink::decode(&fragment).unwrap_or_default())));
    });
    html!(<main><Panes store={store.clone()} /></main>)
}
