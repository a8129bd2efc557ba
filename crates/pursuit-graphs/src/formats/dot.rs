//! Graphviz's DOT.

use pursuit_text::dot;

use super::listing::{Link, Listing, Node};
use super::significant_lines;
use crate::{Board, ReadError, ReadOptions};

/// Also true of DOT with a damaged opening, which must not pass for an edge list.
pub(super) fn recognises(text: &str) -> bool {
    let mut words = significant_lines(text).next().unwrap_or_default().split_whitespace();
    let has_keyword = matches!(words.next(), Some("graph" | "digraph" | "strict"));
    // Python's `graph = {`.
    let is_assignment = words.next().is_some_and(|word| word.starts_with('='));
    dot::is_dot(text) || (has_keyword && !is_assignment && text.trim_end().ends_with('}'))
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Board, ReadError> {
    let graph = dot::parse(text)?;
    if graph.directed && options.directed.is_none() {
        check_arrowheads(&graph)?;
    }
    let nodes = graph.nodes.iter().map(|node| Node {
        id: node.id.clone(),
        label: node.label().map(String::from),
        line: node.line,
    });
    let links = graph.edges.iter().map(|edge| Link {
        ends: [edge.tail, edge.head].map(|end| graph.nodes[end].id.clone()),
        directed: None,
        line: edge.line,
    });
    let (nodes, links) = (nodes.collect(), links.collect());
    Listing { name: graph.name, directed: Some(graph.directed), nodes, links }.into_board(options)
}

fn check_arrowheads(graph: &dot::Graph) -> Result<(), ReadError> {
    for edge in &graph.edges {
        if let Some(way @ ("none" | "both" | "back")) = edge.attributes.get("dir") {
            let cause = format!(
                "with dir={way}, an arc is not drawn as it is written; use --directed to read arcs \
                 as written, or --undirected to read them as edges"
            );
            return Err(ReadError::invalid(edge.line, cause));
        }
    }
    Ok(())
}
