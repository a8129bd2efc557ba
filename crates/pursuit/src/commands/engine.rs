//! The choice between the two paths, for every game that has both.

use clap::{Args, ValueEnum};
use cops_and_robbers::Engine;

/// `--engine`.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct EngineOption {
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
    pub(super) fn chosen(self) -> Option<Engine> {
        match self.engine {
            EngineChoice::Auto => None,
            EngineChoice::Kernel => Some(Engine::Kernel),
            EngineChoice::General => Some(Engine::General),
        }
    }

    /// For a game that the kernel can always play.
    pub(super) fn or_kernel(self) -> Engine {
        self.chosen().unwrap_or(Engine::Kernel)
    }
}
