use std::iter;

use rayon::prelude::*;

use super::worklist::Frontier;
use super::{Algorithm, STAGE};
use crate::{Bytes, Game, LimitError, Limits, Node, Rank, Reservation};

const WORD: usize = usize::BITS as usize;
const WORDS_PER_TASK: usize = 128;

/// Sweeps over the undecided nodes, once for each rank, on rayon's threads. It needs no predecessor lists.
///
/// A sweep reads the edges in order and tests a bitset that stays in cache. A node of Player 1 watches
/// one successor that is not yet won, and is looked at again only when that one falls.
///
/// O(greatest rank × (nodes + edges)) work, and under 5 bytes a node.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forward;

impl Algorithm for Forward {
    fn name(&self) -> &str {
        "forward"
    }

    fn rank(&self, game: &Game, ranks: &mut [Option<Rank>], limits: &Limits) -> Result<(), LimitError> {
        let mut frontier = Frontier::first(ranks);
        let mut sweeper = Sweeper::new(game, ranks, limits)?;
        while frontier.size > 0 {
            sweeper.sweep(ranks, &mut frontier)?;
        }
        Ok(())
    }
}

pub(super) struct Sweeper<'a> {
    game: &'a Game,
    limits: &'a Limits,
    /// The nodes that were ranked before the current sweep.
    won: Vec<usize>,
    groups: Vec<Group>,
    _memory: Reservation,
}

/// As many consecutive nodes as a word has bits.
struct Group {
    /// Those that are not won, but have a move.
    open: usize,
    /// Those that the last sweep won.
    fresh: usize,
    /// For an open node of Player 1, a successor that was not won when it was last looked at.
    watched: [Node; WORD],
}

impl<'a> Sweeper<'a> {
    pub(super) fn new(
        game: &'a Game,
        ranks: &[Option<Rank>],
        limits: &'a Limits,
    ) -> Result<Self, LimitError> {
        let memory = limits.reserve(Bytes::of::<(usize, Group)>(ranks.len().div_ceil(WORD) as u64))?;
        let words = ranks.par_chunks(WORD).with_min_len(WORDS_PER_TASK).enumerate();
        let groups: Vec<_> = words.map(|(word, ranks)| Group::new(game, word * WORD, ranks)).collect();
        let won = groups.iter().map(|group| group.fresh).collect();
        Ok(Self { game, limits, won, groups, _memory: memory })
    }

    /// Advances the frontier by one rank, and returns the number of nodes and edges looked at.
    pub(super) fn sweep(
        &mut self,
        ranks: &mut [Option<Rank>],
        frontier: &mut Frontier,
    ) -> Result<u64, LimitError> {
        let rank = Some(frontier.rank.next());
        let tasks =
            self.groups.par_chunks_mut(WORDS_PER_TASK).zip(ranks.par_chunks_mut(WORDS_PER_TASK * WORD));
        let work = tasks.enumerate().map(|(task, (groups, ranks))| {
            let mut work = 0;
            for (offset, group) in groups.iter_mut().enumerate() {
                self.limits.check()?;
                work += group.sweep(self.game, task * WORDS_PER_TASK + offset, &self.won);
                ones(group.fresh).for_each(|bit| ranks[offset * WORD + bit] = rank);
            }
            Ok(work)
        });
        let work = work.sum::<Result<u64, LimitError>>()?;

        let mut size = 0;
        for (won, group) in self.won.iter_mut().zip(&self.groups) {
            *won |= group.fresh;
            size += group.fresh.count_ones() as usize;
        }
        frontier.advance(size);
        self.limits.report(STAGE, frontier.ranked, None);
        Ok(work)
    }
}

impl Group {
    fn new(game: &Game, first: usize, ranks: &[Option<Rank>]) -> Self {
        let mut group = Self { open: 0, fresh: 0, watched: [Node::default(); WORD] };
        for (bit, rank) in ranks.iter().enumerate() {
            group.fresh |= usize::from(rank.is_some()) << bit;
            if let Some(&next) = game.successors(Node::new(first + bit)).first() {
                group.open |= usize::from(rank.is_none()) << bit;
                group.watched[bit] = next;
            }
        }
        group
    }

    /// Results are gathered as bits, since a branch on them could not be predicted.
    #[inline]
    fn sweep(&mut self, game: &Game, word: usize, won: &[usize]) -> u64 {
        let won_bit = |node: Node| won[node.index() / WORD] >> (node.index() % WORD) & 1;
        let lists = game.successor_lists();
        let successors = |bit| lists.of(Node::new(word * WORD + bit));
        let of_player_one = game.owned_by_one().as_slice()[word];
        let mut work = 1 + self.open.count_ones() as usize;
        let mut fresh = 0;

        for bit in ones(self.open & !of_player_one) {
            let successors = successors(bit);
            fresh |= successors.iter().fold(0, |any, &next| any | won_bit(next)) << bit;
            work += successors.len();
        }
        let woken =
            ones(self.open & of_player_one).fold(0, |all, bit| all | won_bit(self.watched[bit]) << bit);
        for bit in ones(woken) {
            let successors = successors(bit);
            match successors.iter().find(|&&next| won_bit(next) == 0) {
                Some(&escape) => self.watched[bit] = escape,
                None => fresh |= 1 << bit,
            }
            work += successors.len();
        }
        self.open &= !fresh;
        self.fresh = fresh;
        work as u64
    }
}

#[inline]
fn ones(mut word: usize) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}
