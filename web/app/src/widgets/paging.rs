//! Long lists are drawn a page at a time, so that their length never delays typing.

use yew::prelude::*;

const FIRST_PAGE: usize = 30;

/// How many of `total` items to draw, and the button that shows more if there are any.
#[hook]
pub fn use_page(total: usize) -> (usize, Html) {
    let limit = use_state(|| FIRST_PAGE);
    let shown = total.min(*limit);
    let onclick = move |_| limit.set(shown * 4);
    (
        shown,
        html!(if shown < total { <button class="more" {onclick}>{format!("Show more of {total}")}</button> }),
    )
}
