//! Inputs that people bring and spvlab does not read: what each is, and what makes it usable.

use spvlab_diagnostics::{Diagnostic, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Foreign {
    Bitcode,
    Elf,
    Glsl,
    Hlsl,
    OpenClC,
    Patch,
    Permalink,
    SpirvText,
    Utf16,
    WorkspaceFile,
}

impl Foreign {
    pub fn explain(self) -> Diagnostic {
        let (what, remedy) = match self {
            Self::Bitcode => ("LLVM bitcode", "make it text with `llvm-dis in.bc -o in.ll`"),
            Self::Elf => (
                "an ELF object file",
                "compile for a SPIR-V target, as in `clang -target spir64 -S -emit-llvm in.cl -o in.ll`",
            ),
            Self::Glsl => ("GLSL source", "compile it with `glslangValidator -V in.comp -o in.spv`"),
            Self::Hlsl => (
                "HLSL source",
                "compile it with `clang -x hlsl -target spirv-unknown-vulkan1.3-compute -S -emit-llvm in.hlsl -o in.ll`",
            ),
            Self::OpenClC => (
                "OpenCL C source",
                "compile it with `clang -target spir64 -cl-std=CL2.0 -S -emit-llvm in.cl -o in.ll`",
            ),
            Self::Patch => {
                ("a diff", "apply it with `git apply` or `patch`, and take the file that it makes")
            }
            Self::Permalink => {
                ("a spvlab permalink", "unpack it with `spvlab open LINK -o FOLDER`, or open it in a browser")
            }
            Self::SpirvText => (
                "llvm-spirv's own `-spirv-text` format",
                "make it a binary with `llvm-spirv -to-binary in.spt -o in.spv`",
            ),
            Self::Utf16 => {
                ("UTF-16 text", "save it as UTF-8, or run `iconv -f UTF-16 -t UTF-8 in.ll > utf8.ll`")
            }
            Self::WorkspaceFile => (
                "a spvlab workspace file",
                "unpack it with `spvlab open FILE -o FOLDER`, or open it in the playground",
            ),
        };
        Diagnostic::error(Span::default(), format!("this is {what}, which spvlab does not read as a module"))
            .with_note(remedy)
    }
}

/// With a byte order mark, or starting with two ASCII characters of two bytes each.
pub(super) fn is_utf16(bytes: &[u8]) -> bool {
    matches!(
        bytes,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [1..128, 0, 1..128, 0, ..] | [0, 1..128, 0, 1..128, ..]
    )
}

/// For bytes that are neither UTF-8 text nor SPIR-V.
pub(super) fn explain_bytes(bytes: &[u8]) -> Diagnostic {
    match bytes {
        [b'B', b'C', 0xc0, 0xde, ..] | [0xde, 0xc0, 0x17, 0x0b, ..] => Foreign::Bitcode.explain(),
        [0x7f, b'E', b'L', b'F', ..] => Foreign::Elf.explain(),
        _ if is_utf16(bytes) => Foreign::Utf16.explain(),
        _ => {
            let readable = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            let line = readable.matches('\n').count() + 1;
            Diagnostic::error(Span::default(), "this is neither a SPIR-V binary nor UTF-8 text")
                .with_note(format!(
                    "a binary starts with the word 0x07230203; as text, line {line} is not UTF-8"
                ))
                .with_note("if it is text in another encoding, save it as UTF-8")
        }
    }
}
