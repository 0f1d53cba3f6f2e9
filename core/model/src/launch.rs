//! A kernel launch, as a workspace stores it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Side, is_default};

/// What to run, and with which arguments. Whatever is left empty gets a value that works.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Launch {
    /// The module to run. By default it is the only unit's, or else the linked one.
    #[serde(skip_serializing_if = "is_default")]
    pub module: Side,
    /// A second module that runs on the same input.
    #[serde(skip_serializing_if = "is_default")]
    pub against: Option<Side>,
    #[serde(skip_serializing_if = "is_default")]
    pub entry: String,
    /// `--global`: the invocations in each of one to three dimensions.
    #[serde(skip_serializing_if = "is_default")]
    pub global: Vec<u32>,
    /// `--local`: the size of a work-group.
    #[serde(skip_serializing_if = "is_default")]
    pub local: Vec<u32>,
    /// `--arg`: each argument as the command line spells it, such as `f32:iota:64`.
    #[serde(skip_serializing_if = "is_default")]
    pub arguments: Vec<String>,
    /// `--spec`: the values of specialisation constants, by their `SpecId`.
    #[serde(skip_serializing_if = "is_default")]
    pub constants: BTreeMap<u32, String>,
    #[serde(skip_serializing_if = "is_default")]
    pub sub_group_size: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_steps: Option<u64>,
    /// `--max-memory`, in MiB.
    #[serde(skip_serializing_if = "is_default")]
    pub max_memory: Option<u32>,
}

impl Launch {
    /// Reads sizes as `--global` spells them, such as `16,16`. An empty text leaves them to the default.
    pub fn parse_sizes(text: &str) -> Result<Vec<u32>, String> {
        let size = |size: &str| size.trim().parse().ok().filter(|&size| size > 0);
        let sizes: Option<Vec<_>> = text.trim().split_terminator(',').map(size).collect();
        (sizes.filter(|sizes| sizes.len() <= 3))
            .ok_or_else(|| "expected one to three numbers above zero, such as `64` or `16,16`".to_owned())
    }

    pub fn spell_sizes(sizes: &[u32]) -> String {
        sizes.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
    }
}
