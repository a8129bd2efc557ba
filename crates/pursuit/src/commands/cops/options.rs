//! The options that choose a game and a way to solve it.

use clap::Args;
use cops_and_robbers::{Engine, Solver, Variant};

use crate::commands::engine::EngineOption;
use crate::context::Context;
use crate::error::{Error, Result};

/// `--rules`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Args)]
pub(crate) struct RulesOption {
    /// Changes to Cops and Robbers, such as lazy,robber-speed=2 (`pursuit rules` lists them)
    #[arg(long, value_name = "R")]
    rules: Option<Variant>,
}

impl RulesOption {
    pub(crate) fn variant(self) -> Variant {
        self.rules.unwrap_or_default()
    }

    pub(crate) fn solver(self, context: &Context) -> Solver {
        Solver::new(self.variant()).with_limits(context.limits.clone())
    }
}

#[derive(Clone, Copy, Debug, Args)]
pub(super) struct SolverOptions {
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    engine: EngineOption,
    /// Settle everything by play, with no help from theorems
    #[arg(long)]
    play: bool,
}

impl SolverOptions {
    pub(super) fn build(self, context: &Context) -> Result<Solver> {
        let solver = self.rules.solver(context).with_shortcuts(!self.play);
        match self.engine.chosen() {
            None => Ok(solver),
            Some(Engine::Kernel) if !solver.variant().runs_on_kernel() => {
                Err(Error::usage(cops_and_robbers::Error::NotOnKernel(solver.variant())))
            }
            Some(engine) => Ok(solver.with_engine(engine)),
        }
    }
}
