//! Where findings are placed, and what the report holds.

use spvlab_workspace::launch::Execution;
use spvlab_workspace::model::protocol::{Finding, Level, Stage};
use spvlab_workspace::model::{Filters, Pane, View};
use spvlab_workspace::{MAX_FINDINGS, Session, Task};

use crate::{ASSEMBLY, KERNEL, LIBRARY, binary_of, line_of, session_of, session_of_text, two_units};

fn invalid_assembly() -> String {
    ASSEMBLY.replace("OpStore %out %bits", "OpStore %bits %out")
}

fn place(finding: &Finding) -> (View, u32) {
    (finding.location.view, finding.location.range.start.line)
}

#[test]
fn a_fault_in_assembly_is_on_its_own_line() {
    let report = session_of_text(&invalid_assembly()).unit_report(0);
    assert_eq!(place(&report.findings[0]), (View::Source(0), line_of(ASSEMBLY, "OpStore")));
    assert!(!report.findings[0].spvlab_bug && !report.module.unwrap().valid);
}

#[test]
fn a_fault_in_a_binary_is_on_its_disassembly_under_the_filters() {
    let mut session = session_of(&[("a.spv", &binary_of(&invalid_assembly()))]);
    for hide_names in [false, true] {
        session.set_filters(Filters { hide_names, ..Filters::default() });
        let line = line_of(&session.listing(View::Spirv(0)).unwrap().text, "OpStore");
        assert_eq!(place(&session.unit_report(0).findings[0]), (View::Spirv(0), line));
        let rendered = session.render(&session.perform(Task::Validate).issues, false);
        assert!(rendered.contains(&format!("a.spv:{line}:16")), "{rendered}");
    }
}

#[test]
fn a_fault_in_a_translation_points_back_at_the_source() {
    let source = "define spir_kernel void @k(ptr addrspace(1) %p) {\n  %a = addrspacecast ptr addrspace(1) %p to ptr addrspace(4)\n  store i32 1, ptr addrspace(4) %a\n  ret void\n}";
    let finding = &session_for("opencl1.2", source).unit_report(0).findings[0];
    assert_eq!((finding.stage, finding.location.view), (Stage::Validate, View::Spirv(0)));
    assert_eq!(finding.labels[0].location.view, View::Source(0));
    assert!(!finding.spvlab_bug, "the environment was the user's choice");
}

#[test]
fn a_misused_builtin_is_the_fault_of_its_call() {
    let source = "declare i32 @__spirv_BitCount(float)\ndefine i32 @f() {\n  %n = call i32 @__spirv_BitCount(float 1.0)\n  ret i32 %n\n}";
    let finding = &session_of_text(source).unit_report(0).findings[0];
    assert_eq!(
        (finding.severity, place(finding), finding.spvlab_bug),
        (Level::Error, (View::Source(0), 3), false)
    );
}

#[test]
fn columns_are_utf16() {
    let finding = &session_of_text("@\"🦀é\" = global i32 oops").unit_report(0).findings[0];
    let range = finding.location.range;
    assert_eq!((range.start.column, range.end.column), (21, 25));
}

#[test]
fn a_link_conflict_shows_both_sources() {
    let session = session_of(&[("a.ll", LIBRARY.as_bytes()), ("b.ll", format!("\n{LIBRARY}").as_bytes())]);
    let report = session.report();
    let finding = &report.link_findings[0];
    let mut places = vec![place(finding)];
    places.extend(finding.labels.iter().map(|label| (label.location.view, label.location.range.start.line)));
    places.sort();
    assert_eq!(places, [(View::Source(0), 3), (View::Source(1), 4)]);
    assert!(report.linked.is_none());
}

#[test]
fn weak_definitions_in_ir_give_way_without_an_extension() {
    for linkage in ["linkonce_odr", "weak_odr", "linkonce", "weak"] {
        let weak = LIBRARY.replace("define", &format!("define {linkage}"));
        for (last, chosen) in [(weak.as_str(), 0), (LIBRARY, 2)] {
            let units = [("a.ll", weak.as_bytes()), ("b.ll", KERNEL.as_bytes()), ("c.ll", last.as_bytes())];
            let report = session_of(&units).report();
            assert_eq!(report.link_findings, []);
            let symbol = report.symbols.iter().find(|symbol| symbol.name == "_Z5twicei").unwrap();
            assert_eq!(symbol.exports[0].view, View::Source(chosen));
        }
    }
}

#[test]
fn the_symbols_table_says_who_exports_and_imports() {
    let report = two_units().report();
    let symbol = report.symbols.iter().find(|symbol| symbol.name == "_Z5twicei").unwrap();
    assert_eq!(symbol.signature.as_deref(), Some("twice(int)"));
    assert_eq!((symbol.exports[0].view, symbol.exports[0].range.start.line), (View::Source(1), 3));
    assert_eq!((symbol.imports[0].view, symbol.imports[0].range.start.line), (View::Source(0), 6));
    assert_eq!(report.linked.unwrap().entry_points, ["test"]);
}

#[test]
fn a_lone_unit_is_not_blamed_for_its_imports() {
    let session = session_of_text(KERNEL);
    assert_eq!(session.report().link_findings, []);
    assert!(!session.perform(Task::Link).succeeded());
}

#[test]
fn findings_are_capped_with_the_errors_first() {
    let session = session_of_text("```\n@g = global i32 oops\n```\n```\n@h = global i32 0\n```");
    let severities: Vec<_> = session.unit_report(0).findings.iter().map(|finding| finding.severity).collect();
    assert_eq!(severities, [Level::Error, Level::Warning]);

    let stores = "OpStore %seven %seven\n".repeat(MAX_FINDINGS + 5);
    let session = session_of_text(&ASSEMBLY.replace("OpReturn", &(stores + "OpReturn")));
    let report = session.unit_report(0);
    assert_eq!((report.findings.len(), report.omitted_findings), (MAX_FINDINGS, 5));
}

#[test]
fn an_option_that_means_nothing_is_a_finding() {
    let mut session = session_of_text(LIBRARY);
    let mut workspace = session.workspace().clone();
    workspace.options.max_version = Some("2.0".into());
    session.load(workspace);
    assert_eq!(session.unit_report(0).findings[0].message, "`2.0` is not a SPIR-V version from 1.0 to 1.6");
}

fn session_for(environment: &str, source: &str) -> Session {
    let mut workspace = session_of_text(source).workspace().clone();
    workspace.options.target_env = Some(environment.to_owned());
    Session::new(workspace)
}

#[test]
fn the_output_has_a_version_that_the_environment_takes() {
    let source = "define i32 @f(i32 %x) {\n  %y = add nsw i32 %x, 1\n  ret i32 %y\n}";
    for (environment, version) in [("opencl2.2", "1.0"), ("spv1.6", "1.4")] {
        let module = session_for(environment, source).unit_report(0).module.unwrap();
        assert_eq!((&*module.version, module.valid), (version, true));
    }
}

#[test]
fn a_builtin_that_an_environment_lacks_is_not_misused() {
    let source = "declare i64 @_Z13get_global_idj(i32)\n\
                  define void @f() {\n  %id = call i64 @_Z13get_global_idj(i32 0)\n  ret void\n}";
    let finding = session_for("opencl1.2embedded", source).unit_report(0).findings.remove(0);
    assert_eq!((finding.stage, finding.notes.len()), (Stage::Validate, 1), "{finding:?}");
}

#[test]
fn two_versions_of_a_program_are_no_link_error_while_they_are_compared() {
    for source in ["define spir_kernel void @k() { ret void }", "define void @k() { ret void }"] {
        let mut session = session_of(&[("ours.ll", source.as_bytes()), ("theirs.spv", &binary_of(source))]);
        assert_eq!(session.report().link_findings[0].severity, Level::Error);
        let mut workspace = session.workspace().clone();
        workspace.layout.panes = vec![Pane::Compare];
        session.load(workspace);
        let [only] = &session.report().link_findings[..] else { panic!("expected one note") };
        assert_eq!(only.message, "each unit defines `k`, so they are compared and not linked");
        assert!(!session.issue_markdown("").contains("link "));
    }
}

#[test]
fn a_linked_shader_is_held_to_the_rules_of_vulkan() {
    let library = "target triple = \"spirv-unknown-vulkan1.3-library\"\ndefine void @f() {\n  ret void\n}";
    let without_a_size =
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %main \"main\"
        %void = OpTypeVoid\n%type = OpTypeFunction %void\n%main = OpFunction %void None %type
        %start = OpLabel\nOpReturn\nOpFunctionEnd";
    for (library, severity) in
        [(library.as_bytes().to_vec(), Level::Error), (binary_of(library), Level::Warning)]
    {
        let report = session_of(&[("main", without_a_size.as_bytes()), ("library", &library)]).report();
        let [finding] = &report.link_findings[..] else { panic!("{:?}", report.link_findings) };
        assert!(finding.message.contains("needs a LocalSize") && !finding.spvlab_bug, "{finding:?}");
        assert_eq!(finding.severity, severity);
    }
}

#[test]
fn an_error_that_leaves_the_meaning_clear_stops_neither_a_link_nor_a_run() {
    let kernel = |features: &str, declaration: &str| {
        let opening = ASSEMBLY.replace("%std = ", &format!("{features}\n%std = "));
        opening.replace("%seven = ", &format!("{declaration}\n%seven = "))
    };
    for source in [
        kernel(
            "OpCapability VectorAnyINTEL OpExtension \"SPV_INTEL_vector_compute\"",
            "%five = OpTypeVector %uint 5",
        ),
        kernel(
            "%info = OpExtInstImport \"OpenCL.DebugInfo.100\"",
            "%file = OpExtInst %void %info DebugSource %uint",
        ),
    ] {
        let session = session_of_text(&source);
        assert!(!session.perform(Task::Validate).succeeded());
        let linked = session.perform(Task::Link);
        assert!(linked.succeeded() && linked.issues.len() == 1, "{:?}", linked.issues);
        assert!(Execution::start(&session, &|_| Err(String::new())).is_ok());
    }
}
