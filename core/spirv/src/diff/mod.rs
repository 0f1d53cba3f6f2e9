//! Compares two modules whatever their ids and the order of their declarations.
//!
//! `matching` pairs the ids of the two, and instructions are then compared under that pairing. A
//! poor pairing can lengthen the report, but cannot hide a difference.

mod align;
mod matching;
mod side;

use std::fmt;

use rustc_hash::{FxHashMap, FxHashSet};
use similar::DiffTag;

use self::matching::Matching;
use self::side::Side;
use crate::grammar::Class;
use crate::names::Names;
use crate::spv::Op;
use crate::text::{Disassembler, Style};
use crate::{Id, Inst, InstIndex, Module};

/// How many unchanged instructions are shown around a change in a function.
const CONTEXT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Same,
    Removed,
    Added,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub change: Change,
    /// With the old module's names. An id of the new one alone gets a `'` if its name is taken.
    pub text: String,
    /// In the new module if the line is added, and else in the old one. `None` for the version.
    pub inst: Option<InstIndex>,
}

/// Changes in one section or close together in one function.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hunk {
    pub title: String,
    pub lines: Vec<Line>,
}

/// Displays in the manner of a unified diff.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diff {
    pub hunks: Vec<Hunk>,
}

impl Diff {
    /// Whether the modules are the same.
    pub fn is_empty(&self) -> bool {
        self.hunks.is_empty()
    }
}

impl fmt::Display for Diff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for hunk in &self.hunks {
            writeln!(f, "@@ {} @@", hunk.title)?;
            for line in &hunk.lines {
                let sign = match line.change {
                    Change::Same => ' ',
                    Change::Removed => '-',
                    Change::Added => '+',
                };
                line.text.split('\n').try_for_each(|text| writeln!(f, "{sign}{text}"))?;
            }
        }
        Ok(())
    }
}

pub fn diff(old: &Module, new: &Module) -> Diff {
    let sides = [Side::new(old), Side::new(new)];
    let matching = Matching::new(&sides);
    let old_names = Names::new(old);
    let new_names = names_for_new(&sides, &old_names, &matching);
    let style = Style { indent: false, ..Style::default() };
    let printers = [old_names, new_names].map(|names| Disassembler::with_names(names, style));
    let mut report = Report { matching: &matching, printers, keys: FxHashMap::default(), hunks: Vec::new() };
    report.versions(old, new);
    report.globals(&sides);
    report.functions(&sides);
    Diff { hunks: report.hunks }
}

fn names_for_new([old, new]: &[Side<'_>; 2], old_names: &Names, matching: &Matching) -> Names {
    let taken: FxHashSet<_> = old.defined_ids().map(|id| old_names.of(id)).collect();
    let (own_names, mut names) = (Names::new(new.module), Names::default());
    for id in new.defined_ids() {
        match matching.old_of(id) {
            Some(partner) => names.set(id, &old_names.of(partner)),
            None if taken.contains(&own_names.of(id)) => names.set(id, &format!("{}'", own_names.of(id))),
            None => names.set(id, &own_names.of(id)),
        };
    }
    names
}

const SECTIONS: [&str; 4] = ["modes and entry points", "names and sources", "decorations", "declarations"];

fn section_of(inst: Inst<'_>) -> usize {
    match inst.info().class {
        Class::Extension if inst.result_type().is_none() => 0,
        Class::ModeSetting => 0,
        Class::Debug => 1,
        Class::Annotation => 2,
        _ => 3,
    }
}

struct Report<'a> {
    matching: &'a Matching,
    printers: [Disassembler; 2],
    /// A number for each distinct instruction.
    keys: FxHashMap<Vec<u64>, usize>,
    hunks: Vec<Hunk>,
}

impl Report<'_> {
    fn line(&self, change: Change, inst: Inst<'_>) -> Line {
        let mut text = String::new();
        self.printers[usize::from(change == Change::Added)].instruction(inst, &mut text);
        text.pop();
        Line { change, text, inst: Some(inst.index()) }
    }

    /// The words of `inst` with the old module's ids; an id of the new one alone is above them all.
    fn canonical(&self, is_new: bool, inst: Inst<'_>) -> Vec<u64> {
        let canonical = |id: Id| match is_new {
            true => self.matching.old_of(id).map_or(1 << 32 | u64::from(id.0), |old| old.0.into()),
            false => id.0.into(),
        };
        let mut words: Vec<u64> = inst.words().iter().map(|&word| word.into()).collect();
        let first_arg = words.len() - inst.args().len();
        (1..first_arg).for_each(|at| words[at] = canonical(Id(inst.words()[at])));
        inst.for_each_id(|at, id| words[first_arg + at] = canonical(id));
        if inst.op() == Op::EntryPoint {
            words[inst.words().len() - inst.interface().len()..].sort_unstable();
        }
        words
    }

    fn key(&mut self, words: Vec<u64>) -> usize {
        let next = self.keys.len();
        *self.keys.entry(words).or_insert(next)
    }

    fn versions(&mut self, old: &Module, new: &Module) {
        let line = |change, module: &Module| Line {
            change,
            text: format!("; Version: {}", module.version()),
            inst: None,
        };
        if old.version() != new.version() {
            let lines = vec![line(Change::Removed, old), line(Change::Added, new)];
            self.hunks.push(Hunk { title: "header".to_owned(), lines });
        }
    }

    /// Order is no difference here, except where an instruction is about its neighbour.
    fn global_keys(&mut self, is_new: bool, globals: &[Inst<'_>]) -> Vec<usize> {
        let mut keys: Vec<usize> = Vec::new();
        for (at, &inst) in globals.iter().enumerate() {
            let mut words = self.canonical(is_new, inst);
            if inst.is_continuation() {
                words.extend(keys.last().map(|&previous| previous as u64));
            } else if let Some(&next) = globals.get(at + 1).filter(|_| inst.op() == Op::Line) {
                words.extend(self.canonical(is_new, next).get(next.info().result_words()));
            }
            keys.push(self.key(words));
        }
        keys
    }

    fn globals(&mut self, sides: &[Side<'_>; 2]) {
        let keys = [0, 1].map(|side| self.global_keys(side == 1, &sides[side].globals));
        let mut sections = SECTIONS.map(|title| Hunk { title: title.to_owned(), lines: Vec::new() });
        for (side, change) in [(0, Change::Removed), (1, Change::Added)] {
            let mut in_other = vec![0usize; self.keys.len()];
            keys[1 - side].iter().for_each(|&key| in_other[key] += 1);
            for (&inst, &key) in sides[side].globals.iter().zip(&keys[side]) {
                match in_other[key].checked_sub(1) {
                    Some(left) => in_other[key] = left,
                    None => sections[section_of(inst)].lines.push(self.line(change, inst)),
                }
            }
        }
        self.hunks.extend(sections.into_iter().filter(|section| !section.lines.is_empty()));
    }

    fn functions(&mut self, [old, new]: &[Side<'_>; 2]) {
        for (&id, body) in &old.functions {
            let partner = self.matching.new_of(id).and_then(|partner| new.functions.get(&partner));
            let title = format!("function %{}", self.printers[0].names().of(id));
            self.function(title, body, partner.map_or(&[], Vec::as_slice));
        }
        for (&id, body) in &new.functions {
            if !self.matching.old_of(id).is_some_and(|partner| old.functions.contains_key(&partner)) {
                self.function(format!("function %{}", self.printers[1].names().of(id)), &[], body);
            }
        }
    }

    fn function(&mut self, title: String, old: &[Inst<'_>], new: &[Inst<'_>]) {
        let [old_keys, new_keys] = [(false, old), (true, new)].map(|(is_new, body)| {
            body.iter().map(|&inst| self.key(self.canonical(is_new, inst))).collect::<Vec<_>>()
        });
        for group in similar::group_diff_ops(align::align(&old_keys, &new_keys), CONTEXT) {
            let mut lines = Vec::new();
            for (tag, in_old, in_new) in group.iter().map(similar::DiffOp::as_tag_tuple) {
                let change = if tag == DiffTag::Equal { Change::Same } else { Change::Removed };
                lines.extend(old[in_old].iter().map(|&inst| self.line(change, inst)));
                if tag != DiffTag::Equal {
                    lines.extend(new[in_new].iter().map(|&inst| self.line(Change::Added, inst)));
                }
            }
            self.hunks.push(Hunk { title: title.clone(), lines });
        }
    }
}
