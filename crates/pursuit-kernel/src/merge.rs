//! Adding the result of the pursuers' turn to what is known.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use multiversion::multiversion;

use crate::cell::Cell;
use crate::evader::remove_escapes;
use crate::teams::Teams;
use crate::{Chase, Turn, VertexSet, parallel, rows};

/// What some merges did.
#[derive(Default)]
pub(crate) struct Merged {
    grew: AtomicBool,
    won: AtomicBool,
}

impl Merged {
    pub(crate) fn grew(&self) -> bool {
        self.grew.load(Relaxed)
    }

    /// Whether some row is full.
    pub(crate) fn won(&self) -> bool {
        self.won.load(Relaxed)
    }
}

pub(crate) struct Merger<'a, C> {
    pub(crate) chase: &'a Chase<'a>,
    pub(crate) teams: &'a Teams,
    pub(crate) full_row: &'a [C],
    pub(crate) merged: Merged,
}

impl<C: Cell> Merger<'_, C> {
    /// Adds `fresh` to `lost`, the rows of the teams from number `first` on, and marks those that grew as `changed`.
    pub(crate) fn merge(&self, first: usize, fresh: &mut [C], lost: &mut [C], changed: &mut [bool]) {
        let teams = rows::a_chunk(self.full_row);
        let (bytes, cells) = (size_of_val(lost), teams * self.full_row.len());
        let chunks = fresh.chunks_mut(cells).zip(lost.chunks_mut(cells)).zip(changed.chunks_mut(teams));
        parallel::for_each(bytes, chunks.enumerate(), |(chunk, ((fresh, lost), changed))| {
            if let Some(escaped) = &self.chase.escaped {
                let mut scratch = VertexSet::new(self.chase.vertices());
                remove_escapes(
                    escaped,
                    Turn::Pursuers,
                    self.teams,
                    first + chunk * teams,
                    fresh,
                    &mut scratch,
                );
            }
            merge_chunk(fresh, lost, changed, self.full_row, &self.merged);
        });
    }
}

/// It makes several simple passes, as each of those becomes vector code and one loop for all does not.
#[multiversion(targets("x86_64+avx2"))]
fn merge_chunk<C: Cell>(
    fresh: &mut [C],
    lost: &mut [C],
    changed: &mut [bool],
    full_row: &[C],
    merged: &Merged,
) {
    let width = if C::LANES > 1 { 1 } else { full_row.len() };
    let mut grew = 0;
    let words = bytemuck::cast_slice_mut::<C, u16>;
    for (fresh, lost) in words(fresh).iter_mut().zip(words(lost)) {
        *fresh &= !*lost;
        *lost |= *fresh;
        grew |= *fresh;
    }
    if grew != 0 {
        merged.grew.store(true, Relaxed);
        for (row, changed) in fresh.chunks_exact(width).zip(changed) {
            *changed |= !row.iter().fold(C::ZERO, |any, &cell| any.or(cell)).is_zero();
        }
    }
    if lost.chunks_exact(width).fold(false, |any, row| any | rows::is_full(row, &full_row[..width])) {
        merged.won.store(true, Relaxed);
    }
}
