//! "Copy as issue" and "Export as lit test".

use expect_test::expect;
use spvlab_workspace::Session;
use spvlab_workspace::model::permalink::GITHUB_COMMENT_LIMIT;
use spvlab_workspace::model::{Launch, Unit, Workspace, flags};

use crate::{ASSEMBLY, LIBRARY, session_of_text};

#[test]
fn an_issue_keeps_markup_as_text() {
    let mut workspace = Workspace {
        title: "<b>i24</b> #1\n@someone".into(),
        note: "1. See `x` *here*, [a](b).\n    indented".into(),
        units: vec![
            Unit::text("../it's `$a`.ll", "; ```\n@g = global i32 oops\n"),
            Unit::text(
                "b.spvasm",
                "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450",
            ),
        ],
        ..Workspace::default()
    };
    flags::apply(
        "--spirv-ext=+all --spirv-max-version=1.4 --strict",
        &mut workspace.options,
        &mut workspace.link,
    );
    expect![[r#"
        ### \<b\>i24\</b\> \#1 \@someone

        1\. See \`x\` \*here\*, \[a\]\(b\).
        indented

        [Open in spvlab 0.1.0](<https://example.org/a)b/#v1.x.end>)

        **it's \`\$a\`.ll**

        ````llvm
        ; ```
        @g = global i32 oops
        ````

        **b.spvasm**

        ```
        OpCapability Shader
        OpCapability Linkage
        OpMemoryModel Logical GLSL450
        ```

        **With spvlab**

        ```sh
        spvlab link 'it'\''s `$a`.ll' b.spvasm --spirv-max-version=1.4 --spirv-ext=+all --strict -o linked.spv
        ```

        ```
        error: expected a value of type `i32`, found `oops`
         --> ../it's `$a`.ll:2:17
          |
        2 | @g = global i32 oops
          |                 ^^^^
        ```

        **The same with the upstream tools**

        ```sh
        llc -O0 -mtriple=spirv64v1.4-unknown-unknown --spirv-ext=all -filetype=obj 'it'\''s `$a`.ll' -o 'it'\''s `$a`.ll.llc.spv'
        spirv-val 'it'\''s `$a`.ll.llc.spv'
        opt -mtriple=spirv64-unknown-unknown 'it'\''s `$a`.ll' -o 'it'\''s `$a`.ll.bc'
        llvm-spirv --spirv-max-version=1.4 --spirv-ext=+all 'it'\''s `$a`.ll.bc' -o 'it'\''s `$a`.ll.spv'
        spirv-val 'it'\''s `$a`.ll.spv'
        spirv-as --target-env spv1.6 --preserve-numeric-ids b.spvasm -o b.spvasm.spv
        spirv-val b.spvasm.spv
        spirv-link 'it'\''s `$a`.ll.spv' b.spvasm.spv -o linked.spv
        spirv-val linked.spv
        ```
    "#]].assert_eq(&Session::new(workspace).issue_markdown("https://example.org/a)b/#v1.x.end"));
}

#[test]
fn an_issue_has_the_commands_of_a_shader_and_of_a_launch() {
    let shader = "target triple = \"spirv-unknown-vulkan1.3-compute\"\n\
                  define void @main() \"hlsl.shader\"=\"compute\" \"hlsl.numthreads\"=\"1,1,1\" { ret void }";
    let mut workspace = session_of_text(shader).workspace().clone();
    workspace.launch =
        Some(Launch { global: vec![4, 2], arguments: vec!["iota:8".into()], ..Launch::default() });
    let issue = Session::new(workspace).issue_markdown("");
    expect![[r#"
        ```sh
        spvlab val unit
        spvlab run unit --global=4,2 --arg=iota:8
        ```

        It reports no diagnostics.

        **The same with the upstream tools**

        ```sh
        llc -O0 -mtriple=spirv-unknown-vulkan1.3-compute -filetype=obj unit -o unit.spv
        spirv-val --target-env vulkan1.3 unit.spv
        ```
    "#]]
    .assert_eq(issue.split_once("**With spvlab**\n\n").unwrap().1);
}

#[test]
fn an_issue_always_fits() {
    let session = session_of_text(&(LIBRARY.to_owned() + &"; padding\n".repeat(7000)));
    let with_link = session.issue_markdown("https://example.org/#short");
    assert!(with_link.contains("#short") && !with_link.contains("padding"));
    let without = session.issue_markdown(&"x".repeat(GITHUB_COMMENT_LIMIT));
    assert!(without.contains("attached") && without.len() < 2000);
}

#[test]
fn a_lit_test_checks_todays_output_and_drops_old_directives() {
    let source = format!("; RUN: old %s\n{}", LIBRARY.replace("_Z5twicei", "\"a[[b]] RUN: c\""));
    let session = session_of_text(&source.replace("ret i32 %sum", "ret i32 %sum ; CHECK: old"));
    let test = session.lit_test(0).unwrap();
    expect![[r#"
        ; RUN: spvlab translate -S %s | FileCheck %s
        ; RUN: %if spirv-tools %{ llc -O0 -mtriple=spirv64-unknown-unknown -filetype=obj %s -o - | spirv-val %}

        ; CHECK: OpCapability Addresses
        ; CHECK: OpCapability Kernel
        ; CHECK: OpCapability Linkage
        ; CHECK: OpMemoryModel Physical64 OpenCL
        ; CHECK: OpName %a__b___RUN__c "a{{\[}}{{\[}}b]] RUN{{[:]}} c"
        ; CHECK: OpName %value "value"
        ; CHECK: OpName %sum "sum"
        ; CHECK: OpDecorate %a__b___RUN__c LinkageAttributes "a{{\[}}{{\[}}b]] RUN{{[:]}} c" Export
        ; CHECK: %uint = OpTypeInt 32 0
        ; CHECK: %[[V3:[0-9]+]] = OpTypeFunction %uint %uint
        ; CHECK: %a__b___RUN__c = OpFunction %uint None %[[V3]]
        ; CHECK: %value = OpFunctionParameter %uint
        ; CHECK: %[[V5:[0-9]+]] = OpLabel
        ; CHECK: %sum = OpIAdd %uint %value %value
        ; CHECK: OpReturnValue %sum
        ; CHECK: OpFunctionEnd

        target triple = "spir64-unknown-unknown"

        define spir_func i32 @"a[[b]] RUN\3A c"(i32 %value) {
          %sum = add i32 %value, %value
          ret i32 %sum
        }
    "#]].assert_eq(&test);
    assert_eq!(session_of_text(&test).stamp(), session.stamp());
}

#[test]
fn a_lit_test_of_refused_ir_expects_the_error() {
    let test = session_of_text("@g = global i32 oops").lit_test(0).unwrap();
    assert!(test.starts_with("; RUN: not spvlab translate") && test.contains("; CHECK: error: "), "{test}");
    assert_eq!(session_of_text(ASSEMBLY).lit_test(0), None);
}
