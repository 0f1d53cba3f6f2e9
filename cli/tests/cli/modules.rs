//! `translate`, `link`, `val`, `dis`, `as` and `diff`.

use crate::{DEFINES, Folder};

#[test]
fn translation_flags_take_effect() {
    let folder = Folder::new();
    let finished =
        folder.succeeds("translate a.ll -S --target=spirv32v1.4 --spirv-ext -all,+SPV_KHR_nonsense");
    assert!(finished.text().contains("; Version: 1.4") && finished.text().contains("Physical32"));
    assert!(finished.errors.contains("SPV_KHR_nonsense"));
    folder.exits(1, "translate a.ll -mtriple=spirv64v1.4 -spirv-max-version=1.3");
}

#[test]
fn unknown_intrinsics_are_allowed_by_prefix() {
    let folder = Folder::new();
    folder.write(
        "own.ll",
        "declare void @llvm.own.thing()\ndefine void @f() {\n  call void @llvm.own.thing()\n  ret void\n}",
    );
    folder.exits(1, "translate own.ll");
    folder.exits(1, "translate own.ll --spirv-allow-unknown-intrinsics=llvm.other");
    folder.succeeds("translate own.ll --spirv-allow-unknown-intrinsics=llvm.other,llvm.own");
    folder.succeeds("translate --spirv-allow-unknown-intrinsics own.ll");
}

#[test]
fn print_after_shows_the_ir_of_passes() {
    let folder = Folder::new();
    folder.write("odd.ll", "define i24 @f(i24 %x) {\n  %y = mul i24 %x, %x\n  ret i24 %y\n}");
    let all = folder.succeeds("translate odd.ll --print-after").errors;
    let name = all.rsplit("; *** IR after ").next().unwrap().split(' ').next().unwrap();
    let one = folder.succeeds(&format!("translate odd.ll --print-after={name}")).errors;
    assert!(all.contains("mul i24") && one.contains("mul i32") && all.ends_with(&one), "{all}");
    assert!(folder.exits(2, "translate odd.ll --print-after=nonsense").errors.contains(name));
}

#[test]
fn link_takes_any_mixture_and_strict_refuses_the_padded_struct() {
    let folder = Folder::new();
    folder.succeeds("translate a.ll -o a.spv");
    folder.succeeds("translate b.ll -S -o b.spvasm");
    folder.succeeds("link a.spv b.spvasm -o mixed.spv");
    folder.succeeds("link a.ll b.ll -o direct.spv");
    folder.succeeds("val mixed.spv");
    folder.succeeds("diff mixed.spv direct.spv");
    let errors = folder.exits(1, "link a.ll b.ll --strict").errors;
    assert!(errors.contains("a.ll:6:") && errors.contains("b.ll:4:"), "{errors}");
}

#[test]
fn a_partial_library_links_later() {
    let folder = Folder::new();
    assert!(folder.exits(1, "link a.ll").errors.contains("bump"));
    folder.succeeds("link a.ll --create-library --allow-partial-linkage -o partial.spv");
    folder.succeeds("link partial.spv b.ll");
}

#[test]
fn dis_and_as_round_trip_and_as_does_not_validate() {
    let folder = Folder::new();
    folder.succeeds("translate b.ll -o b.spv");
    folder.succeeds("dis b.spv --raw-id -o b.spvasm");
    let header = 20;
    assert_eq!(
        folder.succeeds("as b.spvasm --preserve-numeric-ids").output[header..],
        folder.read("b.spv")[header..]
    );
    assert_eq!(folder.succeeds("as b.spvasm --target-env spv1.5").output[4..8], [0, 5, 1, 0]);

    folder.write("lone.spvasm", "%7 = OpTypeVoid");
    folder.succeeds("as lone.spvasm -o lone.spv");
    assert!(folder.succeeds("dis lone.spv --raw-id").text().contains("%1 = OpTypeVoid"));
    assert!(folder.exits(1, "val lone.spv").errors.contains("lone.spv:"));
}

#[test]
fn dis_shows_the_readable_part_of_a_damaged_binary_but_replaces_no_file() {
    let folder = Folder::new();
    folder.write("cut.spv", &folder.succeeds("translate b.ll").output[..50]);
    assert!(folder.exits(1, "dis cut.spv").text().contains("OpCapability"));
    folder.exits(1, "dis cut.spv -o a.ll");
    folder.succeeds("val a.ll");
}

#[test]
fn the_wrong_command_names_the_right_one() {
    let folder = Folder::new();
    folder.succeeds("translate b.ll -o b.spv");
    assert!(folder.exits(1, "translate b.spv").errors.contains("spvlab dis"));
    assert!(folder.exits(1, "as b.ll").errors.contains("spvlab translate"));
}

#[test]
fn diff_prints_the_change_and_exits_with_1() {
    let folder = Folder::new();
    folder.write("c.ll", DEFINES.replace("add i32", "sub i32"));
    assert_eq!(folder.succeeds("diff b.ll b.ll").text(), "");
    let finished = folder.exits(1, "diff b.ll c.ll");
    assert!(finished.text().lines().any(|line| line.starts_with('+') && line.contains("OpISub")));
}
