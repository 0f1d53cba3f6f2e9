//! The spvlab core as WebAssembly. This layer only converts data: JSON and bytes in, JSON and bytes out.
//!
//! The page talks to a [`Session`] and a [`Runner`](runner::Runner), and the npm package uses a [`Job`](job::Job).

mod job;
mod memory;
mod panic;
mod runner;

use spvlab_workspace::model::protocol::Request;
use wasm_bindgen::prelude::*;

/// Holds the page's workspace between messages.
#[wasm_bindgen]
#[derive(Default)]
pub struct Session(spvlab_workspace::Session);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes a JSON array of requests, and gives a JSON array with a reply to each.
    pub fn handle(&mut self, requests: &str) -> Result<String, JsError> {
        let requests: Vec<Request> = serde_json::from_str(requests)?;
        let replies: Vec<_> = requests.into_iter().map(|request| self.0.handle(request)).collect();
        Ok(serde_json::to_string(&replies)?)
    }
}
