use reachability::{Bytes, LimitError, Limits, Player, Solved};

use super::{Mistake, index_of, outcome_of};
use crate::{Position, Skill, Solution};

/// A position that play may reach, and the index of the visit before it.
type Visit = (Position, Option<usize>);

/// Follows every choice of the player and every best reply, breadth first, so earlier plies come first.
pub(super) fn earliest(
    solution: &Solution,
    side: Player,
    skill: Skill,
    starts: &[Position],
    limits: &Limits,
) -> Result<Option<Mistake>, LimitError> {
    let positions = solution.move_graph().positions().len();
    let mut memory = limits.reserve(Bytes::of::<bool>(positions as u64))?;
    let mut seen = vec![false; positions];
    let mut visits: Vec<Visit> = starts.iter().map(|&start| (start, None)).collect();
    let mut first_slip = None;
    let mut at = 0;
    while let Some(&(position, _)) = visits.get(at) {
        limits.check()?;
        let best = solution.best_moves(&position);
        let played = if position.turn == side { skill.choices(solution, &position) } else { best.clone() };
        for next in played {
            if !best.contains(&next) {
                let (after_best, after_mistake) =
                    (outcome_of(solution, &best[0]), outcome_of(solution, &next));
                let mistake = || {
                    let line = line_to(&visits, (next, Some(at)));
                    Mistake { side, skill, line, best: best[0], after_best, after_mistake }
                };
                if after_best.winner() != after_mistake.winner() {
                    return Ok(Some(mistake()));
                }
                first_slip.get_or_insert_with(mistake);
            }
            if !std::mem::replace(&mut seen[index_of(solution, &next)], true) {
                visits.push((next, Some(at)));
            }
        }
        memory.resize(Bytes::of::<bool>(positions as u64) + Bytes::of::<Visit>(visits.capacity() as u64))?;
        at += 1;
    }
    Ok(first_slip)
}

fn line_to(visits: &[Visit], last: Visit) -> Vec<Position> {
    let backward = std::iter::successors(Some(last), |&(_, before)| Some(visits[before?]));
    let mut line: Vec<_> = backward.map(|(position, _)| position).collect();
    line.reverse();
    line
}
