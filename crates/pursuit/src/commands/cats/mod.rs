//! The three cat games.

mod answer;
mod grades;
mod maze;
mod mice;
mod mouse;

use clap::Subcommand;
pub(crate) use maze::MazeOptions;
pub(crate) use mice::MiceOptions;
pub(crate) use mouse::MouseOptions;

use crate::context::Context;
use crate::error::Result;

#[derive(Debug, Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    CatAndMouse(mouse::Solve),
    #[command(name = "cat-and-mouse-2")]
    CatAndMouse2(maze::Solve),
    CatAndMice(mice::Solve),
    GradePlayers(grades::GradePlayers),
}

impl Command {
    pub(crate) fn run(self, context: &Context) -> Result {
        match self {
            Self::CatAndMouse(command) => command.run(context),
            Self::CatAndMouse2(command) => command.run(context),
            Self::CatAndMice(command) => command.run(context),
            Self::GradePlayers(command) => command.run(context),
        }
    }
}
