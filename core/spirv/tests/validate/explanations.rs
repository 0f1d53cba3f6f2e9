//! Whole findings, with their labels and notes, and the names of the environments.

use std::fmt::Write;

use expect_test::expect;
use spvlab_spirv::Version;
use spvlab_spirv::validate::TargetEnv;

use crate::Case;

fn explain(text: &str) -> String {
    let case = Case::new("the example".to_owned(), text);
    let line = |place| text.lines().nth(case.line_of(place)).unwrap().trim();
    let mut out = String::new();
    for finding in case.findings() {
        writeln!(out, "{}\n  at {}", finding.message, line(finding.place)).unwrap();
        for label in finding.labels {
            writeln!(out, "  {}: {}", label.message, line(label.place)).unwrap();
        }
        writeln!(out, "  {}", finding.notes.join("\n  ")).unwrap();
    }
    out
}

#[test]
fn a_finding_names_ids_spells_types_and_cites_its_rule() {
    let found = explain(
        r#"; Version: 1.4
        OpCapability Addresses
        OpCapability Kernel
        OpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %kernel "resample"
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %float = OpTypeFloat 32
        %pointer = OpTypePointer CrossWorkgroup %uint
        %signature = OpTypeFunction %void
        %half = OpConstant %float 0.5
        %table = OpVariable %pointer CrossWorkgroup
        %kernel = OpFunction %void None %signature
        %entry = OpLabel
        OpStore %table %half
        OpReturn
        OpFunctionEnd"#,
    );
    expect![[r#"
        OpEntryPoint "resample" uses %table, but does not list it in its interface
          at OpEntryPoint Kernel %kernel "resample"
          %table is defined here: %table = OpVariable %pointer CrossWorkgroup
          it is used here: OpStore %table %half
          SPIR-V specification, 3.3.5, OpEntryPoint
        OpStore needs its Object to be u32, but %half is f32
          at OpStore %table %half
          %half is defined here: %half = OpConstant %float 0.5
          %table is defined here: %table = OpVariable %pointer CrossWorkgroup
          SPIR-V specification, 3.3.8, OpStore
    "#]]
    .assert_eq(&found);
}

#[test]
fn environments_parse_from_their_names() {
    for env in TargetEnv::ALL {
        assert_eq!(env.to_string().parse(), Ok(env));
    }
    assert_eq!("vulkan1.2".parse().map(TargetEnv::highest_version), Ok(Version::V1_5));
    assert!("vulkan".parse::<TargetEnv>().is_err_and(|message| message.contains("vulkan1.3")));
}
