//! Two-player reachability games: attractors, ranks, optimal strategies and a verifier.
