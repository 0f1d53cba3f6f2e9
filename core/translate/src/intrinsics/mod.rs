//! LLVM's intrinsics. Each is dropped, expanded exactly into plain IR, or left as a call because one
//! SPIR-V instruction has the same meaning.

mod arithmetic;
mod bits;
mod constrained;
mod float;
mod float_class;
mod hints;
mod masked;
mod matrix;
mod memory;
mod pass;
mod predicated;
mod rounding;
mod row;
mod signature;
mod table;
mod vector;

pub(crate) use arithmetic::multiply_high;
pub(crate) use bits::leading_zeros;
pub(crate) use float::{Format, as_bits};
pub(crate) use pass::{Callees, ON_POINTERS, PASS};
pub(crate) use rounding::{Rounding, narrow};
pub use row::Native;
use row::{Expansion, Row};
use spvlab_diagnostics::Diagnostic;
use spvlab_llvm::ir::{CastOp, ConstKind, FloatKind, InstId, TypeId, Value};
use spvlab_spirv::spv::Op;

use crate::Target;
use crate::passes::callee;
use crate::passes::{Builder, LaneRule};

type Expanded = Result<Value, Diagnostic>;

/// The instruction for a call of `name` that legalisation left, and how many of the call's leading
/// arguments it takes.
pub fn native(name: &str, target: &Target) -> Option<(Native, usize)> {
    let row = table::find(name.strip_prefix("llvm.")?)?;
    let is_fused = row.name == "fma" && target.allows("SPV_KHR_fma");
    let native = if is_fused { Native::Core(Op::FmaKHR) } else { row.native(target)?.0 };
    Some((native, signature::leading_arguments(row.signature)))
}

/// Every known intrinsic, without `llvm.` and without type suffixes.
pub fn names() -> impl Iterator<Item = &'static str> {
    table::rows().map(|row| row.name)
}

/// A use of an intrinsic: one that the user wrote, or one that an expansion needs.
#[derive(Clone, Copy)]
struct Call<'a> {
    /// The name of the row.
    name: &'static str,
    result: TypeId,
    arguments: &'a [Value],
    /// The user's call that is being replaced.
    inst: InstId,
}

impl Call<'_> {
    /// The leading arguments, which the row's signature guarantees.
    fn take<const N: usize>(&self) -> [Value; N] {
        std::array::from_fn(|position| self.arguments[position])
    }

    /// For the rows whose names start with `s` or `u`.
    fn is_signed(&self) -> bool {
        self.name.starts_with('s')
    }

    /// The value of another intrinsic, whose result has the type of its first argument.
    fn using(&self, builder: &mut Builder, name: &str, arguments: &[Value]) -> Expanded {
        self.using_for(builder, name, builder.type_of(arguments[0]), arguments)
    }

    fn using_for(&self, builder: &mut Builder, name: &str, result: TypeId, arguments: &[Value]) -> Expanded {
        let row =
            table::find(name).ok_or_else(|| builder.error(format!("unknown intrinsic `llvm.{name}`")))?;
        let call = Call { name: row.name, result, arguments, inst: self.inst };
        signature::check(builder, row.signature, &call)?;
        value_of(builder, row, &call)
    }

    /// For a row that stands for a family: what follows its name in the name of the user's call.
    fn member_name(&self, builder: &Builder) -> String {
        let name =
            callee(builder.module, builder.body, self.inst).map_or("", |id| builder.module.global_name(id));
        name.get("llvm..".len() + self.name.len()..).unwrap_or_default().to_owned()
    }

    fn refuse(&self, builder: &Builder, why: &str) -> Diagnostic {
        builder.error(format!("`llvm.{}` has no translation {why}", self.name))
    }
}

/// The text of an argument such as `metadata !"round.upward"`.
fn metadata_text<'b>(builder: &'b Builder, argument: Value) -> Option<&'b str> {
    match *builder.module.const_kind(argument)? {
        ConstKind::Metadata(node) => builder.module.metadata_string(node),
        _ => None,
    }
}

/// Builds a call's value out of native calls and plain instructions.
fn value_of(builder: &mut Builder, row: &Row, call: &Call) -> Expanded {
    let types: Vec<TypeId> = call.arguments.iter().map(|&argument| builder.type_of(argument)).collect();
    if row.is_native_on_lanes(&builder.module.types, builder.target, &types, builder.fast_math) {
        return native_call(builder, call);
    }
    let float = types.first().and_then(|&ty| builder.module.types.float_kind(ty));
    match (row.expansion, float) {
        (Expansion::Bitwise(expand), _) => expand(builder, call),
        (_, Some(FloatKind::BFloat)) => through_float(builder, call),
        (Expansion::Value(expand), None | Some(FloatKind::Half | FloatKind::Float | FloatKind::Double)) => {
            expand(builder, call)
        }
        (_, kind) => {
            let kind = kind.map_or("this type", FloatKind::keyword);
            Err(call.refuse(builder, &format!("for {kind}: the target has no such instruction")))
        }
    }
}

/// One call or, if the vectors are too long or too short, one for each lane.
fn native_call(builder: &mut Builder, call: &Call) -> Expanded {
    let mut one = |builder: &mut Builder, arguments: &[Value]| {
        let ty = builder.type_of(arguments[0]);
        let mut name = format!("llvm.{}.{}", call.name, builder.mangle(ty));
        if matches!(call.name, "ldexp" | "powi") {
            name = format!("{name}.{}", builder.mangle(builder.type_of(arguments[1])));
        }
        Ok(builder.call_named(&name, ty, arguments))
    };
    on_legal_lanes(builder, call.result, call.arguments, &mut one)
}

/// Applies a lane-wise operation to whole vectors if the target has their length, else lane by lane.
fn on_legal_lanes(
    builder: &mut Builder,
    result: TypeId,
    arguments: &[Value],
    operation: LaneRule,
) -> Expanded {
    if has_legal_lanes(builder, result) {
        return operation(builder, arguments);
    }
    builder.map_lanes(result, arguments, operation)
}

fn has_legal_lanes(builder: &Builder, ty: TypeId) -> bool {
    builder.module.types.lanes(ty).is_none_or(|lanes| builder.target.is_legal_lanes(lanes))
}

/// Calls the SPIR-V instruction `name`, in the friendly spelling.
fn spirv_call(builder: &mut Builder, name: &str, result: TypeId, arguments: &[Value]) -> Value {
    let name = format!("__spirv_{name}.{}", builder.mangle(builder.type_of(arguments[0])));
    builder.call_named(&name, result, arguments)
}

/// A `float` has more than twice the precision of a `bfloat`, so rounding twice changes nothing.
fn through_float(builder: &mut Builder, call: &Call) -> Expanded {
    let widened = |builder: &mut Builder, ty: TypeId| match builder.module.types.float_kind(ty) {
        Some(_) => builder.module.types.shaped_like(ty, TypeId::FLOAT),
        None => ty,
    };
    let mut arguments = call.arguments.to_vec();
    for argument in &mut arguments {
        let ty = widened(builder, builder.type_of(*argument));
        *argument = builder.cast(CastOp::FpExt, *argument, ty);
    }
    let fields = match builder.module.types.is_aggregate(call.result) {
        true => [0, 1].map(|index| builder.module.types.member(call.result, index).unwrap_or(call.result)),
        false => {
            let ty = widened(builder, call.result);
            let value = call.using_for(builder, call.name, ty, &arguments)?;
            return Ok(builder.cast(CastOp::FpTrunc, value, call.result));
        }
    };
    let wide_fields = fields.map(|field| widened(builder, field));
    let ty = builder.module.types.literal_struct(&wide_fields, false);
    let pair = call.using_for(builder, call.name, ty, &arguments)?;
    let members = [0, 1].map(|index| {
        let member = builder.member(pair, index as u64);
        builder.cast(CastOp::FpTrunc, member, fields[index])
    });
    Ok(builder.assemble(call.result, &members))
}
