//! The embed snippet.

use expect_test::expect;
use spvlab_model::{Pane, Unit, Workspace, embed, permalink};

#[test]
fn markup_in_sources_stays_text() {
    let units = vec![Unit::text("\"a\".ll", "; </code> & <4 x i8>\n\nret void\n")];
    let mut workspace = Workspace { units, ..Workspace::default() };
    workspace.link.strict = true;
    expect![[r#"
        <script src="https://example.org/lab/embed.js"></script>
        <spv-lab flags="--strict">
        <pre data-name="&quot;a&quot;.ll"><code>; &lt;/code&gt; &amp; &lt;4 x i8&gt;
        &#10;ret void
        </code></pre>
        </spv-lab>
    "#]]
    .assert_eq(&embed::snippet("https://example.org/lab/index.html#v1.x", &workspace).unwrap());
}

#[test]
fn what_code_blocks_cannot_say_travels_as_a_permalink() {
    let binary =
        Workspace { units: vec![Unit::from_file("a.spv", vec![3, 2, 35, 7])], ..Workspace::default() };
    let mut comparison = Workspace::default();
    comparison.layout.panes = vec![Pane::Compare];
    for workspace in [binary, comparison] {
        let html = embed::snippet("https://example.org/", &workspace).unwrap();
        let link = html.split_once("permalink=\"").unwrap().1;
        assert_eq!(permalink::decode(link), Ok(workspace));
    }
}
