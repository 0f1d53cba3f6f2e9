//! Splits a load or store into accesses of plain types, which touch no byte that it did not.

use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{Access, Align, AttachmentsId, InstId, Module, Opcode, TypeId, Value};

use super::{StoredTypes, initialisers};
use crate::passes::limits::MAX_SPLIT_ACCESSES;
use crate::passes::{Builder, Rewrite, bit_strings};

pub fn split(
    builder: &mut Builder,
    stored: &mut StoredTypes,
    inst: InstId,
    align: Align,
) -> Result<Rewrite, Diagnostic> {
    let operands = builder.body.operands(inst).to_vec();
    let pointer = operands[operands.len() - 1];
    let mut splitter = Splitter { stored, inst, pointer, align, hints: hints(builder, inst), count: 0 };
    if let Opcode::Load(_) = builder.body[inst].op {
        return splitter.load(builder, builder.body[inst].ty, 0).map(Rewrite::Replace);
    }
    splitter.store(builder, operands[0], 0)?;
    Ok(Rewrite::Remove)
}

/// The attachments of an access, without those that describe its value.
fn hints(builder: &mut Builder, inst: InstId) -> Option<AttachmentsId> {
    let Module { metadata, names, .. } = &mut *builder.module;
    let all = metadata.attachments[builder.body[inst].attachments?].iter().copied();
    let hints = all
        .filter(|&(kind, _)| !matches!(&names[kind], "range" | "noundef" | "nofpclass" | "tbaa"))
        .collect();
    Some(metadata.attachments.push(hints))
}

struct Splitter<'s, 't> {
    stored: &'s mut StoredTypes<'t>,
    inst: InstId,
    pointer: Value,
    align: Align,
    hints: Option<AttachmentsId>,
    /// How many members have been visited.
    count: u64,
}

enum Shape {
    Plain,
    /// A vector that can be moved as this array.
    Array(TypeId),
    Members(u64),
    /// Integers of these widths, one after another.
    Pieces(Vec<u32>),
}

impl Splitter<'_, '_> {
    fn shape(&mut self, builder: &mut Builder, ty: TypeId) -> Result<Shape, Diagnostic> {
        let types = &mut builder.module.types;
        if self.stored.is_plain(types, ty) {
            return Ok(Shape::Plain);
        }
        let count = types.member_count(ty).unwrap_or(0);
        if self.stored.has_lanes_as_elements(types, ty) {
            return Ok(Shape::Array(types.array(types.scalar(ty), count)));
        }
        if !types.is_aggregate(ty) {
            let bytes = builder.target.layout.store_size(types, ty) as usize;
            let tail = [32, 16, 8].into_iter().filter(|bits| bytes & (*bits as usize / 8) != 0);
            return Ok(Shape::Pieces(std::iter::repeat_n(64, bytes / 8).chain(tail).collect()));
        }
        self.count = self.count.saturating_add(count);
        if self.count > MAX_SPLIT_ACCESSES {
            let message =
                format!("this access must be split, into more than the limit of {MAX_SPLIT_ACCESSES} parts");
            return Err(builder
                .error(message)
                .with_note("its type has members that SPIR-V cannot hold in memory"));
        }
        Ok(Shape::Members(count))
    }

    /// Loads a `ty`, or stores a value. The part keeps the volatility and the hints of the whole.
    fn access(&self, builder: &mut Builder, offset: u64, ty: TypeId, stored: Option<Value>) -> Value {
        let address = builder.offset_address(self.pointer, offset);
        let align = if offset == 0 { self.align } else { self.align.min(Align::of(offset)) };
        let access = Access { align: Some(align), ..Access::default() };
        let flags = builder.body[self.inst].flags;
        let part = match stored {
            Some(value) => builder.create(Opcode::Store(access), flags, TypeId::VOID, &[value, address]),
            None => builder.create(Opcode::Load(access), flags, ty, &[address]),
        };
        builder.body[part].attachments = self.hints;
        builder.place(part)
    }

    fn load(&mut self, builder: &mut Builder, ty: TypeId, offset: u64) -> Result<Value, Diagnostic> {
        let members = match self.shape(builder, ty)? {
            Shape::Plain => return Ok(self.access(builder, offset, ty, None)),
            Shape::Array(array) => {
                let array = self.load(builder, array, offset)?;
                builder.members(array)
            }
            Shape::Members(count) => {
                let member = |index| {
                    let types = &builder.module.types;
                    let (member, start) =
                        (types.member(ty, index).unwrap_or(ty), self.stored.offset(types, ty, index));
                    self.load(builder, member, offset.wrapping_add(start))
                };
                (0..count).map(member).collect::<Result<_, _>>()?
            }
            Shape::Pieces(widths) => {
                let piece = |(width, start)| {
                    let ty = builder.module.types.int(width);
                    self.access(builder, offset.wrapping_add(start), ty, None)
                };
                let pieces: Vec<Value> = with_offsets(&widths).map(piece).collect();
                let lanes = bit_strings::regroup(builder, &pieces, &bit_strings::lane_widths(builder, ty));
                return Ok(bit_strings::from_lane_bits(builder, ty, lanes));
            }
        };
        Ok(builder.assemble(ty, &members))
    }

    fn store(&mut self, builder: &mut Builder, mut value: Value, offset: u64) -> Result<(), Diagnostic> {
        // Storing an aggregate leaves its padding undefined, so a constant one may be stored whole.
        if let Value::Const(constant) = value
            && builder.module.types.is_aggregate(builder.type_of(value))
            && let Some(whole) = initialisers::stored_constant(builder.module, self.stored, constant)
        {
            value = Value::Const(whole);
        }
        let ty = builder.type_of(value);
        match self.shape(builder, ty)? {
            Shape::Plain => _ = self.access(builder, offset, ty, Some(value)),
            Shape::Array(array) => {
                let lanes = builder.members(value);
                let array = builder.assemble(array, &lanes);
                self.store(builder, array, offset)?;
            }
            Shape::Members(_) => {
                for (index, member) in (0..).zip(builder.members(value)) {
                    let start = self.stored.offset(&builder.module.types, ty, index);
                    self.store(builder, member, offset.wrapping_add(start))?;
                }
            }
            Shape::Pieces(widths) => {
                let pieces = bit_strings::take_apart(builder, value, &widths);
                for (piece, (_, start)) in pieces.into_iter().zip(with_offsets(&widths)) {
                    self.access(builder, offset.wrapping_add(start), ty, Some(piece));
                }
            }
        }
        Ok(())
    }
}

/// Each width, with the byte at which it starts.
fn with_offsets(widths: &[u32]) -> impl Iterator<Item = (u32, u64)> {
    widths.iter().scan(0, |end, &width| Some((width, std::mem::replace(end, *end + u64::from(width / 8)))))
}
