//! Reading sound and damaged binaries.

use spvlab_spirv::binary::{read, read_words};
use spvlab_spirv::spv::MAGIC_NUMBER;

use crate::{assembled, plain_text};

fn words() -> Vec<u32> {
    assembled("OpCapability Kernel  OpName %1 \"seven\"  %1 = OpTypeInt 32 0").words().to_vec()
}

#[track_caller]
fn assert_read(words: Vec<u32>, message: &str, instructions: usize) {
    let (module, errors) = read_words(words);
    assert_eq!(errors.iter().map(|error| &error.message).collect::<Vec<_>>(), [message]);
    assert_eq!(module.len(), instructions);
}

fn with(at: usize, word: u32) -> Vec<u32> {
    let mut words = words();
    words[at] = word;
    words
}

#[test]
fn both_byte_orders_give_the_same_module() {
    for order in [u32::to_be_bytes, u32::to_le_bytes] {
        let (module, errors) = read(&words().into_iter().flat_map(order).collect::<Vec<_>>());
        assert_eq!((module.words(), errors), (&words()[..], vec![]));
    }
}

#[test]
fn a_damaged_instruction_is_left_out_and_the_rest_is_read() {
    assert_read(with(5, 2 << 16 | 9999), "at word 5: unknown opcode 9999", 2);
    assert_read(with(6, 9999), "at word 5: OpCapability has the unknown Capability 9999", 2);
    assert_read(with(8, 0), "at word 7: OpName uses the id 0", 2);
    assert_read(with(10, 0x4141_4141), "at word 7: OpName has a string without an end", 2);
    assert_read(with(12, u32::MAX), "at word 11: the result id 4294967295 is not between 1 and 4194302", 2);
    let (module, _) = read_words(with(6, 9999));
    assert_eq!(plain_text(&module), "OpName %seven \"seven\"\n%seven = OpTypeInt 32 0\n");
}

#[test]
fn broken_framing_keeps_what_came_before() {
    assert_read(with(7, 5), "at word 7: OpName cannot have a word count of 0", 1);
    assert_read(words()[..13].to_vec(), "at word 11: the module ends inside an OpTypeInt of 4 words", 2);
    assert_read(vec![MAGIC_NUMBER], "at word 1: the module ends inside its header", 0);
    assert_read(with(1, 0x0002_0000), "at word 1: 0x00020000 is no version from 1.0 to 1.6", 0);
}

#[test]
fn a_huge_bound_costs_no_memory() {
    let (module, errors) = read_words(with(3, u32::MAX));
    assert!(errors.is_empty() && module.id_limit() < 100);
}
