//! Shows a solved game to people: in words, as a figure, as a playable page and in a terminal.
//!
//! Everything here works on an [`AnyGame`](reachability::AnyGame), so a game that implements
//! [`Describe`](reachability::Describe) gets it all.
//!
//! ```
//! use pursuit_view::{Figure, PageOptions, ViewError};
//! use reachability::{AnyGame, Limits};
//!
//! fn show(game: &AnyGame) -> Result<(), ViewError> {
//!     println!("{}", pursuit_view::explain(game)?);
//!     let svg = pursuit_view::figure(game, Figure::Placement)?;
//!     let html = pursuit_view::page(game, &PageOptions::default(), &Limits::default())?;
//!     assert!(svg.starts_with("<svg") && html.starts_with("<!doctype html>"));
//!     Ok(())
//! }
//! ```

mod draw;
mod error;
mod explain;
mod figure;
mod links;
mod opponent;
mod page;
mod play;
mod referee;
mod stage;
mod words;

pub use error::ViewError;
pub use explain::{Explanation, Finish, Ply, explain};
pub use figure::{Figure, figure};
pub use opponent::Opponent;
pub use page::{PageOptions, page};
pub use play::{PlayError, PlayOptions, play};
