//! When play is over, and what a position is worth once the ply limit is counted.

use reachability::{AnyGame, AnyPosition, Describe, Ending, Goals, Outcome, Player, Rank, Rules, Solved};

use crate::{Finish, ViewError, words};

/// The worth of a position that was reached after `played` plies.
pub(crate) fn worth(game: &AnyGame, outcome: Outcome, played: usize) -> Outcome {
    let Some(limit) = game.ply_limit() else { return outcome };
    let left = limit.saturating_sub(u32::try_from(played).unwrap_or(u32::MAX));
    match outcome.rank() {
        Some(rank) if rank.plies() > left => Outcome::Win(Player::One, Rank::new(left)),
        _ => outcome,
    }
}

/// Both optimal strategies played out from the start.
pub(crate) struct BestPlay {
    /// The start, and the position after each ply. Never empty.
    pub(crate) positions: Vec<AnyPosition>,
    pub(crate) finish: Finish,
    /// The worth of the start.
    pub(crate) outcome: Outcome,
}

impl BestPlay {
    pub(crate) fn of(game: &AnyGame) -> Result<Self, ViewError> {
        let start = game.start().ok_or(ViewError::NoStart)?;
        let (line, outcome) = game.best_play(&start).zip(game.outcome(&start)).ok_or(ViewError::NoStart)?;
        let mut positions = line.positions;
        let finish = match (game.ply_limit(), line.ending) {
            (Some(limit), _) if positions.len() - 1 > limit as usize => {
                positions.truncate(limit as usize + 1);
                Finish::Limit
            }
            (_, Ending::Won(_)) => Finish::Won,
            (_, Ending::Repeats(ply)) => Finish::Repeats { ply },
            _ => Finish::Stuck,
        };
        Ok(Self { positions, finish, outcome: worth(game, outcome, 0) })
    }

    /// How the line ends, in words.
    pub(crate) fn ending(&self, game: &AnyGame) -> String {
        ending(game, &self.positions[self.positions.len() - 1], self.finish)
    }
}

/// How play ended at `position`, and who won.
pub(crate) fn ending(game: &AnyGame, position: &AnyPosition, finish: Finish) -> String {
    let wins = |player| words::does(&game.side(player), "win");
    let endless = if game.goals() == Goals::Two { "it is a draw".to_owned() } else { wins(Player::One) };
    match finish {
        Finish::Won | Finish::Stuck => {
            format!("{}, so {}", game.describe_end(position), game.winner(position).map_or(endless, wins))
        }
        Finish::Repeats { ply: 0 } => format!("the starting position has come again, so {endless}"),
        Finish::Repeats { ply } => format!("the position after ply {ply} has come again, so {endless}"),
        Finish::Limit => {
            let limit = words::plies(game.ply_limit().unwrap_or_default());
            format!("the limit of {limit} is reached, so {}", wins(Player::One))
        }
    }
}
