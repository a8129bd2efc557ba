use multiversion::multiversion;

use crate::cell::Cell;

/// What a merge did.
pub(crate) struct Merged {
    pub(crate) grew: bool,
    /// Whether some row is full.
    pub(crate) won: bool,
}

/// Moves the rows of `fresh` into `lost`, leaving `fresh` zeroed, and marks the rows that grew as `changed`.
///
/// It makes several simple passes, as each of those becomes vector code and one loop for all does not.
#[multiversion(targets("x86_64+avx2"))]
pub(crate) fn merge<C: Cell>(
    fresh: &mut [C],
    lost: &mut [C],
    changed: &mut [bool],
    full_row: &[C],
) -> Merged {
    let width = if C::LANES > 1 { 1 } else { full_row.len() };
    let mut grew = 0;
    let words = bytemuck::cast_slice_mut::<C, u16>;
    for (fresh, lost) in words(fresh).iter_mut().zip(words(lost)) {
        *fresh &= !*lost;
        *lost |= *fresh;
        grew |= *fresh;
    }
    if grew != 0 {
        for (row, changed) in fresh.chunks_exact(width).zip(changed) {
            *changed |= !row.iter().fold(C::ZERO, |any, &cell| any.or(cell)).is_zero();
        }
        fresh.fill(C::ZERO);
    }
    let won = lost.chunks_exact(width).fold(false, |any, row| any | is_full(row, &full_row[..width]));
    Merged { grew: grew != 0, won }
}

#[inline(always)]
pub(crate) fn is_full<C: Cell>(row: &[C], full_row: &[C]) -> bool {
    row.iter().zip(full_row).fold(C::ZERO, |missing, (&cell, full)| missing.or(full.and_not(cell))).is_zero()
}
