//! Images, pipes and device-side enqueue.

use spvlab_run::{Addressing, Argument, Dispatch, ImageLayout, Outcome, Sampler, TexelFormat, run};

use crate::kernel::{Kernel, dispatch};

fn run_with(lines: &str, extra: Vec<Argument>) -> Outcome {
    let mut dispatch = dispatch();
    dispatch.arguments.extend(extra);
    run(&Kernel::new(lines).module, &dispatch)
}

fn image(size: [u32; 3], format: &str, bytes: &[u8]) -> Argument {
    Argument::Image(ImageLayout { size, format: TexelFormat::named(format).unwrap() }, bytes.to_vec())
}

/// Samples a row of four texels at -1.5, -0.5 and so on, shifted by `shift`.
fn sample(sampler: Sampler, shift: f32) -> Vec<u32> {
    let scale = if sampler.is_normalised { 0.25 } else { 1.0 };
    let lines = format!(
        "%picture = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
         %sampler = OpTypeSampler
         %pair = OpTypeSampledImage %picture
         %source = OpFunctionParameter %picture
         %how = OpFunctionParameter %sampler
         %both = OpSampledImage %pair %source %how
         %index = OpConvertUToF %f32 %id
         %x = OpExtInst %f32 %cl fma %index %f32_{scale} %f32_{}
         %at = OpCompositeConstruct %f32x2 %x %f32_0.5
         %texel = OpImageSampleExplicitLod %f32x4 %both %at Lod %f32_0
         %red = OpCompositeExtract %f32 %texel 0
         %level = OpExtInst %f32 %cl fma %red %f32_255 %f32_0.5
         %result = OpConvertFToU %u32 %level
         OpStore %own %result",
        (shift - 1.5) * scale
    );
    let outcome =
        run_with(&lines, vec![image([4, 1, 1], "r8", &[10, 20, 30, 40]), Argument::Sampler(sampler)]);
    assert_eq!(outcome.reports.len(), usize::from(sampler.addressing == Addressing::None));
    outcome.words(0)
}

#[test]
fn samplers_address_and_filter() {
    let nearest =
        |addressing, is_normalised| sample(Sampler { addressing, is_normalised, is_linear: false }, 0.0);
    assert_eq!(nearest(Addressing::ClampToEdge, false), [10, 10, 10, 20, 30, 40, 40, 40]);
    assert_eq!(nearest(Addressing::Clamp, false), [0, 0, 10, 20, 30, 40, 0, 0]);
    assert_eq!(nearest(Addressing::None, false), [0, 0, 10, 20, 30, 40, 0, 0]);
    assert_eq!(nearest(Addressing::Repeat, true), [30, 40, 10, 20, 30, 40, 10, 20]);
    assert_eq!(nearest(Addressing::MirroredRepeat, true), [20, 10, 10, 20, 30, 40, 40, 30]);
    let linear = Sampler { addressing: Addressing::Repeat, is_normalised: true, is_linear: true };
    assert_eq!(sample(linear, 0.5), [35, 25, 15, 25, 35, 25, 15, 25]);
}

#[test]
fn a_written_texel_saturates_and_one_outside_is_reported() {
    let lines = "%picture = OpTypeImage %void 2D 0 0 0 0 Unknown WriteOnly
         %target = OpFunctionParameter %picture
         %size = OpImageQuerySizeLod %u32x2 %target %u32_0
         %width = OpCompositeExtract %u32 %size 0
         %x = OpUMod %u32 %id %width
         %y = OpUDiv %u32 %id %width
         %at = OpCompositeConstruct %u32x2 %x %y
         %red = OpIMul %u32 %id %u32_60
         %texel = OpCompositeConstruct %u32x4 %red %id %id %id
         OpImageWrite %target %at %texel";
    let outcome = run_with(lines, vec![image([3, 2, 1], "rg8ui", &[0; 12])]);
    assert_eq!(outcome.buffers[2], [0, 0, 60, 1, 120, 2, 180, 3, 240, 4, 255, 5]);
    assert_eq!(outcome.reports[0].message, "out-of-bounds texel (0, 2, 0) of an image of 3x2x1");
}

#[test]
fn a_pipe_gives_its_packets_until_it_is_empty() {
    let lines = "%pipe = OpTypePipe ReadOnly
         %source = OpFunctionParameter %pipe
         %at = OpPtrCastToGeneric %generic %own
         %status = OpReadPipe %u32 %source %at %u32_4 %u32_4
         %mine = OpPtrAccessChain %global %in %id
         OpStore %mine %status";
    let outcome = run_with(lines, vec![Argument::words(&[7, 8, 9])]);
    assert_eq!(outcome.words(0), [7, 8, 9, 0, 0, 0, 0, 0]);
    assert_eq!((&outcome.words(1)[2..4], &outcome.reports[..]), (&[0, u32::MAX][..], &[][..]));
}

#[test]
fn an_enqueued_kernel_runs_after_its_parent_with_what_it_captured() {
    let lines = "%queue = OpTypeQueue
         %event = OpTypeDeviceEvent
         %events = OpTypePointer Generic %event
         %none = OpConstantNull %events
         %sizes = OpTypeArray %u64 %u32_3
         %range = OpTypeStruct %u32 %sizes %sizes %sizes
         %slot = OpTypePointer Function %global
         %captures = OpTypePointer Generic %global
         %bytes = OpTypePointer Generic %u8
         %invokes = OpTypeFunction %void %bytes
         %double = OpFunction %void None %invokes
         %block = OpFunctionParameter %bytes
         %start = OpLabel
         %captured = OpBitcast %captures %block
         %buffer = OpLoad %global %captured
         %child_ids = OpLoad %u64x3 %global_ids
         %child = OpCompositeExtract %u64 %child_ids 0
         %cell = OpPtrAccessChain %global %buffer %child
         %old = OpLoad %u32 %cell
         %new = OpIAdd %u32 %old %old
         OpStore %cell %new
         OpReturn
         OpFunctionEnd
         %literal = OpVariable %slot Function
         OpStore %own %id
         OpStore %literal %out
         %is_first = OpIEqual %bool %id %u32_0
         OpBranchConditional %is_first %enqueue %done
         %enqueue = OpLabel
         %default = OpGetDefaultQueue %queue
         %three = OpBuildNDRange %range %u64_3 %u64_0 %u64_4
         %wide = OpPtrCastToGeneric %captures %literal
         %passed = OpBitcast %bytes %wide
         %status = OpEnqueueKernel %u32 %default %u32_0 %three %u32_0 %none %none %double %passed %u32_8 %u32_8
         OpBranch %done
         %done = OpLabel";
    let outcome = run_with(lines, Vec::new());
    assert_eq!((outcome.words(0), outcome.reports), (vec![0, 1, 2, 3, 8, 10, 12, 7], vec![]));
}

/// A shader with all kinds of image, and a launch whose texels count from 1.
pub fn textures() -> (Kernel, Dispatch) {
    let floats = |values: &[f32]| values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>();
    let counting = |size: [u32; 3]| {
        let texels: Vec<_> = (1..=size.iter().product::<u32>()).map(|texel| texel as f32).collect();
        image(size, "r32f", &floats(&texels))
    };
    let sampler =
        |is_linear| Argument::Sampler(Sampler { is_linear, is_normalised: true, ..Sampler::default() });
    let buffer = |values: &[f32]| Argument::Bytes(floats(values));
    let (plane, cube) = (counting([2, 2, 1]), counting([2, 2, 6]));
    let mut arguments = vec![buffer(&[0.0; 10]), plane.clone(), cube.clone(), counting([2, 1, 2]), plane];
    arguments.extend([sampler(false), sampler(true), cube, buffer(&[7.0]), buffer(&[8.0])]);
    let shader = Kernel::whole(include_str!("../data/textures.spvasm").to_owned());
    (shader, Dispatch::new("main", 1, 1, arguments))
}

#[test]
fn a_shader_samples_gathers_and_indexes_its_descriptors() {
    let (shader, launch) = textures();
    let outcome = run(&shader.module, &launch);
    assert_eq!((&outcome.reports[..], &*outcome.printed), (&[][..], "1 of 0.500000,0.500000\n"));
    // On the edge between +x and +z, half is texel 1 of one face and half is texel 18 of the other.
    let expected = [2.0, 3.0, 4.0, 3421.0, 2.0, 14.0, 9.5, 4.0, 1100.0, 8.0];
    assert_eq!(outcome.words(0).into_iter().map(f32::from_bits).collect::<Vec<_>>(), expected);
}
