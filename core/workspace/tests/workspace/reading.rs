//! Line correspondences, hovers, references, outlines, completions, passes and comparisons.

use expect_test::expect;
use spvlab_workspace::Session;
use spvlab_workspace::model::protocol::{Hover, SourceLine};
use spvlab_workspace::model::{Comparison, Filters, Options, Side, View};

use crate::{
    ASSEMBLY, KERNEL, LIBRARY, binary_of, line_of, position, session_of, session_of_text, two_units,
};

fn text_of(session: &Session, view: View) -> String {
    match view {
        View::Source(unit) => session.workspace().units[unit].as_text().unwrap().to_owned(),
        _ => session.listing(view).unwrap().text,
    }
}

fn hover(session: &Session, view: View, marked: &str) -> String {
    let Some(Hover { code, facts, why, link, .. }) =
        session.hover(view, position(&text_of(session, view), marked))
    else {
        return "nothing\n".to_owned();
    };
    let facts = facts.into_iter().map(|(name, value)| format!("{name}: {value}"));
    [code]
        .into_iter()
        .chain(facts)
        .chain(why)
        .chain(link)
        .filter(|line| !line.is_empty())
        .map(|line| line + "\n")
        .collect()
}

fn hovers(session: &Session, view: View, marks: &[&str]) -> String {
    marks.iter().map(|marked| format!("-- {marked}\n{}", hover(session, view, marked))).collect()
}

/// The lines of the definition and of the uses.
fn references(text: &str, marked: &str) -> (Option<u32>, Vec<u32>) {
    let found = session_of_text(text).references(View::Source(0), position(text, marked)).unwrap();
    (
        found.definition.map(|range| range.start.line),
        found.uses.iter().map(|range| range.start.line).collect(),
    )
}

fn completions(text: &str, marked: &str) -> Vec<String> {
    let found = session_of_text(text).completions(0, position(text, marked));
    found.map_or(Vec::new(), |found| found.items.into_iter().map(|item| item.label).collect())
}

#[test]
fn lines_correspond_across_source_spirv_and_linker() {
    let session = two_units();
    let store = SourceLine { unit: 0, line: line_of(KERNEL, "store i32") };
    let add = SourceLine { unit: 1, line: line_of(LIBRARY, "add i32") };
    for (view, opcode, source) in [
        (View::Spirv(0), "OpStore", store),
        (View::Spirv(1), "OpIAdd", add),
        (View::Linked, "OpStore", store),
        (View::Linked, "OpIAdd", add),
    ] {
        let listing = session.listing(view).unwrap();
        let line = line_of(&listing.text, opcode);
        assert_eq!(listing.origin(line), Some(source));
        assert!(listing.counterparts(source).any(|counterpart| counterpart == line));
        assert_eq!(listing.source_lines.len(), listing.text.lines().count());
    }
}

#[test]
fn a_linked_line_of_a_binary_corresponds_to_that_binarys_listing() {
    let session = session_of(&[("a.ll", KERNEL.as_bytes()), ("b.spv", &binary_of(LIBRARY))]);
    let [own, linked] = [View::Spirv(1), View::Linked].map(|view| session.listing(view).unwrap());
    let line = line_of(&own.text, "OpIAdd");
    assert_eq!(linked.origin(line_of(&linked.text, "OpIAdd")), Some(SourceLine { unit: 1, line }));
    assert_eq!(own.origin(line), Some(SourceLine { unit: 1, line }));
}

#[test]
fn filters_hide_lines_and_keep_the_origins_in_step() {
    let source = ASSEMBLY
        .replace("OpName", "%file = OpString \"two\nlines\"\nOpName")
        .replace("OpStore", "OpLine %file 1 1\nOpStore");
    let mut session = session_of_text(&source);
    assert!(text_of(&session, View::Spirv(0)).contains("OpName %out"));
    session.set_filters(Filters {
        hide_names: true,
        hide_decorations: true,
        hide_lines: true,
        raw_ids: true,
    });
    let listing = session.listing(View::Spirv(0)).unwrap();
    assert!(["OpName", "OpDecorate", "OpLine", "%out"].iter().all(|hidden| !listing.text.contains(hidden)));
    assert_eq!(listing.origin(line_of(&listing.text, "OpStore")).unwrap().line, line_of(&source, "OpStore"));
    assert!(session.assembly(View::Spirv(0)).unwrap().contains("OpName"), "a download is whole");
}

#[test]
fn an_added_capability_says_why_and_names_its_line() {
    let session = two_units();
    for view in [View::Spirv(0), View::Linked] {
        let listing = session.listing(view).unwrap();
        let at = position(&listing.text, "OpCapability |Int8");
        assert!(listing.added_lines.contains(&at.line));
        let why = session.hover(view, at).unwrap().why.unwrap();
        assert!(why.lines().nth(1).unwrap().starts_with("kernel.ll:"), "{why}");
    }
}

#[test]
fn an_interface_entry_names_the_use_that_needs_it() {
    let source = "target triple = \"spirv64v1.4\"\n@count = addrspace(1) global i32 0\n\
        define spir_func void @reset() {\n  store i32 0, ptr addrspace(1) @count\n  ret void\n}\n\
        define spir_kernel void @k() {\n  call spir_func void @reset()\n  ret void\n}";
    let shown = hover(&session_of_text(source), View::Spirv(0), "\"k\" %co|unt");
    assert!(shown.ends_with("uses it\nunit:4: store i32 0, ptr addrspace(1) @count\n"), "{shown}");
}

#[test]
fn hovers_in_ir() {
    let marks = [
        "%out, i64 %wi|de",
        "getelementptr %struct.|pair",
        "i32 |@_Z5twicei(i32 %c",
        "z|ext",
        "%count|, 0",
        "Grö|ße",
    ];
    expect![[r#"
        -- %out, i64 %wi|de
        %wide = zext i32 %doubled to i64
        Type: i64
        -- getelementptr %struct.|pair
        %struct.pair = type { i8, i32 }

        offset  size  member
             0     1  0: i8
             1     3  padding
             4     4  1: i32
        Type: %struct.pair
        Size: 8 bytes
        Alignment: 4
        -- i32 |@_Z5twicei(i32 %c
        declare spir_func i32 @_Z5twicei(i32)
        Signature: twice(int)
        Type: i32 (i32)
        -- z|ext
        https://llvm.org/docs/LangRef.html#zext-to-instruction
        -- %count|, 0
        define spir_kernel void @test(ptr addrspace(1) %out, i32 %count) {
        Type: i32
        -- Grö|ße
        nothing
    "#]]
    .assert_eq(&hovers(&session_of_text(KERNEL), View::Source(0), &marks));
}

#[test]
fn hovers_in_spirv_are_the_same_in_a_unit_and_in_its_listing() {
    let marks = [
        "OpStore |%out",
        "Op|Store",
        "pop|count",
        "Cross|Workgroup",
        "Kernel %sto|re",
        "Capability |Addresses",
    ];
    let session = session_of_text(ASSEMBLY);
    let in_source = hovers(&session, View::Source(0), &marks);
    expect![[r#"
        -- OpStore |%out
        %out = OpFunctionParameter %pointer
        Id: 3
        Type: ptr<CrossWorkgroup, u32>
        Decorations: Alignment
        -- Op|Store
        OpStore <Pointer> <Object> [MemoryAccess]
        Opcode: 62
        Versions: 1.0 and later
        https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html#OpStore
        -- pop|count
        popcount <x>
        https://registry.khronos.org/SPIR-V/specs/unified1/OpenCL.ExtendedInstructionSet.100.html#popcount
        -- Cross|Workgroup
        CrossWorkgroup
        StorageClass: 5
        Versions: 1.0 and later
        -- Kernel %sto|re
        %store = OpFunction %void None %signature
        Id: 2
        Type: fn(ptr<CrossWorkgroup, u32>) -> void
        -- Capability |Addresses
        Addresses
        Capability: 4
        Versions: 1.0 and later
    "#]]
    .assert_eq(&in_source);
    assert_eq!(hovers(&session, View::Spirv(0), &marks), in_source);
}

#[test]
fn a_spirv_struct_shows_its_layout() {
    let source = ASSEMBLY.replace("%seven =", "%pair = OpTypeStruct %uint %pointer\n%seven =");
    expect![[r#"
        %pair = OpTypeStruct %uint %pointer

        struct %pair { u32, ptr<CrossWorkgroup, u32> }: 16 bytes, aligned to 8
          offset   0, size   4: u32
          offset   8, size   8: ptr<CrossWorkgroup, u32>
        Id: 8
    "#]]
    .assert_eq(&hover(&session_of_text(&source), View::Source(0), "%pa|ir"));
}

#[test]
fn references_keep_to_their_scope() {
    assert_eq!(references(KERNEL, "icmp eq i32 %co|unt"), (Some(8), vec![10, 13]));
    assert_eq!(references(KERNEL, "ret i32 |%count"), (Some(22), vec![22]));
    assert_eq!(references(KERNEL, "do|ne:"), (Some(18), vec![11, 17]));
    assert_eq!(references(KERNEL, "getelementptr |%struct"), (Some(4), vec![15]));
    assert_eq!(references(KERNEL, "call spir_func i32 |@_Z"), (Some(6), vec![13]));
    assert_eq!(references(ASSEMBLY, "OpName |%out"), (Some(16), vec![8, 9, 19]));
    assert_eq!(references("!0 = !{!1, !\"!1\"} ; !1\n!1 = !{}", "{|!1"), (Some(2), vec![1]));
}

#[test]
fn navigation_works_while_the_text_is_broken() {
    let broken = KERNEL.replace("zext i32", "zex").replace("  ret void\n}", "");
    assert_eq!(references(&broken, "store i32 |%doubled"), (Some(13), vec![14, 16]));
    assert_eq!(session_of_text(&broken).outline(View::Source(0)).unwrap().len(), 3);
}

#[test]
fn outlines_list_functions_with_their_lines() {
    let session = session_of(&[("a.ll", KERNEL.as_bytes()), ("b.spvasm", ASSEMBLY.as_bytes())]);
    let rows = |view| -> Vec<_> {
        let items = session.outline(view).unwrap().into_iter();
        items
            .map(|item| {
                (item.name, item.is_entry_point, item.is_declaration, item.first_line, item.last_line)
            })
            .collect()
    };
    let expected =
        [("twice(int)", false, true, 6, 6), ("test", true, false, 8, 20), ("other", false, false, 22, 22)];
    assert_eq!(rows(View::Source(0)), expected.map(|row| (row.0.to_owned(), row.1, row.2, row.3, row.4)));
    assert_eq!(rows(View::Source(1)), [("store".to_owned(), true, false, 15, 21)]);
    let kinds = |view| rows(view).into_iter().map(|row| (row.0, row.1, row.2)).collect::<Vec<_>>();
    assert_eq!(kinds(View::Spirv(0)), kinds(View::Source(0)));
}

#[test]
fn completions_fit_the_place() {
    assert_eq!(completions(KERNEL, "store i32 %do|ubled"), ["%done", "%doubled"]);
    assert_eq!(completions(KERNEL, "ret i32 %|count"), ["%struct.pair", "%count"]);
    assert_eq!(completions(KERNEL, "= get|elementptr"), ["getelementptr"]);
    assert_eq!(completions(KERNEL, "call spir_func i32 @_|Z"), ["@_Z5twicei"]);
    assert_eq!(completions("declare i32 @llvm.ctp", "@llvm.ctp|"), ["@llvm.ctpop"]);
    assert!(completions("@llvm.spv.thr", "@llvm.spv.thr|").contains(&"@llvm.spv.thread.id".to_owned()));
    assert_eq!(completions(KERNEL, "a ker|nel that"), [""; 0]);
    assert_eq!(
        completions(ASSEMBLY, "OpFunctionP|arameter"),
        ["OpFunctionParameter", "OpFunctionPointerCallINTEL"]
    );
    assert_eq!(completions(ASSEMBLY, "OpTypePointer Cross|Workgroup"), ["CrossWorkgroup"]);
    assert_eq!(completions(ASSEMBLY, "%std popc|ount"), ["popcount"]);
    assert_eq!(completions(ASSEMBLY, "popcount %se|ven"), ["%seven"]);
    assert_eq!(completions("OpDecorate %1 BuiltIn GlobalInv", "GlobalInv|"), ["GlobalInvocationId"]);
}

#[test]
fn a_pass_shows_what_it_changed() {
    let session = session_of_text(
        &LIBRARY.replace("  ret", "  %odd = trunc i32 %sum to i24\n  %cube = mul i24 %odd, %odd\n  ret"),
    );
    let removes_odd_width =
        |diff: &str| diff.lines().any(|line| line.starts_with('-') && line.contains("mul i24"));
    assert!(session.pass_diffs(0).iter().any(|pass| removes_odd_width(&pass.diff)));
    assert_eq!(session_of_text(ASSEMBLY).pass_diffs(0), []);
}

#[test]
fn comparisons_take_units_or_option_sets() {
    let session = session_of(&[("a.ll", LIBRARY.as_bytes()), ("a.spv", &binary_of(LIBRARY))]);
    assert!(session.compare(&Comparison::of_units(0, 1)).unwrap().same);
    let options = Some(Options { target: Some("spir".into()), ..Options::default() });
    let comparison = Comparison { right: Side { unit: Some(0), options }, ..Comparison::of_units(0, 0) };
    let diff = session.compare(&comparison).unwrap();
    assert!(
        diff.text.lines().any(|line| line.starts_with('+') && line.contains("Physical32")),
        "{}",
        diff.text
    );
    assert_eq!(session.compare(&Comparison::of_units(0, 2)), None);
}
