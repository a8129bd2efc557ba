//! Shows a solved game to people: best play in words.

mod error;
mod explain;
mod referee;
mod words;

pub use error::ViewError;
pub use explain::{Explanation, Finish, Ply, explain};
