//! The page's TypeScript, as web/js/page.ts exports and documents it.

use js_sys::JsString;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlElement, Window};

use crate::editor::Host;

#[wasm_bindgen(module = "spvlab-page")]
extern "C" {
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &HtmlElement, label: &str, host: Option<Host>) -> Editor;
    #[wasm_bindgen(method, js_name = openSource)]
    pub fn open_source(this: &Editor, key: u32, text: &str);
    #[wasm_bindgen(method, js_name = openOutput)]
    pub fn open_output(this: &Editor, key: u32, text: &str);
    #[wasm_bindgen(method, js_name = setLanguage)]
    pub fn set_language(this: &Editor, name: &str);
    #[wasm_bindgen(method, js_name = setShades)]
    pub fn set_shades(this: &Editor, shades: &[u8]);
    #[wasm_bindgen(method)]
    pub fn light(this: &Editor, lines: &[u32]);
    #[wasm_bindgen(method, js_name = setUnderlines)]
    pub fn set_underlines(this: &Editor, json: &str);
    #[wasm_bindgen(method)]
    pub fn draw(this: &Editor);
    #[wasm_bindgen(method, js_name = scrollToLine)]
    pub fn scroll_to_line(this: &Editor, line: u32);
    #[wasm_bindgen(method)]
    pub fn select(this: &Editor, range_json: &str);
    #[wasm_bindgen(method)]
    pub fn search(this: &Editor);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    pub type WorkerClient;
    #[wasm_bindgen(constructor)]
    pub fn new(role: &str) -> WorkerClient;
    #[wasm_bindgen(method, catch)]
    pub async fn ask(this: &WorkerClient, message: &str) -> Result<Option<JsString>, JsValue>;
    #[wasm_bindgen(method)]
    pub fn hurry(this: &WorkerClient);
    #[wasm_bindgen(method)]
    pub fn stop(this: &WorkerClient);

    pub type PageCompiler;
    #[wasm_bindgen(constructor)]
    pub fn new() -> PageCompiler;
    #[wasm_bindgen(method)]
    pub fn answer(this: &PageCompiler, message: &str) -> Option<JsString>;

    pub fn prefetch();
    #[wasm_bindgen(catch, js_name = fetchAsset)]
    pub async fn fetch_asset(name: &str) -> Result<JsString, JsValue>;
    #[wasm_bindgen(catch, js_name = copyText)]
    pub async fn copy_text(text: &str) -> Result<(), JsValue>;
    pub fn download(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = keepForOffline)]
    pub fn keep_for_offline();
    #[wasm_bindgen(js_name = placeMenu)]
    pub fn place_menu(menu: &HtmlElement);
    #[wasm_bindgen(js_name = focusPane)]
    pub fn focus_pane(step: i32);
}

pub fn window() -> Window {
    web_sys::window().expect("the app runs in a window")
}

/// The message of a thrown error.
pub fn message_of(error: JsValue) -> String {
    error
        .dyn_into::<js_sys::Error>()
        .map_or_else(|other| format!("{other:?}"), |error| error.message().into())
}

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("the model has only strings for keys")
}
