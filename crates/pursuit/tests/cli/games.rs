//! Reachability games from files.
