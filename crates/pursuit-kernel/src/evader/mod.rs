//! The evader's turn: for each team, the vertices from which all his moves lose.

mod tile;

pub(crate) use tile::TEAMS_A_TILE;

use crate::cell::Cell;
use crate::chase::{Evader, Zone};
use crate::teams::Teams;
use crate::{Chase, Turn, VertexSet, rows};

/// The evader's turn for runs of teams, with one thread's scratch space.
pub(crate) struct EvaderTurn<'a> {
    chase: &'a Chase<'a>,
    teams: &'a Teams,
    tile: tile::Tile,
    sets: [VertexSet; 2],
}

impl<'a> EvaderTurn<'a> {
    pub(crate) fn new(chase: &'a Chase<'a>, teams: &'a Teams) -> Self {
        let set = || VertexSet::new(chase.vertices());
        Self { chase, teams, tile: tile::Tile::default(), sets: [set(), set()] }
    }

    /// For the teams from number `first` on: where a team has `changed`, its row of `before` becomes the vertices
    /// whose moves all end in its row of `lost`. The other rows become empty.
    pub(crate) fn play<C: Cell>(&mut self, first: usize, lost: &[C], changed: &[bool], before: &mut [C]) {
        let width = rows::width::<C>(self.chase.vertices());
        before.fill(C::ZERO);
        match &self.chase.evader {
            Evader::Steps(steps) => self.tile.play(steps, lost, changed, before),
            Evader::GivenTeam { step_back, .. } => {
                let [safe, safe_before] = &mut self.sets;
                let rows = lost.chunks_exact(width).zip(before.chunks_exact_mut(width));
                let changed_rows = rows.zip(changed).map(|(rows, changed)| changed.then_some(rows));
                self.teams.zip(first, changed_rows, |team, (lost, before)| {
                    rows::copy_to_set(lost, safe);
                    safe.complement();
                    safe_before.clear();
                    step_back(team, safe, safe_before);
                    safe_before.complement();
                    rows::combine(before, safe_before, |_, lost| lost);
                });
            }
        }
        if let Some(escaped) = &self.chase.escaped {
            remove_escapes(escaped, Turn::Evader, self.teams, first, before, &mut self.sets[0]);
        }
    }
}

/// Takes the vertices where he has escaped out of `lost`, the rows of the teams from number `first` on.
pub(crate) fn remove_escapes<C: Cell>(
    escaped: &Zone<'_>,
    turn: Turn,
    teams: &Teams,
    first: usize,
    lost: &mut [C],
    scratch: &mut VertexSet,
) {
    let width = rows::width::<C>(scratch.words.len() * 64);
    let rows = lost.chunks_exact_mut(width).map(|row| (!rows::is_empty(row)).then_some(row));
    teams.zip(first, rows, |team, row| {
        scratch.clear();
        escaped(team, turn, scratch);
        rows::combine(row, scratch, |lost, escaped| lost & !escaped);
    });
}
