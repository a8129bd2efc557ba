use reachability::{AnyPosition, Describe, Rules, Solved};

use crate::links::{distances, neighbours};
use crate::stage::Stage;

/// A best move. Pursuers who cannot win still give chase, rather than stand about.
pub(super) fn solvers_move(stage: &Stage, position: &AnyPosition) -> Option<AnyPosition> {
    let (game, sites, links) = (stage.game, stage.diagram.sites.len(), &stage.diagram.links);
    let turn = game.turn(position);
    let prey =
        stage.formations(position)[turn.opponent().index()].first().copied().filter(|&place| place < sites);
    let is_in_vain = game.evader() == Some(turn.opponent()) && game.outcome(position)?.rank().is_none();
    let Some(prey) = prey.filter(|_| is_in_vain) else { return game.best_move(position) };
    let distances = distances(&neighbours(sites, links), prey);
    let distance = |&place: &usize| match place.checked_sub(sites).map(|link| links[link]) {
        None => distances[place],
        Some((tail, head)) => distances[tail].min(distances[head]),
    };
    let gap = |to: &AnyPosition| stage.formations(to)[turn.index()].iter().filter_map(distance).sum::<u32>();
    game.best_moves(position).into_iter().min_by_key(gap)
}
