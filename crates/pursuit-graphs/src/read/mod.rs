//! Reading graphs from files and pipes.

mod batch;
mod error;
mod options;

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

pub use batch::{Batch, Record};
use batch::{Content, Origin};
pub use error::ReadError;
pub use options::{Format, Numbering, ReadOptions, UnknownFormat};
use pursuit_text::TextReader;

use crate::Board;

/// The graphs of a file or a pipe, as an iterator of [`Batch`]es.
///
/// graph6, sparse6 and digraph6 stream in bounded memory, and a line that has arrived is never
/// held back. A bad line is an error of its own [`Record`], so reading can go on. An error from
/// the reader itself is its last item.
///
/// ```
/// use pursuit_graphs::{GraphReader, ReadOptions};
///
/// let input = "Bw\nIheA@GUAo Petersen\n".as_bytes();
/// let reader = GraphReader::new(input, "two.g6", &ReadOptions::default());
/// let boards: Vec<_> = reader.boards().collect::<Result<_, _>>()?;
/// assert_eq!((boards[0].size(), boards[1].name()), (3, Some("Petersen")));
/// # Ok::<(), pursuit_graphs::ReadError>(())
/// ```
#[derive(Debug)]
pub struct GraphReader<'a> {
    origin: Origin,
    text: TextReader<'a>,
}

impl GraphReader<'static> {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self, ReadError> {
        let file = path.as_ref().to_string_lossy().into();
        match TextReader::open(path) {
            Ok(text) => Ok(Self::from_text(text, file, options)),
            Err(error) => Err(ReadError::from(error).in_file(&file)),
        }
    }
}

impl<'a> GraphReader<'a> {
    /// Reads from `source`. Errors call it `name`, whose extension is believed like a file's.
    pub fn new(source: impl Read + Send + 'a, name: &str, options: &ReadOptions) -> Self {
        Self::from_text(TextReader::new(source), name.into(), options)
    }

    fn from_text(text: TextReader<'a>, file: Arc<str>, options: &ReadOptions) -> Self {
        let origin = Origin { file, forget_directions: options.directed == Some(false) };
        Self { origin, text }
    }

    /// The graphs one by one, for callers who need no threads.
    pub fn boards(self) -> impl Iterator<Item = Result<Board, ReadError>> + Send + 'a {
        self.flat_map(|batch| match batch {
            Ok(batch) => batch.records().map(|record| record.board()).collect(),
            Err(error) => vec![Err(error)],
        })
    }
}

impl Iterator for GraphReader<'_> {
    type Item = Result<Batch, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self.text.next()? {
            Ok(chunk) => Ok(Batch { origin: self.origin.clone(), content: Content::Lines(chunk) }),
            Err(error) => Err(ReadError::from(error).in_file(&self.origin.file)),
        })
    }
}
