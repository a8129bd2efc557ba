//! Benchmarks for pursuit.
