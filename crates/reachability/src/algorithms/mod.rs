//! Attractor algorithms.

mod worklist;

use crate::{Game, LimitError, Limits, Rank};

/// Every node's rank, by the default algorithm.
pub(crate) fn default_ranks(game: &Game, limits: &Limits) -> Result<Vec<Option<Rank>>, LimitError> {
    worklist::ranks(game, limits)
}
