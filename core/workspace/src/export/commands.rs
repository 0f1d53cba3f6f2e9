//! A workspace's job as shell commands, for spvlab and for the upstream tools. `names` are the units' files.

use spvlab_model::flags::shell_line;
use spvlab_model::{Kind, Launch, LinkOptions, Side, View};

use crate::Session;
use crate::options::KERNEL_TARGET;

impl Session {
    pub(super) fn own_commands(&self, names: &[String]) -> String {
        let workspace = self.workspace();
        let flags = workspace.options.flags();
        let checks = match self.is_linked() {
            true => command(
                "spvlab link",
                &[names, &flags, &workspace.link.flags()].concat(),
                &["-o", "linked.spv"],
            ),
            false => names.iter().map(|name| command("spvlab val", &flags, &[name])).collect(),
        };
        checks
            + &workspace
                .launch
                .as_ref()
                .and_then(|launch| self.run_command(launch, names))
                .unwrap_or_default()
    }

    /// `None` where a side has options of its own or the second is a link, which takes several commands.
    fn run_command(&self, launch: &Launch, names: &[String]) -> Option<String> {
        let files = |side: &Side| match (side.unit, &side.options) {
            (_, Some(_)) => None,
            (Some(unit), None) => names.get(unit).map(std::slice::from_ref),
            (None, None) => Some(names),
        };
        let mut words = files(&launch.module)?.to_vec();
        if let Some(side) = &launch.against {
            let ([_], [other]) = (&words[..], files(side)?) else { return None };
            words.push(format!("--against={other}"));
        }
        Some(command("spvlab run", &[words, self.workspace().options.flags(), launch.flags()].concat(), &[]))
    }

    fn is_linked(&self) -> bool {
        self.workspace().wants_link() && self.compared_definition().is_none()
    }

    pub(super) fn upstream_commands(&self, names: &[String]) -> String {
        let mut script = String::new();
        let mut binaries = Vec::new();
        for (unit, name) in names.iter().enumerate() {
            let binary =
                if self.kind(unit) == Kind::SpirvBinary { name.clone() } else { format!("{name}.spv") };
            script += &self.commands_for(unit, name, &binary);
            script += &self.validation_command(View::Spirv(unit), &binary);
            binaries.push(binary);
        }
        if self.is_linked() {
            let flags = LinkOptions { strict: false, ..self.workspace().link }.flags();
            script += &command("spirv-link", &[flags, binaries].concat(), &["-o", "linked.spv"]);
            script += &self.validation_command(View::Linked, "linked.spv");
        }
        script
    }

    fn validation_command(&self, view: View, binary: &str) -> String {
        let made_for = self.product(view).and_then(|product| Some(product.environment?.name()));
        let environment = self.workspace().options.target_env.as_deref().or(made_for);
        command("spirv-val", &environment_flags(environment), &[binary])
    }

    /// The commands that make `binary` from the unit's file.
    fn commands_for(&self, unit: usize, name: &str, binary: &str) -> String {
        match self.kind(unit) {
            Kind::LlvmIr => self.translation_commands(unit, name, binary),
            Kind::SpirvAssembly => {
                let version = self.module(View::Spirv(unit)).map(|module| format!("spv{}", module.version()));
                let flags = environment_flags(version.as_deref());
                command("spirv-as", &flags, &["--preserve-numeric-ids", name, "-o", binary])
            }
            Kind::SpirvHexDump => command("spvlab as", &[], &[name, "-o", binary]),
            Kind::SpirvBinary | Kind::Unusable => String::new(),
        }
    }

    /// llvm-spirv has no Vulkan target, and takes the triple from the bitcode alone.
    fn translation_commands(&self, unit: usize, name: &str, binary: &str) -> String {
        let llc =
            |output: &str| command("llc", &self.llc_flags(unit), &["-filetype=obj", name, "-o", output]);
        let triple = self.triple(unit);
        if triple.contains("vulkan") {
            return llc(binary);
        }
        let (bitcode, from_llc) = (format!("{name}.bc"), format!("{name}.llc.spv"));
        let to_bitcode = match self.written_triple(unit) == Some(triple) {
            true => command("llvm-as", &[], &[name, "-o", &bitcode]),
            false => command("opt", &[format!("-mtriple={triple}")], &[name, "-o", &bitcode]),
        };
        let flags = self.workspace().options.llvm_spirv_flags();
        llc(&from_llc)
            + &self.validation_command(View::Spirv(unit), &from_llc)
            + &to_bitcode
            + &command("llvm-spirv", &flags, &[&bitcode, "-o", binary])
    }

    fn written_triple(&self, unit: usize) -> Option<&str> {
        let mut lines = self.source(unit).text.lines();
        lines.find_map(|line| line.trim_start().strip_prefix("target triple")?.split('"').nth(1))
    }

    fn triple(&self, unit: usize) -> &str {
        self.workspace().options.target.as_deref().or(self.written_triple(unit)).unwrap_or(KERNEL_TARGET)
    }

    /// llc knows only the `spirv` spellings of a triple, has no maximum version, and spells `+all` without the sign.
    pub(super) fn llc_flags(&self, unit: usize) -> Vec<String> {
        let (options, triple) = (&self.workspace().options, self.triple(unit));
        let (architecture, rest) = triple.split_at(triple.find('-').unwrap_or(triple.len()));
        let architecture = match architecture {
            "spir" => "spirv32",
            "spir64" => "spirv64",
            other => other,
        };
        let version = options.max_version.iter().filter(|_| matches!(architecture, "spirv32" | "spirv64"));
        let version: String = version.map(|version| format!("v{version}")).collect();
        let extensions = options.extension_flag().map(|flag| flag.replace("+all", "all"));
        ["-O0".to_owned(), format!("-mtriple={architecture}{version}{rest}")]
            .into_iter()
            .chain(extensions)
            .collect()
    }
}

fn environment_flags(name: Option<&str>) -> Vec<String> {
    name.into_iter().flat_map(|name| ["--target-env".to_owned(), name.to_owned()]).collect()
}

/// A line of a script. `program` may have a subcommand.
fn command(program: &str, flags: &[String], rest: &[&str]) -> String {
    let words = flags.iter().map(String::as_str).chain(rest.iter().copied());
    format!("{program} {}\n", shell_line(&words.map(str::to_owned).collect::<Vec<_>>()))
}
