//! The attractor, grown a turn at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use pursuit_graphs::Vertex;
use reachability::{Bytes, LimitError, Limits, Reservation};

use crate::cell::Cell;
use crate::evader::{EvaderTurn, remove_escapes};
use crate::merge::{Merged, is_full, merge};
use crate::pursuers::{Plan, Pursuers, Waves};
use crate::seed::Seeds;
use crate::table::Table;
use crate::teams::Teams;
use crate::{Chase, ChaseError, MAX_PURSUERS, Steps, Turn, VertexSet, parallel, rows, team_count};

/// The share of a table that a thread takes at a time.
const CHUNK_BYTES: usize = 1 << 16;

/// The vertices on which the evader is known to lose, for each team and side to move.
pub(crate) struct Attractor<'a, C> {
    chase: &'a Chase<'a>,
    limits: &'a Limits,
    pub(crate) teams: Teams,
    /// The pursuers' steps in the numbering of `teams`.
    steps: Steps,
    /// With the pursuers to move.
    pub(crate) lost: Table<C>,
    /// With the evader to move, but only for the teams of which that is news to the pursuers; other rows are empty.
    pub(crate) news: Table<C>,
    /// The teams whose row of `lost` has grown since the evader's last turn.
    changed: Vec<bool>,
    /// The result of one wave; zero between waves.
    fresh: Table<C>,
    waves: Waves<C>,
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
        let teams = Teams::new(&chase.pursuer, size);
        let width = rows::width::<C>(chase.vertices());
        let plan = Plan::new::<C>(places, size, width);
        let sources_a_wave = plan.sources_a_wave;
        let largest_wave = teams.blocks(size, places.saturating_sub(sources_a_wave)..places);
        Ok(Self {
            chase,
            limits,
            lost: Table::zeroed(teams.count(size) * width)?,
            news: Table::zeroed(teams.count(size) * width)?,
            changed: vec![false; teams.count(size)],
            fresh: Table::zeroed(largest_wave.len() * width)?,
            waves: Waves::new(plan)?,
            full_row: rows::full(chase.vertices()),
            sources_a_wave,
            steps: teams.numbering.renumber(&chase.pursuer),
            teams,
            _memory: memory,
        })
    }

    /// The size of a table over the teams of `size`.
    pub(crate) fn table_bytes(chase: &Chase<'_>, size: usize) -> Bytes {
        Bytes::of::<C>(team_count(chase.pursuer.places(), size)) * rows::width::<C>(chase.vertices()) as u64
    }

    pub(crate) fn memory(chase: &Chase<'_>, size: usize) -> Bytes {
        let table = |size| Self::table_bytes(chase, size);
        let plan = Plan::new::<C>(chase.pursuer.places(), size, rows::width::<C>(chase.vertices()));
        let flags = Bytes(team_count(chase.pursuer.places(), size));
        let fresh = (table(size - 1) * plan.sources_a_wave as u64).min(table(size));
        table(size) * 2 + flags + fresh + table(1) + plan.memory::<C>()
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
            loses_by_moving.fetch_or(!uncaught.is_zero(), Relaxed);
            rows::or_into(news, caught);
        });
        self.limits.check()?;
        Ok(loses_by_moving.into_inner())
    }

    /// The team, first in the caller's order, against which he loses everywhere.
    pub(crate) fn winning_team(&self) -> Option<Vec<Vertex>> {
        let is_full = |row: &[C]| is_full(row, &self.full_row);
        let start = self.lost.chunks_exact(self.width()).position(is_full)?;
        let later = self.lost.chunks_exact(self.width()).skip(start).map(|row| is_full(row).then_some(()));
        let mut first: Option<Vec<Vertex>> = None;
        self.teams.zip(start, later, |team, ()| {
            if first.as_ref().is_none_or(|first| team.iter().rev().lt(first.iter().rev())) {
                first = Some(team.to_vec());
            }
        });
        first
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
        let pursuers = Pursuers { teams: &self.teams, steps: &self.steps, width, limits: self.limits };
        if self.chase.one_at_a_time {
            pursuers.one_steps(&self.news, size, sources, fresh);
        } else {
            self.waves.all_step(pursuers, &self.news, sources, fresh);
        }
        self.limits.check()?;
        Ok(self.merge_wave(teams))
    }

    fn merge_wave(&mut self, teams: Range<usize>) -> Merged {
        let (width, teams_a_chunk) = (self.width(), self.teams_a_chunk());
        let (grew, won) = (AtomicBool::new(false), AtomicBool::new(false));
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
                won.fetch_or(merged.won, Relaxed);
            },
        );
        Merged { grew: grew.into_inner(), won: won.into_inner() }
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
