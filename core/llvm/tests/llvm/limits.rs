//! Input at and past each limit.

use spvlab_llvm::limits::*;
use spvlab_llvm::{print, read};

use crate::read_valid;

const DEEPEST: usize = MAX_NESTING as usize;

#[track_caller]
fn assert_refused(text: &str, limit: impl ToString) {
    let (_, diagnostics) = read(text);
    let [error] = &diagnostics[..] else { panic!("{diagnostics:#?}") };
    assert!(error.is_error() && error.message.contains(&limit.to_string()), "{error:?}");
}

fn nested_type(depth: usize) -> String {
    format!("@g = external global {}i8{}", "[1 x ".repeat(depth), "]".repeat(depth))
}

fn nested_constant(depth: usize) -> String {
    format!("@g = global i64 {}1{}", "add (i64 1, i64 ".repeat(depth), ")".repeat(depth))
}

fn nested_metadata(depth: usize) -> String {
    format!("!a = !{{!0}}\n!0 = !{{{}{}}}", "!{".repeat(depth), "}".repeat(depth))
}

fn nested_structs(depth: usize) -> String {
    let levels = (1..depth).rev().map(|level| format!("%t{level} = type {{ %t{0}, %t{0} }}\n", level - 1));
    levels.chain(["%t0 = type { i8 }".to_owned()]).collect()
}

#[test]
fn nesting_is_limited() {
    for nested in [nested_type, nested_constant, nested_metadata, nested_structs] {
        read_valid(&print::module(&read_valid(&nested(DEEPEST))));
        assert_refused(&nested(20_000), MAX_NESTING);
    }
}

#[test]
fn integers_are_limited() {
    read_valid(&format!("@g = global i{MAX_INT_BITS} -1"));
    assert_refused(&format!("@g = global i{} 0", MAX_INT_BITS + 1), MAX_INT_BITS);
    assert_refused(&format!("@g = global i8 {}", "9".repeat(MAX_LITERAL_DIGITS + 1)), MAX_LITERAL_DIGITS);
    let count = MAX_WIDE_LITERAL_BITS / u64::from(MAX_INT_BITS) + 1;
    let literals: String =
        (0..count).map(|number| format!("@{number} = global i{MAX_INT_BITS} -1\n")).collect();
    assert_refused(&literals, MAX_WIDE_LITERAL_BITS);
}

#[test]
fn a_type_alias_cannot_stand_for_a_vast_type() {
    let fields = vec!["i8"; MAX_TYPE_ALIAS_CHARS].join(",");
    assert_refused(&format!("%t = type [1 x {{{fields}}}]"), MAX_TYPE_ALIAS_CHARS);
}

#[test]
fn attributes_are_limited() {
    let groups = "#0 ".repeat(MAX_ATTRIBUTES + 1);
    assert_refused(&format!("declare void @f() {groups}\nattributes #0 = {{ cold }}"), MAX_ATTRIBUTES);
}

#[test]
fn reading_stops_after_many_errors() {
    for line in ["oops", "store i8 0, i8 0"] {
        let text =
            format!("define void @f() {{\n{}ret void\n}}", format!("{line}\n").repeat(10 * MAX_ERRORS));
        let (_, diagnostics) = read(&text);
        assert_eq!(diagnostics.len(), MAX_ERRORS + 1);
        assert!(diagnostics[MAX_ERRORS].message.contains("stopped"));
    }
}

#[test]
fn long_chains_need_no_stack() {
    const LENGTH: usize = 20_000;
    let blocks = (0..LENGTH).map(|at| format!("b{at}: %v{0} = add i8 %v{at}, 1 br label %b{0}\n", at + 1));
    read_valid(&format!("define i8 @f(i8 %v0) {{\n{}b{LENGTH}: ret i8 %v1 }}", blocks.collect::<String>()));
    let nodes: String = (0..LENGTH).map(|at| format!("!{at} = !{{!{}}}\n", (at + 1) % LENGTH)).collect();
    assert!(print::module(&read_valid(&format!("!a = !{{!0}}\n{nodes}"))).ends_with(&nodes));
}

#[test]
fn a_data_layout_is_limited() {
    let layout = |items| format!("target datalayout = \"{}\"", vec!["p1:32:32"; items].join("-"));
    read_valid(&layout(MAX_LAYOUT_ITEMS));
    assert_refused(&layout(MAX_LAYOUT_ITEMS + 1), MAX_LAYOUT_ITEMS);
}
