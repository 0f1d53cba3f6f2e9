//! Links the release binary so that it starts quickly. On Linux, starting is most of a short run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const HOT_FUNCTIONS: &str = "hot-functions.ld";
/// Linux maps 2 MB of a file at once if they are aligned, in one segment, and cached in one piece. For
/// the last, lld must write the file in one go, which despite its name is what the second flag means.
const LARGE_PAGES: [&str; 2] = ["-Wl,--no-rosegment", "-Wl,--mmap-output-file"];

fn main() {
    println!("cargo::rerun-if-changed={HOT_FUNCTIONS}");
    println!("cargo::rustc-check-cfg=cfg(has_hot_functions)");
    if is_plain_linux_release() {
        println!("cargo::rustc-cfg=has_hot_functions");
        link_argument("-no-pie");
        link_argument(&format!("-T{}", folder("CARGO_MANIFEST_DIR").join(HOT_FUNCTIONS).display()));
        if linker_takes(&LARGE_PAGES) {
            LARGE_PAGES.into_iter().for_each(link_argument);
        }
        if has_static_glibc() {
            link_statically(&folder("OUT_DIR"));
        }
    }
}

/// Whoever chose a linker, flags or another target gets an ordinary link, as theirs may not take ours.
fn is_plain_linux_release() -> bool {
    let value = |key| env::var(key).unwrap_or_default();
    value("PROFILE") == "release"
        && value("TARGET").ends_with("-linux-gnu")
        && value("TARGET") == value("HOST")
        && value("RUSTC_LINKER").is_empty()
        && value("CARGO_ENCODED_RUSTFLAGS").is_empty()
}

fn linker_takes(arguments: &[&str]) -> bool {
    let (scratch, rustc) = (folder("OUT_DIR"), folder("RUSTC"));
    fs::write(scratch.join("probe.rs"), "fn main() {}").expect("OUT_DIR is writable");
    let arguments = arguments.iter().map(|argument| format!("-Clink-arg={argument}"));
    let answer = Command::new(rustc).arg("probe.rs").args(arguments).current_dir(scratch).output();
    answer.is_ok_and(|answer| answer.status.success())
}

/// `cc` repeats the bare name of a file that it cannot find.
fn has_static_glibc() -> bool {
    let answer = Command::new("cc").arg("-print-file-name=libc.a").output();
    answer.is_ok_and(|answer| answer.stdout.starts_with(b"/"))
}

/// A package cannot turn `crt-static` on for itself, and rustc then asks for shared libraries. Linker
/// scripts under their names lead to the archives instead.
fn link_statically(scripts: &Path) {
    let names = ["c", "m", "dl", "pthread", "rt", "util"];
    let archives = names.map(|name| format!("-l:lib{name}.a")).join(" ");
    let script = format!("GROUP({archives} -l:libgcc_eh.a -l:libgcc.a)");
    for name in names.into_iter().chain(["gcc_s"]) {
        fs::write(scripts.join(format!("lib{name}.so")), &script).expect("OUT_DIR is writable");
    }
    link_argument(&format!("-L{}", scripts.display()));
    link_argument("-static");
}

fn link_argument(argument: &str) {
    println!("cargo::rustc-link-arg-bins={argument}");
}

fn folder(key: &str) -> PathBuf {
    env::var_os(key).expect("cargo sets it").into()
}
