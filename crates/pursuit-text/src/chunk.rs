//! Runs of whole lines.

use memchr::{memchr, memchr_iter};

/// A run of whole lines from a stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub(crate) first_line: u64,
    pub(crate) bytes: Vec<u8>,
}

impl Chunk {
    /// The number of the first line, counted from 1.
    pub fn first_line(&self) -> u64 {
        self.first_line
    }

    /// The lines, each ended by `\n`, the last of the input too. They are not checked to be UTF-8.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Each line, without its end, and its number.
    pub fn lines(&self) -> Lines<'_> {
        Lines { rest: &self.bytes, number: self.first_line }
    }
}

/// The numbered lines of a [`Chunk`].
#[derive(Clone, Debug, Default)]
pub struct Lines<'a> {
    rest: &'a [u8],
    number: u64,
}

impl<'a> Iterator for Lines<'a> {
    type Item = (u64, &'a [u8]);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let end = line_end(self.rest)?;
        let line = &self.rest[..end];
        self.rest = &self.rest[end + 1..];
        self.number += 1;
        Some((self.number - 1, line))
    }
}

/// Finds the first `\n`. Most lines of a census end within 16 bytes, too soon to repay a call.
#[inline]
fn line_end(bytes: &[u8]) -> Option<usize> {
    const ONES: u128 = u128::MAX / 0xFF;
    if let Some(&head) = bytes.first_chunk() {
        let zero_at_ends = u128::from_le_bytes(head) ^ (ONES * u128::from(b'\n'));
        let ends = zero_at_ends.wrapping_sub(ONES) & !zero_at_ends & (ONES << 7);
        if ends != 0 {
            return Some(ends.trailing_zeros() as usize / 8);
        }
    }
    memchr(b'\n', bytes)
}

/// The number, from 1, of the line that holds the byte at `offset`.
pub fn line_at(text: impl AsRef<[u8]>, offset: usize) -> u64 {
    let text = text.as_ref();
    1 + memchr_iter(b'\n', &text[..offset.min(text.len())]).count() as u64
}
