//! Pictures and play.
