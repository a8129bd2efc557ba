use std::fmt;

use fixedbitset::FixedBitSet;
use petgraph::graph::DiGraph;

use crate::positions::{EXPLORING_STAGE, Positions, Sides};
use crate::{Adjacency, Bytes, Game, LimitError, Limits, Node, Player, Rules};

const POSITIONS_BETWEEN_REPORTS: usize = 1 << 14;

/// The move digraph of a [`Rules`] game: a node for each canonical position that play can reach.
///
/// Nodes are numbered as they are met, breadth first, starts first. Ended games have no moves.
pub struct MoveGraph<R: Rules> {
    rules: R,
    positions: Positions<R>,
    game: Game,
    pub(crate) won_by_one: FixedBitSet,
}

impl<R: Rules> MoveGraph<R> {
    /// Explores from the game's own starts, until done or a limit is reached.
    pub fn explore(rules: R, limits: &Limits) -> Result<Self, LimitError> {
        let positions = Positions::starting_with(&rules, rules.starts(), limits)?;
        Self::complete(rules, positions, limits)
    }

    /// Explores from these positions in place of the game's own starts.
    pub fn explore_from(
        rules: R,
        starts: impl IntoIterator<Item = R::Position>,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let positions = Positions::starting_with(&rules, starts, limits)?;
        Self::complete(rules, positions, limits)
    }

    fn complete(rules: R, mut positions: Positions<R>, limits: &Limits) -> Result<Self, LimitError> {
        let mut memory = limits.reserve(Bytes(0))?;
        let mut successors = Adjacency::new();
        let mut sides = Sides::new(limits)?;
        let mut moves = Vec::new();
        while let Some(position) = positions.get(successors.node_count()) {
            limits.check()?;
            if sides.push(&rules, position)?.is_none() {
                rules.moves(position, &mut moves);
            }
            memory.grow(&mut successors.nodes, moves.len())?;
            for position in moves.drain(..) {
                successors.nodes.push(positions.insert(&rules, position, limits)?);
            }
            successors.end_list(&mut memory)?;
            if successors.node_count().is_multiple_of(POSITIONS_BETWEEN_REPORTS) {
                limits.report(EXPLORING_STAGE, successors.node_count() as u64, None);
            }
        }
        memory.add(Game::set_bytes(positions.len()) * 3)?;
        let won_by_one = sides.won_by(Player::One);
        let game = Game::from_checked_parts(successors, sides.owned_by_one(), sides.won_by(Player::Zero));
        Ok(Self { rules, positions, game: game.holding(memory), won_by_one })
    }

    /// The rules that were explored.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The digraph as a game whose F is the positions that Player 0 has won.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The positions, in the order of their nodes.
    pub fn positions(&self) -> impl ExactSizeIterator<Item = &R::Position> {
        self.positions.as_slice().iter()
    }

    /// The position at `node`, if there is such a node.
    pub fn position(&self, node: Node) -> Option<&R::Position> {
        self.positions.get(node.index())
    }

    /// The node of `position`'s canonical form, if play reaches it.
    pub fn node(&self, position: &R::Position) -> Option<Node> {
        let canonical = self.rules.canonical(position.clone());
        self.positions.find(&canonical)
    }

    /// The digraph with its positions as node weights, and the same node indices.
    pub fn to_petgraph(&self) -> DiGraph<R::Position, ()> {
        self.game.to_petgraph_with(|node| self.positions.as_slice()[node.index()].clone())
    }
}

impl<R: Rules> fmt::Debug for MoveGraph<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MoveGraph")
            .field("positions", &self.game.node_count())
            .field("moves", &self.game.edge_count())
            .finish_non_exhaustive()
    }
}
