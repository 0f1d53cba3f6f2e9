//! Whether Vulkan accepts a buffer's offsets and strides without an optional feature, by the
//! "Offset and Stride Assignment" section of its specification.

use rustc_hash::FxHashMap;
use spvlab_llvm::ir::TypeId;

use crate::Target;
use crate::passes::shader::shape::{Kind, Shape, UNBOUNDED};

/// No alignment is greater: that of four doubles.
const PERIOD: u64 = 32;

pub fn is_valid_block(shape: &Shape, is_uniform: bool, target: &Target) -> bool {
    let mut rules =
        Rules { is_uniform, is_relaxed: target.vulkan_minor != Some(0), known: FxHashMap::default() };
    let last = match &shape.kind {
        Kind::Struct(fields) => fields.last().map_or(shape, |field| &field.shape),
        _ => shape,
    };
    let is_open = matches!(last.kind, Kind::Sequence { len: UNBOUNDED, .. }) && !is_uniform;
    let is_sized = match last.member(0) {
        Some((element, _)) if is_open => element.size < u32::MAX.into(),
        _ => shape.size < u32::MAX.into(),
    };
    is_sized && rules.fit(shape).starts & 1 != 0
}

#[derive(Clone, Copy)]
struct Fit {
    align: u64,
    /// Bit `n` is set if the part may start at offsets that leave `n` when divided by [`PERIOD`].
    starts: u32,
}

fn starts_where(allowed: impl Fn(u64) -> bool) -> u32 {
    (0..PERIOD).filter(|&start| allowed(start)).fold(0, |starts, start| starts | 1 << start)
}

struct Rules {
    is_uniform: bool,
    is_relaxed: bool,
    known: FxHashMap<TypeId, Fit>,
}

impl Rules {
    fn fit(&mut self, shape: &Shape) -> Fit {
        if let Some(&known) = self.known.get(&shape.source) {
            return known;
        }
        let fit = self.measure(shape);
        self.known.insert(shape.source, fit);
        fit
    }

    fn measure(&mut self, shape: &Shape) -> Fit {
        let least = if self.is_uniform { 16 } else { 1 };
        let aligned = |align: u64| starts_where(|start| start % align == 0);
        let shifted = |starts: u32, offset: u64| starts.rotate_right((offset % PERIOD) as u32);
        match shape.kind {
            Kind::Scalar(_) => Fit { align: shape.size, starts: aligned(shape.size) },
            Kind::Sequence { len, stride, is_vector: true, .. } => {
                let align = stride * len.next_power_of_two();
                let stays_in_row = |start: u64| start.is_multiple_of(16) || start % 16 + shape.size <= 16;
                let starts = if self.is_relaxed {
                    aligned(stride) & starts_where(stays_in_row)
                } else {
                    aligned(align)
                };
                Fit { align, starts }
            }
            Kind::Sequence { ref element, len, stride, .. } => {
                let element = self.fit(element);
                let align = element.align.max(least);
                let own = if stride % align == 0 { aligned(align) } else { 0 };
                let each =
                    (0..len.min(PERIOD)).map(|index| shifted(element.starts, index * (stride % PERIOD)));
                Fit { align, starts: each.fold(own, |all, one| all & one) }
            }
            Kind::Struct(ref fields) => {
                let (mut align, mut starts, mut free) = (least, u32::MAX, 0);
                for field in fields {
                    let fit = self.fit(&field.shape);
                    starts &= if field.offset < free { 0 } else { shifted(fit.starts, field.offset) };
                    align = align.max(fit.align);
                    let end = field.offset.saturating_add(field.shape.size);
                    let rounding = if field.shape.is_numeric() { 1 } else { fit.align };
                    free = end.checked_next_multiple_of(rounding).unwrap_or(u64::MAX);
                }
                Fit { align, starts: starts & aligned(align) }
            }
        }
    }
}
