//! `attacking`: the robber removes a cop by moving onto it.

use super::{RuleSet, Scene, stay_or_step};
use crate::Position;

pub(super) struct Attacking;

impl RuleSet for Attacking {
    fn removes_cops(&self) -> bool {
        true
    }

    fn robber_moves(&self, scene: Scene<'_>, moves: &mut Vec<Position>) {
        moves.extend(stay_or_step(scene.board, scene.robber).map(|to| {
            let mut next = scene.position.after_robber_goes_to(to);
            if let Ok(victim) = next.cops.binary_search(&to) {
                next.cops.remove(victim);
            }
            next
        }));
    }
}
