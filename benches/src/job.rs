//! Commands, and what running them shows.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::launcher::{self, Cost};

/// A command to measure.
#[derive(Clone, Debug)]
pub(crate) struct Job {
    words: Vec<OsString>,
    input: Option<PathBuf>,
}

impl Job {
    /// `arguments` are split at spaces.
    pub(crate) fn new(program: impl AsRef<OsStr>, arguments: &str) -> Self {
        let words = [program.as_ref().into()].into_iter().chain(arguments.split_whitespace().map(Into::into));
        Self { words: words.collect(), input: None }
    }

    /// Names a file as the last argument.
    pub(crate) fn on(mut self, file: &Path) -> Self {
        self.words.push(file.into());
        self
    }

    /// Gives a file as standard input.
    pub(crate) fn reading(self, file: &Path) -> Self {
        Self { input: Some(file.to_owned()), ..self }
    }

    pub(crate) fn run(&self) -> Result<Measured> {
        let input = self.input.as_ref().map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from);
        let ended = launcher::command()?.args(&self.words).stdin(input).output()?;
        let notes = String::from_utf8_lossy(&ended.stderr);
        ensure!(ended.status.success(), "`{self}` failed:\n{notes}");
        let Cost { seconds, megabytes } = serde_json::from_str(notes.lines().last().unwrap_or_default())?;
        Ok(Measured { seconds, megabytes, output: String::from_utf8(ended.stdout)? })
    }
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.words.join(OsStr::new(" ")).display())?;
        self.input.iter().try_for_each(|input| write!(f, " < {}", input.display()))
    }
}

/// What a command took and printed.
#[derive(Debug)]
pub(crate) struct Measured {
    pub(crate) seconds: f64,
    pub(crate) megabytes: f64,
    pub(crate) output: String,
}

impl Measured {
    /// The median time and the greatest memory of one or more runs, and the first one's output.
    pub(crate) fn summary(mut runs: Vec<Self>) -> Self {
        let mut times: Vec<f64> = runs.iter().map(|run| run.seconds).collect();
        times.sort_by(f64::total_cmp);
        Self {
            seconds: times[times.len() / 2].midpoint(times[(times.len() - 1) / 2]),
            megabytes: runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
            output: runs.swap_remove(0).output,
        }
    }

    /// The output, which is one JSON value a line.
    pub(crate) fn rows(&self) -> Result<Vec<Value>> {
        self.output.lines().map(|line| Ok(serde_json::from_str(line)?)).collect()
    }

    /// The value of `key` in the first line of the output.
    pub(crate) fn get(&self, key: &str) -> Result<Value> {
        let value = self.rows()?.first().and_then(|row| row.get(key).cloned());
        value.with_context(|| format!("there is no `{key}` in {:?}", self.output))
    }

    /// How many times faster this was than `other`.
    pub(crate) fn speed_against(&self, other: &Self) -> f64 {
        other.seconds / self.seconds
    }
}

/// Stops the comparison at a wrong answer, whose time means nothing.
pub(crate) fn expect<T: PartialEq + fmt::Debug>(what: &str, found: T, expected: T) -> Result<()> {
    ensure!(found == expected, "{what}: the answer is {found:?}, and should be {expected:?}");
    Ok(())
}
