//! Scalars and elements as text: `f32`, `u8x4`, `-3`, `0xff`, `1.5`.

use spvlab_run::{Element, Scalar, ScalarKind};

/// Reads a type such as `i32` or `f16x8`. A vector of three has the size of four.
pub fn parse_element(name: &str) -> Option<Element> {
    let (name, lanes) = name.split_once('x').unwrap_or((name, "1"));
    let lanes: u64 = lanes.parse().ok().filter(|lanes| matches!(lanes, 1..=4 | 8 | 16))?;
    let (letter, width) = name.split_at_checked(1)?;
    let (kind, width) = match (letter, width.parse().ok()?) {
        ("u", width @ (8 | 16 | 32 | 64)) => (ScalarKind::Unsigned, width),
        ("i", width @ (8 | 16 | 32 | 64)) => (ScalarKind::Signed, width),
        ("f", width @ (16 | 32 | 64)) => (ScalarKind::Float, width),
        _ => return None,
    };
    let element = Element::packed(Scalar { kind, width }, lanes);
    Some(Element { size: element.size.next_power_of_two(), ..element })
}

fn spell_scalar(Scalar { kind, width }: Scalar) -> String {
    match kind {
        ScalarKind::Bool => "bool".to_owned(),
        ScalarKind::Pointer => "pointer".to_owned(),
        ScalarKind::Unsigned => format!("u{width}"),
        ScalarKind::Signed => format!("i{width}"),
        ScalarKind::Float => format!("f{width}"),
    }
}

pub fn spell_element(element: &Element) -> String {
    let runs = element.fields.chunk_by(|a, b| a.1 == b.1).map(|run| match run.len() {
        1 => spell_scalar(run[0].1),
        lanes => format!("{}x{lanes}", spell_scalar(run[0].1)),
    });
    match &runs.collect::<Vec<_>>()[..] {
        [only] => only.clone(),
        runs => format!("{{{}}}", runs.join(", ")),
    }
}

/// An integer may be given as signed or as unsigned, since a kernel's types do not say which it is.
/// Hexadecimal gives the bits, of a float too.
pub fn parse_value(text: &str, scalar: Scalar) -> Result<u64, String> {
    let text = text.trim();
    let integer = match (text.strip_prefix("0x"), scalar.kind) {
        (Some(digits), _) => i128::from_str_radix(digits, 16).ok(),
        (None, ScalarKind::Float) if scalar.width == 32 => {
            text.parse::<f32>().ok().map(|value| scalar.bits(value.into()).into())
        }
        (None, ScalarKind::Float) => text.parse().ok().map(|value| scalar.bits(value).into()),
        (None, _) => text.parse().ok().or_else(|| text.parse::<bool>().ok().map(i128::from)),
    };
    let limit = 1i128 << scalar.width;
    (integer.filter(|integer| (-limit / 2..limit).contains(integer)))
        .map(|integer| integer.rem_euclid(limit) as u64)
        .ok_or_else(|| format!("`{text}` is no value of type {}", spell_scalar(scalar)))
}

/// The shortest text that reads back as these bits, except that all NaNs read `NaN`.
pub fn spell_value(bits: u64, scalar: Scalar) -> String {
    match scalar.kind {
        ScalarKind::Float if scalar.width == 64 => format!("{:?}", scalar.value(bits)),
        ScalarKind::Float => format!("{:?}", scalar.value(bits) as f32),
        ScalarKind::Signed => scalar.signed(bits).to_string(),
        ScalarKind::Pointer => format!("{bits:#x}"),
        ScalarKind::Unsigned | ScalarKind::Bool => bits.to_string(),
    }
}
