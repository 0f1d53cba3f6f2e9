//! Tells a declaration that merely views the bytes of its definition differently from one that
//! conflicts with it, and explains both.

use rustc_hash::FxHashMap;
use spvlab_diagnostics::{Diagnostic, Severity};

use super::mapper::Mapper;
use super::symbols::{Resolution, display};
use super::unit::{Entity, Unit};
use super::{Diagnostics, Options, Place};
use crate::grammar::OperandKind;
use crate::layout::Layout;
use crate::spv::{AddressingModel, Decoration, FunctionParameterAttribute, Op};
use crate::{Draft, Id, Inst, NumberType};

/// Variables that some declaration expects to be more aligned than they are.
pub(super) type Alignments = FxHashMap<Entity, u32>;

/// A type, a variable or a function, in its unit.
#[derive(Clone, Copy)]
struct Side<'a, 'm> {
    unit: &'a Unit<'m>,
    id: Id,
    inst: Inst<'m>,
}

/// The declared side, then the defined one.
type Pair<'a, 'm> = [Side<'a, 'm>; 2];

struct Difference<'a, 'm> {
    kind: Kind,
    /// Follows the symbol's name in the message.
    summary: String,
    /// The types to lay out.
    types: Option<Pair<'a, 'm>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    /// Only `--strict` cares.
    Decorations,
    PointerParameter,
    View,
    Conflict,
}

impl<'a, 'm> Side<'a, 'm> {
    fn of(self, id: Id) -> Option<Self> {
        Some(Self { id, inst: self.unit.module.def(id)?, ..self })
    }

    fn spelling(self) -> String {
        self.unit.spell(self.id)
    }

    fn layout(self) -> Option<Layout> {
        self.unit.layouts().of(self.id)
    }

    /// Of a pointer type.
    fn storage_class(self) -> Option<&'static str> {
        let is_pointer = matches!(self.inst.op(), Op::TypePointer | Op::TypeUntypedPointerKHR);
        is_pointer.then(|| OperandKind::StorageClass.enumerant_name(self.inst.arg(0)))
    }

    fn pointee(self) -> Option<Self> {
        self.of(Id(*self.inst.args().get(1).filter(|_| self.inst.op() == Op::TypePointer)?))
    }

    /// The type that a variable holds, or the type of a function.
    fn own_type(self) -> Option<Self> {
        match self.inst.op() {
            Op::Variable => self.of(self.inst.result_type()?)?.pointee(),
            _ => self.of(Id(*self.inst.args().get(1)?)),
        }
    }

    /// Of a variable.
    fn alignment(self) -> Option<u64> {
        let stated = self.unit.decoration(self.id, Decoration::Alignment).map(|words| words[0].into());
        stated.or_else(|| Some(self.own_type()?.layout()?.alignment))
    }

    /// The width and count of the integers in a scalar or vector type.
    fn integer_shape(self) -> Option<(u32, u32)> {
        let is_vector = self.inst.op() == Op::TypeVector;
        let (scalar, count) = if is_vector { (self.inst.id_arg(0), self.inst.arg(1)) } else { (self.id, 1) };
        let NumberType::Int { width, .. } = self.unit.module.number_type(scalar)? else { return None };
        Some((width, count))
    }
}

fn both<'a, 'm, T>(pair: Pair<'a, 'm>, part: impl Fn(Side<'a, 'm>) -> Option<T>) -> Option<[T; 2]> {
    Some([part(pair[0])?, part(pair[1])?])
}

fn difference<'a, 'm>(
    kind: Kind,
    summary: String,
    types: Option<Pair<'a, 'm>>,
) -> Option<Difference<'a, 'm>> {
    Some(Difference { kind, summary, types })
}

pub(super) fn check(
    units: &[Unit<'_>],
    resolution: &Resolution,
    mapper: &Mapper,
    draft: &Draft,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Alignments {
    let can_cast =
        matches!(draft.addressing_model, AddressingModel::Physical32 | AddressingModel::Physical64);
    let judge = Judge { mapper, options, can_cast };
    let side = |entity: Entity| {
        let unit = entity.unit(units);
        Some(Side { unit, id: entity.id, inst: unit.module.def(entity.id)? })
    };
    let mut alignments = Alignments::default();
    for (&entity, binding) in &resolution.bindings {
        let Some(pair) = side(entity).zip(side(binding.definition)).map(Pair::from) else { continue };
        if let Some(found) = judge.compare(pair) {
            diagnostics.push(judge.explain(&resolution.symbols[binding.symbol].name, pair, found));
        }
        if can_cast
            && pair[1].inst.is_variable()
            && let Some([wanted, given]) = both(pair, Side::alignment)
            && wanted > given
        {
            let raised = alignments.entry(binding.definition).or_default();
            *raised = u32::try_from(wanted).unwrap_or(0).max(*raised);
        }
    }
    alignments
}

struct Judge<'a> {
    mapper: &'a Mapper,
    options: &'a Options,
    can_cast: bool,
}

impl Judge<'_> {
    fn same(&self, types: Pair<'_, '_>) -> bool {
        let [declared, defined] = types.map(|side| self.mapper.get(side.unit.entity(side.id)));
        declared == defined
    }

    /// The gravest way in which the two differ.
    fn compare<'a, 'm>(&self, pair: Pair<'a, 'm>) -> Option<Difference<'a, 'm>> {
        let in_type = match pair.map(|side| if side.inst.is_variable() { "variable" } else { "function" }) {
            ["variable", "variable"] => self.variables(pair),
            ["function", "function"] => self.functions(pair),
            [declared, defined] => difference(
                Kind::Conflict,
                format!("is declared as a {declared} but defined as a {defined}"),
                None,
            ),
        };
        let in_decorations = self.options.strict.then(|| decorations(pair)).flatten();
        match in_type {
            Some(found) if found.kind == Kind::PointerParameter && self.options.allow_pointer_mismatch => {
                in_decorations.or(Some(found))
            }
            found => found.or(in_decorations),
        }
    }

    fn variables<'a, 'm>(&self, pair: Pair<'a, 'm>) -> Option<Difference<'a, 'm>> {
        let [declared, defined] = pair.map(|side| OperandKind::StorageClass.enumerant_name(side.inst.arg(0)));
        if declared != defined {
            return difference(
                Kind::Conflict,
                format!("is declared in {declared} but defined in {defined}"),
                None,
            );
        }
        let types = both(pair, Side::own_type).filter(|&types| !self.same(types))?;
        match bytes_conflict(types, true) {
            Some(problem) => difference(Kind::Conflict, problem, Some(types)),
            None => difference(
                Kind::View,
                "is declared with another type than it is defined with".into(),
                Some(types),
            ),
        }
    }

    fn functions<'a, 'm>(&self, pair: Pair<'a, 'm>) -> Option<Difference<'a, 'm>> {
        let [declared, defined] = pair.map(|side| side.unit.signature(side.inst));
        if declared.len() != defined.len() {
            let (declared, defined) = (declared.len() - 1, defined.len() - 1);
            let plural = if declared == 1 { "" } else { "s" };
            let summary = format!("is declared with {declared} parameter{plural} but defined with {defined}");
            return difference(Kind::Conflict, summary, None);
        }
        let in_types = declared.iter().zip(defined).enumerate().filter_map(|(at, (&declared, &defined))| {
            self.passed([pair[0].of(Id(declared))?, pair[1].of(Id(defined))?], at)
        });
        let [declared, defined] = pair.map(|side| side.inst.parameters());
        let in_passing = declared.zip(defined).zip(1..).filter_map(|((declared, defined), number)| {
            copied([pair[0].of(declared.result_id()?)?, pair[1].of(defined.result_id()?)?], number)
        });
        in_types
            .chain(in_passing)
            .reduce(|gravest, next| if next.kind > gravest.kind { next } else { gravest })
    }

    /// Compares the result (`at` is 0) or a parameter.
    fn passed<'a, 'm>(&self, types: Pair<'a, 'm>, at: usize) -> Option<Difference<'a, 'm>> {
        if self.same(types) {
            return None;
        }
        let is_aggregate = |side: Side<'_, '_>| matches!(side.inst.op(), Op::TypeStruct | Op::TypeArray);
        let (kind, laid_out) = if let Some([declared, defined]) = both(types, Side::storage_class) {
            let kind = if at == 0 { Kind::View } else { Kind::PointerParameter };
            (if declared == defined { kind } else { Kind::Conflict }, None)
        } else if types.into_iter().all(is_aggregate) {
            (if bytes_conflict(types, false).is_none() { Kind::View } else { Kind::Conflict }, Some(types))
        } else {
            let differs_in_sign = both(types, Side::integer_shape).is_some_and(|[a, b]| a == b);
            (if differs_in_sign { Kind::View } else { Kind::Conflict }, None)
        };
        let what = if at == 0 { "its result".to_owned() } else { format!("parameter {at}") };
        let [declared, defined] = types.map(Side::spelling);
        difference(kind, format!("has {what} declared as {declared} but defined as {defined}"), laid_out)
    }

    fn explain(&self, name: &str, pair: Pair<'_, '_>, found: Difference<'_, '_>) -> Diagnostic<Place> {
        let Options { strict, allow_pointer_mismatch, .. } = *self.options;
        let (severity, outcome) = match found.kind {
            Kind::Conflict => (Severity::Error, None),
            Kind::Decorations => {
                (Severity::Error, Some("without --strict, those of the definition are used"))
            }
            _ if !self.can_cast => {
                (Severity::Error, Some("logical addressing has no cast to reconcile them"))
            }
            kind if strict && !(kind == Kind::PointerParameter && allow_pointer_mismatch) => {
                (Severity::Error, Some("these are two views of the same bytes, which link without --strict"))
            }
            _ => {
                (Severity::Note, Some("both view the same bytes, so a cast lets each unit keep its own type"))
            }
        };
        let [declaration, definition] = pair.map(|side| side.unit.place_of(side.id));
        let label = pair[1].own_type().map(|ty| format!(" as {}", ty.spelling())).unwrap_or_default();
        let mut diagnostic =
            Diagnostic::new(severity, declaration, format!("{} {}", display(name), found.summary))
                .with_label(definition, format!("defined here{label}"));
        for (side, role) in found.types.into_iter().flatten().zip(["declared", "defined"]) {
            diagnostic = diagnostic.with_note(format!(
                "{role} as {}",
                side.unit.layouts().describe(side.unit.id_names(), side.id)
            ));
        }
        diagnostic.notes.extend(outcome.map(str::to_owned));
        if found.kind == Kind::PointerParameter && self.can_cast && severity == Severity::Error {
            diagnostic = diagnostic.with_flag("--allow-pointer-mismatch");
        }
        diagnostic
    }
}

/// Why the two types cannot be views of the same bytes. With `may_be_open`, a declared type
/// that leaves its length open may be the shorter.
fn bytes_conflict(types: Pair<'_, '_>, may_be_open: bool) -> Option<String> {
    let Some([declared, defined]) = both(types, Side::layout) else {
        return Some("is declared with a type that does not match its definition".to_owned());
    };
    if declared.size != defined.size && !(may_be_open && declared.is_open && declared.size < defined.size) {
        return Some(format!("is declared with {} bytes but defined with {}", declared.size, defined.size));
    }
    let [declared, defined] = types.map(|side| {
        let members = side.unit.layouts().members(side.id).into_iter();
        members.filter_map(|it| Some((it.offset, side.of(it.ty)?.storage_class()?))).collect::<Vec<_>>()
    });
    declared.iter().find_map(|&(offset, class)| {
        let (_, other) = defined.iter().find(|&&(at, other)| at == offset && other != class)?;
        Some(format!(
            "is declared with a pointer to {class} at offset {offset}, but defined with one to {other}"
        ))
    })
}

/// Compares two parameters for `ByVal`. Not every producer puts it on a declaration.
fn copied<'a, 'm>(parameters: Pair<'a, 'm>, number: usize) -> Option<Difference<'a, 'm>> {
    let by_value = [Decoration::FuncParamAttr as u32, FunctionParameterAttribute::ByVal as u32];
    let is_copied =
        |side: Side<'_, '_>| side.unit.annotations_of(side.id).iter().any(|it| it.words() == by_value);
    match parameters.map(is_copied) {
        [true, false] => difference(
            Kind::Conflict,
            format!("has parameter {number} declared ByVal but not defined so"),
            None,
        ),
        [true, true] => {
            let types = both(parameters, |side| side.of(side.inst.result_type()?)?.pointee())?;
            let [declared, defined] = both(types, Side::layout)?.map(|layout| layout.size);
            let summary = format!(
                "has parameter {number} declared to copy {declared} bytes but defined to copy {defined}"
            );
            difference(Kind::Conflict, summary, Some(types)).filter(|_| declared != defined)
        }
        _ => None,
    }
}

fn decorations<'a, 'm>(pair: Pair<'a, 'm>) -> Option<Difference<'a, 'm>> {
    let [declared, defined] = pair.map(|side| side.unit.sorted_decorations(side.id));
    let (_, words) =
        declared.iter().chain(&defined).find(|it| !declared.contains(it) || !defined.contains(it))?;
    let name = OperandKind::Decoration.enumerant_name(words[0]);
    difference(Kind::Decorations, format!("differs from its definition in the decoration {name}"), None)
}
