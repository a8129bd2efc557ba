use std::sync::Arc;

use fixedbitset::FixedBitSet;
use petgraph::graph::DiGraph;

use crate::digraph::{Digraph, MAX_COUNT};
use crate::{Adjacency, LimitError, Limits, Node, Player, Solution, algorithms};

/// Who wins at a node outside F that has no successor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DeadEnds {
    /// Player 1, whoever owns the node: the token never enters F.
    #[default]
    PlayerOneWins,
    /// The opponent of the node's owner. Player 1's dead ends then have rank 0.
    StuckPlayerLoses,
}

/// What a game says about one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeData {
    /// Who moves the token from here.
    pub owner: Player,
    /// Whether the node is in F.
    pub target: bool,
}

/// A reachability game (V0, V1, E, F): Player 0 wins if the token enters F.
///
/// Clones share the edges. Methods that take a [`Node`] panic, as indexing does, if the game has no such node.
///
/// ```
/// use reachability::{GameBuilder, Limits, Node, Player, Rank};
///
/// let mut builder = GameBuilder::default();
/// let start = builder.add_node(Player::Zero, false, [0, 1].map(Node::new))?;
/// let goal = builder.add_node(Player::One, true, [])?;
/// let solution = builder.build()?.solve(&Limits::default())?;
/// assert_eq!(solution.rank(start), Some(Rank::new(1)));
/// assert_eq!(solution.best_move(start), Some(goal));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    digraph: Arc<Digraph>,
    owned_by_one: FixedBitSet,
    targets: FixedBitSet,
    dead_ends: DeadEnds,
}

impl Game {
    /// The caller vouches that every successor is a node, and that both sets have a bit for each node.
    pub(crate) fn from_checked_parts(
        successors: Adjacency,
        owned_by_one: FixedBitSet,
        targets: FixedBitSet,
    ) -> Self {
        let digraph = Arc::new(Digraph::new(successors));
        Self { digraph, owned_by_one, targets, dead_ends: DeadEnds::default() }
    }

    /// The same game under another convention for dead ends.
    #[must_use]
    pub fn with_dead_ends(mut self, dead_ends: DeadEnds) -> Self {
        self.dead_ends = dead_ends;
        self
    }

    /// The game on the same edges in which the players have swapped roles, and aim at `targets`.
    pub(crate) fn swapped(&self, targets: FixedBitSet) -> Self {
        let mut owned_by_one = self.owned_by_one.clone();
        owned_by_one.toggle_range(..);
        Self { digraph: Arc::clone(&self.digraph), owned_by_one, targets, dead_ends: self.dead_ends }
    }

    /// Solves the game with the default algorithm, in time linear in its size.
    pub fn solve(&self, limits: &Limits) -> Result<Solution, LimitError> {
        Solution::from_ranks(self, algorithms::default_ranks(self, limits)?, limits)
    }

    /// The number of nodes.
    pub fn node_count(&self) -> usize {
        self.digraph.successors.node_count()
    }

    /// The number of edges, parallel ones counted.
    pub fn edge_count(&self) -> usize {
        self.digraph.successors.nodes.len()
    }

    /// All nodes, in order.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node> + ExactSizeIterator + use<> {
        (0..self.node_count()).map(Node::new)
    }

    /// Who moves at `node`.
    #[inline]
    pub fn owner(&self, node: Node) -> Player {
        if self.owned_by_one[node.index()] { Player::One } else { Player::Zero }
    }

    /// Whether `node` is in F.
    #[inline]
    pub fn is_target(&self, node: Node) -> bool {
        self.targets[node.index()]
    }

    /// Whether `node` has rank 0: it is in F, or Player 1 is stuck there and that loses.
    #[inline]
    pub fn is_won_at_once(&self, node: Node) -> bool {
        self.is_target(node)
            || (self.dead_ends == DeadEnds::StuckPlayerLoses
                && self.owner(node) == Player::One
                && self.successors(node).is_empty())
    }

    /// The convention for dead ends.
    pub fn dead_ends(&self) -> DeadEnds {
        self.dead_ends
    }

    /// The nodes that the token can move to from `node`.
    #[inline]
    pub fn successors(&self, node: Node) -> &[Node] {
        self.digraph.successors.of(node)
    }

    /// The predecessor lists, built on first use and then kept with the game.
    pub fn predecessors(&self, limits: &Limits) -> Result<&Adjacency, LimitError> {
        self.digraph.predecessors(limits)
    }

    /// The game as a petgraph digraph with the same node indices.
    pub fn to_petgraph(&self) -> DiGraph<NodeData, ()> {
        self.to_petgraph_with(|node| NodeData { owner: self.owner(node), target: self.is_target(node) })
    }

    pub(crate) fn to_petgraph_with<W>(&self, weight: impl Fn(Node) -> W) -> DiGraph<W, ()> {
        let mut graph = DiGraph::with_capacity(self.node_count(), self.edge_count());
        for node in self.nodes() {
            graph.add_node(weight(node));
        }
        for tail in self.nodes() {
            for &head in self.successors(tail) {
                graph.add_edge(tail, head, ());
            }
        }
        graph
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.digraph.successors == other.digraph.successors
            && self.owned_by_one == other.owned_by_one
            && self.targets == other.targets
            && self.dead_ends == other.dead_ends
    }
}

impl Eq for Game {}

/// Builds a [`Game`] node by node, straight into its flat arrays.
#[derive(Clone, Debug)]
pub struct GameBuilder {
    successors: Adjacency,
    owned_by_one: FixedBitSet,
    targets: FixedBitSet,
}

impl Default for GameBuilder {
    fn default() -> Self {
        Self { successors: Adjacency::new(), owned_by_one: FixedBitSet::new(), targets: FixedBitSet::new() }
    }
}

impl GameBuilder {
    /// Adds the next node. Its successors may be nodes that are added later.
    pub fn add_node(
        &mut self,
        owner: Player,
        target: bool,
        successors: impl IntoIterator<Item = Node>,
    ) -> Result<Node, GameError> {
        let node = self.successors.node_count();
        let edges_before = self.successors.nodes.len();
        self.successors.nodes.extend(successors);
        if node >= MAX_COUNT || self.successors.nodes.len() > MAX_COUNT {
            self.successors.nodes.truncate(edges_before);
            return Err(GameError::TooLarge);
        }
        self.successors.starts.push(self.successors.nodes.len() as u32);
        for (set, member) in [(&mut self.owned_by_one, owner == Player::One), (&mut self.targets, target)] {
            set.grow(node + 1);
            set.set(node, member);
        }
        Ok(Node::new(node))
    }

    /// Checks that every successor is a node, and gives the game.
    pub fn build(self) -> Result<Game, GameError> {
        let count = self.successors.node_count();
        for node in (0..count).map(Node::new) {
            if let Some(missing) = self.successors.of(node).iter().find(|head| head.index() >= count) {
                return Err(GameError::UnknownSuccessor { node: node.index(), successor: missing.index() });
            }
        }
        Ok(Game::from_checked_parts(self.successors, self.owned_by_one, self.targets))
    }
}

/// Why some nodes and edges make no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// An edge leads to no node.
    #[error("node {node} has the successor {successor}, which is no node of the game")]
    UnknownSuccessor {
        /// Where the edge starts.
        node: usize,
        /// Where it leads.
        successor: usize,
    },
    /// Nodes and edges are numbered with 32 bits.
    #[error("a game can have at most {MAX_COUNT} nodes, and as many edges")]
    TooLarge,
}
