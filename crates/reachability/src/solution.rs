use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use crate::digraph::MAX_COUNT;
use crate::limits::Held;
use crate::{Bytes, Game, GameError, LimitError, Limits, Node, Player, Rank, Reservation};

const NODES_PER_TASK: usize = 1 << 14;

/// The winner, the rank and a time-optimal move at every node of a [`Game`].
///
/// Methods that take a [`Node`] panic, as indexing does, if the game has no such node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    ranks: Vec<Option<Rank>>,
    /// [`Node::end`] where there is no move to make.
    moves: Vec<Node>,
    memory: Held,
}

impl Solution {
    /// A claimed solution, from each node's rank and move. Only [`verify`](crate::verify) says if it is right.
    pub fn from_nodes(
        nodes: impl IntoIterator<Item = (Option<Rank>, Option<Node>)>,
    ) -> Result<Self, GameError> {
        let nodes = nodes.into_iter();
        let mut ranks = Vec::with_capacity(nodes.size_hint().0);
        let mut moves = Vec::with_capacity(nodes.size_hint().0);
        for (rank, next) in nodes {
            if next == Some(Node::end()) {
                return Err(GameError::UnknownSuccessor {
                    node: moves.len(),
                    successor: Node::end().index(),
                });
            }
            ranks.push(rank);
            moves.push(next.unwrap_or(Node::end()));
        }
        if moves.len() > MAX_COUNT {
            return Err(GameError::TooLarge);
        }
        match moves.iter().position(|&next| next != Node::end() && next.index() >= moves.len()) {
            Some(node) => Err(GameError::UnknownSuccessor { node, successor: moves[node].index() }),
            None => Ok(Self { ranks, moves, memory: Held::default() }),
        }
    }

    /// Picks the moves once the ranks are final, so that every algorithm gives the same strategies.
    pub(crate) fn from_ranks(
        game: &Game,
        ranks: Vec<Option<Rank>>,
        mut memory: Reservation,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        memory.add(Bytes::of::<Node>(game.node_count() as u64))?;
        let nodes = (0..game.node_count()).into_par_iter().with_min_len(NODES_PER_TASK).map(Node::new);
        let pick = |node| if limits.check().is_ok() { pick_move(game, &ranks, node) } else { Node::end() };
        let moves = nodes.map(pick).collect();
        limits.check()?;
        Ok(Self { ranks, moves, memory: memory.into() })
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
        let most = self.ranks.iter().map(|rank| rank.map_or(0, |rank| rank.plies() + 1)).fold(0, u32::max);
        most.checked_sub(1).map(Rank::new)
    }

    /// The number of nodes that `player` wins.
    pub fn won_by(&self, player: Player) -> usize {
        self.ranks.iter().filter(|rank| rank.is_some() == (player == Player::Zero)).count()
    }
}

/// The successor of least rank for Player 0, or of greatest for Player 1, and the lowest of equals.
#[inline]
fn pick_move(game: &Game, ranks: &[Option<Rank>], node: Node) -> Node {
    if game.is_target(node) {
        return Node::end();
    }
    // One minimum serves both players: flipping the bits of a rank reverses its order.
    let flip = if game.owner(node) == Player::One { u32::MAX } else { 0 };
    let key = |next: &Node| {
        let plies = ranks[next.index()].map_or(u32::MAX, Rank::plies);
        u64::from(plies ^ flip) << 32 | next.index() as u64
    };
    Node::from(game.successors(node).iter().map(key).fold(u64::MAX, u64::min) as u32)
}
