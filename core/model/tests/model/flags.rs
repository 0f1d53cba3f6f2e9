//! Pasted flags and `RUN:` lines.

use spvlab_model::{LinkOptions, Options, flags};

fn read(text: &str) -> (String, Vec<String>) {
    let (mut options, mut link) = Default::default();
    let warnings = flags::apply(text, &mut options, &mut link);
    (flags::format(&options, &link), warnings)
}

#[test]
fn command_lines_of_each_tool_are_read() {
    for (pasted, expected) in [
        ("--spirv-max-version 1.4 -spirv-ext=+A,-B", "--spirv-max-version=1.4 --spirv-ext=+A,-B"),
        ("$ ./bin/llvm-spirv-19 a.bc \\\r\n  --spirv-ext \"+A\" -o a.spv", "--spirv-ext=+A"),
        ("llc.exe -O0 -march=spirv32 --spirv-ext=all -filetype=obj", "--target=spirv32 --spirv-ext=+all"),
        (
            "llvm-as -f a.ll | llvm-spirv --spirv-allow-unknown-intrinsics a",
            "--spirv-allow-unknown-intrinsics",
        ),
        ("spirv-link --create-library --verify-ids a.spv b.spv", "--create-library"),
        ("spirv-val --target-env vulkan1.3 a.spv", "--target-env=vulkan1.3"),
        ("--spirv-ext=+A,+B --spirv-ext=-A", "--spirv-ext=+B,-A"),
    ] {
        assert_eq!(read(pasted), (expected.to_owned(), Vec::new()), "{pasted}");
    }
}

#[test]
fn what_has_no_effect_is_named() {
    assert_eq!(read("llc -O2").1, ["`-O2` has no effect in spvlab"]);
    assert_eq!(read("--target").1, ["`--target` needs a value"]);
    assert_eq!(read("strict").1, ["`strict` is not a flag"]);
    assert_eq!(read("--target='a").1, ["`--target='a` has a quote that is not closed"]);
}

#[test]
fn formatted_options_read_back() {
    let options = Options {
        target: Some("it's $(odd)".into()),
        max_version: Some("1.3".into()),
        extensions: vec!["+all".into(), "-SPV_KHR_bfloat16".into()],
        allow_unknown_intrinsics: Some(vec!["llvm.a".into(), "llvm.b".into()]),
        target_env: Some("opencl2.2".into()),
    };
    let link = LinkOptions {
        create_library: true,
        allow_partial_linkage: true,
        strict: true,
        use_highest_version: true,
        allow_pointer_mismatch: true,
    };
    let mut read_back = <(Options, LinkOptions)>::default();
    assert!(flags::apply(&flags::format(&options, &link), &mut read_back.0, &mut read_back.1).is_empty());
    assert_eq!(read_back, (options, link));
}

#[test]
fn run_lines_offer_each_translation_once() {
    let test = "\
; RUN: llvm-as %s -o %t.bc
; RUN: llvm-spirv %t.bc --spirv-ext=+A \\
; RUN:   --spirv-max-version=1.1 -spirv-text -o - | FileCheck %s --strict
; RUN: llvm-spirv -r --spirv-ext=+B %t.spv
; RUN: llc -O0 -mtriple=spirv32 %s -o -
; RUN: %if spirv-tools %{ llc -O0 -mtriple=spirv32 %s -o - -filetype=obj | spirv-val %}
";
    assert_eq!(flags::from_run_lines(test), ["--spirv-max-version=1.1 --spirv-ext=+A", "--target=spirv32"]);
}
