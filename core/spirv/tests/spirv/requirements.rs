//! What `finish` derives from a draft.

use spvlab_diagnostics::{Diagnostic, Origin};
use spvlab_spirv::grammar::{Class, Extension};
use spvlab_spirv::requirements::{Environment, Interfaces, Policy, finish};
use spvlab_spirv::spv::{AddressingModel, ExecutionModel, MemoryModel, Op};
use spvlab_spirv::{Draft, EntryPoint, Id, Module, Version};

use crate::{assembled, plain_text};

const TYPES: &str = "%void = OpTypeVoid %bool = OpTypeBool %u32 = OpTypeInt 32 0 %fn = OpTypeFunction %void";

/// Each function of `source` that nothing calls is a kernel.
fn draft(source: &str, environment: Environment) -> Draft {
    let module = assembled(&format!("{TYPES} {source}"));
    let mut draft = match environment {
        Environment::Kernel => Draft::new(AddressingModel::Physical64, MemoryModel::OpenCL),
        Environment::Shader => Draft::new(AddressingModel::Logical, MemoryModel::GLSL450),
    };
    draft.bound = module.bound();
    for inst in module.insts() {
        let out =
            if inst.info().class == Class::Annotation { &mut draft.annotations } else { &mut draft.globals };
        out.push(inst.op(), &inst.words()[1..], inst.origin());
        let is_called = |id| module.insts().any(|call| call.op() == Op::FunctionCall && call.id_arg(0) == id);
        if let Some(function) = inst.result_id().filter(|&id| inst.op() == Op::Function && !is_called(id)) {
            let (model, name) = (ExecutionModel::Kernel, format!("k{}", draft.entry_points.len()));
            draft.entry_points.push(EntryPoint {
                model,
                function,
                name,
                interface: vec![],
                origin: inst.origin(),
            });
        }
    }
    draft
}

fn finished(source: &str, policy: Policy) -> Result<Module, Vec<Diagnostic<Origin>>> {
    finish(draft(source, policy.environment), &policy)
}

/// The version and what is declared beyond the usual, or the first error with its flag.
fn outcome(source: &str, policy: Policy) -> String {
    match finished(source, policy) {
        Ok(module) => {
            let text = plain_text(&module).replace('"', "");
            let declared = text
                .lines()
                .filter_map(|it| it.strip_prefix("OpCapability").or(it.strip_prefix("OpExtension")));
            let unusual =
                declared.filter(|it| ![" Addresses", " Kernel", " Linkage", " Shader"].contains(it));
            module.version().to_string() + &unusual.collect::<String>()
        }
        Err(errors) => format!("{} [{}]", errors[0].message, errors[0].flag.as_deref().unwrap_or_default()),
    }
}

fn kernel() -> Policy {
    Policy::new(Environment::Kernel)
}

fn allowing(extension: &str) -> Policy {
    Policy { allowed_extensions: Extension::named(extension).into_iter().collect(), ..kernel() }
}

#[test]
fn kernels_get_what_the_prose_asks_for() {
    let cases = [
        ("", "1.0"),
        ("%h = OpTypeFloat 16 %p = OpTypePointer Generic %h", "1.0 GenericPointer Float16Buffer"),
        ("%h = OpTypeFloat 16 %v = OpTypeVector %h 8 %x = OpUndef %v", "1.0 Float16 Vector16"),
        ("%a = OpUndef %u32 %h = OpTypeFloat 16 %x = OpUndef %h", "1.0 Float16"),
        ("%s = OpTypeStruct %u32 %w = OpSelect %u32 %c %a %b %x = OpSelect %s %c %a %b", "1.4"),
        ("OpDecorate %a Restrict OpDecorate %b Restrict OpDecorate %b NoSignedWrap", "1.4"),
        ("%l = OpTypeInt 64 0 %x = OpUndef %l OpAtomicStore %p %s %s %x", "1.0 Int64 Int64Atomics"),
        (
            "%i = OpTypeImage %void 1D 0 0 0 0 Unknown ReadWrite",
            "1.0 Sampled1D ImageBasic ImageReadWrite Image1D",
        ),
        ("%s = OpTypeStruct %u32 %x = OpSelect %s %c %a %b", "1.4"),
        ("OpCopyMemory %a %b Aligned 4 Aligned 8", "1.4"),
        ("OpCopyMemory %a %b Aligned 4", "1.0"),
        ("%x = OpGroupNonUniformIAdd %u32 %s Reduce %v", "1.3 GroupNonUniformArithmetic"),
        ("%a = OpUndef %u32 %x = OpSDot %u32 %a %a", "1.6 DotProduct DotProductInput4x8BitPacked"),
    ];
    cases
        .into_iter()
        .for_each(|(source, expected)| assert_eq!(outcome(source, kernel()), expected, "{source}"));
}

#[test]
fn shaders_get_their_own_alternatives() {
    let shader = Policy::new(Environment::Shader);
    let narrow = "%h = OpTypeFloat 16 %s = OpTypeStruct %h %p = OpTypePointer StorageBuffer %s";
    assert_eq!(outcome(narrow, shader), "1.3 StorageBuffer16BitAccess Float16");
    assert_eq!(outcome("OpDecorate %v BuiltIn SubgroupSize", shader), "1.3 GroupNonUniform");
    assert_eq!(outcome("OpDecorate %v BuiltIn SubgroupSize", kernel()), "1.0");
}

#[test]
fn an_allowed_extension_stands_in_for_a_version_unless_that_is_reached_anyway() {
    let (wrap, policy) = ("OpDecorate %x NoSignedWrap", allowing("SPV_KHR_no_integer_wrap_decoration"));
    assert_eq!(outcome(wrap, kernel()), "1.4");
    assert_eq!(outcome(wrap, policy), "1.0 SPV_KHR_no_integer_wrap_decoration");
    assert_eq!(outcome(&format!("{wrap} %e = OpPtrEqual %bool %a %b"), policy), "1.4");
}

#[test]
fn what_is_ruled_out_names_the_flag_that_allows_it() {
    let add = "%f = OpTypeFloat 32 %x = OpAtomicFAddEXT %f %p %s %s %v";
    let extension = "SPV_EXT_shader_atomic_float_add";
    assert_eq!(outcome(add, allowing(extension)), format!("1.0 AtomicFloat32AddEXT {extension}"));
    let refusal = format!("OpAtomicFAddEXT needs the extension {extension}, which is not allowed");
    assert_eq!(outcome(add, kernel()), format!("{refusal} [--spirv-ext=+{extension}]"));
    assert_eq!(
        outcome("%e = OpPtrEqual %bool %a %b", Policy { max_version: Version::V1_2, ..kernel() }),
        "OpPtrEqual needs SPIR-V 1.4, but the target stops at 1.2 [--spirv-max-version=1.4]"
    );
}

#[test]
fn a_capability_points_at_its_cause() {
    let source = "%wide = OpTypeInt 64 0";
    let module = finished(source, kernel()).unwrap();
    let origin = module.insts().rfind(|inst| inst.op() == Op::Capability).unwrap().origin();
    assert_eq!(&format!("{TYPES} {source}")[origin.span.range()], source);
    assert_eq!(module.reasons().text(origin.reason.unwrap()), "a 64-bit integer needs the Int64 capability");
}

#[test]
fn interfaces_follow_calls_and_constants() {
    let source = "%in = OpTypePointer Input %u32 %global = OpTypePointer CrossWorkgroup %u32
        %id = OpVariable %in Input  %hidden = OpVariable %global CrossWorkgroup  %idle = OpVariable %in Input
        %view = OpSpecConstantOp %global Bitcast %hidden
        %k0 = OpFunction %void None %fn %l0 = OpLabel %c = OpFunctionCall %void %f OpReturn OpFunctionEnd
        %k1 = OpFunction %void None %fn %l1 = OpLabel OpReturn OpFunctionEnd
        %f = OpFunction %void None %fn %l2 = OpLabel %x = OpLoad %u32 %id OpStore %view %x OpReturn OpFunctionEnd";
    for (version, expected) in
        [(Version::V1_3, &[Op::Load][..]), (Version::V1_4, &[Op::Load, Op::SpecConstantOp])]
    {
        let module = finished(source, Policy { exact_version: Some(version), ..kernel() }).unwrap();
        let entries: Vec<_> = module.insts().filter(|inst| inst.op() == Op::EntryPoint).collect();
        let user =
            |&id| module.inst(Interfaces::new(&module).user(entries[0].id_arg(1), Id(id)).unwrap()).op();
        assert_eq!(entries[0].args()[3..].iter().map(user).collect::<Vec<_>>(), expected);
        assert_eq!(entries[1].args().len(), 3);
    }
}

#[test]
fn interfaces_follow_function_pointers() {
    let source = "%in = OpTypePointer Input %u32 %code = OpTypePointer CodeSectionINTEL %fn
        %id = OpVariable %in Input  %pointer = OpConstantFunctionPointerINTEL %code %f
        %k = OpFunction %void None %fn %l0 = OpLabel %c = OpFunctionPointerCallINTEL %void %pointer OpReturn OpFunctionEnd
        %f = OpFunction %void None %fn %l1 = OpLabel %x = OpLoad %u32 %id OpReturn OpFunctionEnd";
    let module = finished(source, allowing("SPV_INTEL_function_pointers")).unwrap();
    let kernel = module.insts().find(|inst| inst.op() == Op::EntryPoint).unwrap();
    assert_eq!(kernel.args()[3..].len(), 1);
}

#[test]
fn an_overlong_instruction_is_an_error() {
    let mut draft = draft("", Environment::Kernel);
    draft.globals.push(Op::TypeStruct, &vec![3; 70_000], Origin::default());
    let errors = finish(draft, &kernel()).unwrap_err();
    assert_eq!(errors[0].message, "this needs an OpTypeStruct of 70001 words, but SPIR-V allows 65535");
}
