//! Constants as text.

use num_bigint::BigUint;

use super::names::write_byte;
use super::numbering::{Label, Locals};
use super::{Printer, put};
use crate::ir::{
    Body, ConstId, ConstKind, Constant, Flags, FloatKind, GlobalId, Name, Opcode, Type, TypeId, Value,
};

impl Printer<'_> {
    pub(super) fn typed_constant(&mut self, constant: ConstId) {
        self.ty(self.module.constants[constant].ty);
        self.text(" ");
        self.constant(constant);
    }

    pub(super) fn constant(&mut self, id: ConstId) {
        let Constant { ty, kind } = &self.module.constants[id];
        match kind {
            ConstKind::Int(bits) if *ty == TypeId::I1 => self.text(if *bits == 0 { "false" } else { "true" }),
            ConstKind::Int(_) | ConstKind::WideInt(_)
                if let Some(value) = self.module.as_signed(Value::Const(id)) =>
            {
                put!(self, "{value}");
            }
            ConstKind::Int(bits) => put!(self, "{bits}"),
            ConstKind::WideInt(bits) => self.wide_int(*ty, bits),
            ConstKind::Float(bits) => self.float(*ty, [*bits, 0]),
            ConstKind::WideFloat(bits) => self.float(*ty, *bits),
            ConstKind::Null => self.text(match self.module.types[*ty] {
                Type::Pointer { .. } => "null",
                Type::Token => "none",
                _ => "zeroinitializer",
            }),
            ConstKind::Undef => self.text("undef"),
            ConstKind::Poison => self.text("poison"),
            ConstKind::Aggregate(members) => self.aggregate(*ty, members),
            ConstKind::Bytes(bytes) => {
                self.text("c\"");
                bytes.iter().for_each(|&byte| write_byte(&mut self.out, byte));
                self.text("\"");
            }
            ConstKind::Splat(lane) => self.enclosed("splat (", &[*lane], ")"),
            ConstKind::Global(global) => self.label("@", self.globals[*global]),
            ConstKind::Expression { op, flags, operands } => self.expression(*op, *flags, *ty, operands),
            ConstKind::BlockAddress { function, block } => self.block_address(*function, *block),
            ConstKind::Wrapper { keyword, operands } => match (&self.module.names[*keyword], &operands[..]) {
                (keyword @ ("dso_local_equivalent" | "no_cfi"), &[global]) => {
                    self.word(Some(keyword));
                    self.constant(global);
                }
                (keyword, _) => self.enclosed(&format!("{keyword} ("), operands, ")"),
            },
            ConstKind::InlineAsm(text) => self.text(&self.module.names[*text]),
            ConstKind::Metadata(node) => self.metadata(Some(*node)),
        }
    }

    /// Hexadecimal takes linear time, where decimal does not.
    fn wide_int(&mut self, ty: TypeId, bits: &BigUint) {
        match self.module.types.int_bits(ty) {
            Some(..=128) => put!(self, "{bits}"),
            _ => put!(self, "u0x{bits:X}"),
        }
    }

    fn float(&mut self, ty: TypeId, [low, high]: [u64; 2]) {
        match self.module.types.float_kind(ty) {
            Some(FloatKind::Half) => put!(self, "0xH{low:04X}"),
            Some(FloatKind::BFloat) => put!(self, "0xR{low:04X}"),
            Some(FloatKind::X86Fp80) => put!(self, "0xK{high:04X}{low:016X}"),
            Some(FloatKind::Fp128) => put!(self, "0xL{low:016X}{high:016X}"),
            Some(FloatKind::PpcFp128) => put!(self, "0xM{low:016X}{high:016X}"),
            // Converting a NaN may change its payload, so its bits are moved by hand.
            Some(FloatKind::Float) if f32::from_bits(low as u32).is_nan() => {
                self.double(f64::from_bits((low >> 31) << 63 | 0x7ff << 52 | (low & 0x7f_ffff) << 29));
            }
            Some(FloatKind::Float) => self.double(f32::from_bits(low as u32).into()),
            Some(FloatKind::Double) | None => self.double(f64::from_bits(low)),
        }
    }

    /// Seven digits if they are exact, as LLVM prints them, and else the bits.
    fn double(&mut self, value: f64) {
        let decimal = format!("{value:.6e}");
        let parts = decimal.split_once('e').filter(|_| decimal.parse() == Ok(value));
        match parts.and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
            Some((digits, exponent)) => put!(self, "{digits}e{exponent:+03}"),
            None => put!(self, "0x{:016X}", value.to_bits()),
        }
    }

    fn aggregate(&mut self, ty: TypeId, members: &[ConstId]) {
        match self.module.types[ty] {
            Type::Vector { .. } => self.enclosed("<", members, ">"),
            Type::Struct { packed: true, .. } => self.enclosed("<{ ", members, " }>"),
            Type::Struct { .. } => self.enclosed("{ ", members, " }"),
            _ => self.enclosed("[", members, "]"),
        }
    }

    fn enclosed(&mut self, open: &str, members: &[ConstId], close: &str) {
        self.text(open);
        self.commas(members, |printer, &member| printer.typed_constant(member));
        self.text(close);
    }

    fn expression(&mut self, op: Opcode, flags: Flags, ty: TypeId, operands: &[ConstId]) {
        self.opcode(op, flags);
        self.text(" (");
        let operands: Vec<Value> = operands.iter().copied().map(Value::Const).collect();
        match op {
            Opcode::Binary(_) | Opcode::ICmp(_) | Opcode::FCmp(_) => {
                self.typed_values(&Body::default(), &operands)
            }
            _ => self.operands(&Body::default(), op, ty, &operands),
        }
        self.text(")");
    }

    fn block_address(&mut self, function: GlobalId, name: Name) {
        let label = self.module.function(function).and_then(|function| {
            let block =
                function.body.order.iter().find(|&&block| function.body.blocks[block].name == name)?;
            Some(Locals::new(&self.module.names, &function.body).label(Value::Block(*block)))
        });
        self.label("blockaddress(@", self.globals[function]);
        self.label(", %", label.unwrap_or(Label::Removed));
        self.text(")");
    }
}
