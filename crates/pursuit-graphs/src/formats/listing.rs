//! Formats that declare their nodes: DOT, GraphML, GML and node-link JSON.

use std::collections::HashMap;

use itertools::Itertools;

use super::draft::{Draft, Vertices};
use super::shown;
use crate::{Board, ReadError, ReadOptions};

#[derive(Default)]
pub(super) struct Listing {
    pub(super) name: Option<String>,
    /// What the file says of its edges in general.
    pub(super) directed: Option<bool>,
    pub(super) nodes: Vec<Node>,
    pub(super) links: Vec<Link>,
}

pub(super) struct Node {
    pub(super) id: String,
    pub(super) label: Option<String>,
    pub(super) line: u64,
}

pub(super) struct Link {
    /// The ids of its tail and its head.
    pub(super) ends: [String; 2],
    /// What the file says of this edge in particular.
    pub(super) directed: Option<bool>,
    pub(super) line: u64,
}

impl Listing {
    /// A graph with both edges and arcs becomes a digraph with each edge both ways.
    pub(super) fn into_board(self, options: &ReadOptions) -> Result<Board, ReadError> {
        let mut draft = Draft::default();
        let mut name_of = HashMap::new();
        for (node, name) in self.nodes.iter().zip(self.vertex_names()) {
            if name_of.insert(&node.id, name).is_some() {
                let cause = format!("two nodes have the id {}", shown(&node.id));
                return Err(ReadError::invalid(node.line, cause));
            }
            draft.mention(name, node.line);
        }
        let by_default = self.directed.or(options.directed).unwrap_or(false);
        let is_arc = |link: &Link| link.directed.unwrap_or(by_default);
        let directed = self.links.iter().map(is_arc).max().unwrap_or(by_default);
        for link in &self.links {
            let [tail, head] = link.ends.each_ref().map(|id| {
                name_of.get(id).copied().ok_or_else(|| {
                    let cause = format!("an edge ends at {}, which is not among the nodes", shown(id));
                    ReadError::invalid(link.line, cause)
                })
            });
            let (tail, head) = (tail?, head?);
            draft.join(tail, head, link.line);
            if directed && !is_arc(link) {
                draft.join(head, tail, link.line);
            }
        }
        let board = draft.finish(directed, Vertices::Mentioned)?;
        Ok(match self.name.filter(|name| !name.is_empty()) {
            Some(name) => board.with_name(name),
            None => board,
        })
    }

    /// Labels replace ids that a program made up (`7`, `n7`), if they tell the nodes apart.
    fn vertex_names(&self) -> Vec<&str> {
        let ids = self.nodes.iter().map(|node| node.id.as_str());
        let is_made_up = |id: &str| {
            let number = id.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '_');
            number.parse::<i64>().is_ok()
        };
        let labels = self
            .nodes
            .iter()
            .map(|node| node.label.as_deref().filter(|label| !label.is_empty()).unwrap_or(&node.id));
        if ids.clone().all(is_made_up) && labels.clone().all_unique() {
            return labels.collect();
        }
        ids.collect()
    }
}
