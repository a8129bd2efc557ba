//! The options that choose a game and a way to solve it.

use clap::{Args, ValueEnum};
use cops_and_robbers::{Engine, Solver, Variant};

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

/// `--engine`.
#[derive(Clone, Copy, Debug, Args)]
pub(crate) struct EngineOption {
    /// The bit-parallel kernel, or the general path over the move digraph; both give the same answers
    #[arg(long, default_value = "auto")]
    engine: EngineChoice,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum EngineChoice {
    Auto,
    Kernel,
    General,
}

impl EngineOption {
    pub(crate) fn chosen(self) -> Option<Engine> {
        match self.engine {
            EngineChoice::Auto => None,
            EngineChoice::Kernel => Some(Engine::Kernel),
            EngineChoice::General => Some(Engine::General),
        }
    }
}
