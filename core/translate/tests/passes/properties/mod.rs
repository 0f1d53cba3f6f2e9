//! Runs each operation on seeded samples, for both targets, and compares with Rust's arithmetic.

mod floats;
mod integers;
mod numbers;

use std::fmt::Write;

use num_bigint::{BigInt, Sign};
use numbers::{Scalar, power};

use crate::programs::execute;

/// One for each invocation of a work-group.
const SAMPLES: usize = 16;
const NAMES: [char; 3] = ['a', 'b', 'c'];

/// What an operation gives for these bit patterns, wrapped afterwards. `None` for poison.
type Model<'m> = &'m dyn Fn(&[BigInt]) -> Option<BigInt>;

#[derive(Clone, Copy, Debug)]
struct Setting {
    is_vulkan: bool,
    /// 0 for scalars.
    lanes: u32,
}

/// Scalars for each target, and for one of them a kind of vector that the seed chooses.
fn settings(random: &mut fastrand::Rng, targets: &[bool], widest: u32) -> Vec<Setting> {
    let lanes = if widest > 64 { 2 } else { random.choice([1, 2, 3, 4, 5, 8]).unwrap() };
    let vector = Setting { is_vulkan: *random.choice(targets).unwrap(), lanes };
    targets.iter().map(|&is_vulkan| Setting { is_vulkan, lanes: 0 }).chain([vector]).collect()
}

impl Setting {
    fn spell(self, scalar: Scalar) -> String {
        if self.lanes == 0 { scalar.to_string() } else { format!("<{} x {scalar}>", self.lanes) }
    }

    fn bits(self, scalar: Scalar) -> u32 {
        scalar.bits() * self.lanes.max(1)
    }

    fn words(self, scalar: Scalar) -> usize {
        self.bits(scalar).div_ceil(32) as usize
    }
}

/// `code` computes `%r` from `%a`, `%b` and `%c`. `$A`, `$B`, `$C` and `$R` are their types, `$F`
/// and `$W` have an `i1` and an `i32` for each lane, and a final `[i8 1]` is that constant in each lane. `SEED=N` in the environment gives other samples.
fn check(code: &str, operands: &[Scalar], result: Scalar, model: Model) {
    check_on(&[false, true], code, operands, result, model);
}

fn check_kernels(code: &str, operands: &[Scalar], result: Scalar, model: Model) {
    check_on(&[false], code, operands, result, model);
}

fn check_on(targets: &[bool], code: &str, operands: &[Scalar], result: Scalar, model: Model) {
    let seed = std::env::var("SEED").map_or(0, |seed| seed.parse().unwrap());
    let name = format!("{code} on {operands:?} giving {result}");
    let mut random = fastrand::Rng::with_seed(
        name.bytes().fold(seed, |seed: u64, byte| seed.wrapping_mul(31) ^ u64::from(byte)),
    );
    let widest = operands.iter().fold(result.bits(), |widest, operand| widest.max(operand.bits()));
    for setting in settings(&mut random, targets, widest) {
        let lanes = setting.lanes.max(1) as usize;
        let mut sample = || {
            let arguments: Vec<BigInt> = operands.iter().map(|operand| operand.sample(&mut random)).collect();
            model(&arguments).map(|expected| (arguments, expected & (power(result.bits()) - 1)))
        };
        let samples: Vec<_> = std::iter::repeat_with(&mut sample).flatten().take(SAMPLES * lanes).collect();

        let mut input = Vec::new();
        for invocation in samples.chunks(lanes) {
            for (position, &operand) in operands.iter().enumerate() {
                let lanes = invocation.iter().rev().map(|(arguments, _)| &arguments[position]);
                let mut words = lanes
                    .fold(BigInt::ZERO, |higher, lane| higher << operand.bits() | lane)
                    .to_u32_digits()
                    .1;
                words.resize(setting.words(operand), 0);
                input.extend(words);
            }
        }
        let program = program(setting, code, operands, result);
        let output = execute(&program, &input, SAMPLES * setting.words(result), SAMPLES as u32);
        for (invocation, words) in samples.chunks(lanes).zip(output.chunks(setting.words(result))) {
            for (lane, (arguments, expected)) in (0..).zip(invocation) {
                let found = (BigInt::from_slice(Sign::Plus, words) >> (lane * result.bits()))
                    & (power(result.bits()) - 1);
                let agree = found == *expected || (result.is_nan(&found) && result.is_nan(expected));
                assert!(agree, "{name}, {setting:?}: {arguments:x?} gave {found:x}, not {expected:x}");
            }
        }
    }
}

fn program(setting: Setting, code: &str, operands: &[Scalar], result: Scalar) -> String {
    let mut code = code
        .replace("$R", &setting.spell(result))
        .replace("$F", &setting.spell(Scalar::Int(1)))
        .replace("$W", &setting.spell(Scalar::Int(32)));
    if let Some((before, constant)) = code.strip_suffix(']').and_then(|code| code.rsplit_once('[')) {
        let (_, number) = constant.split_once(' ').unwrap();
        code = if setting.lanes == 0 {
            format!("{before}{number}")
        } else {
            format!("{before}splat ({constant})")
        };
    }
    let stride: usize = operands.iter().map(|&operand| setting.words(operand)).sum();
    let mut body =
        format!("%input = mul i32 %id, {stride}\n%output = mul i32 %id, {}\n", setting.words(result));
    let mut start = 0;
    for (&operand, name) in operands.iter().zip(NAMES) {
        code = code.replace(&format!("${}", name.to_ascii_uppercase()), &setting.spell(operand));
        body += &if setting.is_vulkan {
            load_words(setting, name, operand, start)
        } else {
            load(setting, name, operand, start)
        };
        start += setting.words(operand);
    }
    writeln!(body, "{code}").unwrap();
    if setting.is_vulkan {
        shader(body + &store_words(setting, result))
    } else {
        kernel(&body, &setting.spell(result))
    }
}

fn load(setting: Setting, name: char, operand: Scalar, start: usize) -> String {
    format!(
        "%{name}.index = add i32 %input, {start}
         %{name}.address = getelementptr i32, ptr addrspace(1) %in, i32 %{name}.index
         %{name} = load {}, ptr addrspace(1) %{name}.address, align 4\n",
        setting.spell(operand)
    )
}

fn kernel(body: &str, result: &str) -> String {
    format!(
        "declare spir_func i64 @_Z13get_global_idj(i32)
         define spir_kernel void @test(ptr addrspace(1) %out, ptr addrspace(1) %in) {{
         %wide.id = call spir_func i64 @_Z13get_global_idj(i32 0)
         %id = trunc i64 %wide.id to i32
         {body}
         %r.address = getelementptr i32, ptr addrspace(1) %out, i32 %output
         store {result} %r, ptr addrspace(1) %r.address, align 4
         ret void
         }}"
    )
}

const BUFFER: &str = r#"target("spirv.VulkanBuffer", [0 x i32], 12, 1)"#;

fn word_address(name: &str, buffer: &str, index: usize) -> String {
    format!(
        "%{name}.index = add i32 %{buffer}put, {index}
         %{name}.address = call ptr addrspace(11) @llvm.spv.resource.getpointer({BUFFER} %{buffer}, i32 %{name}.index)\n"
    )
}

/// Goes through an integer of whole words.
fn load_words(setting: Setting, name: char, operand: Scalar, start: usize) -> String {
    let (count, bits) = (setting.words(operand), setting.bits(operand));
    let (mut text, mut words) = (String::new(), "poison".to_owned());
    for index in 0..count {
        let word = format!("{name}{index}");
        text += &word_address(&word, "in", start + index);
        writeln!(text, "%{word} = load i32, ptr addrspace(11) %{word}.address").unwrap();
        writeln!(text, "%{word}.joined = insertelement <{count} x i32> {words}, i32 %{word}, i32 {index}")
            .unwrap();
        words = format!("%{word}.joined");
    }
    format!(
        "{text}%{name}.whole = bitcast <{count} x i32> {words} to i{whole}
         %{name}.bits = {} i{whole} %{name}.whole to i{bits}
         %{name} = bitcast i{bits} %{name}.bits to {}\n",
        if bits % 32 == 0 { "bitcast" } else { "trunc" },
        setting.spell(operand),
        whole = 32 * count,
    )
}

fn store_words(setting: Setting, result: Scalar) -> String {
    let (count, bits) = (setting.words(result), setting.bits(result));
    let mut text = format!(
        "%r.bits = bitcast {} %r to i{bits}
         %r.whole = {} i{bits} %r.bits to i{whole}
         %r.words = bitcast i{whole} %r.whole to <{count} x i32>\n",
        setting.spell(result),
        if bits % 32 == 0 { "bitcast" } else { "zext" },
        whole = 32 * count,
    );
    for index in 0..count {
        text += &word_address(&format!("r{index}"), "out", index);
        writeln!(text, "%r{index} = extractelement <{count} x i32> %r.words, i32 {index}").unwrap();
        writeln!(text, "store i32 %r{index}, ptr addrspace(11) %r{index}.address").unwrap();
    }
    text
}

fn shader(body: String) -> String {
    format!(
        r#"target triple = "spirv-unknown-vulkan1.3-compute"
        @name = private constant [2 x i8] c"b\00"
        define void @test() #0 {{
        %out = call {BUFFER} @llvm.spv.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr @name)
        %in = call {BUFFER} @llvm.spv.resource.handlefrombinding(i32 0, i32 1, i32 1, i32 0, ptr @name)
        %id = call i32 @llvm.spv.thread.id.i32(i32 0)
        {body}
        ret void
        }}
        attributes #0 = {{ "hlsl.numthreads"="{SAMPLES},1,1" "hlsl.shader"="compute" }}"#
    )
}
