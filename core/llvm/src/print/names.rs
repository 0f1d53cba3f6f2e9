//! Names and strings as text.

use std::fmt::Write;

use crate::ir::{Name, Names};
use crate::parse::is_plain_name;

pub fn write_name(out: &mut String, names: &Names, name: Name) {
    match name {
        Name::Text(symbol) => write_text_name(out, &names[symbol]),
        Name::Number(number) => _ = write!(out, "{number}"),
        Name::None => out.push('?'),
    }
}

pub fn write_text_name(out: &mut String, name: &str) {
    if is_plain_name(name) { out.push_str(name) } else { write_string(out, name) }
}

/// Text in any script stays readable; only quotes, backslashes and controls are escaped.
pub fn write_string(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        if character.is_ascii() || character.is_control() {
            character.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| write_byte(out, byte));
        } else {
            out.push(character);
        }
    }
    out.push('"');
}

pub fn write_byte(out: &mut String, byte: u8) {
    match byte {
        b' '..=b'~' if byte != b'"' && byte != b'\\' => out.push(byte.into()),
        _ => _ = write!(out, "\\{byte:02X}"),
    }
}
