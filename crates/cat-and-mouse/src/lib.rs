//! Cat and Mouse (LeetCode 913), solved exactly: who wins, in how many plies, and how.
//!
//! A mouse and a cat take turns to cross an edge of a graph, the mouse first. The mouse wins in the hole,
//! which the cat may not enter; the cat wins on the mouse's vertex. Play that never ends is a draw, and
//! so is a game in which the side to move cannot.
//!
//! ```
//! use cat_and_mouse::{CatAndMouse, MOUSE};
//! use reachability::{Limits, Outcome, Rank, Solved};
//!
//! let game = CatAndMouse::from_lists(&[vec![2, 3], vec![3, 4], vec![0, 4], vec![0, 1], vec![1, 2]])?;
//! let solution = game.solve(&Limits::default())?;
//! assert_eq!(solution.outcome(&game.start()), Some(Outcome::Win(MOUSE, Rank::new(3))));
//! assert_eq!(solution.best_move(&game.start()).map(|next| next.mouse), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod describe;
mod game;
mod read;
mod rules;
mod solution;

use reachability::Player;

pub use game::{CatAndMouse, SetupError, Vertices};
pub use pursuit_kernel::Engine;
pub use pursuit_text::TextError;
pub use read::{is_puzzle_text, read_puzzles};
pub use rules::Position;
pub use solution::Solution;

/// The mouse's side.
pub const MOUSE: Player = Player::Zero;
/// The cat's side.
pub const CAT: Player = Player::One;
