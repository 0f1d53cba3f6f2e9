//! Makes a whole kernel of the few lines that a test is about.

use std::collections::{BTreeMap, BTreeSet};

use spvlab_run::{Argument, Dispatch, Limits};
use spvlab_spirv::text::{AssembleOptions, assemble};
use spvlab_spirv::validate::validate;
use spvlab_spirv::{InstIndex, Module, Version};

pub struct Kernel {
    pub module: Module,
    source: String,
}

/// The cases of a data file: each one's title and lines.
pub fn cases(file: &str) -> impl Iterator<Item = (&str, &str)> {
    file.split("\n== ").skip(1).map(|case| case.split_once('\n').unwrap())
}

/// Eight invocations in groups of four. `out` is zeros and `in` counts from zero.
pub fn dispatch() -> Dispatch {
    let arguments = vec![Argument::words(&[0; 8]), Argument::words(&[0, 1, 2, 3, 4, 5, 6, 7])];
    let limits = Limits { steps: 100_000, ..Limits::default() };
    Dispatch { limits, sub_group_size: Some(4), ..Dispatch::new("test", 8, 4, arguments) }
}

fn section(line: &str) -> &'static str {
    let has = |words: &[&str]| words.iter().any(|word| line.contains(word));
    match () {
        () if has(&["OpDecorate", "OpName"]) => "<DECORATIONS>",
        () if has(&["OpFunctionParameter"]) => "<PARAMETERS>",
        () if has(&["OpVariable"]) && has(&[" Function"]) => "<VARIABLES>",
        () if has(&["OpType", "OpConstant", "OpSpecConstant", "OpVariable"]) => "<GLOBALS>",
        () => "<BODY>",
    }
}

/// An id such as `%u32_7` or `%f32_0.5` declares its constant.
fn constant(word: &str) -> Option<(&str, &str)> {
    word.split_once('_').filter(|(ty, _)| ["%u8", "%u32", "%u64", "%f16", "%f32"].contains(ty))
}

impl Kernel {
    pub fn new(lines: &str) -> Self {
        let mut sections = BTreeMap::<_, String>::new();
        let mut is_in_function = false;
        for line in lines.lines().map(str::trim) {
            is_in_function |= line.contains("= OpFunction ");
            let section = if is_in_function { "<FUNCTIONS>" } else { section(line) };
            is_in_function &= line != "OpFunctionEnd";
            *sections.entry(section).or_default() += &format!("{line}\n");
            if section == "<PARAMETERS>" {
                *sections.entry("<PARAMETER TYPES>").or_default() += &line[line.rfind(' ').unwrap()..];
            }
        }
        let constants: BTreeSet<_> = lines.split_whitespace().filter_map(constant).collect();
        let declare = |(ty, value): &(&str, &str)| format!("{ty}_{value} = OpConstant {ty} {value}\n");
        sections.insert("<CONSTANTS>", constants.iter().map(declare).collect());

        let fill = |line: &str| match line.find('<') {
            Some(start) => {
                format!("{}{}\n", &line[..start], sections.get(&line[start..]).map_or("", String::as_str))
            }
            None => format!("{line}\n"),
        };
        let mut source: String = include_str!("../data/prelude.spvasm").lines().map(fill).collect();
        for (ty, value) in constants.iter().rev() {
            let name = value.replace('.', "p").replace('-', "m");
            source = source.replace(&format!("{ty}_{value}"), &format!("{ty}_{name}"));
        }
        let shared = sections.get("<GLOBALS>").into_iter().flat_map(|lines| lines.lines());
        let interface =
            shared.filter(|line| line.contains("OpVariable")).map(|line| &line[..=line.find(' ').unwrap()]);
        Self::whole(source.replace("\"test\" ", &format!("\"test\" {}", interface.collect::<String>())))
    }

    /// The module must be valid.
    pub fn whole(source: String) -> Self {
        let options = AssembleOptions { version: Some(Version::V1_4), ..AssembleOptions::default() };
        let (module, errors) = assemble(&source, options);
        assert!(errors.is_empty(), "{errors:?} in\n{source}");
        let errors: Vec<_> =
            validate(&module, None).into_iter().filter(|finding| finding.is_error()).collect();
        let kernel = Self { module, source };
        assert!(errors.is_empty(), "{errors:?} at {}", kernel.line(errors[0].place));
        kernel
    }

    /// The text of an instruction's line.
    pub fn line(&self, instruction: InstIndex) -> &str {
        let start = self.module.origin(instruction).span.start as usize;
        self.source[start..].lines().next().unwrap()
    }
}
