//! Recognises a text's language by the first line that only one language could have.

use spvlab_model::permalink;

use super::foreign::Foreign;
use super::{hex_dump, markdown};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    LlvmIr,
    Assembly,
    HexDump,
    Markdown,
    Foreign(Foreign),
}

const IR_STARTS: [&str; 6] =
    ["define ", "declare ", "target triple", "target datalayout", "source_filename", "attributes #"];
const OPENCL_STARTS: [&str; 4] = ["__kernel", "kernel void", "#pragma OPENCL", "__attribute__"];
const HLSL_STARTS: [&str; 7] =
    ["[numthreads", "[shader(", "[[vk::", "RWStructuredBuffer", "RWBuffer", "StructuredBuffer", "cbuffer "];
/// These say only that the text is some kind of C.
const C_STARTS: [&str; 4] = ["#include", "#define", "typedef ", "void "];
/// SPIR-V's magic number, as `llvm-spirv -spirv-text` prints it.
const DECIMAL_MAGIC: &str = "119734787";

impl Syntax {
    pub fn of(text: &str) -> Option<Self> {
        let mut likeliest = None;
        let mut in_comment = false;
        for line in text.lines().map(str::trim) {
            if in_comment || line.starts_with("/*") {
                in_comment = !line.contains("*/");
            } else if let Some(syntax) = Self::of_line(line) {
                return Some(syntax);
            } else if line == "; SPIR-V" {
                likeliest = Some(Self::Assembly);
            } else if line.ends_with(".end") && permalink::is_permalink(line) {
                likeliest = Some(Self::Foreign(Foreign::Permalink));
            } else if starts_with_any(line, &C_STARTS) {
                likeliest = Some(Self::Foreign(Foreign::OpenClC));
            }
        }
        likeliest
    }

    fn of_line(line: &str) -> Option<Self> {
        let (name, assigned) =
            line.split_once('=').map_or(("", ""), |(name, value)| (name, value.trim_start()));
        Some(match line {
            _ if line.starts_with(';') || line.starts_with("//") => return None,
            _ if line.starts_with("@@ -") => Self::Foreign(Foreign::Patch),
            _ if is_opcode(line) || name.starts_with('%') && is_opcode(assigned) => Self::Assembly,
            _ if name.starts_with(['@', '%', '!']) || starts_with_any(line, &IR_STARTS) => Self::LlvmIr,
            _ if markdown::fence(line).is_some() => Self::Markdown,
            _ if hex_dump::starts_dump(line) => Self::HexDump,
            _ if starts_with_any(line, &OPENCL_STARTS) => Self::Foreign(Foreign::OpenClC),
            _ if starts_with_any(line, &HLSL_STARTS) => Self::Foreign(Foreign::Hlsl),
            _ if line.starts_with("#version ") => Self::Foreign(Foreign::Glsl),
            _ if line.starts_with(DECIMAL_MAGIC) => Self::Foreign(Foreign::SpirvText),
            _ if line.trim_start_matches('{').starts_with("\"spvlab\":") => {
                Self::Foreign(Foreign::WorkspaceFile)
            }
            _ => return None,
        })
    }
}

fn starts_with_any(line: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| line.starts_with(start))
}

fn is_opcode(text: &str) -> bool {
    text.strip_prefix("Op").is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase()))
}
