//! Cat and Mice against known values, and its players against their definitions.

mod grades;
mod players;
mod rules;

use cat_and_mice::{CatAndMice, Position, Square};
use reachability::Player;

fn position(game: &CatAndMice, cat: (u32, u32), mice: &[(u32, u32)], turn: Player) -> Position {
    game.position(Square::new(cat.0, cat.1), mice.iter().map(|&(x, y)| Square::new(x, y)), turn).unwrap()
}
