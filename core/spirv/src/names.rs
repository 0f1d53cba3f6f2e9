//! Readable names for ids: those of the assembly that a module came from, or else the friendly
//! names that `spirv-dis` gives.

use std::borrow::Cow;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use spvlab_diagnostics::Span;

use crate::grammar::{Class, OperandKind};
use crate::spv::{BuiltIn, Decoration, FPEncoding, Op};
use crate::text::number;
use crate::{Id, Inst, Module, NumberType};

const NUMBERED: u32 = 1 << 31;

/// Unique within a module. An id without a name goes by its number, so the default has raw ids.
#[derive(Clone, Debug, Default)]
pub struct Names {
    text: String,
    spans: Vec<Span>,
    /// By id: 0 for no name, one more than a position in `spans`, or `NUMBERED` plus a number.
    entries: Vec<u32>,
}

impl Names {
    /// The names that the module was written with, or else friendly ones.
    pub fn new(module: &Module) -> Self {
        module.written_names.clone().unwrap_or_else(|| Self::friendly(module))
    }

    /// From `OpName`, from builtins, and from what types and constants are.
    pub fn friendly(module: &Module) -> Self {
        let mut namer = Namer {
            names: Names::default(),
            taken: HashTable::new(),
            has_numeric_name: false,
            text_budget: (1 << 20) + module.words().len().saturating_mul(64),
        };
        let mut suggestion = String::new();
        module.insts().for_each(|inst| namer.visit(inst, &mut suggestion));
        namer.names
    }

    /// Without the `%`.
    pub fn of(&self, id: Id) -> Cow<'_, str> {
        self.get(id).map_or_else(|| self.number(id).to_string().into(), Cow::Borrowed)
    }

    /// `None` for an id that goes by a number.
    #[inline]
    pub fn get(&self, id: Id) -> Option<&str> {
        let span = self.spans.get(self.entry(id).wrapping_sub(1) as usize)?;
        Some(&self.text[span.range()])
    }

    /// Appends the name, without the `%`.
    #[inline]
    pub fn push_to(&self, out: &mut String, id: Id) {
        out.push_str(self.spell(id, &mut itoa::Buffer::new()));
    }

    #[inline]
    pub(crate) fn spell<'a>(&'a self, id: Id, digits: &'a mut itoa::Buffer) -> &'a str {
        self.get(id).unwrap_or_else(|| digits.format(self.number(id)))
    }

    #[inline]
    fn entry(&self, id: Id) -> u32 {
        self.entries.get(id.index()).copied().unwrap_or(0)
    }

    #[inline]
    fn number(&self, id: Id) -> u32 {
        self.entry(id).checked_sub(NUMBERED).unwrap_or(id.0)
    }

    pub(crate) fn set(&mut self, id: Id, name: &str) -> Span {
        let span = Span::new(self.text.len(), self.text.len() + name.len());
        self.text.push_str(name);
        self.spans.push(span);
        self.set_entry(id, self.spans.len() as u32);
        span
    }

    /// Lets `id` go by another number than its own, which must have at most 31 bits.
    pub(crate) fn set_number(&mut self, id: Id, number: u32) {
        self.set_entry(id, NUMBERED + number);
    }

    fn set_entry(&mut self, id: Id, entry: u32) {
        if id.index() >= self.entries.len() {
            self.entries.resize(id.index() + 1, 0);
        }
        self.entries[id.index()] = entry;
    }
}

struct Namer {
    names: Names,
    /// Each name in use, with the next suffix to try when it is wanted again.
    taken: HashTable<(Span, u32)>,
    /// Only then can an id's own number be taken.
    has_numeric_name: bool,
    /// Names of nested types grow with their depth. Past this much text, ids keep their numbers.
    text_budget: usize,
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Namer {
    #[inline]
    fn visit(&mut self, inst: Inst<'_>, suggestion: &mut String) {
        let target = match inst.op() {
            Op::Name => inst.id_arg(0),
            Op::Decorate if inst.arg(1) == Decoration::BuiltIn as u32 => inst.id_arg(0),
            _ if self.has_numeric_name || is_named_by_content(inst) => inst.result_id().unwrap_or_default(),
            _ => return,
        };
        let is_nameable = target.0 != 0 && target.0 < crate::MAX_ID_BOUND;
        if !is_nameable || self.names.get(target).is_some() || self.names.text.len() > self.text_budget {
            return;
        }
        suggestion.clear();
        if !suggest(inst, &self.names, suggestion) {
            if !self.has_numeric_name || inst.result_id().is_none() {
                return;
            }
            self.names.push_to(suggestion, target);
        }
        self.claim(inst, target, suggestion);
    }

    /// Gives `target` the name, or else the first free one of `name_0`, `name_1` and so on.
    fn claim(&mut self, inst: Inst<'_>, target: Id, name: &mut String) {
        sanitise(name);
        let base = name.len();
        let numbered = name.as_bytes()[0].is_ascii_digit().then(|| name.parse::<u32>().ok()).flatten();
        let numbered = numbered.filter(|number| number.to_string() == *name).map(Id);
        self.has_numeric_name |= numbered.is_some();
        let is_an_earlier_id = numbered.is_some_and(|id| {
            self.names.get(id).is_none() && inst.module().def_index(id).is_some_and(|at| at < inst.index())
        });
        let first_suffix = self.next_suffix(name).map(|next| *next).or(is_an_earlier_id.then_some(0));
        if let Some(mut suffix) = first_suffix {
            while name.len() == base || self.next_suffix(name).is_some() {
                name.truncate(base);
                name.push('_');
                name.push_str(itoa::Buffer::new().format(suffix));
                suffix += 1;
            }
            if let Some(next) = self.next_suffix(&name[..base]) {
                *next = suffix;
            }
        }
        let span = self.names.set(target, name);
        self.taken.insert_unique(hash(name), (span, 0), |(span, _)| hash(&self.names.text[span.range()]));
    }

    /// `None` if the name is free.
    fn next_suffix(&mut self, name: &str) -> Option<&mut u32> {
        let text = self.names.text.as_bytes();
        self.taken
            .find_mut(hash(name), |(span, _)| &text[span.range()] == name.as_bytes())
            .map(|(_, next)| next)
    }
}

fn is_named_by_content(inst: Inst<'_>) -> bool {
    matches!(inst.info().class, Class::TypeDeclaration | Class::ConstantCreation)
}

fn name_character(byte: u8) -> char {
    if byte.is_ascii_alphanumeric() { char::from(byte) } else { '_' }
}

fn sanitise(name: &mut String) {
    if name.is_empty() {
        name.push('_');
    } else if !name.bytes().all(|byte| name_character(byte) == char::from(byte)) {
        *name = name.bytes().map(name_character).collect();
    }
}

/// Writes the name that `inst` suggests, and returns whether there is one.
fn suggest(inst: Inst<'_>, names: &Names, out: &mut String) -> bool {
    let storage_class = || OperandKind::StorageClass.enumerant_name(inst.arg(0));
    let part = |at| names.of(inst.id_arg(at));
    match inst.op() {
        Op::Name => out.extend(inst.string_arg(1).bytes().map(name_character)),
        Op::Decorate => return suggest_builtin(inst.arg(2), out),
        Op::TypeVoid | Op::TypeBool => out.push_str(&inst.info().name()["OpType".len()..].to_lowercase()),
        Op::TypeInt | Op::TypeFloat => {
            out.extend(inst.result_id().and_then(|id| inst.module().number_type(id)).map(number_type_name));
        }
        Op::TypeVector => *out += &format!("v{}{}", inst.arg(1), part(0)),
        Op::TypeMatrix => *out += &format!("mat{}{}", inst.arg(1), part(0)),
        Op::TypeArray => out.extend(["_arr_", &part(0), "_", &part(1)]),
        Op::TypeRuntimeArray => out.extend(["_runtimearr_", &part(0)]),
        Op::TypeNodePayloadArrayAMDX => out.extend(["_payloadarr_", &part(0)]),
        Op::TypePointer => out.extend(["_ptr_", storage_class(), "_", &part(1)]),
        Op::TypeUntypedPointerKHR => out.extend(["_ptr_", storage_class()]),
        Op::TypePipe => out.extend(["Pipe", OperandKind::AccessQualifier.enumerant_name(inst.arg(0))]),
        Op::TypeEvent
        | Op::TypeDeviceEvent
        | Op::TypeReserveId
        | Op::TypeQueue
        | Op::TypePipeStorage
        | Op::TypeNamedBarrier => out.push_str(&inst.info().name()["OpType".len()..]),
        Op::TypeOpaque => out.extend("Opaque_".chars().chain(inst.string_arg(0).bytes().map(name_character))),
        Op::TypeStruct => *out += &format!("_struct_{}", inst.result_id().unwrap_or_default().0),
        Op::ConstantTrue => out.push_str("true"),
        Op::ConstantFalse => out.push_str("false"),
        Op::Constant => {
            let (Some(ty), Some(number_type)) = (inst.result_type(), inst.literal_type()) else {
                return false;
            };
            out.extend([&names.of(ty), "_"]);
            number::write(out, number_type, inst.args());
            *out = out.replace('-', "n");
        }
        _ => return false,
    }
    true
}

fn number_type_name(ty: NumberType) -> String {
    match ty {
        NumberType::Int { width, signed } => {
            let name = match width {
                8 => "char",
                16 => "short",
                32 => "int",
                64 => "long",
                _ => return format!("{}{width}", if signed { 'i' } else { 'u' }),
            };
            format!("{}{name}", if signed { "" } else { "u" })
        }
        NumberType::Float { width, encoding } => match (encoding.and_then(FPEncoding::from_u32), width) {
            (Some(FPEncoding::BFloat16KHR), _) => "bfloat16".to_owned(),
            (Some(FPEncoding::Float8E4M3EXT), _) => "fp8e4m3".to_owned(),
            (Some(FPEncoding::Float8E5M2EXT), _) => "fp8e5m2".to_owned(),
            (_, 16) => "half".to_owned(),
            (_, 32) => "float".to_owned(),
            (_, 64) => "double".to_owned(),
            _ => format!("fp{width}"),
        },
    }
}

fn suggest_builtin(value: u32, out: &mut String) -> bool {
    let name = OperandKind::BuiltIn.enumerant_name(value);
    let between = |first: BuiltIn, last: BuiltIn| (first as u32..=last as u32).contains(&value);
    if between(BuiltIn::WorkDim, BuiltIn::SubgroupLocalInvocationId) {
        out.push_str(name);
    } else if between(BuiltIn::SubgroupEqMask, BuiltIn::SubgroupLtMask) {
        out.extend([name, "KHR"]);
    } else if between(BuiltIn::Position, BuiltIn::InstanceIndex) || value == BuiltIn::BaseInstance as u32 {
        out.extend(["gl_", &name.replace("Id", "ID").replace("Workgroup", "WorkGroup")]);
    }
    !out.is_empty()
}
