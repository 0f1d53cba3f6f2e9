//! Target triples: `spir64-unknown-unknown`, `spirv32v1.4`, `spirv1.6-unknown-vulkan1.3-compute`.

use spvlab_diagnostics::Diagnostic;
use spvlab_spirv::Version;

use crate::target::Environment;

const NEWEST_MINOR: u8 = 6;

pub(crate) struct Triple {
    pub environment: Environment,
    pub pointer_bits: u32,
    pub version: Option<Version>,
    pub vulkan_minor: Option<u8>,
}

impl Triple {
    pub fn parse(text: &str) -> Result<Self, Diagnostic<()>> {
        let mut parts = text.split('-');
        let architecture = parts.next().unwrap_or_default();
        let (pointer_bits, version) =
            [("spirv64", 64), ("spirv32", 32), ("spirv", 64), ("spir64", 64), ("spir", 32)]
                .into_iter()
                .find_map(|(name, bits)| Some((bits, architecture.strip_prefix(name)?)))
                .ok_or_else(|| foreign(text))?;
        let version = match version.strip_prefix('v').unwrap_or(version) {
            "" => None,
            digits => Some(Version::new(1, minor(digits, NEWEST_MINOR, "SPIR-V")?)),
        };
        let vulkan_minor = match parts.find_map(|part| part.strip_prefix("vulkan")) {
            None => None,
            Some("") => Some(2),
            Some(digits) => Some(minor(digits, 4, "Vulkan")?),
        };
        let environment = if vulkan_minor.is_some() { Environment::Vulkan } else { Environment::OpenCl };
        Ok(Self { environment, pointer_bits, version, vulkan_minor })
    }

    /// The lowest and highest version that the output may have. A Vulkan version stands for the
    /// newest SPIR-V that it takes.
    pub fn versions(&self, cap: Option<Version>) -> Result<(Version, Version), String> {
        let cap = cap.unwrap_or(Version::new(1, NEWEST_MINOR));
        let vulkan = self.vulkan_minor.map(|minor| Version::new(1, [0, 3, 5, 6, 6][usize::from(minor)]));
        match (self.version, vulkan) {
            (Some(exact), _) if exact > cap => {
                Err(format!("the triple asks for SPIR-V {exact}, above the maximum version {cap}"))
            }
            (Some(exact), Some(newest)) if exact > newest => Err(format!(
                "the triple asks for SPIR-V {exact}, but its Vulkan version takes {newest} at most"
            )),
            (Some(exact), _) => Ok((exact, exact)),
            (None, Some(newest)) => Ok((newest.min(cap), newest.min(cap))),
            (None, None) => Ok((Version::new(1, 0), cap)),
        }
    }
}

fn minor(version: &str, newest: u8, what: &str) -> Result<u8, Diagnostic<()>> {
    version
        .strip_prefix("1.")
        .and_then(|minor| minor.parse().ok())
        .filter(|&minor| minor <= newest)
        .ok_or_else(|| {
            Diagnostic::error((), format!("`{version}` is not a {what} version from 1.0 to 1.{newest}"))
        })
}

fn foreign(triple: &str) -> Diagnostic<()> {
    Diagnostic::error((), format!("this IR is for `{triple}`, which is not a SPIR-V target"))
        .with_note(
            "make device IR with `clang -target spir64 -S -emit-llvm kernel.cl`, or replace the triple",
        )
        .with_flag("--target=spir64")
}
