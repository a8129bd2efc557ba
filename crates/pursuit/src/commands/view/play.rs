use std::hash::{BuildHasher, RandomState};
use std::io;

use clap::Args;
use pursuit_view::{Opponent, PlayError, PlayOptions, ViewError};
use reachability::{AnyGame, Describe, Player, Rules, Solved};

use super::GameChoice;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::output::{self, progress};

const SOLVER: &str = "perfect";

/// Play a game against the solver in the terminal
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pursuit play --graph petersen --cops 2 --side robber
  pursuit play --game cat-and-mice --opponent normal")]
pub(crate) struct Play {
    /// Your side, such as cops, robber, cat, mouse, mice, 0 or 1 [default: the one that moves first]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// How well the other side plays; Cat and Mice also has normal and hard
    #[arg(long, value_name = "NAME", default_value = SOLVER)]
    opponent: String,
    /// Fixes the random choices of a normal or hard opponent [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    choice: GameChoice,
}

impl Play {
    pub(super) fn run(self, context: &Context) -> Result {
        if self.choice.reads_standard_input() {
            return Err(Error::usage("standard input is for your moves, so the game cannot come from there")
                .with_hint("give a file, or a named graph such as --graph petersen"));
        }
        let (game, opponents) = self.choice.load(context)?.solve(&context.limits)?;
        let side = self.side(&game)?;
        let mut options = PlayOptions::new(side);
        if let Some(opponent) = self.opponent(opponents, side.opponent())? {
            let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
            if self.seed.is_none() {
                output::note(format_args!("--seed {seed} brings this opponent back"));
            }
            options = options.against(opponent, seed);
        }
        progress::clear();
        pursuit_view::play(&game, &options, io::stdin().lock(), io::stdout()).map_err(|error| match error {
            PlayError::View(error) => error.into(),
            PlayError::Io(error) => error.into(),
            other => Error::failed(other),
        })
    }

    fn side(&self, game: &AnyGame) -> Result<Player> {
        let Some(wanted) = &self.side else { return Ok(game.turn(&game.start().ok_or(ViewError::NoStart)?)) };
        let short = |name: &str| name.to_lowercase().trim_start_matches("player ").to_owned();
        let names = Player::BOTH.map(|side| short(&game.side(side).name));
        // A lone cop is "cop", and a team "cops"; either word should do for both.
        let is_wanted = |name: &str| name.trim_end_matches('s') == short(wanted).trim_end_matches('s');
        let side = Player::BOTH.into_iter().find(|side| is_wanted(&names[side.index()]));
        side.ok_or_else(|| {
            Error::usage(format!("this game has no side `{wanted}`: take {}", names.join(" or ")))
        })
    }

    fn opponent(&self, mut opponents: Vec<Opponent>, side: Player) -> Result<Option<Opponent>> {
        opponents.retain(|opponent| opponent.side() == side);
        let found = opponents.iter().find(|opponent| opponent.name() == self.opponent);
        if found.is_none() && self.opponent != SOLVER {
            let names: Vec<_> = opponents.iter().map(Opponent::name).chain([SOLVER]).collect();
            let wanted = &self.opponent;
            return Err(Error::usage(format!(
                "this game has no opponent `{wanted}`, only {}",
                names.join(", ")
            )));
        }
        Ok(found.cloned())
    }
}
