//! The operands of OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo.100.
//!
//! The two sets number their common instructions alike. The first writes lines and flags as
//! literals, and the second as constants.

use crate::Id;
use crate::grammar::ExtSet;
use crate::spv::NonsemanticShaderDebuginfo100Op::{self as Instruction, *};
use crate::spv::Op;
use crate::validate::report::{Check, Cite, alternatives};
use crate::validate::site::Site;
use crate::validate::want::{INT, UNSIGNED, VOID};

#[derive(Clone, Copy)]
enum Want {
    Anything,
    /// A literal, or in the non-semantic set a 32-bit unsigned constant.
    Number,
    /// An `OpConstant`.
    Size,
    /// The result of one of these core instructions or one of these debug instructions.
    OneOf(&'static [Op], &'static [Instruction]),
    /// Any debug type, `DebugInfoNone`, or one of these.
    Type(&'static [Instruction]),
    ComponentCount,
}

use Want::{Anything as ANY, Number as NUMBER, OneOf, Size as SIZE};

const STRING: Want = OneOf(&[Op::String], &[]);
const SOURCE: Want = OneOf(&[], &[DebugSource]);
const SCOPE: Want = OneOf(&[], &[DebugCompilationUnit, DebugFunction, DebugLexicalBlock, DebugTypeComposite]);
const BASIC: Want = OneOf(&[], &[DebugTypeBasic]);
const TYPE: Want = Want::Type(&[]);
const FUNCTION_TYPE: Want = OneOf(&[], &[DebugTypeFunction]);
const TYPE_OR_PARAMETER: Want = Want::Type(&[DebugTypeTemplateParameter, DebugTypeTemplateTemplateParameter]);
const SIZE_OR_NONE: Want = OneOf(&[Op::Constant], &[DebugInfoNone]);
const LOCAL: Want = OneOf(&[], &[DebugLocalVariable]);
const INDEX: Want = OneOf(&[Op::Constant], &[DebugLocalVariable, DebugGlobalVariable]);
const EXPRESSION: Want = OneOf(&[], &[DebugExpression]);
const INLINED_AT: Want = OneOf(&[], &[DebugInlinedAt]);
const COMPOSITE: Want = OneOf(&[], &[DebugTypeComposite]);
const DECLARATION: Want = OneOf(&[], &[DebugFunctionDeclaration]);
const MEMBER: Want = OneOf(&[], &[DebugTypeMember, DebugFunction, DebugTypeInheritance]);
const STORAGE: Want = OneOf(&[Op::Variable, Op::UntypedVariableKHR, Op::FunctionParameter], &[]);
const GLOBAL: Want = OneOf(
    &[
        Op::Variable,
        Op::UntypedVariableKHR,
        Op::Constant,
        Op::ConstantTrue,
        Op::ConstantFalse,
        Op::ConstantComposite,
        Op::ConstantNull,
        Op::SpecConstant,
        Op::SpecConstantTrue,
        Op::SpecConstantFalse,
        Op::SpecConstantComposite,
        Op::SpecConstantOp,
    ],
    &[DebugInfoNone],
);

/// The operands in order, and then those that may repeat.
fn operands(instruction: Instruction, set: ExtSet) -> (&'static [Want], &'static [Want]) {
    let is_opencl = set == ExtSet::OpenClDebugInfo;
    match instruction {
        DebugCompilationUnit => (&[NUMBER, NUMBER, SOURCE, NUMBER], &[]),
        DebugSource | DebugSourceContinued | DebugStoragePath => (&[STRING, STRING], &[]),
        DebugTypeBasic => (&[STRING, SIZE, NUMBER, NUMBER], &[]),
        DebugTypePointer | DebugTypeQualifier => (&[TYPE, NUMBER, NUMBER], &[]),
        DebugTypeVector => (&[BASIC, NUMBER], &[]),
        DebugTypeMatrix => (&[OneOf(&[], &[DebugTypeVector]), NUMBER], &[]),
        DebugTypeArray => (&[TYPE], &[Want::ComponentCount]),
        DebugTypedef => (&[STRING, BASIC, SOURCE, NUMBER, NUMBER, SCOPE], &[]),
        DebugTypeFunction => (&[NUMBER, ANY], &[TYPE_OR_PARAMETER]),
        DebugTypeEnum => (&[STRING, TYPE, SOURCE, NUMBER, NUMBER, SCOPE, SIZE, NUMBER], &[SIZE, STRING]),
        DebugTypeComposite => {
            (&[STRING, ANY, SOURCE, NUMBER, NUMBER, SCOPE, STRING, SIZE_OR_NONE, NUMBER], &[MEMBER])
        }
        DebugTypeMember if is_opencl => {
            (&[STRING, TYPE_OR_PARAMETER, SOURCE, ANY, ANY, COMPOSITE, SIZE, SIZE, ANY, SIZE], &[])
        }
        DebugTypeMember => {
            (&[STRING, TYPE_OR_PARAMETER, SOURCE, NUMBER, NUMBER, SIZE, SIZE, NUMBER, SIZE], &[])
        }
        DebugTypeInheritance if is_opencl => (&[COMPOSITE, COMPOSITE, SIZE, SIZE], &[]),
        DebugTypeTemplate => (
            &[OneOf(&[], &[DebugTypeComposite, DebugFunction])],
            &[OneOf(&[], &[DebugTypeTemplateParameter, DebugTypeTemplateTemplateParameter])],
        ),
        DebugTypeTemplateParameter => (&[STRING, TYPE, SIZE_OR_NONE, SOURCE, NUMBER, NUMBER], &[]),
        DebugGlobalVariable => (
            &[
                STRING,
                TYPE,
                SOURCE,
                NUMBER,
                NUMBER,
                SCOPE,
                STRING,
                GLOBAL,
                ANY,
                OneOf(&[], &[DebugTypeMember]),
            ],
            &[],
        ),
        DebugFunction if is_opencl => (
            &[
                STRING,
                FUNCTION_TYPE,
                SOURCE,
                ANY,
                ANY,
                SCOPE,
                STRING,
                ANY,
                ANY,
                OneOf(&[Op::Function], &[DebugInfoNone]),
                DECLARATION,
            ],
            &[],
        ),
        DebugFunction | DebugFunctionDeclaration => (
            &[STRING, FUNCTION_TYPE, SOURCE, NUMBER, NUMBER, SCOPE, STRING, NUMBER, NUMBER, DECLARATION],
            &[],
        ),
        DebugFunctionDefinition => (&[OneOf(&[], &[DebugFunction]), OneOf(&[Op::Function], &[])], &[]),
        DebugLexicalBlock => (&[SOURCE, NUMBER, NUMBER, SCOPE, STRING], &[]),
        DebugScope => (&[SCOPE, INLINED_AT], &[]),
        DebugInlinedAt => (&[NUMBER, SCOPE, INLINED_AT], &[]),
        DebugLocalVariable => {
            (&[STRING, TYPE_OR_PARAMETER, SOURCE, NUMBER, NUMBER, SCOPE, NUMBER, NUMBER], &[])
        }
        DebugDeclare => (&[LOCAL, STORAGE, EXPRESSION], &[]),
        DebugValue => (&[LOCAL, ANY, EXPRESSION], if is_opencl { &[INDEX] } else { &[] }),
        DebugOperation => (&[], &[NUMBER]),
        DebugExpression => (&[], &[OneOf(&[], &[DebugOperation])]),
        DebugLine => (&[SOURCE], &[NUMBER]),
        DebugBuildIdentifier => (&[STRING, NUMBER], &[]),
        DebugEntryPoint => {
            (&[OneOf(&[], &[DebugFunction]), OneOf(&[], &[DebugCompilationUnit]), STRING, STRING], &[])
        }
        _ => (&[], &[]),
    }
}

pub(super) fn check(site: &Site<'_>, set: ExtSet, number: u32) -> Check {
    site.want_result(VOID)?;
    let Some(instruction) = Instruction::from_u32(number) else { return Ok(()) };
    let (fixed, repeated) = operands(instruction, set);
    for (operand, &want) in fixed.iter().chain(repeated.iter().cycle()).take(site.args.len()).enumerate() {
        if !fits(site, set, site.id(operand), want) {
            return refuse(site, set, operand, want);
        }
    }
    match instruction {
        DebugTypeFunction
            if site.op_of(site.id(1)) != Op::TypeVoid && !fits(site, set, site.id(1), TYPE_OR_PARAMETER) =>
        {
            site.wrong_definition(1, "a debug type or OpTypeVoid")
        }
        DebugTypeEnum => site.require(
            site.module.constant_int(site.id(6)).is_some_and(|size| size != 0),
            "needs a Size above 0",
        ),
        DebugTypeVector => {
            let count = if set == ExtSet::OpenClDebugInfo {
                Some(site.args[1].into())
            } else {
                site.module.constant_int(site.id(1))
            };
            site.require(count.is_none_or(|count| (1..=4).contains(&count)), "needs 1 to 4 components")
                .stricter()
        }
        _ => Ok(()),
    }
}

fn debug_instruction(site: &Site<'_>, set: ExtSet, id: Id) -> Option<Instruction> {
    let (own_set, number) = site.module.def(id)?.ext_inst()?;
    Instruction::from_u32(number).filter(|_| own_set == set)
}

fn fits(site: &Site<'_>, set: ExtSet, id: Id, want: Want) -> bool {
    let is_one_of =
        |kinds: &[Instruction]| debug_instruction(site, set, id).is_some_and(|kind| kinds.contains(&kind));
    match want {
        Want::Anything => true,
        Want::Number => {
            set == ExtSet::OpenClDebugInfo
                || site.op_of(id) == Op::Constant && site.fits(site.type_of(id), UNSIGNED.bits(32))
        }
        Want::Size => site.op_of(id) == Op::Constant,
        Want::OneOf(ops, kinds) => ops.contains(&site.op_of(id)) || is_one_of(kinds),
        Want::Type(others) => debug_instruction(site, set, id).is_some_and(|kind| {
            (DebugTypeBasic as u32..=DebugTypeTemplate as u32).contains(&(kind as u32))
                || matches!(kind, DebugTypeMatrix | DebugInfoNone)
                || others.contains(&kind)
        }),
        Want::ComponentCount => match site.module.constant_int(id).filter(|_| site.op_of(id) == Op::Constant)
        {
            Some(count) => site.type_of(id).width >= 32 && (count != 0 || set == ExtSet::ShaderDebugInfo),
            None => {
                is_one_of(&[DebugGlobalVariable, DebugLocalVariable])
                    || set == ExtSet::ShaderDebugInfo
                        && site.is_constant(id)
                        && site.op_of(id) != Op::ConstantNull
                        && site.fits(site.type_of(id), INT)
            }
        },
    }
}

#[cold]
fn refuse(site: &Site<'_>, set: ExtSet, operand: usize, want: Want) -> Check {
    let wanted = match want {
        Want::Anything | Want::Size => "an OpConstant".to_owned(),
        Want::Number => "a 32-bit unsigned OpConstant".to_owned(),
        Want::Type(_) => "a debug type".to_owned(),
        Want::ComponentCount => "a positive constant of 32 or 64 bits, or a debug variable".to_owned(),
        Want::OneOf(ops, kinds) => {
            let ops = ops.iter().map(|&op| crate::grammar::info(op).name());
            let kinds = kinds.iter().filter_map(|&kind| set.instruction(kind as u32)).map(|item| item.name());
            format!("the result of {}", alternatives(&mut ops.chain(kinds)))
        }
    };
    let check = site.wrong_definition(operand, &wanted);
    // The specification lets `DebugInfoNone` stand for anything unknown, and any type be a base type.
    let is_unknown = debug_instruction(site, set, site.id(operand)) == Some(DebugInfoNone);
    let is_alias =
        site.inst.arg(1) == DebugTypedef as u32 && operand == 1 && fits(site, set, site.id(operand), TYPE);
    if is_unknown || is_alias { check.stricter() } else { check }
}
