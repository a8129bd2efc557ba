//! `pursuit cop-number`.

use std::fmt;

use clap::Args;
use cops_and_robbers::{Engine, Solver};
use pursuit_graphs::{Board, SmallGraph};
use serde::Serialize;

use super::question::{Answer, Question, QuestionOptions};
use crate::context::Context;
use crate::error::Result;

/// Find the fewest cops that catch the robber
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pursuit cop-number --graph petersen --explain
  geng -c 6 | pursuit cop-number --rules lazy --csv")]
pub(crate) struct CopNumber {
    #[command(flatten)]
    options: QuestionOptions,
}

impl CopNumber {
    pub(super) fn run(self, context: &Context) -> Result {
        self.options.answer(&HowMany, context)
    }
}

struct HowMany;

impl Question for HowMany {
    type Answer = Found;

    fn ask(&self, solver: &Solver, board: &Board) -> Result<Found> {
        Ok(solver.cop_number(board)?.into())
    }

    fn ask_of_small(&self, solver: &Solver, graph: &SmallGraph) -> Result<Found> {
        Ok(solver.cop_number_of_small(graph)?.into())
    }
}

#[derive(Serialize)]
struct Found {
    cop_number: usize,
    #[serde(skip)]
    engine: Option<Engine>,
    lower_bound_by: &'static str,
    upper_bound_by: &'static str,
}

impl From<cops_and_robbers::CopNumber> for Found {
    fn from(found: cops_and_robbers::CopNumber) -> Self {
        Self {
            cop_number: found.cops,
            engine: found.engine,
            lower_bound_by: found.lower_bound_by.name(),
            upper_bound_by: found.upper_bound_by.name(),
        }
    }
}

impl Answer for Found {
    fn cops(&self) -> usize {
        self.cop_number
    }

    fn engine(&self, _: &Solver) -> Option<Engine> {
        self.engine
    }

    fn write_proof(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "; lower bound: {}, upper bound: {}", self.lower_bound_by, self.upper_bound_by)
    }
}

impl fmt::Display for Found {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cop number {}", self.cop_number)
    }
}
