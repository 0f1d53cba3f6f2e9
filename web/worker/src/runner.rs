//! The interpreter, for the page's Run pane and for the JavaScript API.

use spvlab_workspace::Session;
use wasm_bindgen::prelude::*;

/// Holds the page's run between messages.
#[wasm_bindgen]
#[derive(Default)]
pub struct Runner(spvlab_workspace::launch::Runner);

#[wasm_bindgen]
impl Runner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a `RunRequest` and gives a `RunReply`, both as JSON.
    pub fn handle(&mut self, request: &str) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.answer(serde_json::from_str(request)?))?)
    }
}

/// Runs a workspace's launch to its end. Takes the workspace and gives a `RunReport`, both as JSON.
#[wasm_bindgen]
pub fn run(workspace: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&Session::new(serde_json::from_str(workspace)?).run())?)
}
