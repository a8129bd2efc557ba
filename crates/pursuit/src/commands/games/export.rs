use std::path::PathBuf;

use clap::{Args, Subcommand};
use reachability::Limits;
use reachability_formats::{GameFormat, NamedGame};

use super::family::Family;
use super::game_input::{FileOptions, Format};
use crate::error::Result;
use crate::input::Input;
use crate::output;

/// Write a game's move digraph, a generated game or a game file as JSON, DOT or PGSolver
#[derive(Debug, Args)]
#[command(
    subcommand_value_name = "GAME",
    subcommand_help_heading = "Games",
    disable_help_subcommand = true,
    after_help = "\
Examples:
  pursuit export cops-and-robbers --graph petersen --cops 3 --output petersen.pg
  pursuit export file house.json --to dot"
)]
pub(crate) struct Export {
    #[command(subcommand)]
    source: Source,
    /// The file to write, or - for standard output
    #[arg(long, global = true, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// The format to write [default: by the extension of --output, or else json]
    #[arg(long, global = true, value_name = "FORMAT")]
    to: Option<Format>,
}

#[derive(Debug, Subcommand)]
enum Source {
    /// A game file, to convert it
    #[command(
        after_help = "Example:\n  pursuit export file parity.pg --target-priority 4 --output parity.json"
    )]
    File {
        /// A game file, or - for standard input
        #[arg(default_value = "-")]
        game: PathBuf,
        #[command(flatten)]
        options: FileOptions,
    },
    /// A generated game, as `bench` makes it
    #[command(after_help = "Example:\n  pursuit export family random --nodes 1000000 --output random.pg")]
    Family {
        /// The family
        #[arg(value_parser = Family::parser())]
        family: Family,
        /// The number of nodes
        #[arg(long, value_name = "N")]
        nodes: usize,
        /// The seed
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

impl Export {
    pub(super) fn run(self, limits: &Limits) -> Result {
        let format = self.to.map(GameFormat::from).or_else(|| GameFormat::of_path(&self.output));
        let named = self.source.load(limits)?;
        output::write_file(&self.output, |file| Ok(named.write(format.unwrap_or(GameFormat::Json), file)?))
    }
}

impl Source {
    fn load(self, limits: &Limits) -> Result<NamedGame> {
        match self {
            Self::File { game, options } => options.load(&Input::from(game), limits),
            Self::Family { family, nodes, seed } => Ok(family.generate(nodes, seed, limits)?.into()),
        }
    }
}
