//! The HTML that shows a workspace as a widget in somebody's page.

use crate::{Pane, Workspace, flags, permalink};

/// A script tag and a `<spv-lab>` element for the playground at `base`. The sources stay readable
/// without JavaScript; what code blocks cannot say (a binary, a launch, a comparison) travels as a permalink.
pub fn snippet(base: &str, workspace: &Workspace) -> Result<String, permalink::Error> {
    let page = base.split(['#', '?']).next().unwrap_or(base);
    let folder = if page.ends_with(".html") { page.trim_end_matches(|last| last != '/') } else { page };
    let script = escape(&format!("{}/embed.js", folder.trim_end_matches('/')));
    let mut html = format!("<script src=\"{script}\"></script>\n<spv-lab");

    let flags = flags::format(&workspace.options, &workspace.link);
    let has_binary = workspace.units.iter().any(|unit| unit.as_text().is_none());
    if has_binary || workspace.launch.is_some() || workspace.layout.panes.contains(&Pane::Compare) {
        html += &format!(" permalink=\"{}\"", permalink::encode(workspace)?);
    } else if !flags.is_empty() {
        html += &format!(" flags=\"{}\"", escape(&flags));
    }
    html += ">\n";
    for unit in &workspace.units {
        if let Some(text) = unit.as_text() {
            // An empty line would end the HTML block where the snippet is pasted into Markdown.
            let lines = without_blank_lines(&escape(text));
            html += &format!("<pre data-name=\"{}\"><code>{lines}</code></pre>\n", escape(&unit.name));
        }
    }
    Ok(html + "</spv-lab>\n")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Spells the end of each blank line as a character reference.
fn without_blank_lines(html: &str) -> String {
    let spell = |line: &str| {
        if line.trim().is_empty() { line.replace('\r', "").replace('\n', "&#10;") } else { line.to_owned() }
    };
    html.split_inclusive('\n').map(spell).collect()
}
