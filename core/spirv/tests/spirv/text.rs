//! The assembler and the disassembler.

use spvlab_spirv::text::{AssembleOptions, Style, assemble, disassemble};
use spvlab_spirv::{Id, Version, types};

use crate::{as_binary, assembled, plain_text, read_data};

/// The file is the output of `spirv-dis`.
#[test]
fn friendly_text_survives_the_binary() {
    let text = read_data("text/friendly.spvasm");
    let style = Style { header: false, ..Style::default() };
    assert_eq!(disassemble(&as_binary(&assembled(&text)), style), text);
}

#[test]
fn each_error_is_reported_once_on_its_line() {
    let text = read_data("text/errors.spvasm");
    let marked =
        text.lines().enumerate().filter_map(|(at, line)| Some((at, line.split_once("; error: ")?.1)));
    let (_, errors) = assemble(&text, AssembleOptions::default());
    let found =
        errors.iter().map(|it| (text[..it.place.start as usize].matches('\n').count(), it.message.as_str()));
    assert_eq!(found.collect::<Vec<_>>(), marked.collect::<Vec<_>>());
}

/// The words are those of `spirv-as`.
#[test]
fn literals_get_the_expected_words() {
    let cases: [(&str, &str, &[u32]); 11] = [
        ("Int 8 1", "0xff", &[u32::MAX]),
        ("Int 8 0", "0xff", &[0xff]),
        ("Int 32 1", "-2147483648", &[0x8000_0000]),
        ("Int 32 0", "010", &[8]),
        ("Int 48 1", "-3", &[0xffff_fffd, u32::MAX]),
        ("Float 16", "0.3", &[0x34cc]),
        ("Float 16", "1e-7", &[1]),
        ("Float 32", "0x1.ffffffp+0", &[0x3fff_ffff]),
        ("Float 32", "0x1p+200", &[0x7f80_0000]),
        ("Float 64", "-0", &[0, 0x8000_0000]),
        ("Float 8 Float8E4M3EXT", "448", &[0x7e]),
    ];
    for (ty, literal, words) in cases {
        let module = assembled(&format!("%t = OpType{ty} %c = OpConstant %t {literal}"));
        assert_eq!(module.def(Id(2)).unwrap().args(), words, "{literal} as {ty}");
    }
}

#[test]
fn text_as_people_save_it_gives_the_same_words() {
    let clean = "; Version: 1.2\nOpCapability Kernel ; why\n%a = OpTypeVoid\n";
    assert_eq!(assembled(clean).version(), Version::V1_2);
    let forms = [clean.replace('\n', "\r\n"), format!("\u{feff}{clean}"), clean.replace(" = ", "\u{a0}=\t")];
    forms.iter().for_each(|form| assert_eq!(assembled(form).words(), assembled(clean).words(), "{form:?}"));
}

#[test]
fn an_instruction_may_be_given_as_words() {
    let raw = assembled("OpNop\n!0x00020013 %void !0x00020011 6\n%bool = OpTypeBool");
    assert_eq!(
        raw.words(),
        assembled("OpNop %void = OpTypeVoid OpCapability Kernel %bool = OpTypeBool").words()
    );
    let (_, errors) = assemble("!0x00030013 %void", AssembleOptions::default());
    assert_eq!(errors[0].message, "the module ends inside an OpTypeVoid of 3 words");
}

#[test]
fn numeric_ids_are_kept_on_request() {
    let options = AssembleOptions { preserve_numeric_ids: true, version: None };
    let (module, _) = assemble("%a = OpTypeVoid %1 = OpTypeBool %7 = OpTypeEvent", options);
    assert_eq!(module.insts().filter_map(|it| it.result_id()).collect::<Vec<_>>(), [Id(2), Id(1), Id(7)]);
    assert_eq!(module.bound(), 8);
}

#[test]
fn assembly_keeps_its_names_and_origins() {
    let text = "%30 = OpTypeInt 32 0\n  %mine = OpConstant %30 5 ; five\n";
    let module = assembled(text);
    assert_eq!(plain_text(&module), "%30 = OpTypeInt 32 0\n%mine = OpConstant %30 5\n");
    assert_eq!(&text[module.def(Id(2)).unwrap().origin().span.range()], "%mine = OpConstant %30 5");
}

#[test]
fn deep_types_keep_names_and_spellings_short() {
    let chain: String = (1..5000).map(|at| format!("%{} = OpTypePointer Generic %{at}\n", at + 1)).collect();
    let module = as_binary(&assembled(&format!("%1 = OpTypeVoid\n{chain}")));
    assert!(plain_text(&module).len() < 8 << 20);
    assert_eq!(types::spell(&module, Id(3)), "ptr<Generic, ptr<Generic, void>>");
    assert!(types::spell(&module, Id(5000)).len() < 200);
}
