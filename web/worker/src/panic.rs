//! A panic ends in a trap that says only `unreachable`, so its message goes to the host first.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The host may define this. It may also not, hence `catch`.
    #[wasm_bindgen(catch, js_namespace = globalThis, js_name = spvlabPanicked)]
    fn report_panic(message: &str) -> Result<(), JsValue>;
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| drop(report_panic(&panic.to_string()))));
}
