//! The forms of an argument.
//!
//! ```text
//! argument = (TYPE ":")? content | (TYPE ":")? "local:" COUNT
//!          | "image:" WIDTH ("x" HEIGHT ("x" DEPTH)?)? (":" FORMAT)? ":" content | "sampler" (":" MODE,*)?
//! content  = VALUE,+ | "@" FILE | "hex:" DIGITS
//!          | ("zeros" | "iota") (":" COUNT)? | "random" (":" COUNT (":" SEED)?)? | "fill:" COUNT ":" VALUE
//! ```

use spvlab_run::{
    Addressing, Argument, Element, ImageLayout, Parameter, Role, Sampler, Scalar, ScalarKind, TexelFormat,
};
use xxhash_rust::xxh64::xxh64;

use super::ReadFile;
use super::scalar::{parse_element, parse_value, spell_element};

/// An argument, and what to show its bytes as.
pub struct Parsed {
    pub argument: Argument,
    pub element: Element,
}

pub struct Parser<'a> {
    pub read_file: ReadFile<'a>,
    /// The elements of a buffer whose form gives no count.
    pub invocations: u64,
    /// What all arguments together may still take.
    pub bytes_left: u64,
}

/// The first word of a form, and the rest.
fn split(text: &str) -> (&str, &str) {
    text.split_once(':').unwrap_or((text, ""))
}

fn number(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("expected a count or a seed, not `{text}`"))
}

impl Parser<'_> {
    pub fn parse(&mut self, text: &str, parameter: &Parameter) -> Result<Parsed, String> {
        let text = text.trim();
        let (element, text) = match parse_element(split(text).0) {
            Some(element) => (element, split(text).1),
            None => (parameter.element.clone(), text),
        };
        let declared = (parameter.count * parameter.element.size).div_ceil(element.size);
        let count = if parameter.role == Role::Value { declared } else { declared.max(self.invocations) };
        let argument = match (split(text), parameter.role) {
            (("local", count), _) => Argument::Local(number(count)?.saturating_mul(element.size)),
            (("sampler", modes), _) => Argument::Sampler(sampler(modes)?),
            (("image", rest), Role::Image { format, .. }) => return self.image(rest, format),
            (("image", _), _) => return Err("the parameter is no image".to_owned()),
            _ => Argument::Bytes(self.content(text, &element, count)?),
        };
        Ok(Parsed { argument, element })
    }

    fn image(&mut self, text: &str, declared: TexelFormat) -> Result<Parsed, String> {
        let (sides, rest) = split(text);
        let size = spvlab_model::Launch::parse_sizes(&sides.replace('x', ","))
            .map_err(|_| format!("expected an image's size such as `64x48`, not `{sides}`"))?;
        let size = [0, 1, 2].map(|axis| size.get(axis).copied().unwrap_or(1));
        let (format, content) =
            TexelFormat::named(split(rest).0).map_or((declared, rest), |named| (named, split(rest).1));
        let texels = size.iter().fold(1u64, |texels, &side| texels.saturating_mul(side.into()));
        let bytes =
            self.content(if content.is_empty() { "zeros" } else { content }, &format.element(), texels)?;
        Ok(Parsed {
            argument: Argument::Image(ImageLayout { size, format }, bytes),
            element: format.element(),
        })
    }

    fn content(&mut self, text: &str, element: &Element, default_count: u64) -> Result<Vec<u8>, String> {
        if let Some(path) = text.strip_prefix('@') {
            return (self.read_file)(path);
        }
        let (form, rest) = split(text);
        let (count, extra) = split(rest);
        let count = || if count.is_empty() { Ok(default_count) } else { number(count) };
        match (form, extra) {
            ("hex", _) => hex::decode(rest).map_err(|_| "`hex:` takes two hexadecimal digits for each byte".to_owned()),
            ("zeros", "") => self.generate(element, count()?, &|_, _| Ok(0)),
            ("iota", "") => self.generate(element, count()?, &|index, scalar| Ok(scalar.bits(index as f64))),
            ("fill", value) => self.generate(element, count()?, &|_, scalar| parse_value(value, scalar)),
            ("random", seed) => {
                let seed = if seed.is_empty() { 0 } else { number(seed)? };
                self.generate(element, count()?, &|index, scalar| Ok(random(index, seed, scalar)))
            }
            _ if text.contains(':') || text.is_empty() => {
                Err("expected values, `zeros:N`, `iota:N`, `random:N:SEED`, `fill:N:VALUE`, `hex:DIGITS` or `@FILE`".to_owned())
            }
            _ => self.list(text, element),
        }
    }

    fn list(&mut self, text: &str, element: &Element) -> Result<Vec<u8>, String> {
        let values: Vec<_> = text.split_terminator(',').collect();
        if !values.len().is_multiple_of(element.fields.len()) {
            return Err(format!(
                "an element of {} takes {} values",
                spell_element(element),
                element.fields.len()
            ));
        }
        let count = (values.len() / element.fields.len()) as u64;
        self.generate(element, count, &|index, scalar| parse_value(values[index as usize], scalar))
    }

    /// `bits` gives each cell from its index and its type.
    fn generate(
        &mut self,
        element: &Element,
        count: u64,
        bits: &dyn Fn(u64, Scalar) -> Result<u64, String>,
    ) -> Result<Vec<u8>, String> {
        let size = count.saturating_mul(element.size);
        let too_large = || format!("{size} bytes do not fit the memory budget, which `--max-memory` raises");
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or_else(too_large)?;
        let mut bytes = vec![0; usize::try_from(size).map_err(|_| too_large())?];
        let mut index = 0;
        for stored in bytes.chunks_exact_mut(element.size as usize) {
            for &(offset, scalar) in &element.fields {
                let size = scalar.size();
                stored[offset as usize..][..size]
                    .copy_from_slice(&bits(index, scalar)?.to_le_bytes()[..size]);
                index += 1;
            }
        }
        Ok(bytes)
    }
}

/// Any integer, or a float from 0 up to 1. Permalinks rely on these values, so they never change.
fn random(index: u64, seed: u64, scalar: Scalar) -> u64 {
    let bits = xxh64(&index.to_le_bytes(), seed);
    match scalar.kind {
        ScalarKind::Float => {
            let digits = if scalar.width == 16 { 11 } else { 24 };
            scalar.bits((bits >> (64 - digits)) as f64 / f64::from(1 << digits))
        }
        _ => bits >> (64 - scalar.width),
    }
}

fn sampler(modes: &str) -> Result<Sampler, String> {
    let mut sampler = Sampler::default();
    for mode in modes.split_terminator(',') {
        match mode.trim() {
            "nearest" => sampler.is_linear = false,
            "linear" => sampler.is_linear = true,
            "normalized" => sampler.is_normalised = true,
            "none" => sampler.addressing = Addressing::None,
            "clamp-to-edge" => sampler.addressing = Addressing::ClampToEdge,
            "clamp" => sampler.addressing = Addressing::Clamp,
            "repeat" => sampler.addressing = Addressing::Repeat,
            "mirrored-repeat" => sampler.addressing = Addressing::MirroredRepeat,
            _ => {
                let known =
                    "nearest, linear, normalized, none, clamp-to-edge, clamp, repeat and mirrored-repeat";
                return Err(format!("`{mode}` is no sampler mode; there are {known}"));
            }
        }
    }
    Ok(sampler)
}
