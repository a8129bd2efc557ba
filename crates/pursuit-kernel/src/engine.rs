use std::fmt;
use std::str::FromStr;

/// The two paths to one answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The bit-parallel kernel.
    Kernel,
    /// The attractor on the explored move digraph.
    General,
}

impl Engine {
    /// `kernel` or `general`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Kernel => "kernel",
            Self::General => "general",
        }
    }
}

impl fmt::Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Text that names no [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{0}` is no engine; there are `kernel` and `general`")]
pub struct ParseEngineError(String);

impl FromStr for Engine {
    type Err = ParseEngineError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = [Self::Kernel, Self::General].into_iter().find(|engine| engine.name() == text);
        named.ok_or_else(|| ParseEngineError(text.to_owned()))
    }
}
