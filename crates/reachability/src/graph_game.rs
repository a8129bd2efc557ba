use fixedbitset::FixedBitSet;
use petgraph::visit::{IntoNeighbors, IntoNodeIdentifiers, NodeIndexable};

use crate::{DeadEnds, Game, GameBuilder, GameError, LimitError, Limits, Node, Player, Rank, Solution};

/// A game on a petgraph digraph, which answers in that graph's own node ids.
///
/// A `StableDiGraph` may have holes.
///
/// ```
/// use reachability::petgraph::graph::DiGraph;
/// use reachability::{GraphGame, Limits, Player, Rank};
///
/// let mut graph = DiGraph::<Player, ()>::new();
/// let [start, goal] = [Player::Zero, Player::One].map(|owner| graph.add_node(owner));
/// graph.add_edge(start, start, ());
/// graph.add_edge(start, goal, ());
///
/// let game = GraphGame::new(&graph, |node| graph[node], |node| node == goal)?;
/// let solution = game.solve(&Limits::default())?;
/// assert_eq!(solution.rank(start), Some(Rank::new(1)));
/// assert_eq!(solution.best_move(start), Some(goal));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphGame<G> {
    graph: G,
    game: Game,
    node_at_index: Vec<Option<Node>>,
    index_of_node: Vec<usize>,
}

impl<G: IntoNodeIdentifiers + IntoNeighbors + NodeIndexable> GraphGame<G> {
    /// The game on `graph` with these owners and targets.
    pub fn new(
        graph: G,
        mut owner: impl FnMut(G::NodeId) -> Player,
        mut is_target: impl FnMut(G::NodeId) -> bool,
    ) -> Result<Self, GameError> {
        let index_of_node: Vec<_> = graph.node_identifiers().map(|id| graph.to_index(id)).collect();
        let mut node_at_index = vec![None; graph.node_bound()];
        for (node, &index) in index_of_node.iter().enumerate() {
            node_at_index[index] = Some(Node::new(node));
        }
        let mut builder = GameBuilder::default();
        for id in graph.node_identifiers() {
            let successors = graph.neighbors(id).filter_map(|head| node_at_index[graph.to_index(head)]);
            builder.add_node(owner(id), is_target(id), successors)?;
        }
        Ok(Self { graph, game: builder.build()?, node_at_index, index_of_node })
    }

    /// The same game under another convention for dead ends.
    #[must_use]
    pub fn with_dead_ends(mut self, dead_ends: DeadEnds) -> Self {
        self.game = self.game.with_dead_ends(dead_ends);
        self
    }

    /// The game, with the graph's nodes numbered in order and without holes.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Solves the game, in time linear in its size.
    pub fn solve(self, limits: &Limits) -> Result<GraphSolution<G>, LimitError> {
        Ok(GraphSolution { solution: self.game.solve(limits)?, on: self })
    }
}

/// A solved [`GraphGame`]. An id that is no node of the graph gets `None` from every method.
#[derive(Clone, Debug)]
pub struct GraphSolution<G> {
    on: GraphGame<G>,
    solution: Solution,
}

impl<G: NodeIndexable> GraphSolution<G> {
    fn node(&self, id: G::NodeId) -> Option<Node> {
        *self.on.node_at_index.get(self.on.graph.to_index(id))?
    }

    /// Who wins from `id`.
    pub fn winner(&self, id: G::NodeId) -> Option<Player> {
        Some(self.solution.winner(self.node(id)?))
    }

    /// The plies in which Player 0 forces a win from `id`, or `None` if she cannot.
    pub fn rank(&self, id: G::NodeId) -> Option<Rank> {
        self.solution.rank(self.node(id)?)
    }

    /// The owner's best move, the lowest of equals; `None` in F and at dead ends.
    pub fn best_move(&self, id: G::NodeId) -> Option<G::NodeId> {
        let next = self.solution.best_move(self.node(id)?)?;
        Some(self.on.graph.from_index(self.on.index_of_node[next.index()]))
    }

    /// The graph's indices of the nodes that `player` wins. A hole is in neither region.
    pub fn region(&self, player: Player) -> FixedBitSet {
        let mut region = FixedBitSet::with_capacity(self.on.node_at_index.len());
        region.extend(self.solution.region(player).ones().map(|node| self.on.index_of_node[node]));
        region
    }

    /// The game without holes, and its solution: what the verifier takes.
    pub fn parts(&self) -> (&Game, &Solution) {
        (&self.on.game, &self.solution)
    }
}
