//! Each file in `data/link` holds units, parted by `; unit` lines. It is linked once for each
//! `; link FLAGS` line, and the results are compared with the `.txt` file beside it.

use std::fmt::Write;
use std::fs;

use expect_test::expect_file;
use spvlab_spirv::link::{Options, Place, link};
use spvlab_spirv::{InstIndex, Module};

use crate::{as_binary, assembled, assert_valid, data, plain_text, read_data};

/// Opens each unit that has no memory model of its own.
const PRELUDE: &str = "OpCapability Addresses OpCapability Linkage OpCapability Kernel OpCapability Int8
    OpCapability Int64 OpMemoryModel Physical64 OpenCL";

fn unit_texts(file: &str) -> Vec<String> {
    let complete = |text: &str| {
        let (version, rest) = text.split_once('\n').unwrap();
        let version = if version.is_empty() { " 1.4" } else { version };
        format!("; Version:{version}\n{}\n{rest}", if rest.contains("OpMemoryModel") { "" } else { PRELUDE })
    };
    file.split("; unit").skip(1).map(complete).collect()
}

pub fn units(file: &str) -> Vec<Module> {
    unit_texts(file).iter().map(|text| assembled(text)).collect()
}

/// The names of the files, sorted.
pub fn cases() -> Vec<String> {
    let names =
        fs::read_dir(data("link")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut cases: Vec<_> =
        names.filter(|name| name.ends_with(".spvasm")).map(|name| format!("link/{name}")).collect();
    cases.sort();
    cases
}

fn options(flags: &str) -> Options {
    Options {
        create_library: flags.contains("--create-library"),
        allow_partial_linkage: flags.contains("--allow-partial-linkage"),
        strict: flags.contains("--strict"),
        use_highest_version: flags.contains("--use-highest-version"),
        allow_pointer_mismatch: flags.contains("--allow-pointer-mismatch"),
    }
}

fn report(file: &str) -> String {
    let (texts, units) = (unit_texts(file), units(file));
    units.iter().for_each(assert_valid);
    let quote = |Place { unit, inst }| {
        let unit = usize::from(unit);
        format!("unit {unit}: {}", &texts[unit][units[unit].origin(inst).span.range()])
    };
    let (mut out, mut shown) = (String::new(), String::new());
    for flags in file.lines().filter_map(|line| line.strip_prefix("; link")) {
        writeln!(out, "== link{flags}").unwrap();
        let linked = link(&units.iter().collect::<Vec<_>>(), &options(flags));
        for found in &linked.diagnostics {
            writeln!(out, "{:?}: {}\n  at {}", found.severity, found.message, quote(found.place)).unwrap();
            out.extend(
                found.labels.iter().map(|label| format!("  {}, at {}\n", label.message, quote(label.place))),
            );
            out.extend(
                found
                    .notes
                    .iter()
                    .chain(&found.flag)
                    .map(|note| format!("  = {}\n", note.replace('\n', "\n  "))),
            );
        }
        if let Some(module) = &linked.module {
            assert_valid(module);
            let text = format!("; Version: {}\n{}", module.version(), plain_text(module));
            out += if text == shown { "the same module\n" } else { &text };
            shown = text;
        }
    }
    out
}

#[test]
fn files() {
    for case in cases() {
        expect_file![data(&case).with_extension("txt")].assert_eq(&report(&read_data(&case)));
    }
}

#[test]
fn origins_name_their_unit_and_their_text() {
    let file = read_data("link/pointer-parameters.spvasm");
    let (texts, units) = (unit_texts(&file), units(&file));
    let inputs = [&units[0], &as_binary(&units[1])];
    let linked = link(&inputs, &Options::default()).module.unwrap();
    let mut reasons = Vec::new();
    for inst in linked.insts() {
        let origin = inst.origin();
        match (origin.reason, origin.unit) {
            (Some(reason), _) => reasons.push(linked.reasons().text(reason)),
            (None, 0) => assert!(texts[0][origin.span.range()].contains(inst.info().name()), "{inst:?}"),
            (None, _) => assert_eq!(inputs[1].inst(InstIndex(origin.span.start)).op(), inst.op()),
        }
    }
    assert_eq!(reasons, ["the callee is defined with another type than this unit declares"; 2]);
}

#[test]
fn symbols_are_listed_even_if_the_link_fails() {
    let units = units(&read_data("link/unresolved.spvasm"));
    let linked = link(&[&units[0], &units[1]], &Options::default());
    let rows: Vec<_> =
        linked.symbols.iter().map(|it| (&*it.name, it.exports.len(), it.imports.len())).collect();
    assert!(linked.module.is_none());
    assert_eq!(
        rows,
        [("countr", 0, 2), ("_Z5scalei", 0, 1), ("idle", 0, 1), ("_Z5scalej", 1, 0), ("counter", 1, 0)]
    );
}

#[test]
fn a_partial_library_links_later() {
    let units = units(&read_data("link/padded-struct.spvasm"));
    let part = link(&[&units[0]], &options("--create-library --allow-partial-linkage")).module.unwrap();
    let [in_steps, at_once] = [&part, &units[0]].map(|first| link(&[first, &units[1]], &Options::default()));
    assert_eq!(spvlab_spirv::diff::diff(&in_steps.module.unwrap(), &at_once.module.unwrap()).to_string(), "");
}
