use std::path::PathBuf;

use clap::Args;
use pursuit_view::{Figure, PageOptions};

use super::GameChoice;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::output;

/// Write a page to play a game on, or a figure of it
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pursuit view --graph petersen --output petersen.html
  pursuit view --graph grid:4,5 --cops 2 --best-play --output chase.svg
  pursuit view --game cat-and-mice --board 6 --output mice.html
  pursuit view --game file game.json --output game.svg")]
pub(crate) struct View {
    /// The file to write: a playable page (.html) or a figure (.svg)
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// Show best play alone: a figure as frames, or a small page to step through
    #[arg(long)]
    best_play: bool,
    #[command(flatten)]
    choice: GameChoice,
}

impl View {
    pub(super) fn run(self, context: &Context) -> Result {
        let is_page = self.is_page()?;
        let (game, opponents) = self.choice.load(context)?.solve(&context.limits)?;
        let content = if is_page {
            let options =
                PageOptions::default().with_best_play_only(self.best_play).with_opponents(opponents);
            pursuit_view::page(&game, &options, &context.limits)?
        } else {
            pursuit_view::figure(&game, if self.best_play { Figure::BestPlay } else { Figure::Placement })?
        };
        output::write_file(&self.output, |file| Ok(file.write_all(content.as_bytes())?))
    }

    fn is_page(&self) -> Result<bool> {
        match self.output.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Ok(true),
            Some("svg") => Ok(false),
            _ => Err(Error::usage(format!("--output {} must end in .html or .svg", self.output.display()))),
        }
    }
}
