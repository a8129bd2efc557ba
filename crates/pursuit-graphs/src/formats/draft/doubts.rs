//! Signs that what a file mentions is not the set of vertices that it means.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Draft;
use crate::formats::{shown, whole_number};
use crate::{ReadError, Vertex};

impl Draft<'_> {
    /// Anything can be a name, so slips of the keyboard would otherwise become vertices.
    pub(super) fn check_names(&self) -> Result<(), ReadError> {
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
    pub(super) fn check_remarks(&self) -> Result<(), ReadError> {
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

    /// `(1,2) (2,3)` over `(3,4) (4,1)` is a cycle written two edges a line, unless such names recur.
    pub(super) fn check_matching(&self) -> Result<(), ReadError> {
        let is_edge = |name: &str| name.split([',', '-', '–']).filter(|end| !end.is_empty()).count() == 2;
        match self.names.first() {
            Some((name, first))
                if self.pairs.len() > 1
                    && self.names.iter().all(|(name, used)| used.count == 1 && is_edge(name)) =>
            {
                let cause = format!(
                    "{} and the other names look like edges; put each on a line of its own, or use --numbering \
                     names if they are vertices",
                    shown(name)
                );
                Err(ReadError::invalid(first.first_line, cause))
            }
            _ => Ok(()),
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
            _ if name.starts_with("- ") => Some("looks like an item of a list, as in YAML"),
            _ if name.contains(" := ") => Some("looks like a piece of a program"),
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
pub(super) fn check_gaps(numbers: &[u64]) -> Result<(), ReadError> {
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
