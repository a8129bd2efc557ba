//! Works through many inputs on all cores, in bounded memory, with results in input order.
//!
//! One thread reads batches. The calling thread cuts them into pieces for rayon's pool, and takes in the
//! results in order. The work may use rayon itself, so a few large inputs also fill the machine.

mod batch;
mod piece;
mod schedule;
#[cfg(test)]
mod tests;
mod threads;

use std::fmt::Display;

pub(crate) use batch::Batch;
use clap::Args;

use crate::context::Context;
use crate::error::{Error, Failures, Result};
use crate::output::{self, Format, Printer, Row, Rows};

/// `--keep-going`.
#[derive(Clone, Copy, Debug, Default, Args)]
pub(crate) struct StreamOptions {
    /// Report an input that fails and go on; the exit status is still not 0
    #[arg(long)]
    pub(crate) keep_going: bool,
}

/// Inputs to work through.
pub(crate) struct Stream<B> {
    name: String,
    batches: Box<dyn Iterator<Item = Result<B>> + Send>,
    options: StreamOptions,
}

impl<B: Batch> Stream<B> {
    /// Errors get `name` as their file. One from `batches` counts as an input that failed.
    pub(crate) fn new<E: Into<Error>>(
        name: impl Display,
        batches: impl IntoIterator<Item = Result<B, E>, IntoIter: Send + 'static>,
        options: StreamOptions,
    ) -> Self {
        let batches = Box::new(batches.into_iter().map(|batch| batch.map_err(Into::into)));
        Self { name: name.to_string(), batches, options }
    }

    /// Runs `work` on every input, and hands what runs of inputs added up to to `take`, in order.
    ///
    /// When `work` fails it must leave its tally as it was, since it may be called again on that input.
    pub(crate) fn fold<T: Default + Send>(
        self,
        context: &Context,
        work: impl Fn(B::Item<'_>, &mut T) -> Result + Sync,
        mut take: impl FnMut(T) -> Result,
    ) -> Result {
        let mut failures = Failures::default();
        threads::run(self.batches, context, &work, |tally, failure| {
            take(tally)?;
            match failure.map(|error| error.in_file(&self.name)) {
                Some(error) if self.options.keep_going => {
                    error.report();
                    failures.add(&error);
                    Ok(())
                }
                failure => failure.map_or(Ok(()), Err),
            }
        })?;
        let cause = match failures.count {
            0 => return Ok(()),
            1 => "1 input has no result".into(),
            count => format!("{count} inputs have no result"),
        };
        Err(Error::failed(cause).in_file(self.name).summing_up(failures))
    }

    /// Prints the row that `work` gives for each input.
    pub(crate) fn print_rows<R: Row>(
        self,
        context: &Context,
        format: Format,
        work: impl Fn(B::Item<'_>) -> Result<R> + Sync,
    ) -> Result {
        let mut printer = Printer::default();
        self.fold(
            context,
            |item, rows: &mut Rows| rows.push(format, &work(item)?),
            |rows| printer.print(rows),
        )
    }

    /// Prints the lines that `work` appends for each input.
    pub(crate) fn print_lines(
        self,
        context: &Context,
        work: impl Fn(B::Item<'_>, &mut Vec<u8>) -> Result + Sync,
    ) -> Result {
        self.fold(context, work, |lines| output::print_bytes(&lines))
    }
}
