//! Times the stages of a translation. `cargo xtask bench stages` runs it and makes a table.
//!
//! Usage: `stages ROUNDS FILE.ll`. Prints the least milliseconds that reading, the passes, emission
//! with finishing, and validation took in any round.

use std::error::Error;
use std::time::{Duration, Instant};
use std::{env, fs};

use spvlab_spirv::validate::validate;
use spvlab_translate::{Options, Target, passes, translate};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, rounds, path] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: stages ROUNDS FILE.ll".into());
    };
    let (text, options) = (fs::read_to_string(path)?, Options::default());
    let [mut reading, mut legalising, mut translating, mut validating] = [Duration::MAX; 4];
    for _ in 0..rounds.parse()? {
        let translation = timed(&mut translating, || translate(&text, &options));
        let module = translation.module.ok_or("the file does not translate")?;
        timed(&mut validating, || validate(&module, translation.environment));

        let (mut ir, _) = timed(&mut reading, || spvlab_llvm::read(&text));
        let target = Target::new(&ir, &options, &mut Vec::new()).map_err(|error| error.message)?;
        timed(&mut legalising, || passes::legalise(&mut ir, &target, &mut |_, _| {}))
            .map_err(|error| error.message)?;
    }
    // The emitter is private, so its time is what the other stages leave of the whole.
    let emitting = translating.saturating_sub(reading + legalising);
    for stage in [reading, legalising, emitting, validating] {
        println!("{}", stage.as_secs_f64() * 1e3);
    }
    Ok(())
}

fn timed<T>(least: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    *least = start.elapsed().min(*least);
    result
}
