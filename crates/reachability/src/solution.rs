use std::cmp::Reverse;

use fixedbitset::FixedBitSet;

use crate::{Bytes, Game, LimitError, Limits, Node, Player, Rank};

/// The winner, the rank and a time-optimal move at every node of a [`Game`].
///
/// Methods that take a [`Node`] panic, as indexing does, if the game has no such node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    ranks: Vec<Option<Rank>>,
    /// [`Node::end`] where there is no move to make.
    moves: Vec<Node>,
}

impl Solution {
    /// Picks the moves once the ranks are final, so that every algorithm gives the same strategies.
    pub(crate) fn from_ranks(
        game: &Game,
        ranks: Vec<Option<Rank>>,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let _memory = limits.reserve(Bytes::of::<(Rank, Node)>(game.node_count() as u64))?;
        let plies = |node: Node| ranks[node.index()].map_or(u32::MAX, Rank::plies);
        let best_move = |node| {
            let successors = game.successors(node).iter().copied();
            match game.owner(node) {
                _ if game.is_target(node) => None,
                Player::Zero => successors.min_by_key(|&next| (plies(next), next)),
                Player::One => successors.min_by_key(|&next| (Reverse(plies(next)), next)),
            }
        };
        let moves = game.nodes().map(|node| best_move(node).unwrap_or(Node::end())).collect();
        Ok(Self { ranks, moves })
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.ranks.len()
    }

    /// Who wins from `node`.
    pub fn winner(&self, node: Node) -> Player {
        if self.rank(node).is_some() { Player::Zero } else { Player::One }
    }

    /// The plies in which Player 0 forces a win from `node`, or `None` if she cannot.
    pub fn rank(&self, node: Node) -> Option<Rank> {
        self.ranks[node.index()]
    }

    /// The owner's best move, the lowest of equals; `None` in F and at dead ends.
    pub fn best_move(&self, node: Node) -> Option<Node> {
        Some(self.moves[node.index()]).filter(|&next| next != Node::end())
    }

    /// The indices of the nodes that `player` wins.
    pub fn region(&self, player: Player) -> FixedBitSet {
        let mut region = FixedBitSet::with_capacity(self.node_count());
        region.extend((0..self.node_count()).filter(|&node| self.winner(Node::new(node)) == player));
        region
    }

    /// The greatest rank, or `None` if Player 0 wins nowhere.
    pub fn max_rank(&self) -> Option<Rank> {
        self.ranks.iter().copied().max().flatten()
    }
}
