//! Which extensions are allowed, and what each is used for.

use spvlab_diagnostics::{Diagnostic, Span};
use spvlab_spirv::grammar::{Extension, ExtensionSet};

/// The extensions that change how plain IR is translated.
#[rustfmt::skip]
pub fn extension_uses() -> &'static [(&'static str, &'static str)] {
    &[
        ("SPV_KHR_bfloat16", "`bfloat` values and conversions"),
        ("SPV_KHR_bit_instructions", "`llvm.bitreverse` and OpenCL C's bit-field functions, which are expanded without it"),
        ("SPV_KHR_cooperative_matrix", "the type `target(\"spirv.CooperativeMatrixKHR\")`"),
        ("SPV_KHR_expect_assume", "`llvm.assume` and `llvm.expect`, which are dropped without it"),
        ("SPV_KHR_float_controls2", "the flags `contract` and `reassoc`, and flags on calls and comparisons"),
        ("SPV_KHR_fma", "`fma` and `llvm.fma` as `OpFmaKHR`"),
        ("SPV_KHR_integer_dot_product", "integer `dot` before SPIR-V 1.6, which is expanded without it"),
        ("SPV_KHR_linkonce_odr", "`linkonce_odr` and `weak_odr` definitions, which are plain exports without it"),
        ("SPV_KHR_maximal_reconvergence", "a shader that asks for maximal reconvergence"),
        ("SPV_KHR_no_integer_wrap_decoration", "`nsw` and `nuw` before SPIR-V 1.4"),
        ("SPV_KHR_shader_clock", "`llvm.readcyclecounter` and `llvm.readsteadycounter`, which give 0 without it"),
        ("SPV_EXT_arithmetic_fence", "`llvm.arithmetic.fence`"),
        ("SPV_EXT_demote_to_helper_invocation", "a shader's `discard` before SPIR-V 1.6"),
        ("SPV_EXT_float8", "`__builtin_spirv_Convert*` to and from `E4M3` and `E5M2`"),
        ("SPV_EXT_optnone", "the `optnone` attribute"),
        ("SPV_EXT_relaxed_printf_string_address_space", "a `printf` format outside constant memory"),
        ("SPV_EXT_shader_atomic_float_add", "atomic `fadd` and `fsub`, which are loops without it"),
        ("SPV_EXT_shader_atomic_float16_add", "the same on `half`; it also allows the extension above"),
        ("SPV_EXT_shader_atomic_float_min_max", "atomic `fmin` and `fmax`, which are loops without it"),
        ("SPV_ALTERA_arbitrary_precision_integers", "integers of any width as they are; its `INTEL` name works too"),
        ("SPV_INTEL_bfloat16_arithmetic", "arithmetic on `bfloat`, which goes through `float` without it"),
        ("SPV_INTEL_fpga_loop_controls", "the FPGA hints in `!llvm.loop`"),
        ("SPV_INTEL_function_pointers", "addresses of functions and calls through them"),
        ("SPV_INTEL_int4", "`i4` as it is"),
        ("SPV_INTEL_kernel_attributes", "`!max_work_group_size`, `!max_global_work_dim` and `!num_simd_work_items`"),
        ("SPV_INTEL_optnone", "the `optnone` attribute"),
        ("SPV_INTEL_subgroups", "the `intel_sub_group_*` functions"),
        ("SPV_INTEL_unstructured_loop_controls", "loop hints without a merge block"),
        ("SPV_INTEL_usm_storage_classes", "address spaces 5 and 6, which are global memory without it"),
        ("SPV_INTEL_variable_length_array", "`alloca` of a size that is not constant"),
        ("SPV_NV_shader_atomic_fp16_vector", "atomics on vectors of `half`; it also allows the two float extensions"),
    ]
}

/// Extensions that only widen the instructions of another, so that allowing one allows that too.
const PREREQUISITES: [(&str, &str); 3] = [
    ("SPV_EXT_shader_atomic_float16_add", "SPV_EXT_shader_atomic_float_add"),
    ("SPV_NV_shader_atomic_fp16_vector", "SPV_EXT_shader_atomic_float_add"),
    ("SPV_NV_shader_atomic_fp16_vector", "SPV_EXT_shader_atomic_float_min_max"),
];

/// Applies the rules in order. An extension that changed vendor is allowed under both names.
pub(crate) fn allowed_extensions(rules: &[String], warnings: &mut Vec<Diagnostic>) -> ExtensionSet {
    let mut allowed = ExtensionSet::default();
    for rule in rules {
        let name = rule.trim_start_matches(['+', '-']);
        let spellings = [name.replace("_INTEL_", "_ALTERA_"), name.replace("_ALTERA_", "_INTEL_")];
        let named: Vec<_> = match name {
            "all" => Extension::all().collect(),
            _ => spellings.iter().filter_map(|spelling| Extension::named(spelling)).collect(),
        };
        if named.is_empty() {
            warnings.push(Diagnostic::warning(Span::default(), format!("unknown extension `{name}`")));
        }
        let apply = if rule.starts_with('-') { ExtensionSet::remove } else { ExtensionSet::insert };
        named.into_iter().for_each(|extension| apply(&mut allowed, extension));
    }
    for (extension, prerequisite) in PREREQUISITES {
        if let Some(prerequisite) =
            Extension::named(prerequisite).filter(|_| allowed.contains_named(extension))
        {
            allowed.insert(prerequisite);
        }
    }
    allowed
}
