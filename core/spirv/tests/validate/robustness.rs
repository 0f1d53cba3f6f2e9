//! Any words get a verdict, and long chains need no deep stack.

use std::fmt::Write;

use spvlab_spirv::binary::read_words;
use spvlab_spirv::validate::{TargetEnv, validate};
use spvlab_spirv::{InstIndex, Module, grammar};

use crate::{Case, cases};

/// Changes an operand or an opcode, or moves, repeats or drops an instruction.
fn damage(module: &Module, random: &mut fastrand::Rng) -> Vec<u32> {
    let mut insts: Vec<_> = module.insts().map(|inst| inst.words().to_vec()).collect();
    for _ in 0..random.usize(1..5) {
        let (at, other) = (random.usize(..insts.len()), random.usize(..insts.len()));
        let word = random.usize(..insts[at].len());
        match random.u8(..10) {
            0 => insts.swap(at, other),
            1 => insts[at] = insts[other].clone(),
            _ if word == 0 => {
                let opcode = random.choice(&grammar::instructions()[..400]).unwrap().opcode;
                insts[at][0] = insts[at][0] & !0xffff | u32::from(opcode);
            }
            2 => insts[at][word] = u32::MAX >> random.u32(..32),
            _ => insts[at][word] = random.u32(..=module.bound()),
        }
    }
    [&module.words()[..module.word_offset(InstIndex(0))], &insts.concat()].concat()
}

#[test]
fn damaged_modules_get_a_verdict_within_themselves() {
    let rounds = std::env::var("SPVLAB_ROUNDS").map_or(100, |rounds| rounds.parse().unwrap());
    for case in cases() {
        for seed in 0..rounds {
            let mut random = fastrand::Rng::with_seed(seed);
            let (module, _) = read_words(damage(&case.module, &mut random));
            let env = if seed % 4 == 0 { random.choice(TargetEnv::ALL) } else { case.env };
            for finding in validate(&module, env) {
                let places = finding.labels.iter().map(|label| label.place).chain([finding.place]);
                assert!(places.max().unwrap().index() < module.len().max(1), "{}, seed {seed}", case.name);
            }
        }
    }
}

#[test]
fn a_variable_is_found_at_the_end_of_long_chains_of_types_calls_and_blocks() {
    const LENGTH: usize = 5000;
    let mut text = r#"OpCapability Addresses OpCapability Kernel OpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %f0 "first"
        %void = OpTypeVoid %signature = OpTypeFunction %void %t0 = OpTypeInt 32 0 %one = OpConstant %t0 1
        "#
    .to_owned();
    (0..LENGTH).for_each(|n| writeln!(text, "%t{} = OpTypeArray %t{n} %one", n + 1).unwrap());
    writeln!(text, "%pointer = OpTypePointer Workgroup %t{LENGTH} %far = OpVariable %pointer Workgroup")
        .unwrap();
    for n in 0..LENGTH {
        writeln!(text, "%f{n} = OpFunction %void None %signature %l{n} = OpLabel").unwrap();
        writeln!(text, "%c{n} = OpFunctionCall %void %f{} OpReturn OpFunctionEnd", n + 1).unwrap();
    }
    writeln!(text, "%f{LENGTH} = OpFunction %void None %signature %b0 = OpLabel").unwrap();
    (1..LENGTH).for_each(|n| writeln!(text, "OpBranch %b{n} %b{n} = OpLabel").unwrap());
    writeln!(text, "%value = OpLoad %t{LENGTH} %far OpReturn OpFunctionEnd").unwrap();
    let findings = Case::new("the chain".to_owned(), &text).findings();
    assert!(matches!(&findings[..], [only] if only.message.contains("uses %far")), "{findings:?}");
}
