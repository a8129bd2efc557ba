use super::Algorithm;
use super::forward::Sweeper;
use super::worklist::{Frontier, work_backward};
use crate::{Game, LimitError, Limits, Rank};

/// The sweeping that each node of a frontier pays for, in nodes and edges looked at.
const WORK_EARNED_PER_NODE: u64 = 1024;
/// All sweeps together may cost this many passes over the game, about the price of working backward.
const MOST_PASSES: u64 = 8;
/// A frontier of one node in this many is wide enough to go back to sweeping.
const WIDE_FRONTIER: usize = 16;

/// The default: [`Forward`](super::Forward) sweeps while frontiers are wide, and the
/// [`Worklist`](super::Worklist) while they are narrow.
///
/// Sweeps are paid for by the nodes that they rank, up to a fixed number of passes over the game, so the
/// work is O(nodes + edges). A shallow game is solved without ever building predecessor lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hybrid;

impl Algorithm for Hybrid {
    fn name(&self) -> &str {
        "hybrid"
    }

    fn rank(&self, game: &Game, ranks: &mut [Option<Rank>], limits: &Limits) -> Result<(), LimitError> {
        let one_pass = (game.node_count() + game.edge_count()) as u64;
        let most_work = one_pass * MOST_PASSES;
        let mut frontier = Frontier::first(ranks);
        let mut spent = 0;
        while frontier.size > 0 {
            let allowance = |frontier: Frontier| most_work.min(frontier.ranked * WORK_EARNED_PER_NODE);
            let mut last_sweep = one_pass;
            if spent + last_sweep <= allowance(frontier) {
                let mut sweeper = Sweeper::new(game, ranks, limits)?;
                while frontier.size > 0 && spent + last_sweep <= allowance(frontier) {
                    last_sweep = sweeper.sweep(ranks, &mut frontier)?;
                    spent += last_sweep;
                }
            }
            if frontier.size > 0 {
                // Each turn of the outer loop ends on a wide frontier, so there are at most WIDE_FRONTIER.
                let can_sweep_again = spent + one_pass <= most_work;
                let wide =
                    (game.node_count() / WIDE_FRONTIER).max(one_pass.div_ceil(WORK_EARNED_PER_NODE) as usize);
                work_backward(
                    game,
                    ranks,
                    &mut frontier,
                    if can_sweep_again { wide } else { usize::MAX },
                    limits,
                )?;
            }
        }
        Ok(())
    }
}
