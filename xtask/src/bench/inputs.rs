//! The IR that is measured.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::sample::Sample;
use super::{committed, table};

/// Each made input's sample, and about how many bytes it has. The least is one copy.
const SIZES: [(&str, usize); 9] = [
    ("O0", 0),
    ("O0", 50_000),
    ("O0", 1_000_000),
    ("O0", 6_000_000),
    ("O2", 45_000),
    ("O2", 1_000_000),
    ("O2", 5_000_000),
    ("g", 70_000),
    ("g", 5_000_000),
];
pub const UNITS: usize = 100;
pub const ERRORS: usize = 10_000;

pub struct Input {
    pub path: PathBuf,
    pub bytes: u64,
    /// Its name in a table.
    pub label: String,
}

impl Input {
    pub fn given(path: PathBuf) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().display().to_string();
        Self::named(path, &name)
    }

    fn named(path: PathBuf, name: &str) -> Result<Self> {
        let bytes = fs::metadata(&path).with_context(|| format!("cannot read {}", path.display()))?.len();
        Ok(Self { path, bytes, label: format!("{name}, {}", table::size(bytes)) })
    }
}

fn sample(style: &str) -> Result<Sample> {
    Ok(Sample::new(&fs::read_to_string(committed(&format!("samples/filter.{style}.ll")))?))
}

pub fn write(folder: &Path, name: &str, text: &str) -> Result<PathBuf> {
    let path = folder.join(name);
    fs::write(&path, text)?;
    Ok(path)
}

pub fn repeated_samples(folder: &Path) -> Result<Vec<Input>> {
    let make = |&(style, bytes): &(&str, usize)| {
        let path = write(folder, &format!("{style}-{bytes}.ll"), &sample(style)?.module_of_size(bytes))?;
        Input::named(path, &format!("-{style}"))
    };
    SIZES.iter().map(make).collect()
}

/// [`UNITS`] files that link together.
pub fn units(folder: &Path) -> Result<Vec<PathBuf>> {
    let sample = sample("O0")?;
    (0..UNITS).map(|unit| write(folder, &format!("unit{unit}.ll"), &sample.module(unit..unit + 1))).collect()
}

/// A module with [`ERRORS`] independent errors.
pub fn errors(folder: &Path) -> Result<PathBuf> {
    let function = |index| format!("define i32 @f{index}(i32 %x) {{\n  ret i32 %y\n}}\n");
    write(folder, "errors.ll", &(0..ERRORS).map(function).collect::<String>())
}

/// A direction in which a module can grow, and a module with that many of the thing.
pub type Shape = (&'static str, fn(usize) -> String);

pub const SHAPES: [Shape; 4] =
    [("functions", call_chain), ("blocks", branches), ("types", structs), ("kernels", kernels)];

fn each(count: usize, text: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|index| text(index, index + 1)).collect()
}

fn kernel(name: &str, body: &str) -> String {
    format!("define spir_kernel void @{name}(ptr addrspace(1) %out) {{\n{body}  ret void\n}}\n")
}

fn call_chain(count: usize) -> String {
    let functions = each(count, |this, next| {
        format!(
            "define spir_func i32 @f{next}(i32 %x) {{\n  %y = call spir_func i32 @f{this}(i32 %x)\n  \
             %z = xor i32 %y, {next}\n  ret i32 %z\n}}\n"
        )
    });
    let call = format!("  %x = call spir_func i32 @f{count}(i32 0)\n  store i32 %x, ptr addrspace(1) %out\n");
    format!("define spir_func i32 @f0(i32 %x) {{\n  ret i32 %x\n}}\n{functions}{}", kernel("chain", &call))
}

fn branches(count: usize) -> String {
    let blocks = each(count, |this, next| {
        format!(
            "  %odd{this} = icmp ult i32 %x{this}, {next}\n  br i1 %odd{this}, label %then{this}, label %b{next}\n\
             then{this}:\n  %y{this} = load i32, ptr addrspace(1) %out\n  br label %b{next}\n\
             b{next}:\n  %x{next} = phi i32 [ %x{this}, %b{this} ], [ %y{this}, %then{this} ]\n"
        )
    });
    kernel("branches", &format!("b0:\n  %x0 = load i32, ptr addrspace(1) %out\n{blocks}"))
}

fn structs(count: usize) -> String {
    let types = each(count, |this, next| format!("%s{this} = type {{ float, [{next} x i16] }}\n"));
    let uses =
        each(count, |this, _| format!("  %v{this} = alloca %s{this}\n  store float 1.0, ptr %v{this}\n"));
    types + &kernel("structs", &uses)
}

fn kernels(count: usize) -> String {
    each(count, |this, _| {
        kernel(&format!("k{this}"), &format!("  store i32 {this}, ptr addrspace(1) %out\n"))
    })
}

/// The same module with one more kernel, `typed`, before its first function. Its 24-bit sum gives a
/// pass something to change.
pub fn edit(text: &str) -> String {
    let start = text.find("\ndefine ").map_or(0, |line_end| line_end + 1);
    let body = "  %x = load i24, ptr addrspace(1) %out\n  %y = add i24 %x, 1\n  store i24 %y, ptr addrspace(1) %out\n";
    [&text[..start], &kernel("typed", body), &text[start..]].concat()
}
