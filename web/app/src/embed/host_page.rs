//! What the frame tells the page around it. web/js/widget/frame.ts carries the messages.

use spvlab_model::protocol::Finding;
use wasm_bindgen::prelude::*;

use super::example::Opening;
use crate::js;
use crate::state::{Output, State};

pub type Opener = Closure<dyn Fn(Opening) -> Result<(), JsError>>;

#[wasm_bindgen(module = "spvlab-page")]
extern "C" {
    pub type HostPage;
    #[wasm_bindgen(constructor)]
    pub fn new(open: &Opener) -> HostPage;
    #[wasm_bindgen(method, js_name = showWorkspace)]
    pub fn show_workspace(this: &HostPage, json: &str);
    #[wasm_bindgen(method, js_name = showResult)]
    fn show_result(this: &HostPage, findings: &str, spirv: Option<&str>, linked: Option<&str>);
    #[wasm_bindgen(method)]
    pub fn drawn(this: &HostPage, revealing: bool);
    #[wasm_bindgen(method)]
    fn fail(this: &HostPage, cause: &str);
    #[wasm_bindgen(method)]
    pub fn reset(this: &HostPage);
}

impl HostPage {
    /// Tells the outcome of a settled state.
    pub fn report(&self, state: &State) {
        match (&state.failure, &state.link_report) {
            (None, Some(link)) => {
                let of_units = state.tabs.iter().flat_map(|tab| &tab.report).flat_map(|unit| &unit.findings);
                let mut findings: Vec<&Finding> = of_units.chain(&link.link_findings).collect();
                findings.sort_by_key(|finding| finding.severity);
                self.show_result(&js::to_json(&findings), text(&state.tab().output), text(&state.linked));
            }
            // Once the reader has changed something, the frame stays: it has their text, and says what failed.
            (Some(cause), _) if !state.modified => self.fail(&format!("the compiler failed: {cause}")),
            _ => {}
        }
    }
}

fn text(output: &Output) -> Option<&str> {
    output.listing.as_ref().filter(|_| !output.stale).map(|listing| listing.text.as_str())
}
