//! Finds what separates the cells of a table.

use itertools::Itertools;

use super::lines::{Line, mask};
use super::quantity;
use crate::formats::whole_number;
use crate::{Format, ReadError};

/// How many lines vote on the separator.
const SAMPLE: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Separator {
    /// `1: 2 3`, or with `commas` `1: 2, 3`.
    Colon {
        commas: bool,
    },
    /// `a -> b`.
    Link(&'static str),
    /// CSV.
    Delimiter(char),
    Whitespace,
    /// Matrix rows such as `0110`.
    Nothing,
}

impl Separator {
    pub(super) fn is_arrow(self) -> bool {
        matches!(self, Self::Link("-->" | "->" | "→"))
    }
}

/// The first kind of separator that at least half of the lines with any separator have.
pub(super) fn choose(lines: &[Line<'_>]) -> Separator {
    let masked: Vec<_> =
        lines.iter().take(SAMPLE).map(|line| mask(line.text.trim().trim_end_matches([',', ';']))).collect();
    let count = |test: &dyn Fn(&str) -> bool| masked.iter().filter(|line| test(line)).count();
    let is_word = |line: &str| !line.contains(|c: char| c.is_whitespace() || ",;|:".contains(c));
    let voters = count(&|line| !is_word(line));
    let wins = |test: &dyn Fn(&str) -> bool| count(test) >= voters.div_ceil(2).max(1);
    let bit_rows = count(&|line| line.len() > 1 && is_bits(line));
    if bit_rows >= 2 && 3 * bit_rows >= 2 * masked.len() {
        return Separator::Nothing;
    }
    if wins(&|line| has_list_colon(line)) {
        return Separator::Colon { commas: count(&|line| line.contains(',')) > 0 };
    }
    let link = |links: &[&'static str]| {
        let found = links.iter().find(|link| wins(&|line| line.contains(**link)));
        found.map(|link| Separator::Link(link))
    };
    let delimiter = ['\t', ';', ',', '|'].into_iter().find(|&delimiter| {
        // Tabs and spaces may be mixed freely, so one line is enough to rule out tabs alone.
        let tolerated = if delimiter == '\t' { 0 } else { voters / 2 };
        wins(&|line| is_delimited(line, delimiter))
            && count(&|line| joins_numbers(line, delimiter)) <= tolerated
    });
    let is_dashed = |line: &str| line.split('-').map(whole_number).map(|n| n.is_some()).eq([true; 2]);
    link(&["<-->", "<->", "↔", "-->", "->", "→", " --- ", " -- "])
        .or(delimiter.map(Separator::Delimiter))
        .or_else(|| link(&[" - ", " – "]))
        .or_else(|| link(&["--"]).filter(|_| voters == 0))
        .or((wins(&is_dashed) || count(&is_dashed_pair) == masked.len()).then_some(Separator::Link("-")))
        .unwrap_or(Separator::Whitespace)
}

pub(super) fn is_bits(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

/// A line for each edge of `1-2, 2-3, 3-1`. Vertices with such names would recur, or come in twos.
pub(super) fn spread_edges<'a>(
    lines: &[Line<'a>],
    format: Option<Format>,
) -> Result<Option<Vec<Line<'a>>>, ReadError> {
    let items = |&line: &Line<'a>| {
        let texts = line.text.split([' ', '\t', ',', ';']).filter(|text| !text.is_empty());
        texts.map(move |text| Line { text, ..line })
    };
    let could_be_edges = format != Some(Format::AdjacencyList)
        && lines.iter().flat_map(items).all(|item| is_dashed_pair(item.text))
        && lines.iter().flat_map(items).map(|item| item.text).all_unique();
    if !could_be_edges {
        return Ok(None);
    }
    match lines.iter().map(|line| items(line).count()).max() {
        None | Some(0 | 1) => Ok(None),
        Some(2) if format.is_none() => {
            let cause = "this could be two edges a line, or one between vertices with dashes in their names; use \
                         --format edge-list for the first or --format adjacency-list for the second";
            Err(ReadError::invalid(lines[0].number, cause))
        }
        Some(_) => Ok(Some(lines.iter().flat_map(items).collect())),
    }
}

/// `a-b`, with nothing else on the line.
fn is_dashed_pair(line: &str) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    line.split('-').map(is_name).eq([true; 2])
}

/// True of `a: b` and `1:2`, but not of `12:30,13:00` or `http://a http://b`.
fn has_list_colon(line: &str) -> bool {
    line.split_once(':').is_some_and(|(head, rest)| {
        let is_set_off = rest.is_empty() || rest.starts_with(char::is_whitespace);
        !head.trim_end().contains(['\t', ',', ';'])
            && !rest.contains(':')
            && (is_set_off || whole_number(head).is_some())
    })
}

/// A tab that pads a comma separates nothing.
fn is_delimited(line: &str, delimiter: char) -> bool {
    let pads = |before: &str| delimiter == '\t' && before.ends_with([',', ';', '|']);
    line.split_once(delimiter).is_some_and(|(before, _)| !pads(before))
}

/// Whether an end would be several numbers, as in `0 1 2,5`, where the comma is a decimal one.
fn joins_numbers(line: &str, delimiter: char) -> bool {
    line.split(delimiter).take(2).any(|cell| {
        let mut words = cell.split_whitespace();
        words.clone().count() > 1 && words.all(|word| quantity(word).is_some())
    })
}
