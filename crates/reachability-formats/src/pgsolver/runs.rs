use reachability::{LimitError, Reservation};

/// A number for each node, stored only where it is not one more than the last: so the ids and the
/// line numbers of a tidy file take no memory.
#[derive(Debug, Default)]
pub(super) struct Runs {
    /// The first node of each run, and its number.
    firsts: Vec<(usize, u64)>,
}

impl Runs {
    /// Gives `node`, which is the next one, its number.
    #[inline(always)]
    pub(super) fn push(&mut self, node: usize, number: u64) {
        if self.firsts.last().is_none_or(|&(first, base)| base + (node - first) as u64 != number) {
            self.firsts.push((node, number));
        }
    }

    /// Appends the numbers of `later`, whose node 0 is the next one, `offset`.
    pub(super) fn append(
        &mut self,
        offset: usize,
        later: &Self,
        memory: &mut Reservation,
    ) -> Result<(), LimitError> {
        memory.grow(&mut self.firsts, later.firsts.len())?;
        later.firsts.iter().for_each(|&(node, number)| self.push(offset + node, number));
        Ok(())
    }

    pub(super) fn get(&self, node: usize) -> u64 {
        let (first, base) = self.firsts[self.firsts.partition_point(|&(first, _)| first <= node) - 1];
        base + (node - first) as u64
    }

    /// The numbers of all `count` nodes.
    pub(super) fn iter(&self, count: usize) -> impl Iterator<Item = u64> {
        let ends = self.firsts.iter().skip(1).map(|&(first, _)| first).chain([count]);
        self.firsts.iter().zip(ends).flat_map(|(&(first, base), end)| base..base + (end - first) as u64)
    }

    /// Whether each node's number is its index.
    pub(super) fn is_identity(&self) -> bool {
        matches!(self.firsts[..], [] | [(0, 0)])
    }
}
