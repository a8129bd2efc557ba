use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use rayon::prelude::*;

use super::worklist::{Frontier, wins_needed};
use super::{Algorithm, STAGE};
use crate::{Adjacency, Bytes, Game, LimitError, Limits, Node, Rank};

/// The frontier nodes of one task. A narrower frontier stays on one thread.
const NODES_PER_TASK: usize = 1024;
/// The nodes that a task gathers before it claims room in the shared queue.
const BATCH: usize = 64;

/// The [`Worklist`](super::Worklist), a rank at a time, with each frontier shared among rayon's threads.
///
/// O(nodes + edges) work, and 8 bytes a node beside the predecessor lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Parallel;

impl Algorithm for Parallel {
    fn name(&self) -> &str {
        "parallel"
    }

    fn rank(&self, game: &Game, ranks: &mut [Option<Rank>], limits: &Limits) -> Result<(), LimitError> {
        let predecessors = game.predecessors(limits)?;
        let _memory = limits.reserve(Bytes::of::<(u32, Node)>(game.node_count() as u64))?;
        let counter = |node| AtomicU32::new(wins_needed(game, ranks, Node::new(node), Rank::ZERO));
        let search = Search {
            predecessors,
            needed: (0..game.node_count()).into_par_iter().with_min_len(1 << 16).map(counter).collect(),
            queue: game.nodes().map(|_| AtomicU32::new(0)).collect(),
            queued: AtomicUsize::new(0),
        };
        for node in game.nodes().filter(|node| ranks[node.index()].is_some()) {
            search.enqueue(&[node]);
        }

        let mut frontier = Frontier::first(ranks);
        let mut nodes = &search.queue[..frontier.size];
        while !nodes.is_empty() {
            if nodes.len() <= NODES_PER_TASK {
                search.step_back(nodes, limits)?;
            } else {
                nodes.par_chunks(NODES_PER_TASK).try_for_each(|nodes| search.step_back(nodes, limits))?;
                limits.report(STAGE, frontier.ranked, None);
            }
            nodes = &search.queue[frontier.ranked as usize..search.queued.load(Relaxed)];
            frontier.advance(nodes.len());
            for node in nodes {
                limits.check()?;
                ranks[node.load(Relaxed) as usize] = Some(frontier.rank);
            }
        }
        Ok(())
    }
}

/// Relaxed ordering is enough: a queue entry is read only after the threads that wrote it were joined.
struct Search<'a> {
    predecessors: &'a Adjacency,
    needed: Vec<AtomicU32>,
    queue: Vec<AtomicU32>,
    queued: AtomicUsize,
}

impl Search<'_> {
    /// Queues the nodes that are won through `heads`.
    fn step_back(&self, heads: &[AtomicU32], limits: &Limits) -> Result<(), LimitError> {
        let mut batch = [Node::default(); BATCH];
        let mut gathered = 0;
        for head in heads {
            limits.check()?;
            for &tail in self.predecessors.of(head.load(Relaxed).into()) {
                let count_down = |needed: u32| needed.checked_sub(1);
                if self.needed[tail.index()].fetch_update(Relaxed, Relaxed, count_down) == Ok(1) {
                    batch[gathered] = tail;
                    gathered = (gathered + 1) % BATCH;
                    if gathered == 0 {
                        self.enqueue(&batch);
                    }
                }
            }
        }
        self.enqueue(&batch[..gathered]);
        Ok(())
    }

    fn enqueue(&self, nodes: &[Node]) {
        let first = self.queued.fetch_add(nodes.len(), Relaxed);
        for (slot, node) in self.queue[first..].iter().zip(nodes) {
            slot.store(node.index() as u32, Relaxed);
        }
    }
}
