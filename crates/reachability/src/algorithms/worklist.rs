use std::mem;

use super::{Algorithm, STAGE};
use crate::{Bytes, Game, LimitError, Limits, Node, Player, Rank};

const NODES_BETWEEN_REPORTS: usize = 1 << 14;
/// From this size on, it pays to set the counters while the predecessor lists are being built.
const NODES_FOR_TWO_THREADS: usize = 1 << 16;

/// The textbook method: breadth first along predecessor lists, with a counter at each node.
///
/// O(nodes + edges) time, and 8 bytes a node beside the predecessor lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Worklist;

impl Algorithm for Worklist {
    fn name(&self) -> &str {
        "worklist"
    }

    fn rank(&self, game: &Game, ranks: &mut [Option<Rank>], limits: &Limits) -> Result<(), LimitError> {
        work_backward(game, ranks, &mut Frontier::first(ranks), usize::MAX, limits)
    }
}

/// The nodes that were ranked last. All ranks up to theirs are final, and no greater one is given yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frontier {
    pub(super) rank: Rank,
    pub(super) size: usize,
    /// The nodes of this rank or less.
    pub(super) ranked: u64,
}

impl Frontier {
    pub(super) fn first(ranks: &[Option<Rank>]) -> Self {
        let size = ranks.iter().filter(|rank| rank.is_some()).count();
        Self { rank: Rank::ZERO, size, ranked: size as u64 }
    }

    pub(super) fn advance(&mut self, size: usize) {
        *self = Self { rank: self.rank.next(), size, ranked: self.ranked + size as u64 };
    }
}

/// Advances the frontier at least once, and on until it is empty or has `too_wide` nodes.
pub(super) fn work_backward(
    game: &Game,
    ranks: &mut [Option<Rank>],
    frontier: &mut Frontier,
    too_wide: usize,
    limits: &Limits,
) -> Result<(), LimitError> {
    let _memory = limits.reserve(Bytes::of::<(u32, Node)>(game.node_count() as u64))?;
    let build = || game.predecessors(limits);
    let count = || counters_and_queue(game, ranks, frontier.rank, limits);
    let is_large = game.node_count() >= NODES_FOR_TWO_THREADS;
    let (predecessors, counted) = if is_large { rayon::join(build, count) } else { (build(), count()) };
    let (predecessors, (mut needed, mut queue)) = (predecessors?, counted?);
    let mut now = *frontier;
    let mut first = 0;
    loop {
        let rank = Some(now.rank.next());
        let end = queue.len();
        for at in first..end {
            limits.check()?;
            for &tail in predecessors.of(queue[at]) {
                let needed = &mut needed[tail.index()];
                if *needed == 1 {
                    ranks[tail.index()] = rank;
                    queue.push(tail);
                }
                *needed = needed.saturating_sub(1);
            }
        }
        first = end;
        now.advance(queue.len() - first);
        if now.size == 0 || now.size >= too_wide {
            *frontier = now;
            return Ok(());
        }
        if first >= NODES_BETWEEN_REPORTS {
            // The queue of a deep game then stays in cache.
            queue.drain(..mem::take(&mut first));
            limits.report(STAGE, now.ranked, None);
        }
    }
}

fn counters_and_queue(
    game: &Game,
    ranks: &[Option<Rank>],
    frontier: Rank,
    limits: &Limits,
) -> Result<(Vec<u32>, Vec<Node>), LimitError> {
    let mut needed = Vec::with_capacity(game.node_count());
    let mut queue = Vec::with_capacity(game.node_count());
    for node in game.nodes() {
        limits.check()?;
        needed.push(wins_needed(game, ranks, node, frontier));
        if ranks[node.index()] == Some(frontier) {
            queue.push(node);
        }
    }
    Ok((needed, queue))
}

/// How many edges from `node` must still be found to enter the frontier, or a later one, before it is won.
#[inline]
pub(super) fn wins_needed(game: &Game, ranks: &[Option<Rank>], node: Node, frontier: Rank) -> u32 {
    let successors = game.successors(node);
    let is_pending = |next: &&Node| ranks[next.index()].is_none_or(|rank| rank == frontier);
    let pending = match frontier {
        Rank::ZERO => successors.len(),
        _ => successors.iter().filter(is_pending).count(),
    };
    let needed = std::hint::select_unpredictable(game.owner(node) == Player::Zero, 1, pending as u32);
    if ranks[node.index()].is_some() { 0 } else { needed }
}
