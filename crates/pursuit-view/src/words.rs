//! The English that all views share.

use reachability::describe::Side;
use reachability::{AnyGame, Describe, Outcome, Player};

/// "the cops", but "Player 0".
pub(crate) fn the(side: &Side) -> String {
    if side.name.starts_with(char::is_uppercase) { side.name.clone() } else { format!("the {}", side.name) }
}

/// A side with a regular verb: "the cops win", "the robber wins".
pub(crate) fn does(side: &Side, verb: &str) -> String {
    format!("{} {verb}{}", the(side), if side.plural { "" } else { "s" })
}

/// "1 ply", "2 plies".
pub(crate) fn plies(count: u32) -> String {
    format!("{count} {}", if count == 1 { "ply" } else { "plies" })
}

/// "the cops win in 3 plies".
pub(crate) fn outcome(game: &AnyGame, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(winner, rank) if rank.plies() == 0 => does(&game.side(winner), "win"),
        Outcome::Win(winner, rank) => {
            format!("{} in {}", does(&game.side(winner), "win"), plies(rank.plies()))
        }
        Outcome::Hold => format!("{} out for ever", does(&game.side(Player::One), "hold")),
        Outcome::Draw => "a draw".to_owned(),
    }
}

/// The text with a capital and a full stop.
pub(crate) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
