//! The pursuers' turn: for each team, the union of a table's rows over the team's moves.
//!
//! The pursuers move one at a time (Petr, Portier and Versteegen, arXiv:2112.07449), depth first. Fixing the
//! place that the largest pursuer moves from turns a table over teams of m into one over teams of m − 1, and the
//! rest of the team is the same problem on that table. A turn so costs about 2^m · degree rows a team, not degree^m.

mod contract;

use std::ops::Range;

use pursuit_graphs::Vertex;
use reachability::Limits;

use crate::cell::{Cell, Line};
use crate::teams::Teams;
use crate::{Steps, parallel, rows};

/// Lone pursuers are handed to threads in groups of this many.
const LONE_PURSUERS_A_TASK: usize = 64;

#[derive(Clone, Copy)]
pub(crate) struct Pursuers<'a> {
    pub(crate) teams: &'a Teams,
    pub(crate) steps: &'a Steps,
    /// The cells in a row.
    pub(crate) width: usize,
    /// After a cancellation the results are incomplete, so the caller must check too.
    pub(crate) limits: &'a Limits,
}

impl Pursuers<'_> {
    /// Fills the zeroed `out`, the rows of the teams of `size` whose largest place is among `sources`, from `table`,
    /// the rows of all teams of that size. Every pursuer takes a step.
    pub(crate) fn all_step<C: Cell>(self, table: &[C], size: usize, sources: Range<usize>, out: &mut [C]) {
        if size == 1 {
            return self.lone_step(table, sources, out);
        }
        if C::LANES > 1 && size > 2 && sources.len() > C::LANES / 2 {
            return self.all_step_in_lanes(table, size, sources, out);
        }
        let bytes = self.bytes_read::<C>(size, &sources);
        let tasks = self.split(size, sources, 1, out);
        parallel::for_each(
            bytes,
            tasks,
            || self.scratch(size - 1),
            |rest, (source, out)| {
                if self.fix(table, size, self.steps.from(source.start as Vertex), rest) {
                    self.all_step(rest, size - 1, 0..source.end, out);
                }
            },
        );
    }

    /// As [`Self::all_step`], but just one pursuer takes a step.
    pub(crate) fn one_steps<C: Cell>(self, table: &[C], size: usize, sources: Range<usize>, out: &mut [C]) {
        if size == 1 {
            return self.lone_step(table, sources, out);
        }
        let bytes = self.bytes_read::<C>(size, &sources);
        let tasks = self.split(size, sources, 1, out);
        parallel::for_each(
            bytes,
            tasks,
            || self.scratch(size - 1),
            |rest, (source, out)| {
                let largest = source.start as Vertex;
                if self.fix(table, size, &[largest], rest) {
                    self.one_steps(rest, size - 1, 0..source.end, out);
                }
                self.contract(table, size, self.steps.from(largest), source.end, out);
            },
        );
    }

    /// Narrow rows would leave vectors mostly empty, so the tables of several sources are packed side by side into
    /// lines. The rest of the team then moves in all of them at once.
    fn all_step_in_lanes<C: Cell>(self, table: &[C], size: usize, sources: Range<usize>, out: &mut [C]) {
        let bytes = self.bytes_read::<C>(size, &sources);
        let tasks = self.split(size, sources, C::LANES, out);
        let scratch = || (self.scratch::<C>(size - 1), self.scratch::<Line>(size - 1), Vec::new());
        parallel::for_each(bytes, tasks, scratch, |(rest, packed, results), (group, mut out)| {
            let mut any = false;
            for (lane, source) in group.clone().enumerate() {
                any |= self.fix(table, size, self.steps.from(source as Vertex), rest);
                for (line, &cell) in packed.iter_mut().zip(rest.iter()) {
                    bytemuck::cast_slice_mut(&mut line.0)[lane] = cell;
                }
            }
            if !any {
                return;
            }
            results.clear();
            results.resize(self.teams.below(size - 1, group.end), Line::ZERO);
            self.all_step(packed, size - 1, 0..group.end, results);
            for (lane, source) in group.enumerate() {
                let (block, later) = out.split_at_mut(self.teams.below(size - 1, source + 1));
                for (cell, line) in block.iter_mut().zip(results.iter()) {
                    *cell = bytemuck::cast_slice(&line.0)[lane];
                }
                out = later;
            }
        });
    }

    fn lone_step<C: Cell>(self, table: &[C], sources: Range<usize>, out: &mut [C]) {
        if self.width == 1 {
            return contract::lone_step(self, table, sources, out);
        }
        let bytes = self.bytes_read::<C>(1, &sources);
        let tasks = self.split(1, sources, LONE_PURSUERS_A_TASK, out);
        parallel::for_each(
            bytes,
            tasks,
            || (),
            |(), (group, out)| contract::lone_step(self, table, group, out),
        );
    }

    /// Makes `rest` the table over teams of `size - 1` that is left when one pursuer ends on any of `ends`.
    /// Says whether there is anything in it: if not, nothing that follows from it needs doing.
    fn fix<C: Cell>(self, table: &[C], size: usize, ends: &[Vertex], rest: &mut [C]) -> bool {
        if self.limits.check().is_err() {
            return false;
        }
        self.contract_afresh(table, size, ends, rest);
        !rows::is_empty(rest)
    }

    fn scratch<C: Cell>(self, size: usize) -> Vec<C> {
        vec![C::ZERO; self.teams.count(size) * self.width]
    }

    fn bytes_read<C: Cell>(self, size: usize, sources: &Range<usize>) -> usize {
        let rows = sources.len() * self.teams.count(size - 1);
        rows.saturating_mul(self.steps.mean_degree() * self.width * size_of::<C>())
    }

    /// Cuts `out` into groups of blocks. The last and largest come first, so that threads finish together.
    fn split<C: Cell>(
        self,
        size: usize,
        sources: Range<usize>,
        group: usize,
        mut out: &mut [C],
    ) -> impl ExactSizeIterator<Item = (Range<usize>, &mut [C])> {
        (0..sources.len().div_ceil(group)).map(move |taken| {
            let end = sources.end - taken * group;
            let start = end.saturating_sub(group).max(sources.start);
            let earlier = self.teams.blocks(size, sources.start..start).len() * self.width;
            let blocks;
            (out, blocks) = std::mem::take(&mut out).split_at_mut(earlier);
            (start..end, blocks)
        })
    }
}
