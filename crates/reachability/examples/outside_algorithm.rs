//! Adds an attractor algorithm from outside the crate, and measures it beside the built-in ones.
//!
//!     cargo run --release -p reachability --example outside_algorithm

use std::time::Duration;

use reachability::algorithms::{self, Algorithm};
use reachability::{Family, Game, LimitError, Limits, Player, Rank, bench};

/// Lowers ranks in place, last node first, until none changes. It suits games whose edges lead to later nodes.
struct Relaxation;

impl Algorithm for Relaxation {
    fn name(&self) -> &str {
        "relaxation"
    }

    fn rank(&self, game: &Game, ranks: &mut [Option<Rank>], limits: &Limits) -> Result<(), LimitError> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            limits.check()?;
            for node in game.nodes().rev().filter(|&node| !game.is_won_at_once(node)) {
                let later = game.successors(node).iter().map(|next| ranks[next.index()]);
                let best = match game.owner(node) {
                    Player::Zero => later.flatten().min(),
                    Player::One => later.reduce(|a, b| Some(a?.max(b?))).flatten(),
                };
                let rank = best.map(Rank::next);
                changed |= std::mem::replace(&mut ranks[node.index()], rank) != rank;
            }
        }
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let limits = Limits::default();
    for family in [Family::Random, Family::Layered] {
        let game = family.generate(100_000, 1, &limits)?;
        for algorithm in [algorithms::DEFAULT, &algorithms::Worklist, &Relaxation] {
            let run = bench::measure(algorithm, &game, Duration::from_secs(60), &limits)?;
            println!("{:8} {:10} {:>9.1?} {}", family.name(), algorithm.name(), run.total(), run.peak_memory);
        }
    }
    Ok(())
}

#[test]
fn its_answers_are_verified() {
    main().unwrap();
}
