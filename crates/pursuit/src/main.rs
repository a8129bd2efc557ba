//! Cop numbers, capture times and reachability games from the command line.

fn main() {}
