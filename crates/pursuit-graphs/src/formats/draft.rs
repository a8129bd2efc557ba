//! A graph whose vertices are still names.

use std::collections::HashMap;

use indexmap::IndexMap;
use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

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
                check_gaps(&numbers)?;
                self.by_number(directed, &numbers)
            }
            (Vertices::Mentioned, Some(numbers)) if self.names.keys().all(is_plain) => {
                self.by_number(directed, &numbers)
            }
            (Vertices::Presumed, None) => {
                self.check_names()?;
                self.check_remarks()?;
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

    /// Anything can be a name, so slips of the keyboard would otherwise become vertices.
    fn check_names(&self) -> Result<(), ReadError> {
        let is_digits = |name: &str| name.bytes().all(|byte| byte.is_ascii_digit());
        let numbers = self.names.keys().filter(|name| is_digits(name) || whole_number(name).is_some());
        let numbers = numbers.count();
        let few_names = numbers >= 3 && self.names.len() - numbers <= 2;
        let mut spellings = HashMap::new();
        for (&name, mentions) in &self.names {
            let twin = loose_spelling(name).and_then(|loose| spellings.insert(loose, name));
            let likeness =
                twin.map(|twin| format!("differs from {} only in case, spacing or encoding", shown(twin)));
            let doubt = if likeness.is_some() {
                likeness.as_deref()
            } else if is_digits(name) {
                let number = name.parse().map(|number: u64| number.to_string());
                let is_padded_twin = number.is_ok_and(|plain| plain != name && self.knows(&plain));
                is_padded_twin.then_some("also occurs without its leading zeros")
            } else if let Some(doubt) = self.other_meaning(name) {
                Some(doubt)
            } else if self.is_several(name) {
                Some("looks like several vertices, with another separator than on other lines")
            } else {
                let is_stray = few_names && mentions.count == 1 && whole_number(name).is_none();
                is_stray.then_some("is not a vertex number, unlike the rest")
            };
            if let Some(doubt) = doubt {
                let cause = format!("{} {doubt}; to take it as it is, use --numbering names", shown(name));
                return Err(ReadError::invalid(mentions.first_line, cause));
            }
        }
        Ok(())
    }

    /// Among names, a row such as `Total,15` would become a component of its own.
    fn check_remarks(&self) -> Result<(), ReadError> {
        let is_number = |name: &str| whole_number(name).is_some();
        if 4 * self.names.keys().filter(|name| is_number(name)).count() > self.names.len() {
            return Ok(());
        }
        let lone = |vertex: Vertex| {
            self.names.get_index(vertex as usize).filter(|(_, mentions)| mentions.count == 1)
        };
        let mut lone_edges = self.pairs.iter().filter_map(|&(tail, head)| lone(tail).zip(lone(head)));
        match lone_edges.find(|((word, _), (number, _))| !is_number(word) && is_number(number)) {
            Some(((word, mentions), _)) => {
                let cause = format!(
                    "{} and its number look like a remark; if they are an edge, use --numbering names",
                    shown(word)
                );
                Err(ReadError::invalid(mentions.first_line, cause))
            }
            None => Ok(()),
        }
    }

    /// What `name` more likely is than a vertex.
    fn other_meaning(&self, name: &str) -> Option<&'static str> {
        let is_weighted = name
            .strip_suffix(')')
            .and_then(|rest| rest.split_once('('))
            .is_some_and(|(vertex, weight)| self.knows(vertex.trim_end()) && weight.parse::<f64>().is_ok());
        match name {
            "NA" | "N/A" | "NaN" | "nan" | "None" | "null" | "NULL" => Some("looks like a missing value"),
            "Graph" | "Edges" | "Edges:" => Some("looks like a heading"),
            _ if name.bytes().all(|byte| byte.is_ascii_punctuation()) => Some("looks like a separator"),
            _ if name.contains("->") => Some("looks like an arc"),
            _ => is_weighted.then_some("looks like a vertex and a weight"),
        }
    }

    fn is_several(&self, name: &str) -> bool {
        let list = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(name);
        let parts = list.split([' ', '\t', ',', ';', '|']).filter(|part| !part.is_empty());
        parts.clone().any(|part| part != name && self.knows(part))
            && parts.clone().all(|part| self.knows(part) || part.parse::<f64>().is_ok())
    }
}

/// What `Perth`, `PERTH` and `Perth.` have in common. Short names like `a` and `A` are meant to differ.
fn loose_spelling(name: &str) -> Option<String> {
    let lower: String = name.nfkc().flat_map(char::to_lowercase).collect();
    let is_word = lower.chars().filter(|c| c.is_alphabetic()).count() >= 3;
    is_word.then(|| lower.trim_end_matches('.').split_whitespace().join(" "))
}

/// A few numbers left out may be isolated vertices. When most are, the numbers are just names.
fn check_gaps(numbers: &[u64]) -> Result<(), ReadError> {
    let sorted: Vec<_> = numbers.iter().copied().sorted_unstable().dedup().collect();
    let (Some(&least), Some(&greatest)) = (sorted.first(), sorted.last()) else { return Ok(()) };
    let first = least.min(1);
    match (first..).zip(&sorted).find(|(expected, found)| expected != *found) {
        Some((missing, _)) if greatest - first < 2 * sorted.len() as u64 => {
            let cause = format!(
                "the vertex numbers go up to {greatest} but leave out {missing}; use --numbering \
                 from-{first} if such numbers are isolated vertices, or --numbering names if they \
                 are not vertices"
            );
            Err(ReadError::invalid(None, cause))
        }
        _ => Ok(()),
    }
}
