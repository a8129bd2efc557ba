use reachability::{Bytes, LimitError, Limits, Rules, Solved};

use super::index_of;
use crate::{CAT, Position, Skill, Solution};

/// The probability that the cat wins from each start, given the cat's skill and the mice's.
pub(super) fn cat_wins(
    solution: &Solution,
    skills: [Skill; 2],
    starts: &[Position],
    limits: &Limits,
) -> Result<Vec<f64>, LimitError> {
    let positions = solution.move_graph().positions().len();
    let _memory = limits.reserve(Bytes::of::<Option<f64>>(positions as u64))?;
    let mut chances = Chances { solution, skills, limits, known: vec![None; positions] };
    starts.iter().map(|start| chances.at(start)).collect()
}

struct Chances<'a> {
    solution: &'a Solution,
    skills: [Skill; 2],
    limits: &'a Limits,
    known: Vec<Option<f64>>,
}

impl Chances<'_> {
    /// Mice never step back, so no position comes again and the recursion is under a hundred deep.
    fn at(&mut self, position: &Position) -> Result<f64, LimitError> {
        if let Some(winner) = self.solution.rules().winner(position) {
            return Ok(f64::from(winner == CAT));
        }
        let index = index_of(self.solution, position);
        if let Some(chance) = self.known[index] {
            return Ok(chance);
        }
        self.limits.check()?;
        let choices = self.skills[position.turn.index()].choices(self.solution, position);
        let total = choices.iter().map(|next| self.at(next)).sum::<Result<f64, _>>()?;
        Ok(*self.known[index].insert(total / choices.len() as f64))
    }
}
