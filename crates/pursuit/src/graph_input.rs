//! The options by which a command takes graphs.

use clap::Args;

use crate::input::Input;

#[derive(Clone, Debug, Args)]
pub(crate) struct GraphInput {
    #[command(flatten)]
    input: Input,
    /// A named graph in place of INPUT, such as petersen or grid:4,5
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    graph: Option<String>,
}
