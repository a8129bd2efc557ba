//! Named graphs and graph files.
