//! Edits placed by UTF-16 positions.

use spvlab_model::{Position, Range, TextEdit, Unit};

fn edited(text: &str, start: (u32, u32), end: (u32, u32)) -> String {
    let [start, end] = [start, end].map(|(line, column)| Position { line, column });
    let mut unit = Unit::text("a.ll", text);
    unit.apply(&[TextEdit { range: Range { start, end }, text: "_".into() }]);
    unit.as_text().unwrap().to_owned()
}

#[test]
fn columns_count_utf16_code_units() {
    assert_eq!(edited("a🦀é大b", (1, 4), (1, 6)), "a🦀_b");
    assert_eq!(edited("a🦀b", (1, 3), (1, 3)), "a_🦀b");
}

#[test]
fn a_carriage_return_belongs_to_the_line_ending() {
    assert_eq!(edited("ab\r\ncd\r\n", (1, 3), (2, 1)), "ab_cd\r\n");
    assert_eq!(edited("ab\r\ncd\r\n", (2, 9), (2, 9)), "ab\r\ncd_\r\n");
}

#[test]
fn positions_outside_the_text_are_its_ends() {
    assert_eq!(edited("ab\n", (0, 0), (1, 2)), "_b\n");
    assert_eq!(edited("ab\n", (7, 7), (1, 1)), "ab\n_");
}
