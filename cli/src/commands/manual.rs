//! `spvlab completions` and `spvlab man`, both made from the definition of the arguments.

use std::io;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::{Failure, Outcome, Program, files};

pub fn print_completions(shell: Shell) -> Outcome {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Program::command(), "spvlab", &mut script);
    files::write(Path::new("-"), &script)
}

pub fn print_man_page() -> Outcome {
    files::print(&man_page().map_err(|error| Failure::Refused(error.to_string()))?)
}

/// One page, with a section for each subcommand.
fn man_page() -> io::Result<String> {
    let mut program = Program::command().disable_help_subcommand(true);
    program.build();
    let overview = Man::new(program.clone());
    let mut page = Vec::new();
    overview.render_title(&mut page)?;
    overview.render_name_section(&mut page)?;
    overview.render_synopsis_section(&mut page)?;
    overview.render_options_section(&mut page)?;
    overview.render_extra_section(&mut page)?;
    let mut page = String::from_utf8_lossy(&page).replace(".SH EXTRA", ".SH CONVENTIONS");
    for command in program.get_subcommands() {
        let (manual, mut section) = (Man::new(command.clone()), Vec::new());
        manual.render_synopsis_section(&mut section)?;
        manual.render_description_section(&mut section)?;
        manual.render_options_section(&mut section)?;
        page += &format!(".SH \"SPVLAB {}\"\n", command.get_name().to_uppercase());
        page += &String::from_utf8_lossy(&section).replace(".SH ", ".SS ");
    }
    Ok(page)
}
