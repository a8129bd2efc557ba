use multiversion::multiversion;

use crate::cell::Cell;

/// What a merge did.
pub(crate) struct Merged {
    pub(crate) grew: bool,
    /// The first row that is now full.
    pub(crate) full: Option<usize>,
}

/// Moves the rows of `fresh` into `lost`, leaving `fresh` zeroed, and marks the rows that grew as `changed`.
#[multiversion(targets("x86_64+avx2+avx512f+avx512bw+avx512vl", "x86_64+avx2"))]
pub(crate) fn merge<C: Cell>(
    fresh: &mut [C],
    lost: &mut [C],
    changed: &mut [bool],
    full_row: &[C],
) -> Merged {
    let width = if C::LANES > 1 { 1 } else { full_row.len() };
    let full_row = &full_row[..width];
    let (mut grew, mut any_full) = (false, false);
    for ((fresh, lost), changed) in
        fresh.chunks_exact_mut(width).zip(lost.chunks_exact_mut(width)).zip(changed)
    {
        let (mut gained, mut missing) = (C::ZERO, C::ZERO);
        for cell in 0..width {
            gained = gained.or(fresh[cell].and_not(lost[cell]));
            lost[cell] = lost[cell].or(fresh[cell]);
            missing = missing.or(full_row[cell].and_not(lost[cell]));
            fresh[cell] = C::ZERO;
        }
        *changed |= gained != C::ZERO;
        grew |= gained != C::ZERO;
        any_full |= missing == C::ZERO;
    }
    Merged { grew, full: any_full.then(|| first_full(lost, full_row)).flatten() }
}

pub(crate) fn first_full<C: Cell>(lost: &[C], full_row: &[C]) -> Option<usize> {
    lost.chunks_exact(full_row.len()).position(|row| row == full_row)
}
