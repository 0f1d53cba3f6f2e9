//! Finds the path through an object's type to the byte at an offset.

use smallvec::SmallVec;

use super::Offset;
use crate::passes::shader::shape::{Kind, Shape};

/// An index for each level.
pub type Path = SmallVec<[Offset; 1]>;

pub struct Place<'s> {
    pub path: Path,
    pub shape: &'s Shape,
    /// From the start of `shape`.
    pub rest: Offset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The byte is padding, or lies outside the object.
    NoData,
    /// No one path leads to all the bytes that the offset may mean.
    Ambiguous,
}

/// Descends to a scalar, or to the first part that `is_wanted` with the offset that is left.
/// A `lenient` search takes an index without known bounds to stay in the array where it starts.
pub fn locate<'s>(
    shape: &'s Shape,
    offset: &Offset,
    lenient: bool,
    is_wanted: &dyn Fn(&Shape, &Offset) -> bool,
) -> Result<Place<'s>, Miss> {
    let mut place = Place { path: Path::new(), shape, rest: offset.clone() };
    loop {
        if place.rest.is_constant()
            && !u64::try_from(place.rest.constant).is_ok_and(|byte| byte < place.shape.size)
        {
            return Err(Miss::NoData);
        }
        if is_wanted(place.shape, &place.rest) {
            return Ok(place);
        }
        match &place.shape.kind {
            Kind::Scalar(_) => {
                return if place.rest.is_constant() { Ok(place) } else { Err(Miss::Ambiguous) };
            }
            Kind::Sequence { element, stride, .. } => {
                place.path.push(take_index(&mut place.rest, *stride, lenient)?);
                place.shape = element;
            }
            Kind::Struct(fields) => {
                let (least, greatest) = range(&place.rest, lenient)?;
                let holding =
                    |byte: i64| fields.partition_point(|field| i128::from(field.offset) <= byte.into());
                let index = holding(least).checked_sub(1).filter(|&index| index + 1 == holding(greatest));
                let index = index.ok_or(if least == greatest { Miss::NoData } else { Miss::Ambiguous })?;
                place.path.push(Offset::constant(index as i64));
                place.rest.constant -= fields[index].offset as i64;
                place.shape = &fields[index].shape;
            }
        }
    }
}

fn range(offset: &Offset, lenient: bool) -> Result<(i64, i64), Miss> {
    if lenient { Ok((offset.constant, offset.constant)) } else { offset.range().ok_or(Miss::Ambiguous) }
}

/// Leaves the offset within one element, and gives that element's index.
fn take_index(offset: &mut Offset, stride: u64, lenient: bool) -> Result<Offset, Miss> {
    let mut index = Offset::default();
    offset.terms.retain(|term| term.divided_by(stride).map(|whole| index.terms.push(whole)).is_none());
    let (least, greatest) = range(offset, lenient)?;
    let stride = i64::try_from(stride).map_err(|_| Miss::Ambiguous)?;
    index.constant = least.div_euclid(stride);
    if greatest.div_euclid(stride) != index.constant {
        return Err(Miss::Ambiguous);
    }
    offset.constant = offset.constant.wrapping_sub(index.constant.wrapping_mul(stride));
    Ok(index)
}

/// The inverse of [`locate`].
pub fn offset_along(mut shape: &Shape, path: &[Offset]) -> Offset {
    let mut offset = Offset::default();
    for step in path {
        let Some((member, distance)) = shape.member(step.constant as usize) else { break };
        match shape.kind {
            Kind::Struct(_) => offset = offset.plus(distance),
            _ => offset.add_scaled(step, distance),
        }
        shape = member;
    }
    offset
}
