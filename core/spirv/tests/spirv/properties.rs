//! Seeded properties: text round trips, the diff ignores ids, and no words cause a panic.

use fastrand::Rng;
use spvlab_spirv::binary::read_words;
use spvlab_spirv::diff::diff;
use spvlab_spirv::grammar::{self, Category, Instruction, OperandInfo, OperandKind, Quantifier};
use spvlab_spirv::link::{Options, link};
use spvlab_spirv::spv::Op;
use spvlab_spirv::text::{AssembleOptions, Style, assemble, disassemble};
use spvlab_spirv::validate::validate;
use spvlab_spirv::{Inst, Module, encode_string, types};

use crate::{as_binary, assembled, read_data};

const NUMBER_TYPES: &str = "%1 = OpTypeInt 8 1 %2 = OpTypeInt 32 0 %3 = OpTypeInt 64 1 %4 = OpTypeInt 128 0
    %5 = OpTypeFloat 16 %6 = OpTypeFloat 32 %7 = OpTypeFloat 64 %8 = OpTypeFloat 8 Float8E5M2EXT";

/// Set `SPVLAB_ROUNDS` for a longer search.
fn rounds(usual: u64) -> impl Iterator<Item = Rng> {
    (0..std::env::var("SPVLAB_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())).map(Rng::with_seed)
}

fn random_character(rng: &mut Rng, among: &str) -> char {
    rng.choice(among.chars().collect::<Vec<_>>()).unwrap()
}

fn random_operands(rng: &mut Rng, places: &[OperandInfo], ids: u32, words: &mut Vec<u32>) {
    for place in places {
        let count = match place.quantifier {
            Quantifier::One => 1,
            Quantifier::Optional => rng.usize(0..2),
            Quantifier::Any => rng.usize(0..3),
        };
        (0..count).for_each(|_| random_operand(rng, place.kind, ids, words));
        if count == 0 {
            return;
        }
    }
}

fn random_operand(rng: &mut Rng, kind: OperandKind, ids: u32, words: &mut Vec<u32>) {
    match kind.category() {
        Category::Id => words.push(rng.u32(1..ids)),
        Category::Composite => words.extend([rng.u32(1..ids), rng.u32(1..ids)]),
        Category::Literal if kind == OperandKind::LiteralString => {
            let text: String =
                (0..rng.usize(0..9)).map(|_| random_character(rng, "a1_.\"\\\n;é %")).collect();
            encode_string(text.as_bytes(), words);
        }
        Category::Literal => words.push(rng.u32(..) >> rng.u32(0..32)),
        Category::ValueEnum | Category::BitEnum => {
            let chosen = rng.choice(kind.enumerants()).unwrap();
            words.push(chosen.value);
            random_operands(rng, chosen.operands(), ids, words);
        }
    }
}

/// Nearly any opcode, with operands of the right kinds.
fn random_instruction(rng: &mut Rng, result: u32, ids: u32) -> Vec<u32> {
    let has_no_typed_literal =
        |info: &&Instruction| !matches!(info.op, Op::Constant | Op::SpecConstant | Op::Switch);
    let info =
        rng.choice(grammar::instructions()).filter(has_no_typed_literal).unwrap_or(grammar::info(Op::Nop));
    let mut words = vec![0];
    words.extend(info.has_result_type().then(|| rng.u32(1..ids)));
    words.extend(info.has_result().then_some(result));
    random_operands(rng, info.operands(), ids, &mut words);
    words[0] = (words.len() as u32) << 16 | u32::from(info.opcode);
    words
}

fn random_constant(rng: &mut Rng, result: u32) -> Vec<u32> {
    let ty = rng.u32(1..=8);
    let value = match ty {
        1 => vec![rng.i8(..) as u32],
        5 => vec![rng.u16(..).into()],
        8 => vec![rng.u8(..).into()],
        3 | 7 => vec![rng.u32(..), rng.u32(..) >> rng.u32(0..16)],
        4 => vec![rng.u32(..), 0, rng.u32(0..2), rng.u32(0..2)],
        _ => vec![rng.u32(..) >> rng.u32(0..12)],
    };
    [vec![(3 + value.len() as u32) << 16 | Op::Constant as u32, ty, result], value].concat()
}

fn random_module(rng: &mut Rng) -> Module {
    let mut words = assembled(NUMBER_TYPES).words().to_vec();
    for result in 9..60 {
        words.extend(if rng.bool() {
            random_constant(rng, result)
        } else {
            random_instruction(rng, result, 60)
        });
    }
    read_words(words).0
}

#[test]
fn any_module_survives_its_text() {
    for mut rng in rounds(200) {
        let module = random_module(&mut rng);
        for inst in module.insts() {
            let mut ids = Vec::new();
            inst.for_each_id(|at, id| ids.push((at, id)));
            assert!(inst.operands().filter(|it| it.is_id()).map(|it| (it.at, it.id())).eq(ids), "{inst:?}");
        }
        let raw = disassemble(&module, Style { raw_ids: true, ..Style::default() });
        let (again, errors) = assemble(&raw, AssembleOptions { preserve_numeric_ids: true, version: None });
        assert_eq!(errors, [], "in\n{raw}");
        assert_eq!(again.words()[5..], module.words()[5..], "in\n{raw}");
        let friendly = assembled(&disassemble(&module, Style::default()));
        assert_eq!(friendly.words().len(), module.words().len());
    }
}

fn samples() -> Vec<Vec<Module>> {
    let mut samples: Vec<_> =
        crate::link::cases().iter().map(|case| crate::link::units(&read_data(case))).collect();
    samples.push(vec![assembled(&read_data("text/friendly.spvasm"))]);
    samples
}

#[test]
fn renumbering_is_no_difference() {
    for (module, mut rng) in samples().iter().flatten().cycle().zip(rounds(100)) {
        let mut numbers: Vec<u32> = (1..=module.bound()).collect();
        rng.shuffle(&mut numbers);
        let mut words = module.words().to_vec();
        for inst in module.insts() {
            let first = module.word_offset(inst.index()) + 1;
            let results = inst.info().result_words();
            let mut renumber = |at: usize| words[at] = numbers[words[at] as usize];
            (first..first + results).for_each(&mut renumber);
            inst.for_each_id(|at, _| renumber(first + results + at));
        }
        assert_eq!(diff(module, &read_words(words).0).to_string(), "");
    }
}

/// Mostly keeps the framing, so that the damage gets past the reader.
fn damaged(rng: &mut Rng, module: &Module) -> Module {
    let mut insts: Vec<Vec<u32>> = module.insts().map(|inst| inst.words().to_vec()).collect();
    let ids = module.bound() + 2;
    for _ in 0..rng.usize(1..5) {
        let (at, other, id) = (rng.usize(..insts.len()), rng.usize(..insts.len()), rng.u32(1..ids));
        let word = rng.usize(..insts[at].len());
        match rng.u8(0..12) {
            0 => drop(insts.remove(at)),
            1 => insts.swap(at, other),
            2 => insts.insert(at, insts[other].clone()),
            3 => insts.insert(at, random_instruction(rng, id, ids)),
            4 => insts[at][word] = rng.u32(..) >> rng.u32(0..32),
            5 => insts[at][word] = u32::MAX,
            _ if word > 0 => insts[at][word] = id,
            _ => insts[at][0] = insts[at][0] & 0xffff_0000 | insts[other][0] & 0xffff,
        }
    }
    read_words([&module.words()[..5], &insts.concat()].concat()).0
}

#[test]
fn no_words_cause_a_panic() {
    for (units, mut rng) in samples().iter().cycle().zip(rounds(1500)) {
        let mut inputs: Vec<&Module> = units.iter().collect();
        let at = rng.usize(..units.len());
        let module = if rng.u8(0..20) == 0 { random_module(&mut rng) } else { damaged(&mut rng, &units[at]) };
        inputs[at] = &module;
        assert_eq!(as_binary(&module).words(), module.words());
        assert!(disassemble(&module, Style::default()).lines().count() > module.len());
        module.insts().filter_map(|inst| inst.result_id()).for_each(|id| drop(types::spell(&module, id)));
        let env =
            rng.choice(["opencl2.2", "vulkan1.3"]).and_then(|name| name.parse().ok()).filter(|_| rng.bool());
        let is_valid = validate(&module, env).is_empty();
        let is_redefinition =
            |it: Inst<'_>| it.result_id().is_some_and(|id| module.def_index(id) != Some(it.index()));
        assert!(diff(&module, &module).is_empty() || module.insts().any(is_redefinition));
        diff(&units[at], &module);
        let linked = link(
            &inputs,
            &Options { allow_partial_linkage: rng.bool(), strict: rng.u8(0..4) == 0, ..Options::default() },
        );
        assert_eq!(linked.module.is_none(), spvlab_diagnostics::has_errors(&linked.diagnostics));
        if let Some(linked) = linked.module.filter(|_| is_valid) {
            let errors: Vec<_> = validate(&linked, None).into_iter().filter(|it| it.is_error()).collect();
            assert_eq!(
                errors,
                [],
                "from\n{}\nto\n{}",
                crate::plain_text(&module),
                crate::plain_text(&linked)
            );
        }
    }
}

#[test]
fn no_text_causes_a_panic() {
    let texts = ["text/friendly.spvasm", "text/errors.spvasm"].map(read_data);
    for (text, mut rng) in texts.iter().cycle().zip(rounds(100)) {
        let mut characters: Vec<char> = text.chars().collect();
        for _ in 0..20 {
            let at = rng.usize(..characters.len());
            characters[at] = random_character(&mut rng, "\"\\%=!|;-09xp. \n\0é\u{a0}«");
        }
        let text: String = characters.into_iter().collect();
        let (module, errors) =
            assemble(&text, AssembleOptions { preserve_numeric_ids: rng.bool(), version: None });
        assert!(errors.iter().all(|error| text.get(error.place.range()).is_some()));
        assert_eq!(as_binary(&module).len(), module.len());
    }
}
