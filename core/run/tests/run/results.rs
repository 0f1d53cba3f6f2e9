//! What instructions compute.

use spvlab_run::{Run, run};
use spvlab_spirv::binary;

use crate::kernel::{Kernel, cases, dispatch};
use crate::objects::textures;

fn kernels() -> impl Iterator<Item = (&'static str, Kernel)> {
    let cases = cases(include_str!("../data/results.txt"));
    cases.map(|(title, lines)| (title, Kernel::new(&format!("{lines}\nOpStore %own %result"))))
}

fn word(text: &str) -> u32 {
    let (digits, radix) = match text.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0b", digits)) => (digits, 2),
        _ => (text, 10),
    };
    u32::from_str_radix(digits, radix).unwrap()
}

#[test]
fn each_case_gives_its_words() {
    for (title, kernel) in kernels() {
        let mut expected: Vec<_> = title.split_once(" => ").unwrap().1.split(' ').map(word).collect();
        expected.resize(8, expected[expected.len() - 1]);
        let outcome = run(&kernel.module, &dispatch());
        assert_eq!((&outcome.reports[..], outcome.words(0)), (&[][..], expected), "{title}");
    }
}

#[test]
fn the_length_of_slices_changes_nothing() {
    for (title, kernel) in kernels() {
        let finish = |slice| {
            let mut run = Run::new(&kernel.module, &dispatch()).unwrap();
            while !run.advance(slice) {}
            (run.buffer(0).unwrap().to_vec(), run.progress())
        };
        assert_eq!(finish(1), finish(u64::MAX), "{title}");
    }
}

#[test]
fn a_damaged_module_ends_without_a_panic() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut started = 0;
    let plain = kernels().map(|(_, kernel)| ((kernel, dispatch()), 200));
    for ((kernel, mut launch), rounds) in plain.chain([(textures(), 1000)]) {
        (launch.limits.steps, launch.limits.memory) = (2000, 1 << 20);
        for _ in 0..rounds {
            let mut words = kernel.module.words().to_vec();
            for _ in 0..2 {
                let at = random.usize(words.len() / 3..words.len());
                words[at] = words[at] & 0xffff_0000
                    | random.u32(..if words[at] >> 16 == 0 { kernel.module.bound() } else { 400 });
            }
            let (module, errors) =
                binary::read(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>());
            started += usize::from(errors.is_empty() && !run(&module, &launch).buffers[0].is_empty());
        }
    }
    assert!(started > 500, "only {started} damaged modules ran");
}
