//! Constants. The parser gives each the type that its place asks for; its parts must bear that out.

use rustc_hash::{FxHashMap, FxHashSet};

use super::types::{self, Sizing};
use super::{Check, Verifier, ensure, fault};
use crate::ir::{Body, ConstId, ConstKind, Constant, EntityRef, GlobalId, Module, Name, Type, TypeId, Value};

pub const ADDRESS_OF_INTRINSIC: &str = "an intrinsic can be called, but has no address";

/// By the index of the constant.
pub fn intrinsic_addresses(module: &Module) -> Vec<bool> {
    let is_intrinsic = |id| module.function(id).is_some() && module.global_name(id).starts_with("llvm.");
    module
        .constants
        .iter()
        .map(|(_, constant)| matches!(constant.kind, ConstKind::Global(id) if is_intrinsic(id)))
        .collect()
}

/// The names of the blocks that a `blockaddress` may take, for each function asked about.
type Labels = FxHashMap<GlobalId, FxHashSet<Name>>;

impl Verifier<'_> {
    pub(super) fn constants(&mut self) {
        let mut labels = Labels::default();
        for (id, constant) in self.module.constants.iter() {
            if !self.has_given_up()
                && let Err(message) = self.constant(constant, &mut labels)
            {
                let span = self.module.constant_spans.get(&id).copied();
                self.report(
                    span.or_else(|| types::definition(self.module, constant.ty)).unwrap_or_default(),
                    Err(message),
                );
            }
        }
    }

    fn constant(&self, &Constant { ty, ref kind }: &Constant, labels: &mut Labels) -> Check {
        let types = &self.module.types;
        let is_scalar = matches!(types[ty], Type::Int(_) | Type::Float(_));
        let suits = match (kind, &types[ty]) {
            (ConstKind::Int(bits), &Type::Int(width)) => width >= 64 || bits >> width == 0,
            (ConstKind::WideInt(bits), &Type::Int(width)) => (65..=u64::from(width)).contains(&bits.bits()),
            (ConstKind::Float(_), Type::Float(kind)) => kind.bits() <= 64,
            (ConstKind::WideFloat(_), Type::Float(kind)) => kind.bits() > 64,
            (ConstKind::Null, _) if is_scalar => false,
            (ConstKind::Null | ConstKind::Undef | ConstKind::Poison, _) => {
                !types.is_aggregate(ty) || self.sizing[ty.index()] != Sizing::Unsized
            }
            (ConstKind::Bytes(bytes), &Type::Array { element: TypeId::I8, len }) => bytes.len() as u64 == len,
            (ConstKind::Splat(lane), Type::Vector { .. }) => return self.members(ty, &[*lane]),
            (ConstKind::Aggregate(members), _) if types.member_count(ty) == Some(members.len() as u64) => {
                return self.members(ty, members);
            }
            (ConstKind::Expression { op, flags, operands }, _) => {
                ensure(
                    !operands.iter().any(|operand| self.is_intrinsic[operand.index()]),
                    ADDRESS_OF_INTRINSIC,
                )?;
                let operands: Vec<Value> = operands.iter().copied().map(Value::Const).collect();
                return self.operation(&Body::default(), *op, *flags, ty, &operands);
            }
            (&ConstKind::BlockAddress { function, block }, _) => {
                return self.block_address(function, block, labels);
            }
            (
                ConstKind::Global(_) | ConstKind::Wrapper { .. } | ConstKind::InlineAsm(_),
                Type::Pointer { .. },
            )
            | (ConstKind::Metadata(_), Type::Metadata) => true,
            _ => false,
        };
        if suits {
            Ok(())
        } else {
            Err(fault!("a constant of type `{}` cannot have the value given to it", self.show(ty)))
        }
    }

    fn members(&self, ty: TypeId, members: &[ConstId]) -> Check {
        members.iter().zip(0..).try_for_each(|(&member, index)| {
            ensure(!self.is_intrinsic[member.index()], ADDRESS_OF_INTRINSIC)?;
            let expected = self.module.types.member(ty, index).unwrap_or(TypeId::VOID);
            self.require_type("a constant's member", expected, self.module.constants[member].ty)
        })
    }

    fn block_address(&self, function: GlobalId, block: Name, labels: &mut Labels) -> Check {
        let names = labels.entry(function).or_insert_with(|| {
            let body = self.module.function(function).map(|function| &function.body);
            body.iter()
                .flat_map(|body| body.order.iter().skip(1).map(|&block| body.blocks[block].name))
                .collect()
        });
        ensure(
            names.contains(&block),
            "`blockaddress` takes a defined function and one of its blocks after the first",
        )
    }
}
