use reachability::{LimitError, Limits, MoveGraph, Outcome, Player, Solved, SolvedRules};

use crate::{CatAndMouse2, Position};

/// The game solved at every legal position. Ask it through [`Solved`], and for a [`verdict`](Self::verdict).
#[derive(Debug)]
pub struct Solution(SolvedRules<CatAndMouse2>);

impl CatAndMouse2 {
    /// Solves every legal position, whether or not play from the start reaches it.
    pub fn solve(&self, limits: &Limits) -> Result<Solution, LimitError> {
        let cells = &self.grid().open;
        let pairs = cells.iter().flat_map(|&mouse| cells.iter().map(move |&cat| (mouse, cat)));
        let positions = pairs.flat_map(|(mouse, cat)| Player::BOTH.map(|turn| Position { mouse, cat, turn }));
        MoveGraph::explore_from(self.clone(), positions, limits)?.solve(limits).map(Solution)
    }
}

impl Solved for Solution {
    type Rules = CatAndMouse2;

    fn rules(&self) -> &CatAndMouse2 {
        self.0.rules()
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.0.outcome(position)
    }
}
