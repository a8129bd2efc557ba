use pursuit_kernel::{Engine, Ranks, Turn};
use reachability::{Limits, Outcome, Rank, Solved, SolvedRules};

use crate::{COPS, CopsAndRobbers, Error, Position, ROBBER};

/// The game solved in every position, with both sides' optimal strategies. Ask it through [`Solved`].
#[derive(Debug)]
pub struct Solution {
    game: CopsAndRobbers,
    tables: Tables,
    /// The cops' best first move and its outcome, which would take a pass over all teams to find again.
    opening: Option<(Position, Outcome)>,
}

#[derive(Debug)]
enum Tables {
    Kernel(Ranks),
    General(Box<SolvedRules<CopsAndRobbers>>),
}

impl Solution {
    pub(crate) fn new(game: CopsAndRobbers, engine: Engine, limits: &Limits) -> Result<Self, Error> {
        let tables = if engine == Engine::Kernel && game.cops() > 0 {
            Tables::Kernel(game.chase()?.ranks(game.cops(), limits)?)
        } else {
            Tables::General(Box::new(game.move_graph(limits)?.solve(limits)?))
        };
        let mut solved = Self { game, tables, opening: None };
        for placement in solved.game.placements() {
            limits.check()?;
            let to_beat = solved.opening.as_ref().and_then(|(_, outcome)| outcome.rank());
            let outcome = solved.placement_outcome(&placement, to_beat);
            if solved.opening.is_none() || outcome != Outcome::Hold {
                solved.opening = Some((placement, outcome));
            }
        }
        Ok(solved)
    }

    /// The path that solved it.
    pub fn engine(&self) -> Engine {
        match self.tables {
            Tables::Kernel(_) => Engine::Kernel,
            Tables::General(_) => Engine::General,
        }
    }

    /// The number of cop turns until capture under best play from `position`, not counting the placing;
    /// `None` if he escapes, or if the position is not covered.
    pub fn capture_time(&self, position: &Position) -> Option<u32> {
        let plies = self.outcome(position)?.rank()?.plies();
        Some(match (position.robber, position.turn) {
            (None, COPS) => plies.saturating_sub(2).div_ceil(2),
            (Some(_), COPS) => plies.div_ceil(2),
            (_, ROBBER) => plies / 2,
        })
    }

    /// The outcome with the robber yet to be placed; a hold as soon as it is plain that the rank is not `below`.
    fn placement_outcome(&self, placement: &Position, below: Option<Rank>) -> Outcome {
        let is_low_enough = |rank: &Rank| below.is_none_or(|below| *rank < below);
        let worst = self.game.robber_starts(&placement.cops).try_fold(Rank::ZERO, |worst, robber| {
            let rank = self.outcome(&placement.after_robber_goes_to(robber))?.rank()?;
            Some(worst.max(rank.next())).filter(is_low_enough)
        });
        outcome_of(worst.filter(is_low_enough))
    }
}

fn outcome_of(rank: Option<Rank>) -> Outcome {
    rank.map_or(Outcome::Hold, |rank| Outcome::Win(COPS, rank))
}

impl Solved for Solution {
    type Rules = CopsAndRobbers;

    fn rules(&self) -> &CopsAndRobbers {
        &self.game
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        let ranks = match &self.tables {
            Tables::Kernel(ranks) => ranks,
            Tables::General(solved) => return solved.outcome(position),
        };
        if *position == self.game.start() {
            return self.opening.as_ref().map(|(_, outcome)| outcome.before_move());
        }
        self.game.check(position).ok()?;
        let turn = if position.turn == COPS { Turn::Pursuers } else { Turn::Evader };
        Some(match position.robber {
            Some(robber) => outcome_of(ranks.rank(&position.cops, robber, turn)),
            None => self.placement_outcome(position, None),
        })
    }

    fn best_move(&self, position: &Position) -> Option<Position> {
        if *position == self.game.start() {
            return self.opening.as_ref().map(|(placement, _)| placement.clone());
        }
        self.best_moves(position).into_iter().next()
    }

    fn position_count(&self) -> Option<u64> {
        match &self.tables {
            Tables::Kernel(_) => {
                Some(1 + self.game.team_count() * (2 * self.game.board().order() as u64 + 1))
            }
            Tables::General(solved) => solved.position_count(),
        }
    }
}
