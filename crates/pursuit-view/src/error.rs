use reachability::LimitError;

/// Why a game cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ViewError {
    /// The game has no start, or its solution does not cover it.
    #[error("the game has no starting position")]
    NoStart,
    /// The memory budget or a cancellation stopped the work.
    #[error(transparent)]
    Limit(#[from] LimitError),
}
