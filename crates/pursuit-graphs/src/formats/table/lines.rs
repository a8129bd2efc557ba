//! The lines of a table, without comments.

use std::collections::HashSet;

use super::Row;
use crate::ReadError;
use crate::formats::{shown, whole_number};

const COMMENT_MARKS: [&str; 4] = ["#", "%", "//", "```"];
/// What a spreadsheet leaves in a cell whose formula failed.
const FAILED_CELLS: [&str; 6] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!"];

#[derive(Default)]
pub(super) struct Lines<'a> {
    pub(super) content: Vec<Line<'a>>,
    comments: Vec<Line<'a>>,
    /// A comment says `directed`, as ours and SNAP's do.
    pub(super) says_directed: bool,
    /// There were lines like `Graph 1, order 10.`, from `listg`. They count as gaps.
    pub(super) has_nauty_headings: bool,
}

/// A line, or several when a quoted cell runs on.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    pub(super) after_gap: bool,
    pub(super) text: &'a str,
}

impl<'a> Lines<'a> {
    pub(super) fn scan(mut rest: &'a str) -> Result<Self, ReadError> {
        let mut lines = Self::default();
        let (mut number, mut after_gap) = (1, false);
        while !rest.is_empty() {
            let mut line = Line { number, after_gap, text: rest.split('\n').next().unwrap_or(rest) };
            // Joined files have byte-order marks inside.
            let plain = line.text.trim_start_matches('\u{FEFF}').trim();
            let mut length = line.text.len();
            if is_empty_row(plain) {
                after_gap = true;
            } else if is_nauty_heading(plain) {
                (after_gap, lines.has_nauty_headings) = (true, true);
            } else if let Some(comment) = COMMENT_MARKS.iter().find_map(|m| plain.strip_prefix(m))
                && !(lines.content.is_empty() && heads_row_numbers(plain))
            {
                let comment = comment.trim().to_lowercase();
                lines.says_directed |= comment == "directed" || comment.starts_with("directed graph");
                lines.comments.push(Line { text: plain, ..line });
            } else if !(number == 1 && plain.len() <= 5 && plain.starts_with("sep=")) {
                (line.text, length) = take_line(rest)
                    .ok_or_else(|| ReadError::invalid(number, "a quote opens here and is never closed"))?;
                line.text = line.text.trim_start_matches('\u{FEFF}');
                lines.content.push(line);
                after_gap = false;
            }
            number += pursuit_text::line_at(rest, length);
            rest = rest.get(length + 1..).unwrap_or_default();
        }
        Ok(lines)
    }

    /// A vertex called `#1`, or a failed cell, would make a comment of the edge that it starts.
    pub(super) fn check_comments(&self, rows: &[Row<'_>]) -> Result<(), ReadError> {
        let is_marked = |name: &str| COMMENT_MARKS.iter().any(|mark| name.starts_with(mark) && name != *mark);
        let heads = rows.iter().map(|row| (row.line, row.cell(1))).filter(|(_, name)| is_marked(name));
        let tails = self.comments.iter().filter_map(|comment| {
            Some((comment.number, comment.text.split([' ', '\t', ',', ';', '|']).next()?))
        });
        if let Some((line, cell)) =
            heads.clone().chain(tails.clone()).find(|(_, cell)| FAILED_CELLS.contains(cell))
        {
            return Err(ReadError::invalid(line, format!("{cell} is a spreadsheet's error, not a vertex")));
        }
        let names: HashSet<_> = heads.map(|(_, name)| name).collect();
        tails.filter(|(_, name)| names.contains(name)).try_for_each(|(line, name)| {
            let cause = format!("this is a comment, but {} is also a vertex; quote it", shown(name));
            Err(ReadError::invalid(line, cause))
        })
    }

    pub(super) fn last_empty_comment(&self) -> Option<u64> {
        self.comments.iter().rfind(|comment| comment.text == "#").map(|comment| comment.number)
    }

    /// A list of edges leaves out the isolated vertices that `# Nodes: 5` above it counts.
    pub(super) fn check_stated_order(&self, order: usize) -> Result<(), ReadError> {
        let first_row = self.content.first().map_or(0, |line| line.number);
        let opening = self.comments.iter().take_while(|comment| comment.number < first_row);
        let mut stated = opening.filter_map(|comment| Some((comment.number, stated_order(comment.text)?)));
        let Some((line, stated)) = stated.find(|&(_, stated)| stated > order as u64) else { return Ok(()) };
        let cause = format!(
            "this says {stated} vertices, but the rows have {order}; add a first row `n = {stated}` if the others \
             are isolated, or use --numbering names if there are no others"
        );
        Err(ReadError::invalid(line, cause))
    }
}

/// The number in `Nodes: 5`, `n = 5` or `5 vertices`, but not in `Vertices: 5 6 7`.
fn stated_order(comment: &str) -> Option<u64> {
    let comment = comment.to_lowercase().replace([':', '='], " = ");
    let words = comment.split([' ', '\t', ',', ';', '(', ')', '#', '%']).filter(|word| !word.is_empty());
    let words: Vec<_> = words.map(|word| word.trim_end_matches('.')).collect();
    (0..words.len()).find_map(|at| match words[at..] {
        [_, "=", _, next, ..] if whole_number(next).is_some() => None,
        ["nodes" | "vertices" | "order" | "n", "=", number, ..] => whole_number(number),
        [_, "nodes" | "vertices", "=", ..] => None,
        [number, "nodes" | "vertices", ..] => whole_number(number),
        _ => None,
    })
}

/// Also true of a rule under a header.
fn is_empty_row(line: &str) -> bool {
    let is_rule = line.contains("---") && line.chars().all(|c| "-|:+ \t".contains(c));
    is_rule || line.split([',', ';', '|', '\t']).all(|cell| matches!(cell.trim(), "" | "\"\""))
}

/// `#,from,to` is a header, not a comment.
fn heads_row_numbers(line: &str) -> bool {
    (line.starts_with("#,") || line.starts_with("#;")) && line.contains(char::is_alphabetic)
}

fn is_nauty_heading(line: &str) -> bool {
    let numbers = line.strip_prefix("Graph ").and_then(|rest| rest.strip_suffix('.'));
    numbers.is_some_and(|numbers| numbers.contains(", order "))
}

/// The line up to any ` # comment`, and its whole length; `None` if a quote is left open.
fn take_line(text: &str) -> Option<(&str, usize)> {
    let mut quotes = Quotes::default();
    for (at, character) in text.char_indices() {
        if quotes.covers(character) {
            continue;
        }
        if character == '\n' {
            return Some((&text[..at], at));
        }
        let spaced = |next: Option<char>| next.is_none_or(char::is_whitespace);
        if character == '#' && spaced(text[..at].chars().next_back()) && spaced(text[at + 1..].chars().next())
        {
            return Some((&text[..at], text[at..].find('\n').map_or(text.len(), |end| at + end)));
        }
    }
    (!quotes.is_open).then_some((text, text.len()))
}

/// Follows double quotes through a line. One in the middle of a word, as in `5"`, opens nothing.
#[derive(Default)]
pub(super) struct Quotes {
    pub(super) is_open: bool,
    within_word: bool,
}

impl Quotes {
    /// Moves past `character`, and says whether it is quoted or a quote.
    pub(super) fn covers(&mut self, character: char) -> bool {
        if character == '"' && (self.is_open || !self.within_word) {
            (self.is_open, self.within_word) = (!self.is_open, false);
            return true;
        }
        self.within_word = !(character.is_whitespace() || ",;|:>\u{FEFF}".contains(character));
        self.is_open
    }
}

/// `text` with a `_` for each byte within quotes or brackets, so that separators can be searched for.
pub(super) fn mask(text: &str) -> String {
    let mut masked = String::with_capacity(text.len());
    let (mut quotes, mut depth) = (Quotes::default(), 0_usize);
    let last_closer = text.rfind([')', '}']).unwrap_or(0);
    for (at, character) in text.char_indices() {
        let quoted = quotes.covers(character);
        match character {
            '(' | '{' if !quoted && at < last_closer => depth += 1,
            ')' | '}' if !quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        if quoted || depth > 0 {
            masked.extend(std::iter::repeat_n('_', character.len_utf8()));
        } else {
            masked.push(character);
        }
    }
    masked
}
