//! What the choice of target changes, and libraries of shader functions.

use spvlab_translate::Options;

use crate::harness::{disassemble, prologue, run, translate};

#[test]
fn one_function_uses_the_extended_set_of_each_target() {
    let function =
        "define float @wave(float %x) {\n %y = call float @llvm.sin.f32(float %x)\n ret float %y\n}";
    let for_triple = |triple: &str| {
        let options = Options { triple: Some(triple.to_owned()), ..Options::default() };
        disassemble(&spvlab_translate::translate(function, &options).module.unwrap())
    };
    let (opencl, vulkan) = (for_triple("spirv64"), for_triple("spirv-unknown-vulkan1.3-library"));
    assert!(
        opencl.contains("OpenCL.std") && opencl.contains(" sin %x") && !opencl.contains("GLSL.std"),
        "{opencl}"
    );
    assert!(
        vulkan.contains("GLSL.std.450") && vulkan.contains(" Sin %x") && !vulkan.contains("OpenCL"),
        "{vulkan}"
    );
}

#[test]
fn a_library_links_into_a_shader() {
    let library = translate(
        r#"target triple = "spirv-unknown-vulkan1.3-library"
define void @triple(ptr %value) {
  %old = load i32, ptr %value
  %new = mul i32 %old, 3
  store i32 %new, ptr %value
  ret void
}"#,
    );
    let text = prologue(1)
        + "
  %value = alloca i32
  store i32 14, ptr %value
  call void @triple(ptr %value)
  %result = load i32, ptr %value
  %at = call ptr addrspace(11) @llvm.spv.resource.getpointer(%Buffer %out, i32 0)
  store i32 %result, ptr addrspace(11) %at
  ret void
}
declare void @triple(ptr)";
    let shader = spvlab_translate::translate(&text, &Options::default()).module.unwrap();
    let linked = spvlab_spirv::link::link(&[&shader, &library], &Default::default());
    assert_eq!(run(&linked.module.unwrap(), 1)[0], 42);
}

#[test]
fn the_listed_intrinsics_are_distinct() {
    let names = spvlab_translate::shader_intrinsic_names();
    assert!(names.is_sorted_by(|first, second| first < second));
    assert!(names.iter().any(|name| name == "llvm.spv.resource.handlefromimplicitbinding"));
}
