//! Sizes, alignments and offsets of types, as a `target datalayout` string defines them.

use std::cell::RefCell;

use crate::ir::{EntityRef, Module, TargetLayout, Type, TypeId, Types};
use crate::limits::MAX_LAYOUT_ITEMS;

/// The alignments that clang states for every SPIR and SPIR-V target.
const SPIR: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";

/// A layout remembers what it has measured, so it serves the types of one module only.
#[derive(Clone, Debug)]
pub struct DataLayout {
    pub big_endian: bool,
    pub alloca_space: u32,
    pub program_space: u32,
    pub globals_space: u32,
    /// Address space 0 comes first.
    pointers: Vec<Pointer>,
    /// Widths in bits with their alignments in bytes, by rising width.
    ints: Vec<(u64, u64)>,
    floats: Vec<(u64, u64)>,
    vectors: Vec<(u64, u64)>,
    /// For the vectors that `vectors` does not list.
    aligns_vectors_as_elements: bool,
    aggregate_align: u64,
    measured: RefCell<Vec<Option<Measure>>>,
    field_offsets: RefCell<Vec<u64>>,
}

#[derive(Clone, Copy, Debug)]
struct Pointer {
    space: u32,
    bits: u32,
    index_bits: u32,
    align: u64,
}

#[derive(Clone, Copy, Debug)]
struct Measure {
    bits: u64,
    store_size: u64,
    size: u64,
    align: u64,
    /// Where a struct's offsets start in `field_offsets`.
    first_field: usize,
}

impl Measure {
    fn of_bits(bits: u64, align: u64) -> Self {
        Self { bits, ..Self::of_bytes(bits.div_ceil(8), align) }
    }

    fn of_bytes(bytes: u64, align: u64) -> Self {
        let size = round_up(bytes, align);
        Self { bits: bytes.saturating_mul(8), store_size: bytes, size, align, first_field: 0 }
    }
}

fn round_up(bytes: u64, align: u64) -> u64 {
    bytes.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}

impl Default for DataLayout {
    /// What LangRef assumes where the string is silent.
    fn default() -> Self {
        Self {
            big_endian: false,
            alloca_space: 0,
            program_space: 0,
            globals_space: 0,
            pointers: vec![Pointer { space: 0, bits: 64, index_bits: 64, align: 8 }],
            ints: vec![(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)],
            floats: Vec::new(),
            vectors: Vec::new(),
            aligns_vectors_as_elements: false,
            aggregate_align: 1,
            measured: RefCell::default(),
            field_offsets: RefCell::default(),
        }
    }
}

impl DataLayout {
    /// The error names the first malformed item.
    pub fn parse(text: &str) -> Result<Self, String> {
        if text.split('-').count() > MAX_LAYOUT_ITEMS {
            return Err(format!("the data layout has more items than the limit of {MAX_LAYOUT_ITEMS}"));
        }
        let mut layout = Self::default();
        for item in text.split('-').filter(|_| !text.is_empty()) {
            layout.apply(item).ok_or_else(|| format!("`{item}` is not a valid item of a data layout"))?;
        }
        Ok(layout)
    }

    /// What clang uses for a SPIR or SPIR-V triple. Any other triple counts as `spir64`.
    pub fn for_triple(triple: &str) -> Self {
        let mut layout = Self::parse(SPIR).unwrap_or_default();
        let architecture = triple.split('-').next().unwrap_or_default();
        if architecture == "spir" || architecture.starts_with("spirv32") {
            layout.set_pointer_bits(32);
        }
        layout.globals_space = if triple.contains("vulkan") { 10 } else { 1 };
        layout
    }

    /// The layout that the module states or, without one, that of its triple.
    pub fn of(module: &Module) -> Self {
        let text = module.data_layout.map(|(text, _)| &module.names[text]).filter(|text| !text.is_empty());
        text.and_then(|text| Self::parse(text).ok())
            .unwrap_or_else(|| Self::for_triple(module.triple.map_or("", |(text, _)| &module.names[text])))
    }

    fn apply(&mut self, item: &str) -> Option<()> {
        let (kind, rest) = item.split_at_checked(1)?;
        let mut fields = rest.split(':');
        let first = fields.next()?;
        let number = |text: &str| text.parse::<u32>().ok().filter(|&value| value < 1 << 24);
        let bytes = |text: &str| number(text).filter(|bits| bits % 8 == 0).map(|bits| u64::from(bits / 8));
        let align = |text: &str| bytes(text).filter(|bytes| bytes.is_power_of_two());
        match kind {
            "e" | "E" if rest.is_empty() => self.big_endian = kind == "E",
            "v" if rest == "e" => self.aligns_vectors_as_elements = true,
            "A" => self.alloca_space = number(rest)?,
            "P" => self.program_space = number(rest)?,
            "G" => self.globals_space = number(rest)?,
            "a" if matches!(first, "" | "0") => {
                self.aggregate_align = bytes(fields.next()?)?.next_power_of_two()
            }
            "p" => {
                let digits = first.trim_start_matches(['u', 'e']).split('(').next()?;
                let space = if digits.is_empty() { 0 } else { number(digits)? };
                let bits = number(fields.next()?).filter(|&bits| bits > 0)?;
                let align = align(fields.next()?)?;
                let index_bits = fields.nth(1).map_or(Some(bits), number)?;
                let pointer = Pointer { space, bits, index_bits, align };
                match self.pointers.iter_mut().find(|known| known.space == space) {
                    Some(known) => *known = pointer,
                    None => self.pointers.push(pointer),
                }
            }
            "i" | "f" | "v" => {
                let entry = (u64::from(number(first).filter(|&bits| bits > 0)?), align(fields.next()?)?);
                if kind == "i" && entry.0 == 8 && entry.1 != 1 {
                    return None;
                }
                let table = match kind {
                    "i" => &mut self.ints,
                    "f" => &mut self.floats,
                    _ => &mut self.vectors,
                };
                match table.binary_search_by_key(&entry.0, |known| known.0) {
                    Ok(position) => table[position] = entry,
                    Err(position) => table.insert(position, entry),
                }
            }
            // Stack alignment, function pointers, mangling and native widths decide no size.
            "S" | "F" | "m" | "n" | "s" => {}
            _ => return None,
        }
        Some(())
    }

    fn pointer(&self, space: u32) -> Pointer {
        *self.pointers.iter().find(|pointer| pointer.space == space).unwrap_or(&self.pointers[0])
    }

    pub fn pointer_bits(&self, space: u32) -> u32 {
        self.pointer(space).bits
    }

    /// The width of the integers that `getelementptr` computes in.
    pub fn index_bits(&self, space: u32) -> u32 {
        self.pointer(space).index_bits
    }

    /// Gives the pointers of every address space this width, and aligns them to it.
    pub fn set_pointer_bits(&mut self, bits: u32) {
        self.pointers = vec![Pointer { space: 0, bits, index_bits: bits, align: u64::from(bits / 8) }];
        self.measured.get_mut().clear();
    }

    /// The distance between array elements, in bytes. Saturates; 0 for a type without a size.
    #[inline]
    pub fn size(&self, types: &Types, ty: TypeId) -> u64 {
        self.measure(types, ty).size
    }

    /// The bytes that a store may overwrite.
    #[inline]
    pub fn store_size(&self, types: &Types, ty: TypeId) -> u64 {
        self.measure(types, ty).store_size
    }

    #[inline]
    pub fn bits(&self, types: &Types, ty: TypeId) -> u64 {
        self.measure(types, ty).bits
    }

    /// The ABI alignment in bytes.
    #[inline]
    pub fn align(&self, types: &Types, ty: TypeId) -> u64 {
        self.measure(types, ty).align
    }

    /// `ty` is a struct that has this field.
    #[inline]
    pub fn field_offset(&self, types: &Types, ty: TypeId, index: usize) -> u64 {
        let first = self.measure(types, ty).first_field;
        self.field_offsets.borrow()[first + index]
    }

    #[inline]
    fn measure(&self, types: &Types, ty: TypeId) -> Measure {
        let known = self.measured.borrow().get(ty.index()).copied().flatten();
        known.unwrap_or_else(|| self.measure_first_time(types, ty))
    }

    fn measure_first_time(&self, types: &Types, ty: TypeId) -> Measure {
        let measure = match &types[ty] {
            &Type::Int(bits) => self.measure_int(bits.into()),
            Type::Float(kind) => measure_by_table(&self.floats, kind.bits().into(), None),
            &Type::Pointer { space } => self.measure_pointer(space),
            &Type::Vector { element, len, .. } => {
                let element = self.measure(types, element);
                let unlisted = self.aligns_vectors_as_elements.then_some(element.align);
                measure_by_table(&self.vectors, element.bits * u64::from(len), unlisted)
            }
            &Type::Array { element, len } => {
                let element = self.measure(types, element);
                Measure::of_bytes(element.size.saturating_mul(len), element.align)
            }
            Type::Struct { fields, packed, .. } => self.measure_struct(types, fields, *packed),
            Type::Target { name, ints, .. } => match (types.target_layout(*name), &ints[..]) {
                (TargetLayout::Padding, &[bytes]) => Measure::of_bytes(bytes.into(), 1),
                (TargetLayout::Stated, &[_, bytes @ (1..), align @ (1..)]) => {
                    Measure::of_bytes(bytes.into(), align.into())
                }
                (TargetLayout::Stated, _) => self.measure_int(32),
                _ => self.measure_pointer(0),
            },
            Type::X86Amx => Measure::of_bits(8192, 64),
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function { .. } => {
                Measure::of_bytes(0, 1)
            }
        };
        let mut measured = self.measured.borrow_mut();
        if measured.len() <= ty.index() {
            measured.resize(ty.index() + 1, None);
        }
        *measured[ty.index()].insert(measure)
    }

    /// An unlisted width is aligned like the next wider one, or else like the widest.
    fn measure_int(&self, bits: u64) -> Measure {
        let entry = self.ints.iter().find(|entry| entry.0 >= bits).or(self.ints.last());
        Measure::of_bits(bits, entry.map_or(1, |entry| entry.1))
    }

    fn measure_pointer(&self, space: u32) -> Measure {
        let pointer = self.pointer(space);
        Measure::of_bits(pointer.bits.into(), pointer.align)
    }

    fn measure_struct(&self, types: &Types, fields: &[TypeId], packed: bool) -> Measure {
        let fields: Vec<Measure> = fields.iter().map(|&field| self.measure(types, field)).collect();
        let mut offsets = self.field_offsets.borrow_mut();
        let first_field = offsets.len();
        let (mut end, mut align) = (0, 1);
        for field in fields {
            if !packed {
                end = round_up(end, field.align);
                align = align.max(field.align);
            }
            offsets.push(end);
            end = end.saturating_add(field.size);
        }
        let least = if packed { 1 } else { self.aggregate_align };
        Measure { first_field, ..Measure::of_bytes(round_up(end, align), align.max(least)) }
    }
}

/// An unlisted float or vector is aligned to `unlisted`, or else to its size, rounded up to a power of two.
fn measure_by_table(table: &[(u64, u64)], bits: u64, unlisted: Option<u64>) -> Measure {
    let align = table.iter().find(|entry| entry.0 == bits).map(|entry| entry.1).or(unlisted);
    Measure::of_bits(bits, align.unwrap_or(bits.div_ceil(8).next_power_of_two()))
}
