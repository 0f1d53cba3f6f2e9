//! The playground and the widget: one Yew app that converts data and draws.
//!
//! [`state`] holds all that is shown and the one reducer that changes it. Whatever takes knowledge of
//! LLVM IR or SPIR-V is asked of the worker, through [`compiler`].

mod app;
mod compiler;
mod editor;
mod embed;
mod js;
mod panes;
mod playground;
mod results;
mod run;
mod state;
mod widgets;

use wasm_bindgen::prelude::*;

/// Takes over `root`. An embedded app has less around its panes, and never touches drafts.
#[wasm_bindgen]
pub fn start(root: web_sys::Element, embedded: bool) {
    yew::Renderer::<app::App>::with_root_and_props(root, app::Props { embedded }).render();
}
