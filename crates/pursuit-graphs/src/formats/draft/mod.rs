//! A graph whose vertices are still names.

mod doubts;

use indexmap::IndexMap;
use itertools::Itertools;

use super::{shown, whole_number};
use crate::{Board, Numbering, ReadError, Vertex};

/// Which vertices a graph has, given those that its file mentions.
#[derive(Clone, Copy)]
pub(super) enum Vertices {
    /// Just those.
    Mentioned,
    /// Just those, unless the file looks as if it means something else.
    Presumed,
    /// The numbers from `first`: so many of them, or else up to the greatest that is mentioned.
    Range { first: u32, order: Option<u64> },
}

impl Vertices {
    pub(super) fn or_as_told(self, numbering: Option<Numbering>) -> Self {
        let order = if let Self::Range { order, .. } = self { order } else { None };
        match numbering {
            None => self,
            Some(Numbering::Names) => Self::Mentioned,
            Some(Numbering::FromZero) => Self::Range { first: 0, order },
            Some(Numbering::FromOne) => Self::Range { first: 1, order },
        }
    }
}

#[derive(Default)]
pub(super) struct Draft<'a> {
    /// In order of first mention.
    names: IndexMap<&'a str, Mentions>,
    pairs: Vec<(Vertex, Vertex)>,
}

struct Mentions {
    first_line: u64,
    count: usize,
}

impl<'a> Draft<'a> {
    /// Notes a vertex, and returns how many were first mentioned before it.
    pub(super) fn mention(&mut self, name: &'a str, line: u64) -> Vertex {
        let entry = self.names.entry(name);
        let index = entry.index();
        entry.or_insert(Mentions { first_line: line, count: 0 }).count += 1;
        index as Vertex
    }

    pub(super) fn knows(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    pub(super) fn join(&mut self, tail: &'a str, head: &'a str, line: u64) {
        let from = self.mention(tail, line);
        let to = if head == tail { from } else { self.mention(head, line) };
        self.pairs.push((from, to));
    }

    /// Numbers go in increasing order, names in order of first mention.
    pub(super) fn finish(self, directed: bool, vertices: Vertices) -> Result<Board, ReadError> {
        let numbers: Option<Vec<_>> = self.names.keys().map(|name| whole_number(name)).collect();
        let is_plain = |name: &&str| !name.contains(['.', '+']);
        match (vertices, numbers) {
            (Vertices::Range { first, order }, _) => self.in_range(directed, first, order),
            (Vertices::Presumed, Some(numbers)) => {
                doubts::check_gaps(&numbers)?;
                self.by_number(directed, &numbers)
            }
            (Vertices::Mentioned, Some(numbers)) if self.names.keys().all(is_plain) => {
                self.by_number(directed, &numbers)
            }
            (Vertices::Presumed, None) => {
                self.check_names()?;
                self.check_remarks()?;
                self.check_matching()?;
                self.by_name(directed)
            }
            (Vertices::Mentioned, _) => self.by_name(directed),
        }
    }

    fn by_name(self, directed: bool) -> Result<Board, ReadError> {
        let board = Board::new(self.names.len(), directed, self.pairs)?;
        Ok(board.with_labels(self.names.into_keys())?)
    }

    fn by_number(self, directed: bool, numbers: &[u64]) -> Result<Board, ReadError> {
        let sorted: Vec<_> = numbers.iter().copied().sorted_unstable().dedup().collect();
        let place = |number: &u64| sorted.partition_point(|other| other < number) as Vertex;
        let board = self.renumbered(sorted.len(), directed, &numbers.iter().map(place).collect_vec())?;
        Ok(match sorted[..] {
            [first @ (0 | 1), .., last] if last - first == sorted.len() as u64 - 1 => {
                board.numbered_from(first as u32)
            }
            _ => board.with_labels(sorted.iter().map(u64::to_string))?,
        })
    }

    fn in_range(self, directed: bool, first: u32, order: Option<u64>) -> Result<Board, ReadError> {
        let places = self.names.iter().map(|(name, mentions)| {
            let number = name.parse().ok().or_else(|| whole_number(name));
            let place = number.and_then(|number| number.checked_sub(first.into()));
            let place = place.filter(|&place| order.is_none_or(|order| place < order));
            let place = place.ok_or_else(|| {
                let count = order.map_or(String::new(), |order| format!("{order} "));
                let cause =
                    format!("{} is not one of the {count}vertices numbered from {first}", shown(name));
                ReadError::invalid(mentions.first_line, cause)
            })?;
            Board::check_order(place.saturating_add(1))
                .map_err(|error| ReadError::from(error).on_line(mentions.first_line))?;
            Ok(place as Vertex)
        });
        let places: Vec<_> = places.collect::<Result<_, ReadError>>()?;
        let order = order.unwrap_or(places.iter().max().map_or(0, |&last| u64::from(last) + 1));
        Ok(self.renumbered(Board::check_order(order)?, directed, &places)?.numbered_from(first))
    }

    fn renumbered(&self, order: usize, directed: bool, places: &[Vertex]) -> Result<Board, ReadError> {
        let pairs = self.pairs.iter().map(|&(u, v)| (places[u as usize], places[v as usize]));
        Ok(Board::new(order, directed, pairs)?)
    }
}
