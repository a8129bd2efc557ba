//! Boards for pursuit games: named graph families and graph files.
//!
//! ```
//! use pursuit_graphs::Board;
//!
//! let path = Board::from_edges(3, [(0, 1), (1, 2)])?;
//! assert_eq!(path.neighbours(1), [0, 2]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;

pub use board::{Board, BoardError, Vertex};
