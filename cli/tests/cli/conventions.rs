//! What holds for every command: exit statuses, streams, colour, and safe output.

use std::fs;

use crate::{DEFINES, Folder};

#[test]
fn wrong_usage_exits_with_2() {
    let folder = Folder::new();
    for line in [
        "",
        "translate",
        "translate a.ll --nonsense",
        "translate a.ll --spirv-max-version=9",
        "val a.ll --target-env=x",
        "diff - -",
    ] {
        assert!(!folder.exits(2, line).errors.is_empty());
    }
}

#[test]
fn a_missing_file_is_named() {
    let folder = Folder::new();
    assert!(folder.exits(1, "val absent.spv").errors.contains("cannot read absent.spv"));
    assert!(folder.exits(1, "translate a.ll -o absent/a.spv").errors.contains("cannot write absent/a.spv"));
}

#[test]
fn an_empty_file_is_no_module() {
    let folder = Folder::new();
    folder.write("empty.spv", "");
    assert!(folder.exits(1, "val empty.spv").errors.contains("the input is empty"));
    assert!(folder.exits(1, "link b.ll empty.spv").errors.contains("empty.spv:1:1"));
}

#[test]
fn refused_input_is_located_and_leaves_the_output_alone() {
    let folder = Folder::new();
    folder.write("bad.ll", DEFINES.replace("%old, %by", "%old, %typo"));
    folder.write("out.spv", "earlier");
    let errors = folder.exits(1, "translate bad.ll -o out.spv").errors;
    assert!(
        errors.contains("bad.ll:9:24") && errors.contains("%typo") && !errors.contains('\u{1b}'),
        "{errors}"
    );
    assert_eq!(folder.read("out.spv"), b"earlier");
    folder.succeeds("translate b.ll -o out.spv");
    assert_eq!(fs::read_dir(folder.path("")).unwrap().count(), 4, "no draft is left behind");
}

#[test]
fn a_source_is_never_replaced_by_its_own_output() {
    let folder = Folder::new();
    folder.succeeds("translate b.ll -S -o b.spvasm");
    for line in [
        "translate b.ll -o ./b.ll",
        "link a.ll b.ll -o b.ll",
        "dis b.ll -o b.ll",
        "as b.spvasm -o b.spvasm",
        "share b.ll --file b.ll",
        "run a.ll b.ll --dump 0=b.ll",
    ] {
        assert!(folder.exits(2, line).errors.contains("would replace the input b."), "{line}");
    }
    assert_eq!(folder.read("b.ll"), DEFINES.as_bytes());
    folder.succeeds("translate b.ll -o b.spv");
    folder.succeeds("link a.ll b.spv -o b.spv");
}

#[test]
fn colour_can_be_forced() {
    let folder = Folder::new();
    folder.write("bad.ll", "define oops");
    let done = folder.command("val bad.ll").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(done.stderr.starts_with(b"\x1b["));
    let done = folder.command("diff a.ll b.ll").env("CLICOLOR_FORCE", "1").output().unwrap();
    assert!(done.stdout.starts_with(b"\x1b[31m--- a.ll"));
}

#[test]
fn a_dash_is_standard_input_or_output() {
    let folder = Folder::new();
    folder.succeeds("translate b.ll -o b.spv");
    assert_eq!(folder.pipe("translate - -o -", DEFINES.as_bytes()).output, folder.read("b.spv"));
    assert!(folder.pipe("val -", b"define oops").errors.contains("<stdin>:1:"));
}

#[cfg(unix)]
#[test]
fn devices_links_and_permissions_survive_being_written_to() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let folder = Folder::new();
    folder.succeeds("translate b.ll -o /dev/null");
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());

    folder.write("real.spv", "earlier");
    fs::set_permissions(folder.path("real.spv"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.spv", folder.path("link.spv")).unwrap();
    folder.succeeds("translate b.ll -o link.spv");
    assert!(folder.path("link.spv").is_symlink());
    assert_eq!(folder.read("real.spv"), folder.succeeds("translate b.ll").output);
    assert_eq!(fs::metadata(folder.path("real.spv")).unwrap().permissions().mode() & 0o777, 0o640);

    symlink("new.spv", folder.path("early.spv")).unwrap();
    folder.succeeds("translate b.ll -o early.spv");
    assert_eq!(folder.read("new.spv"), folder.read("real.spv"));

    folder.write("log.txt", "earlier\n");
    let log = fs::File::options().append(true).open(folder.path("log.txt")).unwrap();
    assert!(folder.command("dis b.ll -o /dev/stdout").stdout(log).status().unwrap().success());
    assert!(folder.read("log.txt").starts_with(b"earlier\n; SPIR-V"));
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    let folder = Folder::new();
    for shell in ["bash", "zsh", "fish"] {
        assert!(folder.succeeds(&format!("completions {shell}")).text().contains("allow-partial-linkage"));
    }
    assert!(folder.succeeds("man").text().contains(r"allow\-partial\-linkage"));
}
