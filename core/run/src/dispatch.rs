//! What to run: an entry point, its sizes, its arguments and its budgets.

use crate::machine::Grid;
use crate::{EntryPoint, ImageLayout, Sampler};

const DEFAULT_SUB_GROUP_SIZE: u32 = 32;
/// A ballot is kept in 64 bits.
const MAX_SUB_GROUP_SIZE: u32 = 64;
/// The largest work-group that is chosen when none is given.
pub const DEFAULT_GROUP_SIZE: u32 = 64;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A buffer's content or a value, little-endian.
    Bytes(Vec<u8>),
    /// This many bytes of local memory.
    Local(u64),
    Image(ImageLayout, Vec<u8>),
    Sampler(Sampler),
}

impl Argument {
    pub fn words(words: &[u32]) -> Self {
        Self::Bytes(words.iter().flat_map(|word| word.to_le_bytes()).collect())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// A step is about one instruction on one scalar.
    pub steps: u64,
    /// In bytes, with all that the checks need.
    pub memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self { steps: 1_000_000_000, memory: 1 << 30 }
    }
}

impl Limits {
    /// A message, and the flag that raises the limit.
    pub(crate) fn step_refusal(self) -> (String, String) {
        let message = format!(
            "the run is stopped after its budget of {} steps: this may be an endless loop",
            self.steps
        );
        (message, format!("--max-steps={}", self.steps.saturating_mul(10)))
    }

    pub(crate) fn memory_refusal(self) -> (String, String) {
        let mebibytes = self.memory >> 20;
        (
            format!("the run needs more memory than its budget of {mebibytes} MiB"),
            format!("--max-memory={}", mebibytes * 2),
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Dispatch {
    pub entry: String,
    /// The invocations in each of one to three dimensions.
    pub global: Vec<u32>,
    /// If empty, the size that the entry point demands, or else one that divides `global`.
    pub local: Vec<u32>,
    /// A kernel's parameters. For a shader, its bindings in order and then its push constants.
    pub arguments: Vec<Argument>,
    /// The bits of specialisation constants, by `SpecId`.
    pub constants: Vec<(u32, u64)>,
    pub sub_group_size: Option<u32>,
    pub limits: Limits,
}

impl Dispatch {
    /// A launch in one dimension.
    pub fn new(entry: &str, global: u32, local: u32, arguments: Vec<Argument>) -> Self {
        Self { entry: entry.into(), global: vec![global], local: vec![local], arguments, ..Self::default() }
    }

    /// The size of a work-group: the given one, the one that the entry point demands, or one that suits.
    pub fn local_size(&self, entry: &EntryPoint) -> Result<[u32; 3], String> {
        self.grid(entry).map(|grid| grid.local)
    }

    pub(crate) fn grid(&self, entry: &EntryPoint) -> Result<Grid, String> {
        let global = three_dimensions(&self.global, "global")?;
        let local = match entry.local_size {
            _ if !self.local.is_empty() => three_dimensions(&self.local, "local")?,
            Some(demanded) => three_dimensions(&demanded, "local")?,
            None => dividing_size(global),
        };
        if let Some([x, y, z]) = entry.local_size.filter(|&demanded| demanded != local) {
            return Err(format!("`{}` demands a local size of {x},{y},{z}", entry.name));
        }
        if entry.is_shader && global.iter().zip(local).any(|(global, local)| global % local != 0) {
            let [x, y, z] = local;
            return Err(format!(
                "the global size counts invocations, so it must be a multiple of {x},{y},{z}"
            ));
        }
        let sub_group_size = entry.sub_group_size.or(self.sub_group_size).unwrap_or(DEFAULT_SUB_GROUP_SIZE);
        if self.sub_group_size.is_some_and(|given| given != sub_group_size) {
            return Err(format!("`{}` demands a sub-group size of {sub_group_size}", entry.name));
        }
        if !(1..=MAX_SUB_GROUP_SIZE).contains(&sub_group_size) {
            return Err(format!("the sub-group size must be from 1 to {MAX_SUB_GROUP_SIZE}"));
        }
        let dimensions = self.global.len().max(self.local.len()) as u32;
        let grid = Grid { dimensions, offset: [0; 3], global, local, sub_group_size };
        if grid.is_countable() {
            Ok(grid)
        } else {
            Err(format!("a launch has at most {} invocations", u32::MAX))
        }
    }
}

fn three_dimensions(sizes: &[u32], which: &str) -> Result<[u32; 3], String> {
    if !(1..=3).contains(&sizes.len()) || sizes.contains(&0) {
        return Err(format!("the {which} size must be one to three numbers above zero"));
    }
    Ok([0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(1)))
}

pub fn dividing_size(global: [u32; 3]) -> [u32; 3] {
    let mut room = DEFAULT_GROUP_SIZE;
    global.map(|size| {
        let divisor = (1..=room).rfind(|divisor| size % divisor == 0).unwrap_or(1);
        room /= divisor;
        divisor
    })
}
