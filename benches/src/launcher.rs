//! Starts and measures one command, from a fresh copy of this program.
//!
//! Linux counts a child's peak memory from the fork, when it is still its parent's. A copy that has done nothing
//! yet is smaller than what it measures, whatever the comparison itself has held.

use std::env::{self, ArgsOs};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use wait4::Wait4;

const FLAG: &str = "--launch";

/// What a process took.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cost {
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
}

/// A launcher, still without the program and its arguments. Its last line on standard error is the [`Cost`].
pub(crate) fn command() -> Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.arg(FLAG);
    Ok(command)
}

/// The program and its arguments, if this process is a launcher.
pub(crate) fn requested() -> Option<ArgsOs> {
    let mut arguments = env::args_os();
    (arguments.nth(1)? == FLAG).then_some(arguments)
}

pub(crate) fn run(mut command: ArgsOs) -> Result<()> {
    let program = command.next().context("no program to launch")?;
    let start = Instant::now();
    let child = Command::new(&program).args(command).spawn();
    let ended = child.with_context(|| format!("cannot start {}", program.display()))?.wait4()?;
    let cost = Cost { seconds: start.elapsed().as_secs_f64(), megabytes: ended.rusage.maxrss as f64 / 1e6 };
    ensure!(ended.status.success(), "{}", ended.status);
    eprintln!("\n{}", serde_json::to_string(&cost)?);
    Ok(())
}
