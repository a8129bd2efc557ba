use std::fmt;

use fixedbitset::FixedBitSet;
use indexmap::IndexSet;
use petgraph::graph::DiGraph;

use crate::digraph::MAX_COUNT;
use crate::{Adjacency, Bytes, Game, LimitError, Limits, Node, Player, Reservation, Rules};

const POSITIONS_BETWEEN_REPORTS: usize = 1 << 14;

type Positions<R> = IndexSet<<R as Rules>::Position, foldhash::fast::RandomState>;

/// The move digraph of a [`Rules`] game: a node for each canonical position that play can reach.
///
/// Nodes are numbered as they are met, breadth first, starts first. Ended games have no moves.
pub struct MoveGraph<R: Rules> {
    rules: R,
    positions: Positions<R>,
    game: Game,
    pub(crate) won_by_one: FixedBitSet,
    _memory: Reservation,
}

impl<R: Rules> MoveGraph<R> {
    /// Explores from the game's own starts, until done or a limit is reached.
    pub fn explore(rules: R, limits: &Limits) -> Result<Self, LimitError> {
        let mut explorer = Explorer::new(limits)?;
        explorer.add_starts(&rules, rules.starts())?;
        explorer.finish(rules)
    }

    /// Explores from these positions in place of the game's own starts.
    pub fn explore_from(
        rules: R,
        starts: impl IntoIterator<Item = R::Position>,
        limits: &Limits,
    ) -> Result<Self, LimitError> {
        let mut explorer = Explorer::new(limits)?;
        explorer.add_starts(&rules, starts)?;
        explorer.finish(rules)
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
        self.positions.iter()
    }

    /// The position at `node`, if there is such a node.
    pub fn position(&self, node: Node) -> Option<&R::Position> {
        self.positions.get_index(node.index())
    }

    /// The node of `position`'s canonical form, if play reaches it.
    pub fn node(&self, position: &R::Position) -> Option<Node> {
        let canonical = self.rules.canonical(position.clone());
        self.positions.get_index_of(&canonical).map(Node::new)
    }

    /// The digraph with its positions as node weights, and the same node indices.
    pub fn to_petgraph(&self) -> DiGraph<R::Position, ()> {
        self.game.to_petgraph_with(|node| self.positions[node.index()].clone())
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

/// A move graph in the making, which pays the budget before it grows.
struct Explorer<'a, R: Rules> {
    limits: &'a Limits,
    positions: Positions<R>,
    successors: Adjacency,
    heap: Bytes,
    memory: Reservation,
}

impl<'a, R: Rules> Explorer<'a, R> {
    fn new(limits: &'a Limits) -> Result<Self, LimitError> {
        Ok(Self {
            limits,
            positions: Positions::<R>::default(),
            successors: Adjacency::new(),
            heap: Bytes(0),
            memory: limits.reserve(Bytes(0))?,
        })
    }

    fn add_starts(
        &mut self,
        rules: &R,
        starts: impl IntoIterator<Item = R::Position>,
    ) -> Result<(), LimitError> {
        for start in starts {
            self.limits.check()?;
            self.node_of(rules, start)?;
            self.pay(0)?;
        }
        Ok(())
    }

    fn finish(mut self, rules: R) -> Result<MoveGraph<R>, LimitError> {
        let mut moves = Vec::new();
        let mut sides = Vec::new();
        while let Some(position) = self.positions.get_index(sides.len()) {
            let winner = rules.winner(position);
            sides.push((rules.turn(position), winner));
            if winner.is_none() {
                rules.moves(position, &mut moves);
            }
            self.add_moves(&rules, &mut moves)?;
            if sides.len() % POSITIONS_BETWEEN_REPORTS == 0 {
                self.limits.report("exploring positions", sides.len() as u64, None);
            }
        }
        let nodes_where = |wanted: fn(Player, Option<Player>) -> bool| {
            let mut set = FixedBitSet::with_capacity(sides.len());
            set.extend((0..sides.len()).filter(|&node| wanted(sides[node].0, sides[node].1)));
            set
        };
        let owned_by_one = nodes_where(|turn, _| turn == Player::One);
        let targets = nodes_where(|_, winner| winner == Some(Player::Zero));
        Ok(MoveGraph {
            rules,
            positions: self.positions,
            game: Game::from_checked_parts(self.successors, owned_by_one, targets),
            won_by_one: nodes_where(|_, winner| winner == Some(Player::One)),
            _memory: self.memory,
        })
    }

    fn add_moves(&mut self, rules: &R, moves: &mut Vec<R::Position>) -> Result<(), LimitError> {
        self.limits.check()?;
        self.pay(moves.len())?;
        for position in moves.drain(..) {
            let node = self.node_of(rules, position)?;
            self.successors.nodes.push(node);
        }
        self.successors.starts.push(self.successors.nodes.len() as u32);
        Ok(())
    }

    fn node_of(&mut self, rules: &R, position: R::Position) -> Result<Node, LimitError> {
        let position = rules.canonical(position);
        let heap = rules.heap_size(&position);
        let (index, is_new) = self.positions.insert_full(position);
        if index >= MAX_COUNT {
            return Err(LimitError::TooMany { what: "positions", most: MAX_COUNT as u64 });
        }
        if is_new {
            self.heap = self.heap + Bytes(heap as u64);
        }
        Ok(Node::new(index))
    }

    /// Holds enough for what is stored, and for `coming` more moves that may all lead to new positions.
    fn pay(&mut self, coming: usize) -> Result<(), LimitError> {
        /// A position's hash and its edge offset, and its slots while a half-empty table doubles.
        const OVERHEAD: Bytes = Bytes(44);
        let moves = self.successors.nodes.len() + coming;
        if moves > MAX_COUNT {
            return Err(LimitError::TooMany { what: "moves", most: MAX_COUNT as u64 });
        }
        let positions = (self.positions.len() + coming) as u64;
        let needed = (Bytes::of::<R::Position>(1) + OVERHEAD) * positions
            + Bytes::of::<Node>(moves as u64)
            + self.heap;
        if needed > self.memory.bytes() {
            // Paying a little ahead keeps threads off the shared counter.
            let ahead = needed + Bytes(needed.0 / 64);
            self.memory.resize(ahead).or_else(|_| self.memory.resize(needed))?;
        }
        Ok(())
    }
}
