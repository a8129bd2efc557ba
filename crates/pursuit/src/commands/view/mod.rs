//! Pictures and play.

use clap::Subcommand;

use crate::context::Context;
use crate::error::Result;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _context: &Context) -> Result {
        match self {}
    }
}
