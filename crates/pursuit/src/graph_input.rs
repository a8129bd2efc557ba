//! The options by which a command takes graphs.

use std::borrow::Cow;
use std::io::Read;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pursuit_graphs::{
    Board, Format, GraphReader, NameError, Numbering, ReadError, ReadOptions, Record, SmallGraph,
};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::stream::{Batch, Stream, StreamOptions};

#[derive(Clone, Debug, Args)]
pub(crate) struct GraphInput {
    #[command(flatten)]
    pub(crate) input: Input,
    /// A named graph in place of INPUT, such as petersen or grid:4,5
    #[arg(long, value_name = "NAME", conflicts_with = "input")]
    graph: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

/// What a file may leave open. None of it applies to a named graph.
#[derive(Clone, Debug, Args)]
#[group(conflicts_with = "graph")]
struct Reading {
    /// The format of INPUT [default: told from its extension and content]
    #[arg(long, help_heading = HEADING, ignore_case = true, value_parser = one_of(Format::ALL, Format::names))]
    format: Option<Format>,
    /// Read pairs, lists and matrices as arcs
    #[arg(long, help_heading = HEADING)]
    directed: bool,
    /// Read every arc as an edge
    #[arg(long, help_heading = HEADING, conflicts_with = "directed")]
    undirected: bool,
    /// Skip N rows of title and header, not counting empty rows and comments
    #[arg(long, help_heading = HEADING, value_name = "N")]
    header_rows: Option<usize>,
    /// Whether numbers that an edge list leaves out are no vertices (names) or isolated ones
    #[arg(long, help_heading = HEADING, value_parser = one_of(Numbering::ALL, Numbering::names))]
    numbering: Option<Numbering>,
}

const HEADING: &str = "Reading graphs";

/// Parses one of `choices`. Help shows the first of each one's `names`.
pub(crate) fn one_of<T: Copy + Send + Sync + 'static>(
    choices: &'static [T],
    names: fn(T) -> &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    let values =
        choices.iter().map(|&choice| PossibleValue::new(names(choice)[0]).aliases(&names(choice)[1..]));
    PossibleValuesParser::new(values).map(move |name| {
        let has_name = |&&choice: &&T| names(choice).contains(&name.to_lowercase().as_str());
        *choices.iter().find(has_name).expect("clap has checked the name")
    })
}

impl Reading {
    fn options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.format = self.format;
        options.directed = (self.directed || self.undirected).then_some(self.directed);
        options.header_rows = self.header_rows;
        options.numbering = self.numbering;
        options
    }
}

impl GraphInput {
    /// All the graphs.
    pub(crate) fn stream(&self, options: StreamOptions) -> Result<Stream<Graphs>> {
        match &self.graph {
            Some(name) => {
                let named = Graphs::Named(Box::new(pursuit_graphs::named(name)?));
                Ok(Stream::new(name, [Ok::<_, Error>(named)], options))
            }
            None => Ok(stream_of(self.reader()?, &self.input.to_string(), options)),
        }
    }

    /// The one graph, for a command that takes no more.
    pub(crate) fn single(&self) -> Result<Board> {
        if let Some(name) = &self.graph {
            return Ok(pursuit_graphs::named(name)?);
        }
        let mut boards = self.reader()?.boards();
        match (boards.next().transpose()?, boards.next().transpose()?) {
            (Some(board), None) => Ok(board),
            (None, _) => Err(self.input.blame(Error::failed("there is no graph"))),
            _ => Err(self.input.blame(Error::failed("there are several graphs, and this command takes one"))),
        }
    }

    pub(crate) fn is_standard_input(&self) -> bool {
        self.graph.is_none() && self.input.path().is_none()
    }

    /// INPUT, unless an option names a graph or says how to read one.
    pub(crate) fn bare_input(&self) -> Option<&Input> {
        (self.graph.is_none() && self.reading.options() == ReadOptions::default()).then_some(&self.input)
    }

    fn reader(&self) -> Result<GraphReader<'static>> {
        let options = self.reading.options();
        Ok(match self.input.path() {
            Some(path) => GraphReader::open(path, &options).map_err(|error| unopened(path, error))?,
            None => GraphReader::new(Input::stdin(), &self.input.to_string(), &options),
        })
    }
}

/// The name of a graph, given as INPUT, is taken for a file.
fn unopened(path: &Path, error: impl Into<Error>) -> Error {
    match path.to_str().filter(|name| !path.exists() && pursuit_graphs::named(name).is_ok()) {
        Some(name) => error.into().with_hint(format!("for the named graph, use --graph {name}")),
        None => error.into(),
    }
}

/// The graph6, sparse6 or digraph6 lines that `source` gives.
pub(crate) fn stream_of_lines(source: impl Read + Send + 'static, name: &str) -> Stream<Graphs> {
    let mut options = ReadOptions::default();
    options.format = Some(Format::Graph6);
    stream_of(GraphReader::new(source, name, &options), name, StreamOptions::default())
}

fn stream_of(reader: GraphReader<'static>, name: &str, options: StreamOptions) -> Stream<Graphs> {
    Stream::new(name, reader.map(|batch| batch.map(Graphs::Read)), options)
}

/// A batch of graphs.
pub(crate) enum Graphs {
    Read(pursuit_graphs::Batch),
    Named(Box<Board>),
}

/// A graph that may still have to be decoded.
#[derive(Clone, Copy)]
pub(crate) enum Graph<'a> {
    Read(Record<'a>),
    Named(&'a Board),
}

impl Batch for Graphs {
    type Item<'a> = Graph<'a>;

    #[inline]
    fn items(&self) -> impl Iterator<Item = Graph<'_>> {
        let (mut records, mut named) = match self {
            Self::Read(batch) => (Some(batch.records()), None),
            Self::Named(board) => (None, Some(Graph::Named(board))),
        };
        std::iter::from_fn(move || match &mut records {
            Some(records) => records.next().map(Graph::Read),
            None => named.take(),
        })
    }

    fn line(&self, index: usize) -> Option<u64> {
        match self.items().nth(index)? {
            Graph::Read(record) => Some(record.line()),
            Graph::Named(_) => None,
        }
    }
}

impl<'a> Graph<'a> {
    pub(crate) fn board(self) -> Result<Cow<'a, Board>> {
        Ok(match self {
            Self::Read(record) => Cow::Owned(record.board()?),
            Self::Named(board) => Cow::Borrowed(board),
        })
    }

    /// The graph without allocation, if it is a tiny one in graph6.
    #[inline]
    pub(crate) fn small(self) -> Option<SmallGraph> {
        match self {
            Self::Read(record) => record.small(),
            Self::Named(_) => None,
        }
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        let plain = if error.is_limit() { Self::limit(error.cause()) } else { Self::failed(error.cause()) };
        error.file().into_iter().fold(plain.on_line(error.line()), Self::in_file)
    }
}

impl From<NameError> for Error {
    fn from(error: NameError) -> Self {
        match error {
            NameError::Unknown { .. } => Self::usage(error).with_hint("`pursuit graphs` lists the names"),
            _ if error.is_limit() => Self::limit(error),
            _ => Self::usage(error),
        }
    }
}
