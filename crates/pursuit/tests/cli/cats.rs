//! The three cat games.
