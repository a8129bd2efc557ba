use super::{Algorithm, STAGE};
use crate::{Bytes, Game, LimitError, Limits, Node, Player, Rank};

const NODES_BETWEEN_REPORTS: u64 = 1 << 16;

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
    let predecessors = game.predecessors(limits)?;
    let _memory = limits.reserve(Bytes::of::<(u32, Node)>(game.node_count() as u64))?;
    let mut needed = Vec::with_capacity(game.node_count());
    let mut queue = Vec::with_capacity(game.node_count());
    for node in game.nodes() {
        limits.check()?;
        needed.push(wins_needed(game, ranks, node, frontier.rank));
        if ranks[node.index()] == Some(frontier.rank) {
            queue.push(node);
        }
    }
    let mut reported = frontier.ranked;
    loop {
        let rank = Some(frontier.rank.next());
        for at in 0..frontier.size {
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
        queue.drain(..frontier.size);
        frontier.advance(queue.len());
        if frontier.size == 0 || frontier.size >= too_wide {
            return Ok(());
        }
        if frontier.ranked >= reported + NODES_BETWEEN_REPORTS {
            reported = frontier.ranked;
            limits.report(STAGE, reported, None);
        }
    }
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
