//! The kernel against the general path.

use cops_and_robbers::Solver;
use proptest::prelude::*;
use reachability::{Rules, Solved};

use crate::random::{config, game, plain};

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn both_paths_give_every_position_the_same_outcome_and_move((variant, board) in game(), cops in 0..4_usize) {
        prop_assume!(variant.runs_on_kernel());
        let kernel = Solver::new(variant).solve(&board, cops).unwrap();
        let general = plain(variant).solve(&board, cops).unwrap();
        let mut positions: Vec<_> = kernel.rules().starts().into_iter().collect();
        kernel.rules().moves(&kernel.rules().start(), &mut positions);
        for position in &positions {
            prop_assert!(general.outcome(position).is_some());
            prop_assert_eq!(kernel.outcome(position), general.outcome(position), "{:?}", position);
            prop_assert_eq!(kernel.best_move(position), general.best_move(position), "{:?}", position);
        }
    }

    #[test]
    fn every_way_to_a_capture_time_agrees((variant, board) in game(), cops in 0..4_usize) {
        let capture = Solver::new(variant).capture(&board, cops).unwrap();
        prop_assert_eq!(&capture, &plain(variant).capture(&board, cops).unwrap());
        let solved = Solver::new(variant).solve(&board, cops).unwrap();
        prop_assert_eq!(solved.capture_time(&solved.rules().start()), capture.as_ref().map(|capture| capture.time));
        if let Some(capture) = capture {
            let placement = solved.rules().placement(&capture.placement).unwrap();
            prop_assert_eq!(solved.capture_time(&placement), Some(capture.time));
        }
    }
}
