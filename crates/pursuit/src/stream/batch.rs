//! The inputs of a stream, as they are read.

use pursuit_text::Chunk;

/// Inputs that were read together. Stepping over one should be cheap, so parse them in the work.
pub(crate) trait Batch: Send + Sync + 'static {
    type Item<'a>;

    fn items(&self) -> impl Iterator<Item = Self::Item<'_>>;

    /// The line that the item at `index` starts on, for an error.
    fn line(&self, index: usize) -> Option<u64>;

    /// The number of items.
    fn count(&self) -> usize {
        self.items().count()
    }
}

/// Lines of text, blank ones too.
impl Batch for Chunk {
    type Item<'a> = &'a [u8];

    fn items(&self) -> impl Iterator<Item = &[u8]> {
        self.lines().map(|(_, line)| line)
    }

    fn line(&self, index: usize) -> Option<u64> {
        Some(self.first_line() + index as u64)
    }
}

/// Inputs that are parsed already, each with its line.
impl<T: Send + Sync + 'static> Batch for Vec<(Option<u64>, T)> {
    type Item<'a> = &'a T;

    fn items(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, item)| item)
    }

    fn line(&self, index: usize) -> Option<u64> {
        self[index].0
    }
}
