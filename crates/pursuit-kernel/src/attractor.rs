//! The attractor, grown a turn at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use reachability::{Bytes, LimitError, Limits, Reservation};

use crate::cell::Cell;
use crate::evader::{EvaderTurn, remove_escapes};
use crate::merge::{Merged, first_full, merge};
use crate::pursuers::Pursuers;
use crate::seed::Seeds;
use crate::table::Table;
use crate::teams::Teams;
use crate::{Chase, ChaseError, MAX_PURSUERS, Turn, VertexSet, parallel, rows, team_count};

/// The pursuers' turn is taken in waves of blocks, whose tables should fit in a shared cache.
const WAVE_BYTES: u64 = 4 << 20;
/// The share of a table that a thread takes at a time.
const CHUNK_BYTES: usize = 1 << 16;

/// The vertices on which the evader is known to lose, for each team and side to move.
pub(crate) struct Attractor<'a, C> {
    chase: &'a Chase<'a>,
    limits: &'a Limits,
    pub(crate) teams: Teams,
    /// With the pursuers to move.
    pub(crate) lost: Table<C>,
    /// With the evader to move, but only for the teams of which that is news to the pursuers; other rows are empty.
    pub(crate) news: Table<C>,
    /// The teams whose row of `lost` has grown since the evader's last turn.
    changed: Vec<bool>,
    /// The result of one wave; zero between waves.
    fresh: Table<C>,
    full_row: Vec<C>,
    sources_a_wave: usize,
    _memory: Reservation,
}

impl<'a, C: Cell> Attractor<'a, C> {
    /// Takes the memory from the budget, or fails at once with the whole estimate.
    pub(crate) fn new(chase: &'a Chase<'a>, size: usize, limits: &'a Limits) -> Result<Self, ChaseError> {
        chase.check(size)?;
        let places = chase.pursuer.places();
        let memory = limits.reserve(Self::memory(chase, size))?;
        if size > MAX_PURSUERS {
            return Err(LimitError::TooMany { what: "pursuers", most: MAX_PURSUERS as u64 }.into());
        }
        let teams = Teams::new(places, size);
        let width = rows::width::<C>(chase.vertices());
        let sources_a_wave = Self::sources_a_wave(chase, size);
        let largest_wave = teams.blocks(size, places.saturating_sub(sources_a_wave)..places);
        Ok(Self {
            chase,
            limits,
            lost: Table::zeroed(teams.count(size) * width)?,
            news: Table::zeroed(teams.count(size) * width)?,
            changed: vec![false; teams.count(size)],
            fresh: Table::zeroed(largest_wave.len() * width)?,
            full_row: rows::full(chase.vertices()),
            sources_a_wave,
            teams,
            _memory: memory,
        })
    }

    /// The size of a table over the teams of `size`.
    pub(crate) fn table_bytes(chase: &Chase<'_>, size: usize) -> Bytes {
        Bytes::of::<C>(team_count(chase.pursuer.places(), size)) * rows::width::<C>(chase.vertices()) as u64
    }

    fn sources_a_wave(chase: &Chase<'_>, size: usize) -> usize {
        let fitting = (WAVE_BYTES / Self::table_bytes(chase, size - 1).0.max(1)) as usize;
        // A wave without a group of lanes for each of two threads is better shared out further down.
        if fitting < 2 * C::LANES { 1 } else { fitting / (2 * C::LANES) * (2 * C::LANES) }
    }

    pub(crate) fn memory(chase: &Chase<'_>, size: usize) -> Bytes {
        let table = |size| Self::table_bytes(chase, size);
        let wave = Self::sources_a_wave(chase, size);
        let flags = Bytes(team_count(chase.pursuer.places(), size));
        let fresh = (table(size - 1) * wave as u64).min(table(size));
        let tables = table(size) * 2 + flags + fresh + table(1);
        if size == 1 || size > MAX_PURSUERS {
            return tables;
        }
        // A wave of one source has one table for the rest of the team, and its threads start below that.
        let (shared, own_size) = if wave == 1 { (table(size - 1), size - 2) } else { (Bytes(0), size - 1) };
        let own = (0..=own_size).map(table).fold(table(own_size), |sum, level| sum + level) * C::LANES as u64;
        let threads = if own.0 > WAVE_BYTES / 64 { rayon::current_num_threads() } else { 1 };
        tables + shared + own * threads.min(chase.pursuer.places().div_ceil(C::LANES)) as u64
    }

    /// Starts again from the ended games, with the news being those in which the evader is to move.
    ///
    /// With `one_ply_ahead` the news also has what he loses by his own next move. Says whether he loses anywhere so,
    /// or by having no move, without being caught already.
    pub(crate) fn start(&mut self, one_ply_ahead: bool) -> Result<bool, LimitError> {
        let (width, teams_a_chunk) = (self.width(), self.teams_a_chunk());
        let seeds = Seeds::<C>::new(self.chase, &self.teams);
        let loses_by_moving = AtomicBool::new(false);
        let bytes = size_of_val(&*self.lost) * 4;
        let cells = teams_a_chunk * width;
        let chunks = self.lost.chunks_mut(cells).zip(self.news.chunks_mut(cells));
        let tasks = chunks.zip(self.changed.chunks_mut(teams_a_chunk)).enumerate();
        let scratch = || (EvaderTurn::new(self.chase, &self.teams), Vec::new());
        parallel::for_each(bytes, tasks, scratch, |(evader, caught), (chunk, ((lost, news), changed))| {
            if self.limits.check().is_err() {
                return;
            }
            let first = chunk * teams_a_chunk;
            caught.clear();
            caught.resize(lost.len(), C::ZERO);
            seeds.fill(Turn::Pursuers, first, lost);
            changed.fill(true);
            evader.play(first, if one_ply_ahead { lost } else { caught }, changed, news);
            changed.fill(!one_ply_ahead);
            seeds.fill(Turn::Evader, first, caught);
            let uncaught =
                news.iter().zip(&*caught).fold(C::ZERO, |any, (news, &caught)| any.or(news.and_not(caught)));
            loses_by_moving.fetch_or(uncaught != C::ZERO, Relaxed);
            rows::or_into(news, caught);
        });
        self.limits.check()?;
        Ok(loses_by_moving.into_inner())
    }

    /// The first team against which he loses everywhere.
    pub(crate) fn winning_team(&self) -> Option<usize> {
        first_full(&self.lost, &self.full_row)
    }

    /// All places, cut into the waves of a turn. Only the first can be short, as the later ones are more work.
    pub(crate) fn waves(&self) -> impl Iterator<Item = Range<usize>> + use<C> {
        let (places, wave) = (self.teams.places(), self.sources_a_wave);
        (0..places.div_ceil(wave)).rev().map(move |later| {
            let end = places - later * wave;
            end.saturating_sub(wave)..end
        })
    }

    /// Lets the teams whose largest place is among `sources` move on the news.
    pub(crate) fn pursuers_turn(&mut self, sources: Range<usize>) -> Result<Merged, LimitError> {
        let (size, width) = (self.teams.size(), self.width());
        let teams = self.teams.blocks(size, sources.clone());
        let fresh = &mut self.fresh[..teams.len() * width];
        let pursuers =
            Pursuers { teams: &self.teams, steps: &self.chase.pursuer, width, limits: self.limits };
        if self.chase.one_at_a_time {
            pursuers.one_steps(&self.news, size, sources, fresh);
        } else {
            pursuers.all_step(&self.news, size, sources, fresh);
        }
        self.limits.check()?;
        Ok(self.merge_wave(teams))
    }

    fn merge_wave(&mut self, teams: Range<usize>) -> Merged {
        let (width, teams_a_chunk) = (self.width(), self.teams_a_chunk());
        let (grew, full) = (AtomicBool::new(false), AtomicUsize::new(usize::MAX));
        let lost = &mut self.lost[teams.start * width..teams.end * width];
        let bytes = size_of_val(lost) * 4;
        let chunks = self.fresh[..lost.len()]
            .chunks_mut(teams_a_chunk * width)
            .zip(lost.chunks_mut(teams_a_chunk * width));
        let tasks = chunks.zip(self.changed[teams.clone()].chunks_mut(teams_a_chunk)).enumerate();
        parallel::for_each(
            bytes,
            tasks,
            || (),
            |(), (chunk, ((fresh, lost), changed))| {
                let first = teams.start + chunk * teams_a_chunk;
                if let Some(escaped) = &self.chase.escaped {
                    let mut scratch = VertexSet::new(self.chase.vertices());
                    remove_escapes(escaped, Turn::Pursuers, &self.teams, first, fresh, &mut scratch);
                }
                let merged = merge(fresh, lost, changed, &self.full_row);
                grew.fetch_or(merged.grew, Relaxed);
                full.fetch_min(merged.full.map_or(usize::MAX, |row| first + row), Relaxed);
            },
        );
        Merged { grew: grew.into_inner(), full: Some(full.into_inner()).filter(|&team| team != usize::MAX) }
    }

    /// Replaces the news of the teams whose largest place is among `sources`. Every team must have moved on it.
    pub(crate) fn evader_turn(&mut self, sources: Range<usize>) -> Result<(), LimitError> {
        let (width, teams_a_chunk) = (self.width(), self.teams_a_chunk());
        let teams = self.teams.blocks(self.teams.size(), sources);
        let cells = teams.start * width..teams.end * width;
        let bytes = cells.len() * size_of::<C>() * 16;
        let chunks = self.lost[cells.clone()]
            .chunks(teams_a_chunk * width)
            .zip(self.news[cells].chunks_mut(teams_a_chunk * width));
        let tasks = chunks.zip(self.changed[teams.clone()].chunks_mut(teams_a_chunk)).enumerate();
        let scratch = || EvaderTurn::new(self.chase, &self.teams);
        parallel::for_each(bytes, tasks, scratch, |evader, (chunk, ((lost, news), changed))| {
            if self.limits.check().is_ok() {
                evader.play(teams.start + chunk * teams_a_chunk, lost, changed, news);
                changed.fill(false);
            }
        });
        self.limits.check()
    }

    fn width(&self) -> usize {
        self.full_row.len()
    }

    fn teams_a_chunk(&self) -> usize {
        (CHUNK_BYTES / size_of_val(&*self.full_row)).next_multiple_of(256).max(256)
    }
}
