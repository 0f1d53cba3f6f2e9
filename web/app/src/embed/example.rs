//! Makes a workspace of what a `<spv-lab>` element holds.

use serde::Deserialize;
use serde::de::value::{Error as NameError, StrDeserializer};
use spvlab_model::{Pane, Unit, Workspace, flags, permalink};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// web/js/widget/frame.ts documents the fields.
    pub type Opening;
    #[wasm_bindgen(method, getter)]
    fn permalink(this: &Opening) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn settings(this: &Opening) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn files(this: &Opening) -> Vec<NamedBytes>;
    #[wasm_bindgen(method, getter)]
    fn edits(this: &Opening) -> Vec<NamedBytes>;
    #[wasm_bindgen(method, getter)]
    fn flags(this: &Opening) -> String;
    #[wasm_bindgen(method, getter)]
    fn panes(this: &Opening) -> String;
    #[wasm_bindgen(method, getter, js_name = readOnly)]
    pub fn read_only(this: &Opening) -> bool;

    type NamedBytes;
    #[wasm_bindgen(method, getter)]
    fn name(this: &NamedBytes) -> String;
    #[wasm_bindgen(method, getter)]
    fn bytes(this: &NamedBytes) -> Vec<u8>;
}

fn units(files: Vec<NamedBytes>) -> Vec<Unit> {
    files.iter().map(|file| Unit::from_file(file.name(), file.bytes())).collect()
}

impl Opening {
    /// The workspace, and a warning for each part of an attribute that has no effect.
    pub fn workspace(&self) -> Result<(Workspace, Vec<String>), permalink::Error> {
        let files = units(self.files());
        let mut workspace = match (self.permalink(), self.settings(), workspace_file(&files)) {
            (Some(link), ..) => permalink::decode(&link)?,
            (_, Some(json), _) => Workspace { units: files, ..serde_json::from_str(&json)? },
            (.., Some(text)) => permalink::from_file(text)?,
            _ => Workspace { units: files, ..Workspace::default() },
        };
        let edits = units(self.edits());
        if !edits.is_empty() {
            workspace.units = edits;
        }
        let warnings = apply_attributes(&mut workspace, &self.flags(), &self.panes());
        // The stamp is that of the output without the element's flags and the reader's edits.
        workspace.stamp = None;
        Ok((workspace, warnings))
    }
}

fn workspace_file(files: &[Unit]) -> Option<&str> {
    let [only] = files else { return None };
    only.as_text().filter(|text| permalink::is_workspace_file(text))
}

fn apply_attributes(workspace: &mut Workspace, flags: &str, panes: &str) -> Vec<String> {
    let mut warnings = flags::apply(flags.trim(), &mut workspace.options, &mut workspace.link);
    let mut chosen = Vec::new();
    for name in panes.split([',', ' ', '\t', '\n']).filter(|name| !name.is_empty()) {
        match pane_named(name) {
            Some(pane) => chosen.push(pane),
            None => warnings.push(format!("there is no pane `{name}`")),
        }
    }
    if !chosen.is_empty() {
        workspace.layout.panes = chosen;
    } else if workspace.layout.panes.is_empty() {
        workspace.layout.panes = usual_panes(workspace);
    }
    warnings
}

/// Takes a pane's heading, such as `SPIR-V`, as well as its name in a permalink.
fn pane_named(name: &str) -> Option<Pane> {
    Pane::deserialize(StrDeserializer::<NameError>::new(&name.to_ascii_lowercase().replace('-', ""))).ok()
}

/// A page has room for one output.
pub fn usual_panes(workspace: &Workspace) -> Vec<Pane> {
    let output = if workspace.wants_link() { Pane::Linker } else { Pane::Spirv };
    let run = workspace.launch.is_some().then_some(Pane::Run);
    [Pane::Source, output, Pane::Diagnostics].into_iter().chain(run).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn opened(units: usize, flags: &str, panes: &str) -> (Vec<Pane>, Vec<String>) {
        let mut workspace = Workspace { units: vec![Unit::text("a.ll", ""); units], ..Workspace::default() };
        let warnings = apply_attributes(&mut workspace, flags, panes);
        (workspace.layout.panes, warnings)
    }

    #[test]
    fn the_usual_output_is_the_link_wherever_there_is_one() {
        assert_eq!(opened(1, "", "").0, [Pane::Source, Pane::Spirv, Pane::Diagnostics]);
        assert_eq!(opened(2, "", "").0, [Pane::Source, Pane::Linker, Pane::Diagnostics]);
        assert_eq!(opened(1, "--create-library", "").0, [Pane::Source, Pane::Linker, Pane::Diagnostics]);
    }

    #[test]
    fn mistakes_in_attributes_are_named() {
        let (panes, warnings) = opened(1, "--fast", "Source, SPIR-V output");
        assert_eq!(panes, [Pane::Source, Pane::Spirv]);
        assert_eq!(warnings, ["`--fast` has no effect in spvlab", "there is no pane `output`"]);
    }
}
