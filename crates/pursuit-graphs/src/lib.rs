//! Boards for pursuit games: named graph families and graph files.
