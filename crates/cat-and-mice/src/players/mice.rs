use itertools::Itertools;

use crate::square::Squares;
use crate::{CatAndMice, Position};

/// The length of the cat's way when the mice's line has no gap.
const NO_WAY: u32 = u32::MAX;

pub(super) fn normal(game: &CatAndMice, position: &Position) -> Vec<Position> {
    opening_no_gap(game, position).unwrap_or_else(|| by_farthest_mouse(game, position))
}

pub(super) fn hard(game: &CatAndMice, position: &Position) -> Vec<Position> {
    closing_a_gap(game, position).or_else(|| opening_no_gap(game, position)).unwrap_or_else(|| {
        let moves = by_farthest_mouse(game, position).into_iter();
        moves.min_set_by_key(|&next| {
            let (from, to) = position.step_to(next);
            let cat_x = position.cat().x;
            to.x.abs_diff(cat_x) > from.x.abs_diff(cat_x)
        })
    })
}

fn closing_a_gap(game: &CatAndMice, position: &Position) -> Option<Vec<Position>> {
    let moves = game.successors(position).into_iter().max_set_by_key(|next| way(game, next));
    (way(game, moves.first()?) > way(game, position)).then_some(moves)
}

fn opening_no_gap(game: &CatAndMice, position: &Position) -> Option<Vec<Position>> {
    let before = way(game, position);
    let mut moves = game.successors(position);
    moves.retain(|next| way(game, next) >= before);
    (!moves.is_empty()).then_some(moves)
}

fn by_farthest_mouse(game: &CatAndMice, position: &Position) -> Vec<Position> {
    let moves = game.successors(position).into_iter();
    moves.max_set_by_key(|&next| position.step_to(next).0.distance(position.cat()))
}

/// The steps that the cat needs to reach row 0 if the mice stand still.
fn way(game: &CatAndMice, position: &Position) -> u32 {
    let (mut frontier, mut unseen) = (position.cat, game.empty_squares(position));
    let mut steps = 0;
    while !frontier.meets(Squares::HOME_ROW) {
        frontier = frontier.around() & unseen;
        if frontier.is_empty() {
            return NO_WAY;
        }
        unseen = unseen - frontier;
        steps += 1;
    }
    steps
}
