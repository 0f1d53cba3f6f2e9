//! `share` and `open`.

use std::fs;

use spvlab_workspace::model::{Launch, Stamp, Unit, Workspace, permalink};

use crate::{DECLARES, Folder};

#[test]
fn open_gives_back_the_bytes_that_were_shared() {
    let folder = Folder::new();
    folder.write("a.ll", format!("\u{feff}{}", DECLARES.replace('\n', "\r\n")));
    folder.succeeds("translate b.ll -o b.spv");
    let link = folder.succeeds("share a.ll ./b.spv --strict --base https://example.org/lab/");
    assert!(link.text().starts_with("https://example.org/lab/#v1."));
    folder.succeeds("share a.ll b.spv --strict --file repro.json");
    folder.write("link.txt", link.text());
    for (source, output) in [(link.text(), "one/deep"), ("repro.json", "two"), ("link.txt", "three")] {
        let opened = folder.succeeds(&format!("open {source} -o {output}"));
        assert!(opened.text().ends_with("flags: --strict\n") && opened.errors.is_empty());
        for name in ["a.ll", "b.spv"] {
            assert_eq!(folder.read(&format!("{output}/{name}")), folder.read(name));
        }
    }
}

#[test]
fn units_stay_in_the_folder_and_apart() {
    let folder = Folder::new();
    let units = ["../a.ll", "/x/A.ll", "..", ".hidden", "a.ll"].map(|name| Unit::text(name, name)).into();
    let link = permalink::encode(&Workspace { units, ..Workspace::default() }).unwrap();
    folder.succeeds(&format!("open {link} -o out"));
    let entries = fs::read_dir(folder.path("out")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(names, ["A-2.ll", "a-3.ll", "a.ll", "hidden", "unit"]);
    assert_eq!(folder.read("a.ll"), DECLARES.as_bytes());
}

#[test]
fn open_replaces_no_work_unless_forced() {
    let folder = Folder::new();
    let link = folder.succeeds("share a.ll --base https://example.org/");
    folder.write("a.ll", "; my own work");
    assert!(folder.exits(1, &format!("open {}", link.text())).errors.contains("--force"));
    assert_eq!(folder.read("a.ll"), b"; my own work");
    folder.succeeds(&format!("open {} --force", link.text()));
    assert_eq!(folder.read("a.ll"), DECLARES.as_bytes());
}

#[test]
fn a_cut_off_link_and_a_changed_output_are_reported() {
    let folder = Folder::new();
    let stamp = Some(Stamp { version: "0.0.1".into(), digest: "0".into() });
    let link = permalink::encode(&Workspace { stamp, ..Workspace::default() }).unwrap();
    assert!(folder.succeeds(&format!("open {link}")).errors.contains("spvlab 0.0.1"));
    assert!(folder.exits(1, &format!("open {}", &link[..30])).errors.contains("cut off"));
}

#[test]
fn a_link_too_long_for_github_offers_a_file() {
    let folder = Folder::new();
    let mut random = fastrand::Rng::with_seed(1);
    folder.write("long.ll", format!("; {}", (0..70_000).map(|_| random.alphanumeric()).collect::<String>()));
    assert!(folder.succeeds("share long.ll --base https://example.org/").errors.contains("--file"));
}

#[test]
fn open_takes_a_saved_issue() {
    let folder = Folder::new();
    let issue = folder.succeeds("share a.ll --issue --title 'Bug #1' --base https://example.org/");
    folder.write("issue.md", issue.text());
    assert_eq!(folder.succeeds("open issue.md -o out").text(), "out/a.ll\ntitle: Bug #1\n");
    assert_eq!(folder.read("out/a.ll"), DECLARES.as_bytes());
}

#[test]
fn open_prints_flags_that_repeat_the_launch() {
    let folder = Folder::new();
    let launch =
        Launch { global: vec![1], arguments: vec!["zeros:3".into(), "5".into()], ..Launch::default() };
    let link = permalink::encode(&Workspace { launch: Some(launch), ..Workspace::default() }).unwrap();
    let opened = folder.succeeds(&format!("open {link}"));
    let run = folder.succeeds(&format!("run a.ll b.ll {}", opened.text().strip_prefix("run: ").unwrap()));
    assert!(run.text().contains("122 1000 1005"), "{}", run.text());
}
