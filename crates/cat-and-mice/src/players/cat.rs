use itertools::Itertools;

use crate::square::Squares;
use crate::{CatAndMice, Position};

pub(super) fn normal(game: &CatAndMice, position: &Position) -> Vec<Position> {
    game.successors(position).into_iter().min_set_by_key(|next| next.cat().y)
}

pub(super) fn hard(game: &CatAndMice, position: &Position) -> Vec<Position> {
    let steps = normal(game, position);
    let is_clear = |next: &Position| next.cat().y < position.cat().y && !can_be_blocked(game, next);
    if steps.iter().any(is_clear) {
        return steps.into_iter().filter(is_clear).collect();
    }
    steps.into_iter().min_set_by_key(|next| (2 * next.cat().x).abs_diff(game.size() - 1))
}

/// Whether the cat, having moved, has no step forward, now or after some reply.
fn can_be_blocked(game: &CatAndMice, position: &Position) -> bool {
    let is_blocked = |position: &Position| !position.cat.down().meets(game.empty_squares(position));
    !position.cat.meets(Squares::HOME_ROW)
        && (is_blocked(position) || game.successors(position).iter().any(is_blocked))
}
