//! Digraphs as flat arrays.

use std::sync::OnceLock;

use crate::{Bytes, LimitError, Limits, Reservation};

/// A node of a [`Game`](crate::Game). It is also that node's index in the game's petgraph form.
pub type Node = petgraph::graph::NodeIndex<u32>;

/// The most nodes, and the most edges, that a game can have.
pub(crate) const MAX_COUNT: usize = u32::MAX as usize - 1;

/// A list of nodes for each node.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjacency {
    /// The list of node `v` is `nodes[starts[v]..starts[v + 1]]`.
    pub(crate) starts: Vec<u32>,
    pub(crate) nodes: Vec<Node>,
}

impl Adjacency {
    pub(crate) fn new() -> Self {
        Self { starts: vec![0], nodes: Vec::new() }
    }

    /// The list of `node`.
    ///
    /// # Panics
    /// If there is no such node.
    #[inline]
    pub fn of(&self, node: Node) -> &[Node] {
        &self.nodes[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }

    pub(crate) fn node_count(&self) -> usize {
        self.starts.len() - 1
    }

    fn reversed(&self) -> Self {
        let mut starts = vec![0_u32; self.starts.len()];
        for head in &self.nodes {
            starts[head.index()] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut nodes = vec![Node::default(); self.nodes.len()];
        for tail in (0..self.node_count()).map(Node::new) {
            for head in self.of(tail) {
                starts[head.index()] -= 1;
                nodes[starts[head.index()] as usize] = tail;
            }
        }
        Self { starts, nodes }
    }
}

/// Successor lists, with predecessor lists once somebody has asked for them.
#[derive(Debug)]
pub(crate) struct Digraph {
    pub(crate) successors: Adjacency,
    predecessors: OnceLock<(Adjacency, Reservation)>,
}

impl Digraph {
    pub(crate) fn new(successors: Adjacency) -> Self {
        Self { successors, predecessors: OnceLock::new() }
    }

    pub(crate) fn predecessors(&self, limits: &Limits) -> Result<&Adjacency, LimitError> {
        if let Some((built, _)) = self.predecessors.get() {
            return Ok(built);
        }
        let entries = self.successors.starts.len() + self.successors.nodes.len();
        let memory = limits.reserve(Bytes::of::<u32>(entries as u64))?;
        let reversed = self.successors.reversed();
        Ok(&self.predecessors.get_or_init(|| (reversed, memory)).0)
    }
}
