//! Cat and Mouse II (LeetCode 1728), solved exactly on grids of any size.
//!
//! A mouse and a cat take turns to jump along a row or a column, or to stay; the mouse moves first, and
//! walls stop both. The mouse wins at the food. The cat wins on the mouse's cell, at the food, or when
//! the mouse has not reached it within the limit of plies.
//!
//! ```
//! use cat_and_mouse_2::{CatAndMouse2, Grid, Jumps, Verdict};
//! use reachability::Limits;
//!
//! let grid = Grid::new(["####F", "#C...", "M...."])?;
//! let game = CatAndMouse2::new(grid, Jumps { cat: 1, mouse: 2 });
//! let solution = game.solve(&Limits::default())?;
//! assert_eq!(solution.verdict(&game.start()), Some(Verdict::MouseEats { plies: 5 }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
mod game;
mod grid;
mod read;
mod solution;
mod verdict;

use reachability::Player;

pub use game::{CatAndMouse2, Jumps, Position};
pub use grid::{Cell, Grid, GridError};
pub use pursuit_kernel::Engine;
pub use pursuit_text::TextError;
pub use read::{Puzzle, read_puzzles};
pub use solution::Solution;
pub use verdict::Verdict;

/// The mouse's side.
pub const MOUSE: Player = Player::Zero;
/// The cat's side.
pub const CAT: Player = Player::One;
