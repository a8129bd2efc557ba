use reachability::{Outcome, Player, Solved};

use crate::{CAT, MOUSE, Position, Solution};

/// How best play ends, once the limit of plies is taken into account.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The mouse reaches the food in time.
    MouseEats {
        /// The length of the game.
        plies: u32,
    },
    /// The cat and the mouse meet.
    Capture {
        /// The length of the game.
        plies: u32,
    },
    /// The cat reaches the food first.
    CatEats {
        /// The length of the game.
        plies: u32,
    },
    /// Neither can force an end, however long they play, so the cat wins.
    StandOff,
    /// One side could force an end, but the limit comes first, so the cat wins.
    Limit,
}

impl Verdict {
    /// Who wins.
    pub fn winner(self) -> Player {
        if matches!(self, Self::MouseEats { .. }) { MOUSE } else { CAT }
    }
}

impl Solution {
    /// The puzzle's answer for play that begins at `position`, or `None` if an animal is not on an open cell.
    ///
    /// [`outcome`](Solved::outcome) tells what would happen without the limit.
    pub fn verdict(&self, position: &Position) -> Option<Verdict> {
        let Outcome::Win(winner, rank) = self.outcome(position)? else {
            return Some(Verdict::StandOff);
        };
        let plies = rank.plies();
        if self.rules().limit.is_some_and(|limit| plies > limit) {
            return Some(Verdict::Limit);
        }
        if winner == MOUSE {
            return Some(Verdict::MouseEats { plies });
        }
        let end = self.best_play(position)?.positions.pop()?;
        Some(if end.cat == end.mouse { Verdict::Capture { plies } } else { Verdict::CatEats { plies } })
    }
}
