use std::time::Duration;

use reachability::algorithms::{Algorithm, Forward, Worklist};
use reachability::bench::{BenchError, measure};
use reachability::{Family, Game, LimitError, Limits, Rank};

struct Idle {
    gives_up: bool,
}

impl Algorithm for Idle {
    fn name(&self) -> &str {
        "idle"
    }

    fn rank(&self, _: &Game, _: &mut [Option<Rank>], limits: &Limits) -> Result<(), LimitError> {
        if self.gives_up {
            return Ok(());
        }
        loop {
            limits.check()?;
            std::thread::yield_now();
        }
    }
}

#[test]
fn a_wrong_or_endless_algorithm_gets_no_figure() {
    let limits = Limits::default();
    let game = Family::Chain.generate(10, 1, &limits).unwrap();
    let wrong = measure(&Idle { gives_up: true }, &game, Duration::MAX, &limits);
    assert!(matches!(wrong, Err(BenchError::Wrong(_))), "{wrong:?}");
    assert_eq!(measure(&Idle { gives_up: false }, &game, Duration::ZERO, &limits), Err(BenchError::TimedOut));
}

#[test]
fn each_run_pays_for_its_own_predecessor_lists() {
    let limits = Limits::default();
    let game = Family::Random.generate(10_000, 1, &limits).unwrap();
    game.predecessors(&limits).unwrap();
    let backward = measure(&Worklist, &game, Duration::MAX, &limits).unwrap();
    let forward = measure(&Forward, &game, Duration::MAX, &limits).unwrap();
    assert!(!backward.build.is_zero() && forward.build.is_zero());
    let both_lists = 8 * (game.node_count() + game.edge_count()) as u64;
    assert!(forward.peak_memory.0 < both_lists && both_lists < backward.peak_memory.0);
}
