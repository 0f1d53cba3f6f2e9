//! The rows of the generated tables. They refer to each other by position, not by pointer, so the
//! tables cost nothing at start-up.

pub(super) use super::extension::Extension;
use super::generated::{CAPABILITIES, EXTENSIONS, ITEMS, KINDS, OPERANDS, REQUIREMENTS, SPELLINGS, TEXT};
use super::{Category, Class, OperandKind, Quantifier};
use crate::Version;
use crate::spv::Op;

/// A piece of `TEXT`: its start above its eight-bit length.
#[derive(Clone, Copy, Debug)]
pub(super) struct Name(u32);

pub(super) const fn name(start: u32, length: u32) -> Name {
    Name(start << 8 | length)
}

impl Name {
    #[inline]
    fn len(self) -> usize {
        (self.0 & 0xff) as usize
    }

    #[inline]
    pub(super) fn text(self) -> &'static str {
        let start = (self.0 >> 8) as usize;
        &TEXT[start..start + self.len()]
    }
}

/// The start and length of some rows of a table.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run(pub u16, pub u16);

impl Run {
    #[inline]
    pub(super) fn of<T>(self, table: &'static [T]) -> &'static [T] {
        &table[usize::from(self.0)..usize::from(self.0) + usize::from(self.1)]
    }

    /// The position that this run of `SPELLINGS` gives for `wanted`.
    pub(super) fn find_spelling(self, wanted: &str) -> Option<usize> {
        let spellings = self.of(&SPELLINGS);
        let order = |name: Name| name.len().cmp(&wanted.len()).then_with(|| name.text().cmp(wanted));
        let found = spellings.binary_search_by(|&(name, _)| order(name)).ok()?;
        Some(usize::from(spellings[found].1))
    }
}

/// What the grammar says about one opcode.
#[derive(Debug)]
pub struct Instruction {
    name: Name,
    pub opcode: u16,
    /// `Op::Nop` for the few opcodes that are newer than the enum.
    pub op: Op,
    pub class: Class,
    result_words: u8,
    id_counts: (u8, u8),
    operands: Run,
    requirements: u16,
}

#[expect(clippy::too_many_arguments, reason = "one argument per column keeps the generated rows short")]
pub(super) const fn instruction(
    name: Name,
    opcode: u16,
    op: Op,
    class: Class,
    result_words: u8,
    id_counts: (u8, u8),
    operands: Run,
    requirements: u16,
) -> Instruction {
    Instruction { name, opcode, op, class, result_words, id_counts, operands, requirements }
}

impl Instruction {
    /// With its prefix: `OpLoad`.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name.text()
    }

    #[inline]
    pub fn has_result_type(&self) -> bool {
        self.result_words == 2
    }

    #[inline]
    pub fn has_result(&self) -> bool {
        self.result_words != 0
    }

    /// How many words the result type and the result id take: 0, 1 or 2.
    #[inline]
    pub fn result_words(&self) -> usize {
        usize::from(self.result_words)
    }

    /// True only if `count` ids are all that the instruction needs. It may be false for a long list.
    #[inline]
    pub(crate) fn takes_ids(&self, count: usize) -> bool {
        (usize::from(self.id_counts.0)..=usize::from(self.id_counts.1)).contains(&count)
    }

    #[inline]
    pub(crate) fn has_requirements(&self) -> bool {
        self.requirements != 0
    }

    /// The operands that follow the result type and the result id.
    #[inline]
    pub fn operands(&self) -> &'static [OperandInfo] {
        &self.operands.of(&OPERANDS)[self.result_words()..]
    }

    #[inline]
    pub fn requirements(&self) -> &'static Requirements {
        &REQUIREMENTS[usize::from(self.requirements)]
    }
}

/// An enumerant, or an instruction of an extended set.
#[derive(Debug)]
pub struct Item {
    name: Name,
    /// The enumerant's value or the instruction's number.
    pub value: u32,
    operands: Run,
    requirements: u16,
}

pub(super) const fn item(name: Name, value: u32, operands: Run, requirements: u16) -> Item {
    Item { name, value, operands, requirements }
}

impl Item {
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name.text()
    }

    /// An enumerant's parameters, or an extended instruction's operands.
    #[inline]
    pub fn operands(&self) -> &'static [OperandInfo] {
        self.operands.of(&OPERANDS)
    }

    /// For a capability, `capabilities()` are those that it declares implicitly.
    #[inline]
    pub fn requirements(&self) -> &'static Requirements {
        &REQUIREMENTS[usize::from(self.requirements)]
    }
}

/// The enumerants of a kind or the instructions of a set, sorted by value.
pub(super) struct Members {
    items: Run,
    spellings: Run,
}

pub(super) const fn members(items: Run, spellings: Run) -> Members {
    Members { items, spellings }
}

impl Members {
    #[inline]
    pub(super) fn all(&self) -> &'static [Item] {
        self.items.of(&ITEMS)
    }

    #[inline]
    pub(super) fn by_value(&self, value: u32) -> Option<&'static Item> {
        let all = self.all();
        match all.get(value as usize) {
            Some(item) if item.value == value => Some(item),
            _ => all.binary_search_by_key(&value, |item| item.value).ok().map(|at| &all[at]),
        }
    }

    pub(super) fn by_name(&self, name: &str) -> Option<&'static Item> {
        self.spellings.find_spelling(name).map(|at| &self.all()[at])
    }
}

pub(super) struct Kind {
    name: Name,
    category: Category,
    members: Members,
}

pub(super) const fn kind(name: Name, category: Category, items: Run, spellings: Run) -> Kind {
    Kind { name, category, members: members(items, spellings) }
}

impl OperandKind {
    pub fn name(self) -> &'static str {
        KINDS[self as usize].name.text()
    }

    #[inline]
    pub fn category(self) -> Category {
        KINDS[self as usize].category
    }

    /// Sorted by value; empty unless the kind is an enum or a mask.
    pub fn enumerants(self) -> &'static [Item] {
        KINDS[self as usize].members.all()
    }

    /// For a mask, `value` is one bit or zero.
    #[inline]
    pub fn enumerant(self, value: u32) -> Option<&'static Item> {
        KINDS[self as usize].members.by_value(value)
    }

    /// Finds aliases too.
    pub fn enumerant_named(self, name: &str) -> Option<&'static Item> {
        KINDS[self as usize].members.by_name(name)
    }

    /// The enumerant's name, for messages.
    pub fn enumerant_name(self, value: u32) -> &'static str {
        self.enumerant(value).map_or("unknown", Item::name)
    }
}

/// One place in the operands of an instruction or the parameters of an enumerant.
#[derive(Clone, Copy, Debug)]
pub struct OperandInfo {
    name: Name,
    pub kind: OperandKind,
    pub quantifier: Quantifier,
}

pub(super) const fn operand(name: Name, kind: OperandKind, quantifier: Quantifier) -> OperandInfo {
    OperandInfo { name, kind, quantifier }
}

impl OperandInfo {
    pub(crate) const fn unnamed(kind: OperandKind, quantifier: Quantifier) -> Self {
        operand(Name(0), kind, quantifier)
    }

    /// The specification's name for the operand, or else that of its kind.
    pub fn name(&self) -> &'static str {
        if self.name.len() == 0 { self.kind.name() } else { self.name.text() }
    }
}

/// What a module must declare to use an opcode, an enumerant or an extended instruction.
#[derive(Debug)]
pub struct Requirements {
    capabilities: Run,
    extensions: Run,
    first_minor: u8,
    last_minor: u8,
}

pub(super) const fn requirements(capabilities: Run, extensions: Run, first: u8, last: u8) -> Requirements {
    Requirements { capabilities, extensions, first_minor: first, last_minor: last }
}

impl Requirements {
    /// Whether every module may use it.
    #[inline]
    pub fn is_empty(&self) -> bool {
        std::ptr::eq(self, &REQUIREMENTS[0])
    }

    /// Any one of these will do. They are the values of `spv::Capability`, and a few newer ones.
    #[inline]
    pub fn capabilities(&self) -> &'static [u32] {
        self.capabilities.of(&CAPABILITIES)
    }

    /// Any one of these stands in for `version()`.
    #[inline]
    pub fn extensions(&self) -> &'static [Extension] {
        self.extensions.of(&EXTENSIONS)
    }

    /// The first version that has it; `None` if only an extension or a capability enables it.
    #[inline]
    pub fn version(&self) -> Option<Version> {
        (self.first_minor != u8::MAX).then_some(Version::new(1, self.first_minor))
    }

    /// The last version that has it, if it was removed.
    #[inline]
    pub fn last_version(&self) -> Option<Version> {
        (self.last_minor != u8::MAX).then_some(Version::new(1, self.last_minor))
    }
}
