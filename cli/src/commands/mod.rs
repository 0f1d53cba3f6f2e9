//! One module for each subcommand.

mod assemble;
mod diff;
mod dis;
mod link;
mod manual;
mod open;
mod run;
mod share;
mod translate;
mod val;

use clap::Subcommand;

use crate::Outcome;

// Only the chosen subcommand defines its flags, which is most of what parsing costs.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Translate LLVM IR to SPIR-V
    Translate(translate::Arguments),
    /// Link modules into one
    Link(link::Arguments),
    /// Validate a module
    Val(val::Arguments),
    /// Disassemble a module
    Dis(dis::Arguments),
    /// Assemble SPIR-V assembly
    As(assemble::Arguments),
    /// Compare two modules, whatever their ids
    Diff(diff::Arguments),
    /// Run a kernel or a compute shader, and report undefined behaviour
    Run(run::Arguments),
    /// Print a permalink that holds the inputs and the options
    Share(share::Arguments),
    /// Write the units of a permalink or a workspace file to a folder
    Open(open::Arguments),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

impl Command {
    pub fn execute(self) -> Outcome {
        match self {
            Self::Translate(arguments) => apart(translate::execute, arguments),
            Self::Link(arguments) => apart(link::execute, arguments),
            Self::Val(arguments) => apart(val::execute, arguments),
            Self::Dis(arguments) => apart(dis::execute, arguments),
            Self::As(arguments) => apart(assemble::execute, arguments),
            Self::Diff(arguments) => apart(diff::execute, arguments),
            Self::Run(arguments) => apart(run::execute, arguments),
            Self::Share(arguments) => apart(share::execute, arguments),
            Self::Open(arguments) => apart(open::execute, arguments),
            Self::Completions { shell } => manual::print_completions(shell),
            Self::Man => manual::print_man_page(),
        }
    }
}

/// Keeps a subcommand's code and stack frame out of the others', which would touch their pages.
#[inline(never)]
fn apart<A>(execute: impl FnOnce(A) -> Outcome, arguments: A) -> Outcome {
    execute(arguments)
}
