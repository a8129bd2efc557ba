//! The formats that are read whole.

mod dimacs;
mod dot;
mod draft;
mod gml;
mod graphml;
mod listing;
mod table;
mod value;

use crate::{Board, Format, ReadError, ReadOptions};

/// Each graph of a document, with the line on which it starts.
pub(crate) type Graphs = Vec<(u64, Board)>;

/// Formats that would pass for an edge list: how a file opens, and what to say.
const UNSUPPORTED: [(&str, &str); 6] = [
    ("%%matrixmarket", "Matrix Market"),
    ("*vertices", "Pajek"),
    ("*network", "Pajek"),
    ("leda.graph", "LEDA"),
    (">>planar_code", "planar code"),
    ("nodedef>", "GDF"),
];

/// Reads a document in the format of `options`, or else in the one that its content shows.
pub(crate) fn parse(text: &str, options: &ReadOptions) -> Result<Graphs, ReadError> {
    let single = |board| vec![(1, board)];
    let graphs = match options.format.map_or_else(|| recognise(text), |format| Ok(Some(format)))? {
        Some(Format::Dimacs) => dimacs::read(text, options).map(single),
        Some(Format::Dot) => dot::read(text, options).map(single),
        Some(Format::GraphMl) => graphml::read(text, options),
        Some(Format::Gml) => gml::read(text, options),
        Some(Format::Json) => value::read(text, options),
        Some(Format::Csv) => table::read(text, &ReadOptions { format: None, ..options.clone() }),
        _ if value::recognises(text) => value::read(text, options),
        _ => table::read(text, options),
    }?;
    if graphs.is_empty() {
        return Err(ReadError::invalid(None, "there is no graph"));
    }
    Ok(graphs)
}

/// Whether `head`, the start of a document, shows it to be in one of these formats.
pub(crate) fn recognises(head: &str) -> bool {
    !matches!(recognise(head), Ok(None)) || value::recognises(head)
}

/// `None` for rows and lists, whose meaning shows only once they are split up.
fn recognise(text: &str) -> Result<Option<Format>, ReadError> {
    let opening: String = text.trim_start().chars().take(20).flat_map(char::to_lowercase).collect();
    let name = UNSUPPORTED.iter().find(|(start, _)| opening.starts_with(start)).map(|&(_, name)| name);
    if let Some(name) = name.or(is_dreadnaut(&opening).then_some("dreadnaut's")) {
        let cause = format!("this is {name} format, which is not read; export GraphML or CSV");
        return Err(ReadError::invalid(None, cause));
    }
    Ok(match text {
        _ if graphml::recognises(text) => Some(Format::GraphMl),
        _ if dot::recognises(text) => Some(Format::Dot),
        _ if gml::recognises(text) => Some(Format::Gml),
        _ if dimacs::recognises(text) => Some(Format::Dimacs),
        _ => None,
    })
}

/// `;n4g3;3;3.`, as from `listg -c`.
fn is_dreadnaut(opening: &str) -> bool {
    let order = opening.strip_prefix(";n").and_then(|rest| rest.split_once('g'));
    order.is_some_and(|(order, _)| whole_number(order.trim_end_matches('d')).is_some())
}

/// The lines that are neither blank nor `#` comments, trimmed.
fn significant_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// A vertex number as programs print it: `7`, `7.0` or `7.000e+00`, but not the name `007`.
fn whole_number(text: &str) -> Option<u64> {
    const EXACT_FLOATS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
    match text.as_bytes() {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] if !text.contains(['.', '+']) => text.parse().ok(),
        [b'0'..=b'9', ..] => {
            let number: f64 = text.parse().ok()?;
            (number.fract() == 0.0 && number < EXACT_FLOATS).then_some(number as u64)
        }
        _ => None,
    }
}

/// A user's text for a message, cut to a readable length.
fn shown(text: &str) -> String {
    const MOST: usize = 40;
    let kept = text.chars().take(MOST).map(|c| if c.is_control() { ' ' } else { c });
    let cut = text.chars().nth(MOST).map(|_| '…');
    format!("`{}`", kept.chain(cut).collect::<String>())
}

/// Numbers the lines of a text as a parser moves through it.
struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: u64,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1 }
    }

    /// The line of `offset`, or of the furthest offset so far.
    fn line_at(&mut self, offset: usize) -> u64 {
        let offset = offset.clamp(self.offset, self.text.len());
        let passed = &self.text.as_bytes()[self.offset..];
        self.line += pursuit_text::line_at(passed, offset - self.offset) - 1;
        self.offset = offset;
        self.line
    }
}
