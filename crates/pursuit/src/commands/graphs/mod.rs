//! Named graphs and graph files.

mod convert;
mod list;

use clap::Subcommand;

use crate::context::Context;
use crate::error::Result;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    Convert(convert::Convert),
    Graphs(list::List),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result {
        match self {
            Self::Convert(command) => command.run(context),
            Self::Graphs(command) => command.run(),
        }
    }
}
