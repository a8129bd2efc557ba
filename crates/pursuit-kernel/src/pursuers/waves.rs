//! A turn is taken in waves: the teams whose largest pursuer is on one of a few places.
//!
//! A wave starts by fixing that pursuer, for all its sources together. This reads the big table block by block, once
//! for the wave, and packs the narrow rows of several sources side by side into lines. The rest of the team then
//! moves in all those lanes at once, with full vectors and in cache.

use std::ops::Range;

use multiversion::multiversion;
use pursuit_graphs::Vertex;
use reachability::{Bytes, LimitError};

use super::Pursuers;
use super::contract::contract_blocks;
use crate::cell::{Cell, Line};
use crate::table::Table;
use crate::{parallel, rows, team_count};

/// How much memory the packed tables may take.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    /// Those of one wave together should stay in cache.
    pub(super) wave: Bytes,
    /// If one of the largest pursuer's takes more, the next pursuer's are packed instead.
    pub(super) single: Bytes,
}

const PACKING: Packing = Packing { wave: Bytes(4 << 20), single: Bytes(32 << 20) };

/// How the waves of a game are cut, and the memory that they work in.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub(crate) sources_a_wave: usize,
    /// The cells of the table left by fixing the largest pursuer, if that one is not packed.
    rest: u64,
    /// The lines of the packed tables, and as many again for what becomes of them.
    packed: u64,
    /// What each thread allocates further down.
    per_thread: Bytes,
}

impl Plan {
    pub(crate) fn new<C: Cell>(places: usize, size: usize, width: usize) -> Self {
        Self::packing::<C>(PACKING, places, size, width)
    }

    pub(super) fn packing<C: Cell>(most: Packing, places: usize, size: usize, width: usize) -> Self {
        let cells = |size| team_count(places, size).saturating_mul(width as u64);
        let packs_second = C::LANES > 1 && size > 3 && Bytes::of::<Line>(cells(size - 1)) > most.single;
        let packed_size = if packs_second { size - 2 } else { size - 1 };
        let fitting = (most.wave.0 / Bytes::of::<Line>(cells(packed_size)).0.max(1)) as usize;
        let groups = fitting.min(places.div_ceil(C::LANES)).max(1);
        let below = (0..packed_size.min(crate::MAX_PURSUERS)).map(|size| Bytes::of::<Line>(cells(size)));
        Self {
            sources_a_wave: if packs_second { 1 } else { groups * C::LANES },
            rest: if packs_second { cells(size - 1) } else { 0 },
            packed: if size > 2 { cells(packed_size).saturating_mul(groups as u64) } else { 0 },
            per_thread: below.fold(Bytes::of::<C>(cells(1)), |sum, level| sum + level),
        }
    }

    pub(crate) fn memory<C: Cell>(self) -> Bytes {
        // Asking starts the threads, which small games never need.
        let threads = if self.per_thread > Bytes(1 << 16) { rayon::current_num_threads() } else { 1 };
        Bytes::of::<C>(self.rest) + Bytes::of::<Line>(self.packed) * 2 + self.per_thread * threads as u64
    }
}

/// The working memory of the waves.
pub(crate) struct Waves<C> {
    rest: Table<C>,
    packed: Table<Line>,
    results: Table<Line>,
}

impl<C: Cell> Waves<C> {
    pub(crate) fn new(plan: Plan) -> Result<Self, LimitError> {
        Ok(Self {
            rest: Table::zeroed(plan.rest as usize)?,
            packed: Table::zeroed(plan.packed as usize)?,
            results: Table::zeroed(plan.packed as usize)?,
        })
    }

    /// Fills the zeroed `out`, the rows of the full teams whose largest place is among `sources`, from `table`,
    /// the rows of all full teams. Every pursuer takes a step.
    pub(crate) fn all_step(
        &mut self,
        pursuers: Pursuers<'_>,
        table: &[C],
        sources: Range<usize>,
        out: &mut [C],
    ) {
        let size = pursuers.teams.size();
        if size <= 2 {
            return pursuers.all_step(table, size, sources, out);
        }
        if self.rest.is_empty() {
            return pursuers.all_step_packed(table, size, sources, &mut self.packed, &mut self.results, out);
        }
        for (source, out) in pursuers.split(size, sources, 1, out) {
            if pursuers.fix(
                table,
                size,
                source.start,
                pursuers.steps.ends(source.start as Vertex),
                &mut self.rest,
            ) {
                let fitting = self.packed.len() / pursuers.teams.count(size - 2) * C::LANES;
                for (seconds, out) in pursuers.split(size - 1, 0..source.end, fitting, out) {
                    pursuers.all_step_packed(
                        &self.rest,
                        size - 1,
                        seconds,
                        &mut self.packed,
                        &mut self.results,
                        out,
                    );
                }
            }
        }
    }
}

impl Pursuers<'_> {
    fn all_step_packed<C: Cell>(
        self,
        table: &[C],
        size: usize,
        sources: Range<usize>,
        packed: &mut [Line],
        results: &mut [Line],
        out: &mut [C],
    ) {
        let lines = self.teams.count(size - 1) * self.width;
        let bytes = self.bytes_read::<C>(size, &sources);
        let groups: Vec<_> = self.split(size, sources, C::LANES, out).collect();
        self.pack(
            bytes,
            table,
            size,
            groups.iter().map(|(group, _)| group.clone()).zip(packed.chunks_mut(lines)),
        );

        let tasks = groups.into_iter().zip(packed.chunks(lines).zip(results.chunks_mut(lines)));
        parallel::for_each(
            bytes,
            tasks,
            || (),
            |(), ((group, out), (packed, results))| {
                if rows::is_empty(
                    &packed
                        [..self.teams.below(size - 1, self.teams.numbering.horizon(group.end)) * self.width],
                ) {
                    return;
                }
                if C::LANES == 1 {
                    return self.all_step(packed, size - 1, 0..group.end, bytemuck::cast_slice_mut(out));
                }
                let results = &mut results[..self.teams.below(size - 1, group.end)];
                results.fill(Line::ZERO);
                self.all_step(packed, size - 1, 0..group.end, results);
                self.unpack(results, size, group, out);
            },
        );
    }

    /// Gives each group of sources its table over teams of `size - 1`, with a lane for each source.
    fn pack<'a, C: Cell>(
        self,
        bytes: usize,
        table: &[C],
        size: usize,
        groups: impl Iterator<Item = (Range<usize>, &'a mut [Line])>,
    ) {
        let blocks_of = |(group, packed): (Range<usize>, &'a mut [Line])| {
            let blocks = self.split(size - 1, 0..self.teams.numbering.horizon(group.end), 1, packed);
            (group, blocks)
        };
        let mut groups: Vec<_> = groups.map(blocks_of).collect();
        let farthest = groups.iter().map(|(_, blocks)| blocks.len()).max().unwrap_or(0);
        let tasks = (0..farthest).rev().map(|block| {
            let reaching = groups.iter_mut().filter(|(_, blocks)| blocks.len() > block);
            reaching.filter_map(|(group, blocks)| Some((group.clone(), blocks.next()?))).collect::<Vec<_>>()
        });
        let scratch = || vec![C::ZERO; if C::LANES > 1 { self.teams.count(size - 2) * C::LANES } else { 0 }];
        parallel::for_each(bytes, tasks, scratch, |lanes, blocks| {
            for (group, (block, packed)) in blocks.into_iter().take_while(|_| self.limits.check().is_ok()) {
                let len = packed.len();
                let runs = if C::LANES > 1 {
                    &mut lanes[..len * C::LANES]
                } else {
                    bytemuck::cast_slice_mut(packed)
                };
                runs.fill(C::ZERO);
                for (source, lane) in group.zip(runs.chunks_exact_mut(len)) {
                    contract_blocks(
                        self,
                        table,
                        size,
                        self.steps.ends(source as Vertex),
                        block.clone(),
                        lane,
                    );
                }
                if C::LANES > 1 {
                    interleave(&lanes[..len * C::LANES], packed);
                }
            }
        });
    }

    fn unpack<C: Cell>(self, results: &[Line], size: usize, group: Range<usize>, out: &mut [C]) {
        /// So many lines stay in the nearest cache while each lane is read from them.
        const PIECE: usize = 256;
        let first = group.start;
        let mut blocks: Vec<_> = self
            .split(size, group, 1, out)
            .map(|(source, out)| (source.start - first, out.chunks_mut(PIECE)))
            .collect();
        for lines in results.chunks(PIECE) {
            let cells: &[C] = bytemuck::cast_slice(lines);
            for (lane, pieces) in &mut blocks {
                for (cell, line) in
                    pieces.next().unwrap_or_default().iter_mut().zip(cells.chunks_exact(C::LANES))
                {
                    *cell = line[*lane % C::LANES];
                }
            }
        }
    }
}

/// `lanes` holds one run for each lane, each as long as `packed`.
#[multiversion(targets("x86_64+avx2"))]
fn interleave<C: Cell>(lanes: &[C], packed: &mut [Line]) {
    const AT_ONCE: usize = 2;
    let len = packed.len();
    let cells: &mut [C] = bytemuck::cast_slice_mut(packed);
    for (pair, runs) in lanes.chunks_exact(AT_ONCE * len).enumerate().take(C::LANES / AT_ONCE) {
        let (first, second) = runs.split_at(len);
        for ((line, &first), &second) in cells.chunks_exact_mut(C::LANES).zip(first).zip(second) {
            line[AT_ONCE * pair..][..AT_ONCE].copy_from_slice(&[first, second]);
        }
    }
}
