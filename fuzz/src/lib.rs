//! What the fuzz targets share. libFuzzer itself watches for hangs and for memory.

use spvlab_spirv::validate::validate;
use spvlab_spirv::{Module, diff, link, text};
use spvlab_workspace::Session;
use spvlab_workspace::launch::Execution;

use spvlab_workspace::model::{Launch, Unit, Workspace};

const MAX_STEPS: u64 = 20_000;
const MAX_MEMORY_MIB: u32 = 16;

/// Gives a module, valid or not, to everything that takes one.
pub fn exercise(module: &Module) {
    text::disassemble(module, text::Style::default());
    assert!(diff::diff(module, module).is_empty(), "a module differs from itself");
    let options = link::Options { create_library: true, allow_partial_linkage: true, ..Default::default() };
    link::link(&[module, module], &options);
    link::link(&[module], &options);
    validate(module, "vulkan1.3".parse().ok());
    if !validate(module, None).iter().any(|finding| finding.is_error()) {
        run(module);
    }
}

/// Runs the first entry point, with the arguments that the page would choose.
fn run(module: &Module) {
    let launch = Launch {
        global: vec![4],
        max_steps: Some(MAX_STEPS),
        max_memory: Some(MAX_MEMORY_MIB),
        ..Launch::default()
    };
    let units = vec![Unit::from_file("fuzzed.spv", module.to_bytes())];
    let session = Session::new(Workspace { units, launch: Some(launch), ..Workspace::default() });
    if let Ok(mut execution) = Execution::start(&session, &|_| Err("no files".to_owned())) {
        while !execution.advance(&session, MAX_STEPS) {}
    }
}

/// Edits text by words and lines, since changes to single bytes rarely get past a parser.
pub fn mutate_text(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    const WORDS: &str = "i1 i7 i8 i16 i32 i48 i64 i128 half bfloat float double ptr undef poison null zeroinitializer \
                         0 1 2 3 4 5 -1 16 64 255 65536 4294967295";
    let mut random = fastrand::Rng::with_seed(seed.into());
    let text = String::from_utf8_lossy(&data[..size]).into_owned();
    let is_break = |letter: char| letter.is_whitespace() || ",()<>[]{}".contains(letter);
    let words: Vec<_> = text.split(is_break).filter(|word| !word.is_empty()).collect();
    let mut lines: Vec<_> = text.lines().collect();
    if words.is_empty() || random.u8(..5) == 0 {
        return libfuzzer_sys::fuzzer_mutate(data, size, max_size);
    }
    let old = words[random.usize(..words.len())];
    let alike: Vec<_> =
        words.iter().copied().filter(|word| word.as_bytes()[0] == old.as_bytes()[0]).collect();
    let pool = if random.bool() { alike } else { WORDS.split(' ').collect() };
    let new = pool[random.usize(..pool.len())];
    let [here, there] = [(); 2].map(|()| random.usize(..lines.len()));
    let edited = match random.u8(..8) {
        0..=2 => text.split_inclusive(is_break).map(|part| swap_word(part, old, new, is_break)).collect(),
        3..=5 => {
            let start = old.as_ptr() as usize - text.as_ptr() as usize;
            [&text[..start], new, &text[start + old.len()..]].concat()
        }
        choice => {
            let line = if choice == 6 { lines.remove(here) } else { lines[here] };
            if random.bool() {
                lines.insert(there.min(lines.len()), line);
            }
            lines.join("\n")
        }
    };
    let length = edited.len().min(max_size);
    data[..length].copy_from_slice(&edited.as_bytes()[..length]);
    length
}

/// `part` is a word and the break after it.
fn swap_word(part: &str, old: &str, new: &str, is_break: impl Fn(char) -> bool) -> String {
    if part.trim_end_matches(is_break) == old { [new, &part[old.len()..]].concat() } else { part.to_owned() }
}
