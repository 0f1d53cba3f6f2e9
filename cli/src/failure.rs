//! How a command ends badly, and with which exit status.

use std::io::Write;

use anstyle::AnsiColor;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    /// The input was refused, and the output already says why.
    Reported,
    /// The input was refused, or a file could not be read or written.
    Refused(String),
    /// The command line is wrong.
    Usage(String),
}

impl Failure {
    /// Gives the exit status.
    pub fn report(self) -> u8 {
        if let Self::Refused(message) | Self::Usage(message) = &self {
            say("error", AnsiColor::BrightRed, message);
        }
        if matches!(self, Self::Usage(_)) { 2 } else { 1 }
    }
}

pub fn warn(message: &str) {
    say("warning", AnsiColor::Yellow, message);
}

pub fn note(message: &str) {
    say("note", AnsiColor::BrightGreen, message);
}

fn say(level: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let message = message.replace(char::is_control, "\u{fffd}");
    // If standard error is closed, there is nowhere left to say so.
    let _ = writeln!(anstream::stderr(), "{style}{level}{style:#}: {message}");
}
