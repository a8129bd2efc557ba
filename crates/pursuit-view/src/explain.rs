use std::fmt;

use reachability::{AnyGame, Describe, Rules};
use serde::Serialize;

use crate::referee::BestPlay;
use crate::{ViewError, words};

/// Puts one line of best play in the game's own words, from the start to the end or the first repeat.
pub fn explain(game: &AnyGame) -> Result<Explanation, ViewError> {
    let line = BestPlay::of(game)?;
    let plies = line.positions.windows(2).map(|step| Ply {
        side: game.side(game.turn(&step[0])).name,
        action: game.describe_move(&step[0], &step[1]),
        position: game.describe_position(&step[1]),
    });
    Ok(Explanation {
        verdict: words::outcome(game, line.outcome),
        start: game.describe_position(&line.positions[0]),
        plies: plies.collect(),
        finish: line.finish,
        ending: line.ending(game),
    })
}

/// A line of best play in words. It displays as the start, a numbered line for each ply, and the ending.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explanation {
    /// The worth of the start: "the cops win in 3 plies".
    pub verdict: String,
    /// The starting position.
    pub start: String,
    /// The moves, in order.
    pub plies: Vec<Ply>,
    /// Why the line stops.
    #[serde(flatten)]
    pub finish: Finish,
    /// The same in words, with the result: "the robber is caught on 4, so the cops win".
    pub ending: String,
}

/// One move of an [`Explanation`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Ply {
    /// The name of the side that moves.
    pub side: String,
    /// The move. Its serialised name is `move`.
    #[serde(rename = "move")]
    pub action: String,
    /// The position after it.
    pub position: String,
}

/// Why play stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "finish", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Finish {
    /// The rules name a winner.
    Won,
    /// The side to move has no move, which counts as play that never ends.
    Stuck,
    /// A position has come again, so play goes round for ever.
    Repeats {
        /// The plies that had been played when it first came.
        #[serde(rename = "repeats_ply")]
        ply: usize,
    },
    /// The game's [ply limit](Describe::ply_limit) is reached.
    Limit,
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Start: {}.", self.start)?;
        let width = self.plies.len().to_string().len() + 2;
        for (number, ply) in (1..).zip(&self.plies) {
            writeln!(f, "{number:>width$}. {}", words::sentence(&ply.action))?;
        }
        f.write_str(&words::sentence(&self.ending))
    }
}
