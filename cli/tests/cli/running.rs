//! `spvlab run`: what it prints, writes and exits with.

use crate::Folder;

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("mask.ll", include_str!("../../../static/examples/miscompile/mask.ll"));
    folder.write("llc.spvasm", include_str!("../../../static/examples/miscompile/llc.spvasm"));
    folder.write("rotate.ll", include_str!("../../../static/examples/data-race/rotate.ll"));
    folder.write("greet.ll", include_str!("../../../static/examples/printf-spellings/greet.ll"));
    folder
}

/// The lines that stay the same when the translator's output changes.
fn without_spirv(text: &str) -> Vec<&str> {
    text.trim_end().lines().filter(|line| !line.contains("SPIR-V") && !line.contains(" Op")).collect()
}

#[test]
fn the_manual_shows_what_its_commands_print() {
    let (folder, page) = (folder(), include_str!("../../../docs/running.md"));
    let sessions: Vec<_> = page.split("```console\n$ spvlab ").skip(1).collect();
    assert!(sessions.len() > 2);
    for session in sessions {
        let (command, shown) = session.split("```").next().unwrap().split_once('\n').unwrap();
        let finished = folder.pipe(command, b"");
        assert_eq!(without_spirv(&format!("{}{}", finished.errors, finished.text())), without_spirv(shown));
    }
}

#[test]
fn files_go_in_and_come_out() {
    let folder = folder();
    folder.write("in.bin", [9u32, 1].map(u32::to_le_bytes).concat());
    let finished = folder.succeeds("run mask.ll --global 2 --arg zeros --arg @in.bin --dump 0=out.bin");
    assert_eq!((finished.text(), &*finished.errors), ("", ""));
    assert_eq!(folder.read("out.bin"), [-1f32, 0.0].map(f32::to_le_bytes).concat());
    let piped = folder.pipe("run mask.ll --global 2 --arg '' --arg @- --dump 1=-", &folder.read("in.bin"));
    assert_eq!(piped.output, folder.read("in.bin"));
}

#[test]
fn a_chosen_kernel_and_the_warnings_of_its_translation_are_told() {
    let folder = folder();
    folder.write(
        "two.ll",
        "define spir_kernel void @a() #7 { ret void }\ndefine spir_kernel void @b() { ret void }",
    );
    let errors = folder.succeeds("run two.ll --global 1").errors;
    assert!(errors.contains("`#7` is not defined") && errors.contains("`a` is the first of 2"), "{errors}");
    assert!(!folder.succeeds("run two.ll --entry b").errors.contains("the first"));
}

#[test]
fn printf_goes_to_standard_output() {
    assert!(folder().succeeds("run greet.ll --global 1").text().lines().count() >= 3);
}

#[test]
fn a_report_succeeds_and_a_stopped_run_writes_nothing() {
    let folder = folder();
    assert!(folder.succeeds("run rotate.ll").errors.contains("rotate.ll:13:3"));
    let stopped = folder.exits(1, "run rotate.ll --max-steps 20 --dump 0=out.bin");
    assert!(stopped.errors.contains("--max-steps=200") && !folder.path("out.bin").exists());
}

#[test]
fn wrong_usage_and_refused_input_are_told_apart() {
    let folder = folder();
    for (status, flags, message) in [
        (2, "--global 0", "one to three numbers"),
        (2, "--arg one", "argument 0 (`out`): `one` is no value of type f32"),
        (2, "--arg 1 --arg 2 --arg 3", "takes 2 arguments, not 3"),
        (2, "--arg zeros:99999999999", "--max-memory"),
        (2, "--dump 2=x", "argument 2 is no buffer"),
        (2, "--spec 1=2", "no specialisation constant 1"),
        (1, "--arg @missing.bin", "cannot read missing.bin"),
        (1, "--entry other", "it has `mask`"),
        (1, "--against rotate.ll", "no entry point `mask`"),
    ] {
        let errors = folder.exits(status, &format!("run mask.ll {flags}")).errors;
        assert!(errors.contains(message), "{flags}: {errors}");
    }
    folder.exits(1, "run mask.ll --against llc.spvasm");
    assert!(folder.succeeds("run mask.ll --against mask.ll").text().contains("give the same output"));
}
