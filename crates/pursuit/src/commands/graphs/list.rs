//! `pursuit graphs`.

use std::fmt;

use clap::Args;
use pursuit_graphs::families;
use serde::Serialize;

use crate::error::Result;
use crate::output::TableOptions;

/// List the named graphs that --graph takes
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pursuit graphs
  pursuit cop-number --graph generalized-petersen:12,3")]
pub(crate) struct List {
    #[command(flatten)]
    output: TableOptions,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    usage: String,
    example: String,
    description: &'static str,
    #[serde(skip)]
    usage_width: usize,
}

impl List {
    pub(crate) fn run(self) -> Result {
        let usage_width = families().iter().map(|family| family.usage().len()).max().unwrap_or(0);
        self.output.format().print(families().iter().map(|family| Entry {
            name: family.name(),
            usage: family.usage(),
            example: family.example(),
            description: family.description(),
            usage_width,
        }))
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:width$}  {}", self.usage, self.description, width = self.usage_width)
    }
}
