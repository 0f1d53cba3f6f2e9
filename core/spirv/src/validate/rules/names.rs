//! The core debug instructions: names, lines and sources.

use crate::InstIndex;
use crate::spv::Op;
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;

pub(super) fn check(site: &Site<'_>) -> Check {
    match site.op {
        Op::MemberName => member(site, 0),
        Op::Line => site.require_definition(0, site.op_of(site.id(0)) == Op::String, "an OpString"),
        Op::SourceContinued => {
            let previous =
                site.inst.index().0.checked_sub(1).map(|index| site.module.inst(InstIndex(index)).op());
            let continues = matches!(previous, Some(Op::Source | Op::SourceContinued));
            site.require(continues, "must follow an OpSource or another OpSourceContinued")
        }
        _ => Ok(()),
    }
}

/// The operand is a structure type, and the next one is the number of one of its members.
pub(super) fn member(site: &Site<'_>, operand: usize) -> Check {
    let (structure, member) = (site.id(operand), site.args[operand + 1]);
    match site.module.def(structure) {
        Some(def) if def.op() == Op::TypeStruct && (member as usize) < def.args().len() => Ok(()),
        Some(def) if def.op() == Op::TypeStruct => {
            let (name, count) = (site.name(structure), def.args().len());
            site.fail(format_args!("names member {member}, but {name} has {count} members"))
                .see(site, structure)
        }
        _ => site.wrong_definition(operand, "a structure type"),
    }
}
