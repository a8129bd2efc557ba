//! Files for reachability games and their solutions: JSON, DOT and PGSolver.
