//! Options to and from flags, as people paste them from llvm-spirv, llc and SPIRV-Tools.
//!
//! ```
//! use spvlab_model::{LinkOptions, Options, flags};
//!
//! let (mut options, mut link) = (Options::default(), LinkOptions::default());
//! let pasted = "llc -O0 -mtriple=spirv32-unknown-unknown -spirv-ext=+SPV_KHR_bfloat16 %s -o -";
//! assert!(flags::apply(pasted, &mut options, &mut link).is_empty());
//! assert_eq!(flags::format(&options, &link), "--target=spirv32-unknown-unknown --spirv-ext=+SPV_KHR_bfloat16");
//! ```

use crate::{Launch, LinkOptions, Options};

/// The programs whose flags mean something here. Other commands of a pipeline are skipped.
const TOOLS: [&str; 5] = ["llvm-spirv", "llc", "spirv-link", "spirv-val", "spvlab"];

/// Flags that choose files or formats, or that ask for what spvlab always does.
const HARMLESS: [&str; 13] = [
    "",
    "o",
    "S",
    "O0",
    "filetype",
    "spirv-text",
    "spirv-tools-dis",
    "verify-machineinstrs",
    "asm-verbose",
    "verify-ids",
    "opaque-pointers",
    "emit-opaque-pointers",
    "spirv-use-llvm-backend-target",
];

/// With these, llvm-spirv does something other than translate IR.
const OTHER_MODES: [&str; 3] = ["r", "to-text", "to-binary"];

/// Adds flags or whole command lines to the options, and returns a warning for each flag that has no effect.
pub fn apply(text: &str, options: &mut Options, link: &mut LinkOptions) -> Vec<String> {
    let mut warnings = Vec::new();
    for command in commands(text) {
        let Some(words) = shlex::split(command.trim()) else {
            warnings.push(format!("`{}` has a quote that is not closed", command.trim()));
            continue;
        };
        if words.first().is_some_and(|first| first.starts_with('-')) || names_tool(&words) {
            apply_words(&words, options, link, &mut warnings);
        } else if !words.is_empty() && !text.contains(['|', '\n', '&']) {
            warnings.push(format!("`{}` is not a flag", words[0]));
        }
    }
    warnings
}

/// Splits at line ends, pipes and `&&`, after joining the lines that a backslash continues.
fn commands(text: &str) -> Vec<String> {
    let joined = text.replace("\\\r\n", " ").replace("\\\n", " ");
    joined.split(['\n', '|', '&']).map(str::to_owned).collect()
}

/// Whether the command runs one of [`TOOLS`], by any path and with any version or `.exe` after its name.
fn names_tool(words: &[String]) -> bool {
    words.iter().take_while(|word| !word.starts_with('-')).any(|word| {
        let program = word.rsplit(['/', '%']).next().unwrap_or(word).trim_end_matches(".exe");
        TOOLS.contains(&program.trim_end_matches(|last: char| last.is_ascii_digit() || last == '-'))
    })
}

/// A flag's name without its dashes, and the value after its `=`.
fn split_flag(word: &str) -> Option<(&str, Option<&str>)> {
    let flag = word.strip_prefix('-')?.trim_start_matches('-');
    Some(flag.split_once('=').map_or((flag, None), |(name, value)| (name, Some(value))))
}

fn apply_words(words: &[String], options: &mut Options, link: &mut LinkOptions, warnings: &mut Vec<String>) {
    let mut words = words.iter().map(String::as_str);
    while let Some(word) = words.next() {
        let Some((name, attached)) = split_flag(word) else { continue };
        let mut value = || {
            let value = attached.or_else(|| words.next());
            warnings.extend(value.is_none().then(|| format!("`{word}` needs a value")));
            value.map(str::to_owned)
        };
        match name {
            "target" | "mtriple" | "triple" | "march" => options.target = value(),
            "spirv-max-version" => options.max_version = value(),
            "target-env" => options.target_env = value(),
            "spirv-ext" => add_extensions(&value().unwrap_or_default(), options),
            "spirv-allow-unknown-intrinsics" => {
                options.allow_unknown_intrinsics = Some(list(attached.unwrap_or_default()).collect());
            }
            "create-library" => link.create_library = true,
            "allow-partial-linkage" => link.allow_partial_linkage = true,
            "strict" => link.strict = true,
            "use-highest-version" => link.use_highest_version = true,
            "allow-pointer-mismatch" => link.allow_pointer_mismatch = true,
            _ if HARMLESS.contains(&name) => {}
            _ => warnings.push(format!("`{word}` has no effect in spvlab")),
        }
    }
}

fn list(text: &str) -> impl Iterator<Item = String> {
    text.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(str::to_owned)
}

/// Adds one `--spirv-ext` value. llc also takes `all` and names without a sign.
pub fn add_extensions(value: &str, options: &mut Options) {
    for entry in list(value) {
        let signed = if entry.starts_with(['+', '-']) { entry } else { format!("+{entry}") };
        options.extensions.retain(|earlier| earlier.get(1..) != signed.get(1..));
        options.extensions.push(signed);
    }
}

impl Options {
    /// The flags that llvm-spirv shares with `spvlab translate`.
    pub fn llvm_spirv_flags(&self) -> Vec<String> {
        let version = self.max_version.iter().map(|version| format!("--spirv-max-version={version}"));
        let intrinsics = self.allow_unknown_intrinsics.iter().map(|prefixes| {
            let separator = if prefixes.is_empty() { "" } else { "=" };
            format!("--spirv-allow-unknown-intrinsics{separator}{}", prefixes.join(","))
        });
        version.chain(self.extension_flag()).chain(intrinsics).collect()
    }

    pub fn extension_flag(&self) -> Option<String> {
        (!self.extensions.is_empty()).then(|| format!("--spirv-ext={}", self.extensions.join(",")))
    }

    /// All the flags, as spvlab spells them.
    pub fn flags(&self) -> Vec<String> {
        let target = self.target.iter().map(|target| format!("--target={target}"));
        let environment = self.target_env.iter().map(|environment| format!("--target-env={environment}"));
        target.chain(self.llvm_spirv_flags()).chain(environment).collect()
    }
}

impl LinkOptions {
    pub fn flags(&self) -> Vec<String> {
        let flags = [
            (self.create_library, "--create-library"),
            (self.allow_partial_linkage, "--allow-partial-linkage"),
            (self.strict, "--strict"),
            (self.use_highest_version, "--use-highest-version"),
            (self.allow_pointer_mismatch, "--allow-pointer-mismatch"),
        ];
        flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.to_owned()).collect()
    }
}

impl Launch {
    /// The flags of `spvlab run` for all but the modules.
    pub fn flags(&self) -> Vec<String> {
        let settings = [
            ("entry", self.entry.clone()),
            ("global", Self::spell_sizes(&self.global)),
            ("local", Self::spell_sizes(&self.local)),
            ("sub-group-size", self.sub_group_size.map_or(String::new(), |size| size.to_string())),
            ("max-steps", self.max_steps.map_or(String::new(), |steps| steps.to_string())),
            ("max-memory", self.max_memory.map_or(String::new(), |size| size.to_string())),
        ];
        let given = settings.into_iter().filter(|(_, value)| !value.is_empty());
        let arguments = self.arguments.iter().map(|argument| ("arg", argument.clone()));
        let constants = self.constants.iter().map(|(id, value)| ("spec", format!("{id}={value}")));
        given.chain(arguments).chain(constants).map(|(name, value)| format!("--{name}={value}")).collect()
    }
}

/// The options as flags that [`apply`] reads back.
pub fn format(options: &Options, link: &LinkOptions) -> String {
    shell_line(&[options.flags(), link.flags()].concat())
}

/// Joins words so that a POSIX shell splits them again, quoting only those that need it.
pub fn shell_line(words: &[String]) -> String {
    let is_plain = |word: &str| {
        !word.is_empty()
            && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+,-./:=_".contains(&byte))
    };
    let quoted = words.iter().map(|word| match is_plain(word) {
        true => word.clone(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    });
    quoted.collect::<Vec<_>>().join(" ")
}

/// The distinct sets of flags with which a lit test's `RUN:` lines translate it.
pub fn from_run_lines(source: &str) -> Vec<String> {
    if memchr::memmem::find(source.as_bytes(), b"RUN:").is_none() {
        return Vec::new();
    }
    let run_lines = source.lines().filter_map(|line| Some(line.split_once("RUN:")?.1.trim_end()));
    let script = run_lines.collect::<Vec<_>>().join("\n");
    let mut offers = Vec::new();
    for words in commands(&script).iter().filter_map(|command| shlex::split(command)) {
        let mut names = words.iter().filter_map(|word| Some(split_flag(word)?.0));
        if !names_tool(&words) || names.any(|name| OTHER_MODES.contains(&name)) {
            continue;
        }
        let (mut options, mut link) = Default::default();
        apply_words(&words, &mut options, &mut link, &mut Vec::new());
        let offer = format(&options, &link);
        if !offer.is_empty() && !offers.contains(&offer) {
            offers.push(offer);
        }
    }
    offers
}
