//! The processor time and peak memory of whole commands.

use std::env;
use std::ffi::OsString;
use std::fmt::{self, Display};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use serde::{Deserialize, Serialize};
use xshell::Cmd;

use super::Bench;
use super::table::milliseconds;

/// `ru_maxrss` counts bytes on macOS, and KiB elsewhere.
const RESIDENT_UNITS_IN_MIB: f64 = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cost {
    /// User and system time together.
    pub milliseconds: f64,
    pub mebibytes: f64,
    /// `None` after a signal.
    pub status: Option<i32>,
}

impl Cost {
    pub fn succeeded(&self) -> bool {
        self.status == Some(0)
    }
}

impl Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}, {:.0} MiB", milliseconds(self.milliseconds), self.mebibytes)
    }
}

/// `cargo xtask measure`: runs one command and prints its [`Cost`].
///
/// This takes a process of its own because a child's peak memory starts at its parent's, and the
/// benchmark's is large once it has made the inputs.
pub fn run(program: OsString, arguments: Vec<OsString>) -> Result<()> {
    let status =
        Command::new(program).args(arguments).stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let cost = Cost {
        milliseconds: (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e3,
        mebibytes: usage.max_rss() as f64 / RESIDENT_UNITS_IN_MIB,
        status: status.code(),
    };
    println!("{}", serde_json::to_string(&cost)?);
    Ok(())
}

impl Bench<'_> {
    /// Each command's median run by time. The commands take turns, so that a busy spell slows them all.
    pub fn costs(&self, commands: Vec<Cmd>) -> Result<Vec<Cost>> {
        let commands: Vec<Command> = commands.into_iter().map(Command::from).collect();
        let mut runs = vec![Vec::new(); commands.len()];
        for _ in 0..self.rounds {
            for (command, runs) in commands.iter().zip(&mut runs) {
                runs.push(cost_of(command)?);
            }
        }
        Ok(runs.into_iter().map(median).collect())
    }

    /// The cost of a command that has to end with `status`.
    pub fn cost(&self, command: Cmd, status: i32) -> Result<Cost> {
        let shown = command.to_string();
        let cost = self.costs(vec![command])?[0];
        ensure!(cost.status == Some(status), "`{shown}` did not end with status {status}");
        Ok(cost)
    }
}

fn cost_of(command: &Command) -> Result<Cost> {
    let mut meter = Command::new(env::current_exe()?);
    meter.args(["measure", "--"]).arg(command.get_program()).args(command.get_args());
    if let Some(folder) = command.get_current_dir() {
        meter.current_dir(folder);
    }
    let answer = meter.stderr(Stdio::inherit()).output()?;
    serde_json::from_slice(&answer.stdout)
        .with_context(|| format!("cannot run {}", command.get_program().display()))
}

fn median(mut runs: Vec<Cost>) -> Cost {
    runs.sort_by(|left, right| left.milliseconds.total_cmp(&right.milliseconds));
    // One failure must not hide behind the runs that went well.
    runs.iter().copied().find(|run| !run.succeeded()).unwrap_or(runs[runs.len() / 2])
}
