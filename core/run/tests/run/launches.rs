//! Sizes, signatures, shaders and what a run remembers.

use spvlab_run::{Argument, Dispatch, Role, Run, entry_point, run};

use crate::kernel::{Kernel, dispatch};

fn floats(values: &[f32]) -> Argument {
    Argument::words(&values.iter().map(|value| value.to_bits()).collect::<Vec<_>>())
}

fn shader() -> Kernel {
    Kernel::whole(include_str!("../data/shader.spvasm").to_owned())
}

#[test]
fn the_last_work_group_may_be_smaller() {
    let kernel = Kernel::new("%count = OpGroupIAdd %u32 %group Reduce %u32_1\nOpStore %own %count");
    let outcome = run(&kernel.module, &Dispatch { global: vec![7], local: vec![5], ..dispatch() });
    assert_eq!((outcome.words(0), outcome.reports), (vec![5, 5, 5, 5, 5, 2, 2, 0], vec![]));
}

#[test]
fn a_run_knows_who_wrote_each_cell() {
    let kernel = Kernel::new("OpStore %own %lid");
    let mut run =
        Run::new(&kernel.module, &Dispatch { global: vec![6], local: vec![2], ..dispatch() }).unwrap();
    assert!(run.advance(u64::MAX));
    let writer = run.last_writer(0, 20).unwrap();
    assert_eq!(
        (kernel.line(writer.instruction), &*writer.invocation),
        ("OpStore %own %lid", "invocation 5 of work-group 2")
    );
    assert_eq!((run.last_writer(0, 24), run.extents(0)), (None, Some((0, 24))));
}

#[test]
fn pointers_of_32_bits_keep_their_objects_apart() {
    let kernel = Kernel::new("%x = OpPtrAccessChain %global %own %u32_1\nOpStore %x %id");
    let mut bytes = kernel.module.to_bytes();
    let model = kernel.module.insts().find(|inst| inst.info().name() == "OpMemoryModel").unwrap();
    bytes[4 * (kernel.module.word_offset(model.index()) + 1)] =
        spvlab_spirv::spv::AddressingModel::Physical32 as u8;
    let outcome = run(&spvlab_spirv::binary::read(&bytes).0, &dispatch());
    assert_eq!(outcome.words(0), [0, 0, 1, 2, 3, 4, 5, 6]);
    assert!(outcome.reports[0].message.contains("offset 32 of argument `out`"));
}

#[test]
fn a_shader_takes_its_bindings_in_order_and_then_its_push_constants() {
    let entry = entry_point(&shader().module, "main", &[]).unwrap();
    let roles: Vec<_> =
        entry.parameters.iter().map(|parameter| (parameter.role, parameter.element.size)).collect();
    assert_eq!((&*entry.name, entry.local_size, entry.constants[0].spec_id), ("main", Some([2, 1, 1]), 7));
    assert_eq!(roles[0], (Role::Buffer { is_writable: true }, 8));
    assert_eq!((roles[1].0, roles[2]), (Role::Buffer { is_writable: false }, (Role::Value, 4)));

    let arguments = vec![floats(&[0.0; 8]), floats(&[10.0, 20.0, 0.0, 0.0, 30.0, 40.0]), floats(&[0.5])];
    let constants = vec![(7, 4f32.to_bits().into())];
    let outcome = run(&shader().module, &Dispatch { constants, ..Dispatch::new("main", 4, 2, arguments) });
    assert_eq!(outcome.reports, []);
    assert_eq!(
        Argument::Bytes(outcome.buffers[0].clone()),
        floats(&[22.0, 0.0, 32.0, 0.0, 42.0, 0.0, 52.0, 0.0])
    );
}

#[test]
fn a_launch_that_does_not_fit_is_refused() {
    let refusal = |kernel: Kernel, dispatch| run(&kernel.module, &dispatch).reports.remove(0).message;
    assert_eq!(
        refusal(shader(), Dispatch::new("main", 4, 4, vec![])),
        "`main` demands a local size of 2,1,1"
    );
    assert!(refusal(shader(), Dispatch::new("main", 3, 2, vec![])).contains("multiple of 2,1,1"));
    assert_eq!(
        refusal(Kernel::new(""), Dispatch::new("test", 4, 4, vec![])),
        "`test` takes 2 arguments, not 0"
    );
    let arguments = vec![Argument::Local(4); 2];
    assert_eq!(
        refusal(Kernel::new(""), Dispatch::new("test", 4, 4, arguments)),
        "argument `out` must be a buffer"
    );
    assert!(
        refusal(Kernel::new(""), Dispatch { global: vec![1 << 16; 3], ..dispatch() }).contains("at most")
    );
}

#[test]
fn a_shader_meets_again_at_the_merge_block_and_no_earlier() {
    let kernel = Kernel::whole(include_str!("../data/leaving.spvasm").to_owned());
    let outcome = run(&kernel.module, &Dispatch::new("main", 6, 6, vec![Argument::words(&[0; 6])]));
    assert_eq!(outcome.words(0), [6 * 2; 6]);
}

#[test]
fn blocks_in_workgroup_memory_share_their_bytes() {
    let shader = Kernel::whole(include_str!("../data/blocks.spvasm").to_owned());
    let outcome = run(&shader.module, &Dispatch::new("main", 1, 1, vec![Argument::words(&[0])]));
    assert_eq!((outcome.words(0), outcome.reports), (vec![7], vec![]));
}
