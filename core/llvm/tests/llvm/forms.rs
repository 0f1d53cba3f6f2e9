//! A line that repeats an earlier one's form means what it would on its own.

use std::collections::HashSet;
use std::hash::BuildHasher;

use fastrand::Rng;
use rustc_hash::FxBuildHasher;
use spvlab_diagnostics::has_errors;
use spvlab_llvm::ir::{Body, ByForm, InstId, Module, Value};
use spvlab_llvm::{print, read, verify};

use crate::read_valid;

/// Some locals have the names of types, and `%later` is defined after its uses.
const OPENING: &str = "%0 = type { i32 }
%1 = type { i64 }
%s = type { i8 }
declare i32 @g(i32)
define void @f(ptr %0, ptr %1, ptr %s, ptr %t, ptr %\"q r\", i32 %n, i32 %12345) {
entry:
";
const CLOSING: &str = "  ret void
}
%later = type { i16 }
attributes #0 = { nounwind }
!0 = !{}
";

/// The last lines of a text are never taken for repeats.
const FOOTER: &str =
    "; A comment that keeps the lines before it away from the end of the text, by its length.\n";

/// `P` is a pointer, `N` a number and `T` a type.
const OPERATIONS: &[&str] = &[
    "%R = load T, ptr P",
    "%R = load i32, ptr P, align 4",
    "%R = getelementptr T, ptr P, i32 N",
    "%R = alloca T",
    "%R = add nsw i32 N, N",
    "%R = call i32 @g(i32 N)",
    "%R = call i32 @llvm.ctpop.i32(i32 N)",
    "store i32 N, ptr P",
    "call void @llvm.dbg.value(metadata i32 N, metadata !0, metadata !0)",
    "br label %bR\nbR:",
];
const ENDINGS: &[&str] =
    &["\r", " ; %n!", " ; P", ", !note !0", "\n  , align 8", "\n  #0", "\n  nounwind", "\n  *"];

fn lines(rng: &mut Rng) -> Vec<String> {
    let few: Vec<_> = (0..3).map(|_| *rng.choice(OPERATIONS).unwrap()).collect();
    let line = |number: usize| {
        let ending = if rng.u8(..10) == 0 { rng.choice(ENDINGS).unwrap() } else { "" };
        let pattern = format!("{}{ending}", rng.choice(&few).unwrap());
        let fill = |letter| match letter {
            'P' if rng.u8(..100) == 0 => "%n".to_owned(),
            'P' => rng.choice(["%0", "%1", "%s", "%t", "%\"q r\"", "null"]).unwrap().to_owned(),
            'N' => rng.choice(["%n", "%12345", "1", "12"]).unwrap().to_owned(),
            'T' => rng.choice(["%0", "%1", "%s", "%later", "i32"]).unwrap().to_owned(),
            'R' => format!("v{number}"),
            other => other.to_string(),
        };
        pattern.chars().map(fill).collect::<String>()
    };
    (0..24).map(line).collect()
}

/// A comment after the opcode makes each line's spelling its own.
fn text(lines: &[String], is_each_distinct: bool) -> String {
    let line = |(number, line): (usize, &String)| {
        let opcode = line.find(" = ").map_or(0, |at| at + " = ".len());
        let (head, tail) = line.split_at(opcode + line[opcode..].find(' ').unwrap());
        format!("  {head} /*{:02}*/{tail}\n", if is_each_distinct { number } else { 0 })
    };
    format!("{OPENING}{}{CLOSING}{FOOTER}", lines.iter().enumerate().map(line).collect::<String>())
}

fn form_of(module: &Module, body: &Body, inst: InstId) -> u64 {
    let operand = |&value: &Value| match value {
        Value::Const(constant) => Ok(constant),
        local => Err(body.type_of(local, &module.constants)),
    };
    let operands: Vec<_> = body.operands(inst).iter().map(operand).collect();
    FxBuildHasher.hash_one((body[inst].op, body[inst].flags, body[inst].ty, operands))
}

/// Gives the number of instructions that were asked.
#[track_caller]
fn assert_a_survey_sees_every_form(module: &Module) -> usize {
    let (mut by_form, mut asked) = (ByForm::default(), 0);
    for body in module.functions().map(|(_, function)| &function.body) {
        let mut seen = HashSet::new();
        let ask = |inst| {
            asked += 1;
            form_of(module, body, inst)
        };
        by_form.survey(body, ask, |form, is_in_entry| _ = seen.insert((form, is_in_entry)));
        let is_in_entry = |inst| body.blocks[body.order[0]].insts.contains(&inst);
        assert_eq!(
            seen,
            body.inst_ids().map(|inst| (form_of(module, body, inst), is_in_entry(inst))).collect()
        );
    }
    asked
}

#[test]
fn repeated_lines_read_as_distinct_ones_do() {
    let mut valid = 0;
    for seed in 0..1500 {
        let lines = lines(&mut Rng::with_seed(seed));
        let (repeated, distinct) = (text(&lines, false), text(&lines, true));
        let ((module, diagnostics), (expected, expected_diagnostics)) = (read(&repeated), read(&distinct));
        assert_eq!(diagnostics, expected_diagnostics, "{repeated}");
        if !has_errors(&diagnostics) {
            valid += 1;
            assert_eq!(print::module(&module), print::module(&expected), "{repeated}");
            assert_a_survey_sees_every_form(&module);
        }
    }
    assert!((300..1200).contains(&valid), "{valid} texts were valid");
}

#[test]
fn more_forms_than_are_remembered_keep_their_meanings() {
    let numbers = || (0..5000).chain(0..5000).enumerate();
    let body: String =
        numbers().map(|(name, number)| format!("  %v{name} = add i32 %n, {number}\n")).collect();
    let text = format!("define void @f(i32 %n) {{\n{body}  ret void\n}}\n");
    let module = read_valid(&text);
    assert_eq!(print::module(&module), text);
    assert_a_survey_sees_every_form(&module);
}

#[test]
fn a_data_layout_changes_what_later_lines_mean() {
    let function =
        |name| format!("define void @{name}() {{\n  %p = alloca i8, addrspace(\"A\")\n  ret void\n}}\n");
    let text = [
        function("f"),
        "target datalayout = \"A5\"\n".to_owned(),
        function("g"),
        function("h"),
        FOOTER.to_owned(),
    ]
    .concat();
    assert_eq!(print::module(&read_valid(&text)).matches("alloca i8, addrspace(5)").count(), 2);
}

#[test]
fn each_line_of_a_faulty_form_gets_its_error() {
    let lines = "  %a = fadd i32 %n, %n\n  %b = fadd i32 %n, %n\n  %c = fadd i32 %n, %n\n";
    let (_, diagnostics) = read(&format!("define void @f(i32 %n) {{\n{lines}  ret void\n}}\n{FOOTER}"));
    assert_eq!(diagnostics.len(), 3, "{diagnostics:#?}");
}

#[test]
fn an_edited_function_is_asked_about_each_instruction() {
    let lines = "  %a = add i32 %n, %n\n  %b = add i32 %n, %n\n";
    let mut module =
        read_valid(&format!("define void @f(i32 %n, i8 %m) {{\n{lines}  ret void\n}}\n{FOOTER}"));
    let id = module.order[0];
    assert_eq!(assert_a_survey_sees_every_form(&module), 2);
    module.edit_body(id, |_, body| {
        let second = body.inst_ids().nth(1).unwrap();
        body.operands_mut(second)[0] = Value::Param(body.params.keys().nth(1).unwrap());
    });
    assert_a_survey_sees_every_form(&module);
    assert_eq!(verify(&module).len(), 1);
}

#[test]
fn the_same_return_can_suit_one_function_and_not_the_next() {
    let function = |name, result| format!("define {result} @{name}(i32 %n) {{\n  ret i32 %n\n}}\n");
    let (_, diagnostics) = read(&[function("f", "i32"), function("g", "i8"), FOOTER.to_owned()].concat());
    assert_eq!(diagnostics.len(), 1, "{diagnostics:#?}");
}
