use reachability::Player;

use crate::square::Squares;
use crate::{CAT, MICE, Square};

/// Where the pieces stand, and who moves. The mice are alike.
///
/// [`CatAndMice::position`](crate::CatAndMice::position) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) cat: Squares,
    pub(crate) mice: Squares,
    pub(crate) turn: Player,
}

impl Position {
    /// The cat's square.
    pub fn cat(&self) -> Square {
        self.cat.first()
    }

    /// The mice's squares, row by row.
    pub fn mice(&self) -> impl Iterator<Item = Square> + use<> {
        self.mice.squares()
    }

    /// The side to move.
    pub fn turn(&self) -> Player {
        self.turn
    }

    pub(crate) fn after_cat_step(self, to: Squares) -> Self {
        Self { cat: to, turn: MICE, ..self }
    }

    pub(crate) fn after_mouse_step(self, from: Squares, to: Squares) -> Self {
        Self { mice: (self.mice - from) | to, turn: CAT, ..self }
    }

    /// The square that the moving piece leaves on the way to `next`, and the one that it enters.
    pub(crate) fn step_to(self, next: Self) -> (Square, Square) {
        let (before, after) = (self.cat | self.mice, next.cat | next.mice);
        ((before - after).first(), (after - before).first())
    }
}
