//! Tests of boards, named graphs and graph files.

mod board;
mod named;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use pursuit_graphs::Board;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// An order and pairs below it, with loops and repeats.
fn any_pairs(max_order: u32) -> impl Strategy<Value = (usize, Vec<(u32, u32)>)> {
    (1..=max_order).prop_flat_map(|order| {
        let pairs = prop::collection::vec((0..order, 0..order), 0..4 * order as usize);
        (Just(order as usize), pairs)
    })
}

fn board_of(order: usize, directed: bool, pairs: impl IntoIterator<Item = (u32, u32)>) -> Board {
    if directed { Board::from_arcs(order, pairs) } else { Board::from_edges(order, pairs) }.unwrap()
}
