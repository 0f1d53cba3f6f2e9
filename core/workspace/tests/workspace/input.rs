//! Telling what a unit holds, however it was saved or pasted.

use spvlab_workspace::model::{Kind, View};

use crate::{ASSEMBLY, LIBRARY, binary_of, session_of, session_of_text};

fn messages(bytes: &[u8]) -> Vec<String> {
    let findings = session_of(&[("unit", bytes)]).unit_report(0).findings;
    findings.into_iter().map(|finding| format!("{}; {}", finding.message, finding.notes.join("; "))).collect()
}

fn with_margin(text: &str, margin: fn(usize) -> String) -> String {
    text.lines().zip(1..).map(|(line, number)| format!("{}{line}\n", margin(number))).collect()
}

#[test]
fn saved_and_pasted_forms_give_the_same_module() {
    for clean in [LIBRARY, ASSEMBLY] {
        for form in [
            format!("\u{feff}{clean}"),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("\n\n  {}", clean.replace('\n', "\n  ")),
            format!("```llvm\n{clean}```"),
            format!(
                "\u{feff}It fails — see:\r\n\r\n```c\nkernel void k() {{}}\n```\n  ~~~~\n{clean}  ~~~~\nThanks!"
            ),
            format!("```\n{clean}"),
            format!("{clean}```\n"),
            format!("```\n{clean}```").replace('\n', "\r"),
            format!("$ cat a.ll\n{clean}"),
            clean.replace(' ', "\u{a0}"),
            with_margin(clean, |number| format!("{number:6}\t")),
            with_margin(clean, |number| format!("{number}:")),
            with_margin(clean, |number| format!("{number:2} | ")).replace('\n', "\r\n"),
            format!("```diff\n{}```", with_margin(clean, |_| "+".to_owned())),
            with_margin(&format!("See:\n```llvm\n{clean}```\nThanks"), |_| "> ".to_owned()),
        ] {
            assert_eq!(messages(form.as_bytes()), [""; 0], "{form}");
            assert_eq!(binary_of(&form), binary_of(clean), "{form}");
        }
    }
}

#[test]
fn an_error_in_a_fence_keeps_its_line_and_a_second_block_is_named() {
    let text = "Größe:\n```\n@g = global i32 oops\n```\n```\n@h = global i32 0\n```\n";
    let findings = session_of_text(text).unit_report(0).findings;
    let places: Vec<_> =
        findings.iter().map(|finding| finding.location.range.start).map(|at| (at.line, at.column)).collect();
    assert_eq!(places, [(3, 17), (5, 1)]);
    assert_eq!(findings[1].message, "this code block is not read");
}

/// Lines of 16 bytes, each spelt by `line` from its offset and its groups of `width` bytes.
fn dump(bytes: &[u8], width: usize, reversed: bool, line: impl Fn(usize, Vec<String>) -> String) -> String {
    let group = |bytes: &[u8]| {
        let mut digits: Vec<_> = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        if reversed {
            digits.reverse();
        }
        digits.concat()
    };
    let lines = bytes
        .chunks(16)
        .enumerate()
        .map(|(row, bytes)| line(row * 16, bytes.chunks(width).map(group).collect()));
    lines.collect::<Vec<_>>().join("\n") + "\n"
}

#[test]
fn hex_dumps_of_each_tool_are_read() {
    let binary = binary_of(ASSEMBLY);
    let array = |width| dump(&binary, width, true, |_, groups| format!("  0x{}, // }}", groups.join(", 0x")));
    for text in [
        dump(&binary, 2, false, |at, groups| format!("{at:08x}: {:39}  ab: |cd..", groups.join(" "))),
        dump(&binary, 16, false, |_, groups| groups.concat()),
        dump(&binary, 1, false, |at, groups| format!("{at:08x}  {}  |ab: cd|", groups.join(" ")))
            + "000000f0\n",
        dump(&binary, 2, true, |at, groups| format!("{at:07x} {}", groups.join(" "))),
        dump(&binary, 4, true, |at, groups| format!("{at:07o} {}  >ab<", groups.join(" "))),
        format!("$ xxd -p a.spv\r\n{}", dump(&binary, 1, false, |_, groups| groups.join(" ").to_uppercase())),
        format!("unsigned char a_spv[] = {{\n{}}};\nunsigned int a_spv_len = 240;\n", array(1)),
        format!("#include <stdint.h>\nconst uint32_t code[] = {{{}}};", array(4).replace("0x00000000", "0u")),
    ] {
        assert_eq!(session_of_text(&text).kind(0), Kind::SpirvHexDump, "{text}");
        assert_eq!(binary_of(&text), binary, "{text}");
    }
}

#[test]
fn a_fault_in_a_hex_dump_is_located() {
    for (text, line, column) in [("03 02 23 07\n00 0g", 2, 4), ("0000000 0203 0723\n*\n0000040", 2, 1)] {
        let start = session_of_text(text).unit_report(0).findings[0].location.range.start;
        assert_eq!((start.line, start.column), (line, column));
    }
}

#[test]
fn what_cannot_be_read_is_named_with_the_command_that_helps() {
    let utf16: Vec<_> = LIBRARY.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, what, command) in [
        (&b"BC\xc0\xde\x35\x14"[..], "LLVM bitcode", "llvm-dis"),
        (b"119734787 65536 393230 12 0\n2 Capability Addresses\n", "-spirv-text", "-to-binary"),
        (
            b"/* define a kernel\n@param = x */\n#include \"a.h\"\n__kernel void k() {}",
            "OpenCL C",
            "-emit-llvm",
        ),
        (b"#define N 4\nRWBuffer<int> b;\n[numthreads(1,1,1)] void main() {}", "HLSL", "-x hlsl"),
        (b"#version 450\nvoid main() {}", "GLSL", "glslangValidator"),
        (b"{\n  \"spvlab\": 1\n}", "workspace file", "spvlab open"),
        (b"\x1b[1mdeclare\x1b[0m void @f()", "colour codes", "--no-color"),
        (b"declare i64 @get_global_id(unsigned int)(i32)", "demangled", "turn off demangling"),
        (b"define i8 @f(int)(i8 %x) {\n ret i8 %x\n}\ndeclare i8 @g(int)(i8)", "demangled", "demangling"),
        ("target triple = “spir64”\nsource_filename = “a”".as_bytes(), "curled", "replace"),
        (b"--- a/k.ll\n+++ b/k.ll\n@@ -0,0 +1 @@\n+declare void @f()", "a diff", "git apply"),
        (b" declare void @f()\n+declare void @g()", "from a diff", "copy the file"),
        (b"  %sum = add i32 1, 2\n", "need a function", "define void"),
        (b"int twice(int x) { return 2 * x; }", "no line here", "-emit-llvm"),
        (b"https://example.org/#v1.eJw.end\n", "permalink", "spvlab open"),
        (b"{\"spvlab\":1}", "workspace file", "spvlab open"),
        (
            b"define i8 @f() {\n %x = call spir_func i8 (i8, ...) @other(i8 1)\n ret i8 %x\n}",
            "Compiler Explorer",
            "`declare spir_func i8 @other(i8, ...)`",
        ),
        (&utf16, "UTF-16", "iconv"),
        (&[&[0xff, 0xfe], &utf16[..]].concat(), "UTF-16", "iconv"),
        (b"; one\n; gr\xf6\xdfe\n", "line 2 is not UTF-8", "save it as UTF-8"),
    ] {
        let messages = messages(bytes);
        assert!(
            matches!(&messages[..], [only] if only.contains(what) && only.contains(command)),
            "{messages:?}"
        );
    }
}

#[test]
fn builtins_need_no_declarations_in_an_excerpt() {
    let excerpt =
        "define i64 @f() {\n  %id = call spir_func i64 @_Z13get_global_idj(i32 0)\n  ret i64 %id\n}\n";
    let whole = format!("{excerpt}declare spir_func i64 @_Z13get_global_idj(i32)");
    assert_eq!(binary_of(excerpt), binary_of(&whole));
}

#[test]
fn a_shader_that_lost_its_triple_is_offered_one() {
    let shader = "define i32 @f() {\n  %id = call i32 @llvm.spv.thread.id.i32(i32 0)\n  ret i32 %id\n}\n\
                  @buffer = global target(\"spirv.VulkanBuffer\", [0 x i32], 12, 1) poison";
    let flag = session_of_text(shader).unit_report(0).findings.remove(0).flag;
    assert_eq!(flag.as_deref(), Some("--target=spirv-unknown-vulkan1.3-compute"));
}

#[test]
fn a_damaged_binary_shows_what_could_be_read_but_gives_no_module() {
    let mut binary = binary_of(ASSEMBLY);
    binary.truncate(binary.len() - 12);
    let session = session_of(&[("cut.spv", &binary)]);
    assert!(session.assembly(View::Spirv(0)).unwrap().contains("popcount"));
    assert!(session.module(View::Spirv(0)).is_none());
    assert!(session.unit_report(0).findings[0].message.starts_with("at word"));
}
