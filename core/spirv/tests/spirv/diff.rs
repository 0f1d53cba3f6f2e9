//! What is a difference and what is not.

use expect_test::expect;
use spvlab_spirv::diff::diff;

use crate::{as_binary, assembled};

const MODULE: &str = r#"
OpCapability Kernel
OpCapability Addresses
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %main "main" %first %second
%void = OpTypeVoid
%u32 = OpTypeInt 32 0
%one = OpConstant %u32 1
%two = OpConstant %u32 2
%ptr = OpTypePointer CrossWorkgroup %u32
%first = OpVariable %ptr CrossWorkgroup
%second = OpVariable %ptr CrossWorkgroup
%fn = OpTypeFunction %void
%main = OpFunction %void None %fn
%entry = OpLabel
%a = OpLoad %u32 %first
%b = OpIAdd %u32 %a %one
%c = OpIMul %u32 %b %b
OpStore %second %c
OpReturn
OpFunctionEnd
"#;

fn report(from: &str, to: &str) -> String {
    assert!(MODULE.contains(from));
    diff(&assembled(MODULE), &as_binary(&assembled(&MODULE.replace(from, to)))).to_string()
}

#[test]
fn the_order_of_declarations_is_no_difference() {
    let variables = ["%first", "%second"].map(|name| format!("{name} = OpVariable %ptr CrossWorkgroup\n"));
    assert_eq!(report(&variables.concat(), &format!("{}{}", variables[1], variables[0])), "");
    assert_eq!(report("%first %second", "%second %first"), "");
}

#[test]
fn look_alikes_are_not_confused() {
    assert_ne!(report("OpStore %second", "OpStore %first"), "");
    assert_ne!(report("%a %one", "%a %two"), "");
    assert_ne!(report("%b %b", "%b %a"), "");
    assert_ne!(report("OpCapability Kernel", "; Version: 1.0\nOpCapability Kernel"), "");
}

#[test]
fn a_changed_operation_leaves_its_users_unchanged() {
    expect![[r#"
        @@ function %main @@
         %main = OpFunction %void None %fn
         %entry = OpLabel
         %a = OpLoad %u32 %first
        -%b = OpIAdd %u32 %a %one
        +%b = OpISub %u32 %a %one
         %c = OpIMul %u32 %b %b
         OpStore %second %c
         OpReturn
    "#]]
    .assert_eq(&report("OpIAdd", "OpISub"));
}

#[test]
fn an_insertion_renumbers_nothing() {
    expect![[r#"
        @@ function %main @@
         %main = OpFunction %void None %fn
         %entry = OpLabel
        +%11 = OpNot %u32 %two
         %a = OpLoad %u32 %first
         %b = OpIAdd %u32 %a %one
         %c = OpIMul %u32 %b %b
    "#]]
    .assert_eq(&report("%a = OpLoad", "%new = OpNot %u32 %two\n%a = OpLoad"));
}

#[test]
fn distant_edits_of_a_long_function_stay_small() {
    let body = |skip: &[usize]| {
        let lines = (0..6000).filter(|at| !skip.contains(at));
        let lines: String = lines.map(|at| format!("OpLifetimeStart %first {at}\n")).collect();
        assembled(&MODULE.replace("OpReturn", &format!("{lines}OpReturn")))
    };
    let found = diff(&body(&[]), &body(&[5, 2044, 5990]));
    assert_eq!(found.hunks.iter().map(|hunk| hunk.lines.len()).collect::<Vec<_>>(), [7, 7, 7]);
}

#[test]
fn a_module_equals_itself_though_a_local_has_the_id_of_a_function() {
    let twin =
        |id| format!("%{id} = OpFunction %void None %fn\n%{id}_start = OpLabel\nOpReturn\nOpFunctionEnd\n");
    let module = assembled(&format!("{MODULE}{}{}", twin("c"), twin("d")));
    assert_eq!(diff(&module, &module).to_string(), "");
}
