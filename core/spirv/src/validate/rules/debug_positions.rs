//! The lines and columns of NonSemantic.Shader.DebugInfo.100 lie within the source text that it embeds.

use rustc_hash::FxHashMap;

use crate::Id;
use crate::grammar::ExtSet;
use crate::spv::NonsemanticShaderDebuginfo100Op::{self as Instruction, *};
use crate::validate::facts::Facts;
use crate::validate::report::{Check, Cite};
use crate::validate::site::Site;

/// The length of each line, for each `DebugSource` that has a text.
type Sources = FxHashMap<Id, Vec<u64>>;

pub(super) fn check<'v>(facts: &'v Facts<'v>) {
    let (mut sources, mut current) = (Sources::default(), Id(0));
    for inst in facts.module.insts() {
        let Some((ExtSet::ShaderDebugInfo, number)) = inst.ext_inst() else { continue };
        let site = facts.site(inst.index(), None).unwrapped(inst.op(), 2);
        let source = match Instruction::from_u32(number).filter(|_| facts.is_sound(site.result_id())) {
            Some(DebugSource | DebugSourceContinued) => {
                current = if number == DebugSource as u32 { site.result_id() } else { current };
                let text = facts.module.def(site.id(usize::from(number == DebugSource as u32)));
                text.into_iter().for_each(|text| {
                    measure(sources.entry(current).or_default(), text.string_arg(0).bytes())
                });
                continue;
            }
            Some(DebugLine) => {
                facts.record(range(&site, &sources));
                continue;
            }
            Some(DebugLexicalBlock) => 0,
            Some(DebugTypeTemplateParameter) => 3,
            Some(
                DebugTypedef
                | DebugTypeEnum
                | DebugTypeComposite
                | DebugTypeMember
                | DebugGlobalVariable
                | DebugFunctionDeclaration
                | DebugFunction
                | DebugLocalVariable,
            ) => 2,
            _ => continue,
        };
        facts.record(position(&site, &sources, source, [source + 1, source + 2]));
    }
}

fn measure(lines: &mut Vec<u64>, text: impl Iterator<Item = u8>) {
    let mut length = lines.pop().unwrap_or(0);
    for byte in text {
        length += 1;
        if byte == b'\n' {
            lines.push(std::mem::take(&mut length));
        }
    }
    lines.push(length);
}

fn number(site: &Site<'_>, operand: usize) -> u64 {
    site.module.constant_int(site.id(operand)).unwrap_or(0)
}

fn range(site: &Site<'_>, sources: &Sources) -> Check {
    let [first_line, last_line, first_column, last_column] =
        [1, 2, 3, 4].map(|operand| number(site, operand));
    site.require(first_line != 0, "cannot start at line 0").stricter()?;
    site.require((first_line, first_column) <= (last_line, last_column), "ends before it starts")?;
    position(site, sources, 0, [2, 4])
}

fn position(site: &Site<'_>, sources: &Sources, source: usize, operands: [usize; 2]) -> Check {
    let Some(lines) = sources.get(&site.id(source)) else { return Ok(()) };
    let [line, column] = operands.map(|operand| number(site, operand));
    let lines = lines.strip_suffix(&[0]).unwrap_or(lines);
    match line.checked_sub(1).map(|index| usize::try_from(index).ok().and_then(|index| lines.get(index))) {
        Some(None) => site.fail(format_args!("names line {line}, but its source has {} lines", lines.len())),
        Some(Some(&length)) if column > length + 1 => {
            site.fail(format_args!("names column {column}, but line {line} of its source ends before that"))
        }
        _ => Ok(()),
    }
    .see(site, site.id(source))
}
