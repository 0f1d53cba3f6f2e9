//! Instructions and intrinsics on integers of standard, narrow and wide widths.

use num_bigint::BigInt;

use super::check;
use super::numbers::Scalar::Int;
use super::numbers::{power, read, saturate};

const WIDTHS: [u32; 7] = [1, 3, 24, 32, 64, 128, 150];

type Arithmetic = fn(BigInt, BigInt, u32) -> Option<BigInt>;

/// The letters that start the names of signed and unsigned operations.
const SIGNS: [(char, bool); 2] = [('s', true), ('u', false)];

fn amount(amount: BigInt, bits: u32) -> Option<u32> {
    u32::try_from(amount & (power(bits) - 1)).ok().filter(|&amount| amount < bits)
}

/// Division by zero and a quotient that does not fit are undefined.
fn is_divisible(a: &BigInt, b: &BigInt, bits: u32) -> bool {
    *b != BigInt::ZERO && !(*a == -power(bits - 1) && *b == BigInt::from(-1))
}

fn binary(
    code: &str,
    bits: u32,
    signed: bool,
    result: u32,
    model: &dyn Fn(BigInt, BigInt) -> Option<BigInt>,
) {
    check(code, &[Int(bits); 2], Int(result), &|x| {
        model(read(&x[0], bits, signed), read(&x[1], bits, signed))
    });
}

#[test]
fn arithmetic() {
    let operations: [(&str, bool, Arithmetic); 13] = [
        ("add", false, |a, b, _| Some(a + b)),
        ("sub", false, |a, b, _| Some(a - b)),
        ("mul", false, |a, b, _| Some(a * b)),
        ("and", false, |a, b, _| Some(a & b)),
        ("or", false, |a, b, _| Some(a | b)),
        ("xor", false, |a, b, _| Some(a ^ b)),
        ("udiv", false, |a, b, bits| is_divisible(&a, &b, bits).then(|| a / b)),
        ("sdiv", true, |a, b, bits| is_divisible(&a, &b, bits).then(|| a / b)),
        ("urem", false, |a, b, bits| is_divisible(&a, &b, bits).then(|| a % b)),
        ("srem", true, |a, b, bits| is_divisible(&a, &b, bits).then(|| a % b)),
        ("shl", false, |a, b, bits| Some(a << amount(b, bits)?)),
        ("lshr", false, |a, b, bits| Some(a >> amount(b, bits)?)),
        ("ashr", true, |a, b, bits| Some(a >> amount(b, bits)?)),
    ];
    for (name, signed, model) in operations {
        for bits in [1, 3, 24, 33, 128, 150] {
            binary(&format!("%r = {name} $A %a, %b"), bits, signed, bits, &|a, b| model(a, b, bits));
        }
    }
}

#[test]
fn shifts_by_constants() {
    for by in [0u32, 1, 63, 64, 65, 128, 199] {
        let code = |name| format!("%r = {name} $A %a, [i200 {by}]");
        check(&code("shl"), &[Int(200)], Int(200), &|x| Some(&x[0] << by));
        check(&code("lshr"), &[Int(200)], Int(200), &|x| Some(&x[0] >> by));
        check(&code("ashr"), &[Int(200)], Int(200), &|x| Some(read(&x[0], 200, true) >> by));
    }
}

#[test]
fn comparisons() {
    use std::cmp::Ordering;
    type Holds = fn(Ordering) -> bool;
    let orders: [(&str, Holds); 4] =
        [("lt", Ordering::is_lt), ("le", Ordering::is_le), ("gt", Ordering::is_gt), ("ge", Ordering::is_ge)];
    for bits in [1, 3, 150] {
        binary("%r = icmp eq $A %a, %b", bits, false, 1, &|a, b| Some((a == b).into()));
        binary("%r = icmp ne $A %a, %b", bits, false, 1, &|a, b| Some((a != b).into()));
        for (sign, signed) in SIGNS {
            for (order, holds) in orders {
                let code = format!("%r = icmp {sign}{order} $A %a, %b");
                binary(&code, bits, signed, 1, &|a, b| Some(holds(a.cmp(&b)).into()));
            }
            let code = format!("%r = call $R @llvm.{sign}cmp($A %a, $B %b)");
            binary(&code, bits, signed, 2, &|a, b| Some((a.cmp(&b) as i8).into()));
        }
    }
}

#[test]
fn casts() {
    let widths = [1, 3, 16, 33, 64, 100, 200];
    for (position, narrow) in widths.into_iter().enumerate() {
        for &wide in &widths[position + 1..] {
            check("%r = trunc $A %a to $R", &[Int(wide)], Int(narrow), &|x| Some(x[0].clone()));
            check("%r = zext $A %a to $R", &[Int(narrow)], Int(wide), &|x| Some(x[0].clone()));
            check("%r = sext $A %a to $R", &[Int(narrow)], Int(wide), &|x| Some(read(&x[0], narrow, true)));
        }
    }
}

#[test]
fn extrema() {
    for bits in [1, 24, 32, 128] {
        check("%r = call $R @llvm.abs($A %a, i1 false)", &[Int(bits)], Int(bits), &|x| {
            Some(read(&x[0], bits, true).magnitude().clone().into())
        });
        for (sign, signed) in SIGNS {
            binary(&format!("%r = call $R @llvm.{sign}min($A %a, $B %b)"), bits, signed, bits, &|a, b| {
                Some(a.min(b))
            });
            binary(&format!("%r = call $R @llvm.{sign}max($A %a, $B %b)"), bits, signed, bits, &|a, b| {
                Some(a.max(b))
            });
        }
    }
}

#[test]
fn overflow_and_saturation() {
    let operations: [(&str, Arithmetic); 4] = [
        ("add", |a, b, _| Some(a + b)),
        ("sub", |a, b, _| Some(a - b)),
        ("mul", |a, b, _| Some(a * b)),
        ("shl", |a, b, bits| Some(a << amount(b, bits)?)),
    ];
    for (bits, (sign, signed)) in
        [1, 8, 24, 32, 64, 128].into_iter().flat_map(|bits| SIGNS.map(|sign| (bits, sign)))
    {
        for (name, model) in operations {
            let saturated = |a, b| Some(saturate(model(a, b, bits)?, bits, signed));
            if name != "mul" {
                binary(
                    &format!("%r = call $R @llvm.{sign}{name}.sat($A %a, $B %b)"),
                    bits,
                    signed,
                    bits,
                    &saturated,
                );
            }
            if name != "shl" {
                let code = format!(
                    "%pair = call {{ $A, $F }} @llvm.{sign}{name}.with.overflow($A %a, $B %b)
                     %r = extractvalue {{ $A, $F }} %pair, 1"
                );
                binary(&code, bits, signed, 1, &|a, b| {
                    Some((saturated(a.clone(), b.clone()) != model(a, b, bits)).into())
                });
            }
        }
    }
}

#[test]
fn fixed_point() {
    for (bits, scale) in [(4, 1u32), (32, 16), (64, 63)] {
        for (sign, signed) in SIGNS {
            let code = |name| format!("%r = call $R @llvm.{sign}{name}($A %a, $B %b, i32 {scale})");
            let product = |a: BigInt, b: BigInt| (a * b) >> scale;
            let quotient = |a: BigInt, b: BigInt| {
                let (dividend, has_other_sign) = (&a << scale, a.sign() != b.sign());
                (b != BigInt::ZERO)
                    .then(|| &dividend / &b - u8::from(has_other_sign && &dividend % &b != BigInt::ZERO))
            };
            let fitting = |exact: BigInt| (saturate(exact.clone(), bits, signed) == exact).then_some(exact);
            binary(&code("mul.fix"), bits, signed, bits, &|a, b| fitting(product(a, b)));
            binary(&code("div.fix"), bits, signed, bits, &|a, b| fitting(quotient(a, b)?));
            binary(&code("mul.fix.sat"), bits, signed, bits, &|a, b| {
                Some(saturate(product(a, b), bits, signed))
            });
            binary(&code("div.fix.sat"), bits, signed, bits, &|a, b| {
                Some(saturate(quotient(a, b)?, bits, signed))
            });
        }
    }
}

/// The units of a pattern in the opposite order.
fn reversed(pattern: &BigInt, bits: u32, unit: u32) -> BigInt {
    (0..bits)
        .step_by(unit as usize)
        .fold(BigInt::ZERO, |high, start| high << unit | ((pattern >> start) % power(unit)))
}

#[test]
fn bit_counts_and_reversals() {
    for bits in WIDTHS {
        let unary = |code: &str, model: &dyn Fn(&BigInt) -> BigInt| {
            check(code, &[Int(bits)], Int(bits), &|x| Some(model(&x[0])))
        };
        unary("%r = call $R @llvm.ctpop($A %a)", &|a| a.magnitude().count_ones().into());
        unary("%r = call $R @llvm.ctlz($A %a, i1 false)", &|a| (u64::from(bits) - a.bits()).into());
        unary("%r = call $R @llvm.cttz($A %a, i1 false)", &|a| {
            a.trailing_zeros().unwrap_or(bits.into()).into()
        });
        unary("%r = call $R @llvm.bitreverse($A %a)", &|a| reversed(a, bits, 1));
    }
    for bits in [16, 32, 48, 64, 144] {
        check("%r = call $R @llvm.bswap($A %a)", &[Int(bits)], Int(bits), &|x| {
            Some(reversed(&x[0], bits, 8))
        });
    }
}

#[test]
fn funnel_shifts() {
    for bits in WIDTHS {
        let left = |high: &BigInt, low: &BigInt, by: u32| ((high << bits | low) << by) >> bits;
        let by = |amount: &BigInt| u32::try_from(amount % bits).unwrap();
        let (ty, three) = (Int(bits), [Int(bits); 3]);
        check("%r = call $R @llvm.fshl($A %a, $B %b, $C %c)", &three, ty, &|x| {
            Some(left(&x[0], &x[1], by(&x[2])))
        });
        check("%r = call $R @llvm.fshr($A %a, $B %b, $C %c)", &three, ty, &|x| {
            Some(left(&x[0], &x[1], bits - by(&x[2])))
        });
        check("%r = call $R @llvm.fshr($A %a, $A %a, $B %b)", &three[1..], ty, &|x| {
            Some(left(&x[0], &x[0], bits - by(&x[1])))
        });
    }
}

#[test]
fn carryless_multiplication() {
    for bits in [1, 5, 32, 70] {
        binary("%r = call $R @llvm.clmul($A %a, $B %b)", bits, false, bits, &|a, b| {
            Some(
                (0..b.bits())
                    .filter(|&bit| b.bit(bit))
                    .fold(BigInt::ZERO, |product, bit| product ^ (&a << bit)),
            )
        });
    }
}
