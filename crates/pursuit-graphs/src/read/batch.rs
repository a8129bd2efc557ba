//! Units of work for threads.

use std::sync::Arc;

use pursuit_text::{Chunk, Lines};

use super::ReadError;
use crate::{Board, SmallGraph, graph6};

/// Consecutive graphs of an input: about 64 KiB of graph6 lines, which whoever takes the batch
/// decodes, or one graph of another format.
#[derive(Clone, Debug)]
pub struct Batch {
    pub(super) origin: Origin,
    pub(super) content: Content,
}

/// What every record of an input needs to know.
#[derive(Clone, Debug)]
pub(super) struct Origin {
    pub(super) file: Arc<str>,
    pub(super) forget_directions: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Lines(Chunk),
    Parsed { line: u64, text: String, board: Box<Board> },
}

impl Batch {
    /// A record for each graph, sound or not. There may be none.
    #[inline]
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        let origin = &self.origin;
        let (mut lines, mut parsed) = match &self.content {
            Content::Lines(chunk) => (chunk.lines(), None),
            Content::Parsed { line, text, board } => {
                let (line, text, parsed) = (*line, text.as_bytes(), Some(&**board));
                (Lines::default(), Some(Record { origin, line, text, parsed }))
            }
        };
        std::iter::from_fn(move || match lines.find(|(_, text)| !graph6::is_blank(text)) {
            Some((line, text)) => Some(Record { origin, line, text, parsed: None }),
            None => parsed.take(),
        })
    }
}

/// One graph of a [`Batch`].
#[derive(Clone, Copy, Debug)]
pub struct Record<'a> {
    origin: &'a Origin,
    line: u64,
    text: &'a [u8],
    parsed: Option<&'a Board>,
}

impl<'a> Record<'a> {
    /// The line on which it starts, counted from 1.
    #[inline]
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its line as it was read, or in other formats its lines, without the last line end.
    #[inline]
    pub fn text(&self) -> &'a [u8] {
        self.text
    }

    /// The graph, or what is wrong with its line.
    pub fn board(&self) -> Result<Board, ReadError> {
        let board = match self.parsed {
            Some(board) => board.clone(),
            None => graph6::decode_line(self.text)
                .map_err(|error| error.on_line(self.line).in_file(&self.origin.file))?,
        };
        Ok(if self.origin.forget_directions { board.into_undirected() } else { board })
    }

    /// The graph without allocation, if its line is sound graph6 of order at most 32 and nothing
    /// else. Otherwise ask for the [`board`](Self::board).
    #[inline]
    pub fn small(&self) -> Option<SmallGraph> {
        match self.parsed {
            None => graph6::decode_small(self.text),
            Some(_) => None,
        }
    }
}
