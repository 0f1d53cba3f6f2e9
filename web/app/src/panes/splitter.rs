//! The divider between two panes or rows, moved by pointer or arrow keys.

use web_sys::Element;
use yew::prelude::*;

use super::name;
use crate::app::Store;
use crate::state::{Action, Part};

const KEY_STEP: f64 = 0.05;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub store: Store,
    pub first: Part,
    pub second: Part,
}

#[component]
pub fn Splitter(&Props { ref store, first, second }: &Props) -> Html {
    let (label, orientation) = match first {
        Part::Pane(pane) => (format!("Width of {}", name(pane)), "vertical"),
        _ => ("Height of the upper panes".to_owned(), "horizontal"),
    };
    let share = store.share(first, second);
    let resize = store.on({
        let store = store.clone();
        move |share| Action::Resize(store.resized(first, second, share))
    });
    let onpointerdown = Callback::from(|event: PointerEvent| {
        event.prevent_default();
        // Fails only if the pointer is gone already.
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    });
    let onpointermove = resize.filter_reform(move |event| dragged_share(&event, first == Part::UpperRow));
    let onkeydown = resize.filter_reform(move |event: KeyboardEvent| match event.key().as_str() {
        "ArrowLeft" | "ArrowUp" => Some(share - KEY_STEP),
        "ArrowRight" | "ArrowDown" => Some(share + KEY_STEP),
        _ => None,
    });
    html! {
        <div class="splitter" role="separator" tabindex="0" aria-label={label} aria-orientation={orientation}
            aria-valuenow={((share * 100.0).round() as u32).to_string()} {onpointerdown}
            onpointermove={move |event| { onpointermove.emit(event); }}
            onkeydown={move |event| { onkeydown.emit(event); }} />
    }
}

/// Where a dragging pointer is between the far edges of the splitter's neighbours, from 0 to 1.
fn dragged_share(event: &PointerEvent, between_rows: bool) -> Option<f64> {
    let splitter: Element = event.target_unchecked_into();
    if !splitter.has_pointer_capture(event.pointer_id()) {
        return None;
    }
    let first = splitter.previous_element_sibling()?.get_bounding_client_rect();
    let second = splitter.next_element_sibling()?.get_bounding_client_rect();
    let (pointer, start, end) = if between_rows {
        (event.client_y(), first.top(), second.bottom())
    } else {
        (event.client_x(), first.left(), second.right())
    };
    Some((f64::from(pointer) - start) / (end - start))
}
