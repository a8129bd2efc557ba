use reachability::{LimitError, Limits, MoveGraph, Outcome, Player, Solved, SolvedRules};

use crate::{CatAndMouse, Position};

/// The game solved at every legal position. Ask it through [`Solved`].
#[derive(Debug)]
pub struct Solution(SolvedRules<CatAndMouse>);

impl CatAndMouse {
    /// Solves every legal position, whether or not play from the start reaches it.
    pub fn solve(&self, limits: &Limits) -> Result<Solution, LimitError> {
        let vertices = self.board().vertices();
        let pairs = vertices.clone().flat_map(|mouse| vertices.clone().map(move |cat| (mouse, cat)));
        let positions = pairs.flat_map(|(mouse, cat)| Player::BOTH.map(|turn| Position { mouse, cat, turn }));
        let legal = positions.filter(|position| self.is_legal(position));
        MoveGraph::explore_from(self.clone(), legal, limits)?.solve(limits).map(Solution)
    }
}

impl Solved for Solution {
    type Rules = CatAndMouse;

    fn rules(&self) -> &CatAndMouse {
        self.0.rules()
    }

    fn outcome(&self, position: &Position) -> Option<Outcome> {
        self.0.outcome(position)
    }
}
