//! Runs one invocation until it ends, waits or has used its steps.

use super::race::Use;
use super::{
    Binary, Context, Device, Division, Fault, Invocation, NoWrap, Step, Stopped, Thread, Value, Wrapping,
    mask, sign_extend,
};
use crate::numeric::Scalars;

/// After this many atomic operations, an invocation lets the others of its work-group run.
const POLLS_PER_TURN: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pause {
    Finished,
    /// It stands at a [`Step::Meet`].
    Waiting,
    Yielded,
    OutOfSteps,
}

/// Takes the steps that it runs from `fuel`. It pauses only at a jump, so `fuel` may end below zero.
pub fn execute(
    steps: &[Step],
    invocation: &mut Invocation,
    device: &mut Device,
    fuel: &mut i64,
) -> Result<Pause, Stopped> {
    let Invocation { registers, thread, .. } = invocation;
    let registers = &mut registers[..];
    let mut position = thread.position as usize;
    // Steps are counted by the distance from the last jump's target.
    let mut landing = position;

    macro_rules! get {
        ($register:expr) => {
            registers[$register as usize]
        };
    }
    macro_rules! binary {
        ($operands:expr, |$left:ident, $right:ident, $width:pat_param| $result:expr) => {{
            let Binary { to, left, right, width: $width } = *$operands;
            let ($left, $right) = (get!(left), get!(right));
            get!(to) = $result;
        }};
    }
    macro_rules! pause {
        ($why:expr, at $next:expr) => {{
            *fuel -= (position + 1 - landing) as i64;
            thread.position = $next as u32;
            return Ok($why);
        }};
    }
    macro_rules! jump {
        ($target:expr) => {{
            let target = $target as usize;
            if *fuel <= 0 {
                pause!(Pause::OutOfSteps, at target);
            }
            *fuel -= (position + 1 - landing) as i64;
            (position, landing) = (target, target);
            continue;
        }};
    }

    loop {
        thread.position = position as u32;
        match &steps[position] {
            &Step::Move { to, from } => get!(to) = get!(from),
            &Step::MoveRange { to, from, count } => {
                registers.copy_within(from as usize..(from + count) as usize, to as usize);
                *fuel -= i64::from(count / 8);
            }
            Step::Add(operands) => binary!(operands, |a, b, width| a.add(b, width)),
            Step::Subtract(operands) => binary!(operands, |a, b, width| a.subtract(b, width)),
            Step::Multiply(operands) => binary!(operands, |a, b, width| a.multiply(b, width)),
            Step::And(operands) => binary!(operands, |a, b, _| a.and(b)),
            Step::Or(operands) => binary!(operands, |a, b, _| a.or(b)),
            Step::Xor(operands) => binary!(operands, |a, b, _| a.xor(b)),
            Step::ShiftLeft(operands) => binary!(operands, |a, b, width| a.shifted(b, width, |x, n| x << n)),
            Step::ShiftRight(operands) => binary!(operands, |a, b, width| a.shifted(b, width, |x, n| x >> n)),
            Step::ShiftRightSigned(operands) => {
                binary!(operands, |a, b, width| a
                    .shifted(b, width, |x, n| (sign_extend(x, width) >> n) as u64));
            }
            Step::Equal(operands) => binary!(operands, |a, b, _| a.differs(b).flipped(1)),
            Step::NotEqual(operands) => binary!(operands, |a, b, _| a.differs(b)),
            Step::Less(operands) => binary!(operands, |a, b, _| a.less(b)),
            Step::AtLeast(operands) => binary!(operands, |a, b, _| a.less(b).flipped(1)),
            Step::LessSigned(operands) => binary!(operands, |a, b, width| less_signed(a, b, width)),
            Step::AtLeastSigned(operands) => {
                binary!(operands, |a, b, width| less_signed(a, b, width).flipped(1))
            }
            Step::Divide { kind, operands } => {
                binary!(operands, |a, b, width| divide(*kind, a, b, width, thread, device));
            }
            Step::WithoutWrap { promise, operands } => {
                binary!(operands, |a, b, width| without_wrap(*promise, a, b, width, thread, device));
            }
            &Step::Truncate { width, to, from } => get!(to) = get!(from).truncated(width),
            &Step::SignExtend { from_width, width, to, from } => {
                get!(to) = get!(from).sign_extended(from_width).truncated(width);
            }
            &Step::Compute { width, result_width, to, operands: [a, b, c], function } => {
                let (a, b, c) = (get!(a), get!(b), get!(c));
                let bits = function(Scalars { a: a.bits, b: b.bits, c: c.bits, width, result_width });
                get!(to) = Value::derived(bits, a.undefined | b.undefined | c.undefined, result_width);
            }
            &Step::Select { to, condition, if_true, if_false } => {
                get!(to) = get!(condition).select(get!(if_true), get!(if_false));
            }
            &Step::Index { index_width, width, to, base, index, stride } => {
                let (base, index) = (get!(base), get!(index));
                let distance = (sign_extend(index.bits, index_width) as u64).wrapping_mul(stride);
                get!(to) =
                    Value::carried(base.bits.wrapping_add(distance), base.undefined | index.undefined, width);
            }
            &Step::Load(access) => {
                let address = device.address(thread, get!(access.pointer), access);
                get!(access.value) = device.read(thread, address, access.width, Use::Read)?;
            }
            &Step::Store(access) => {
                let (address, value) =
                    (device.address(thread, get!(access.pointer), access), get!(access.value));
                if !access.may_be_padding {
                    device.check_output(thread, address, value);
                }
                device.write(thread, address, access.width, value, Use::Write)?;
            }
            &Step::Jump(target) => jump!(target),
            &Step::Branch { condition, if_true, if_false } => {
                if device.decide(thread, get!(condition), "a branch") != 0 {
                    jump!(if_true)
                } else {
                    jump!(if_false)
                }
            }
            Step::Switch { selector, default, cases } => {
                let selector = device.decide(thread, get!(*selector), "a branch");
                let found = cases.binary_search_by_key(&selector, |&(value, _)| value);
                jump!(found.map_or(*default, |case| cases[case].1))
            }
            &Step::Call(function) => {
                thread.calls.push(position as u32);
                jump!(function)
            }
            Step::Return => match thread.calls.pop() {
                Some(call) => jump!(call + 1),
                None => pause!(Pause::Finished, at position),
            },
            step @ (Step::Act(action) | Step::Poll(action)) => {
                let mut context = Context { registers, thread, device, call: None };
                action(&mut context)?;
                let call = context.call;
                *fuel -= std::mem::take(&mut device.extra_steps) as i64;
                if let Some(function) = call {
                    thread.calls.push(position as u32);
                    jump!(function)
                }
                if matches!(step, Step::Poll(_)) {
                    thread.polls += 1;
                    if thread.polls == POLLS_PER_TURN {
                        thread.polls = 0;
                        pause!(Pause::Yielded, at position + 1);
                    }
                }
            }
            Step::Meet(_) => pause!(Pause::Waiting, at position),
        }
        position += 1;
    }
}

#[inline(always)]
fn less_signed(a: Value, b: Value, width: u8) -> Value {
    let sign = mask(width) ^ (mask(width) >> 1);
    a.flipped(sign).less(b.flipped(sign))
}

#[inline(always)]
fn without_wrap(
    promise: NoWrap,
    a: Value,
    b: Value,
    width: u8,
    thread: &Thread,
    device: &mut Device,
) -> Value {
    let result = match promise.operation {
        Wrapping::Add => a.add(b, width),
        Wrapping::Subtract => a.subtract(b, width),
        Wrapping::Multiply => a.multiply(b, width),
        Wrapping::ShiftLeft => a.shifted(b, width, |x, n| x << n),
    };
    let exact = |x: i128, y: i128| match promise.operation {
        Wrapping::Add => x + y,
        Wrapping::Subtract => x - y,
        Wrapping::Multiply => x.wrapping_mul(y),
        Wrapping::ShiftLeft => x << (y & 63),
    };
    let signed = |value: Value| i128::from(sign_extend(value.bits, width));
    let wraps = promise.signed && exact(signed(a), signed(b)) != signed(result)
        || promise.unsigned && exact(a.bits.into(), b.bits.into()) != result.bits.into();
    if !wraps || !result.is_defined() {
        return result;
    }
    device.reports.suspect(thread, "this overflowed, which its decoration rules out");
    Value { undefined: mask(width), ..result }
}

fn divide(kind: Division, a: Value, b: Value, width: u8, thread: &Thread, device: &mut Device) -> Value {
    let (dividend, divisor) = (sign_extend(a.bits, width), sign_extend(b.bits, width));
    let is_signed = !matches!(kind, Division::Unsigned | Division::UnsignedRemainder);
    let overflows = is_signed && divisor == -1 && a.bits == mask(width) ^ (mask(width) >> 1);
    let undefined = a.undefined | b.undefined;
    // A lane that nobody reads may hold anything.
    if (divisor == 0 || overflows) && undefined == 0 {
        let message = if overflows { "signed division overflows" } else { "division by zero" };
        device.reports.warn(Fault::Operand, thread, &|| message.into());
    }
    let bits = match kind {
        _ if divisor == 0 => 0,
        Division::Unsigned => a.bits / b.bits,
        Division::UnsignedRemainder => a.bits % b.bits,
        Division::Signed => dividend.wrapping_div(divisor) as u64,
        Division::SignedRemainder => dividend.wrapping_rem(divisor) as u64,
        Division::SignedModulo => match dividend.wrapping_rem(divisor) {
            remainder if remainder != 0 && (remainder < 0) != (divisor < 0) => (remainder + divisor) as u64,
            remainder => remainder as u64,
        },
    };
    Value::derived(bits, undefined, width)
}
