//! The client environments whose rules can be added to those of the specification.

use std::fmt;
use std::str::FromStr;

use super::facts::Features;
use crate::spv::{Capability, Op};
use crate::{Module, Version};

/// The client API, with its major and minor version.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Api {
    Universal,
    OpenCl { version: (u8, u8), embedded: bool },
    Vulkan { version: (u8, u8) },
}

/// What `--target-env` names. It parses from, and displays as, spirv-val's names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TargetEnv {
    name: &'static str,
    api: Api,
    highest_version: Version,
}

const fn universal(name: &'static str, highest_version: Version) -> TargetEnv {
    TargetEnv { name, api: Api::Universal, highest_version }
}

const fn opencl(name: &'static str, version: (u8, u8), embedded: bool) -> TargetEnv {
    let highest_version = if matches!(version, (2, 2)) { Version::V1_2 } else { Version::V1_0 };
    TargetEnv { name, api: Api::OpenCl { version, embedded }, highest_version }
}

const fn vulkan(name: &'static str, minor: u8, highest_version: Version) -> TargetEnv {
    TargetEnv { name, api: Api::Vulkan { version: (1, minor) }, highest_version }
}

impl TargetEnv {
    pub const ALL: [Self; 21] = [
        universal("spv1.0", Version::V1_0),
        universal("spv1.1", Version::V1_1),
        universal("spv1.2", Version::V1_2),
        universal("spv1.3", Version::V1_3),
        universal("spv1.4", Version::V1_4),
        universal("spv1.5", Version::V1_5),
        universal("spv1.6", Version::V1_6),
        opencl("opencl1.2", (1, 2), false),
        opencl("opencl1.2embedded", (1, 2), true),
        opencl("opencl2.0", (2, 0), false),
        opencl("opencl2.0embedded", (2, 0), true),
        opencl("opencl2.1", (2, 1), false),
        opencl("opencl2.1embedded", (2, 1), true),
        opencl("opencl2.2", (2, 2), false),
        opencl("opencl2.2embedded", (2, 2), true),
        vulkan("vulkan1.0", 0, Version::V1_0),
        vulkan("vulkan1.1", 1, Version::V1_3),
        vulkan("vulkan1.1spv1.4", 1, Version::V1_4),
        vulkan("vulkan1.2", 2, Version::V1_5),
        vulkan("vulkan1.3", 3, Version::V1_6),
        vulkan("vulkan1.4", 4, Version::V1_6),
    ];

    /// The Vulkan that takes the most, if the module is a whole shader and no library.
    pub fn newest_vulkan_for(module: &Module) -> Option<Self> {
        let mut features = Features::default();
        module.insts().take_while(|inst| inst.op() == Op::Capability).for_each(|inst| features.declare(inst));
        let is_whole_shader =
            features.enables(Capability::Shader as u32) && !features.enables(Capability::Linkage as u32);
        Self::ALL.last().copied().filter(|_| is_whole_shader)
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn api(self) -> Api {
        self.api
    }

    /// The newest version of SPIR-V that the environment takes.
    pub fn highest_version(self) -> Version {
        self.highest_version
    }
}

impl fmt::Display for TargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

impl FromStr for TargetEnv {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.into_iter().find(|env| env.name == name).ok_or_else(|| {
            format!("unknown environment `{name}`; there are {}", Self::ALL.map(Self::name).join(", "))
        })
    }
}
