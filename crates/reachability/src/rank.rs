use std::fmt;
use std::num::NonZeroU32;

/// The number of plies in which a win is forced against the longest defence.
///
/// An `Option<Rank>` takes four bytes, and `None` is all zero bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(NonZeroU32);

impl Rank {
    /// The game is over.
    pub const ZERO: Self = Self::new(0);

    /// A rank of so many plies. It saturates at `u32::MAX - 1`, more than any game has nodes.
    #[inline]
    pub const fn new(plies: u32) -> Self {
        Self(NonZeroU32::MIN.saturating_add(plies))
    }

    /// The number of plies.
    #[inline]
    pub const fn plies(self) -> u32 {
        self.0.get() - 1
    }

    /// The rank one ply further from the end.
    #[inline]
    #[must_use]
    pub const fn next(self) -> Self {
        Self(self.0.saturating_add(1))
    }
}

impl fmt::Debug for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rank({})", self.plies())
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.plies().fmt(f)
    }
}
