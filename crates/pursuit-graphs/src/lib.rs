//! Boards for pursuit games: named graph families and graph files.
//!
//! A [`Board`] comes from a list of edges, a petgraph graph, a name ([`named`]) or a file in any
//! [`Format`] ([`GraphReader`]).
//!
//! ```
//! use pursuit_graphs::{Board, named};
//!
//! let petersen = named("petersen")?;
//! assert_eq!(petersen.neighbours(0), [1, 4, 5]);
//! assert_eq!(petersen, Board::from_graph6("IheA@GUAo")?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod formats;
mod graph6;
mod named;
mod read;
mod small;
mod write;

pub use board::{Board, BoardError, Vertex};
pub use named::{Family, NameError, families, named};
pub use read::{Batch, Format, GraphReader, Numbering, ParseFormatError, ReadError, ReadOptions, Record};
pub use small::SmallGraph;
pub use write::{OutputFormat, WriteError};
