//! Graphviz's DOT language, reduced to nodes and edges.
//!
//! ```
//! use pursuit_text::dot;
//!
//! let graph = dot::parse("digraph { node [shape=box]; a -> {b c} -> d }")?;
//! assert_eq!(graph.nodes[1].id, "b");
//! assert_eq!(graph.nodes[1].attributes.get("shape"), Some("box"));
//! assert_eq!(graph.edges.len(), 4);
//! # Ok::<(), pursuit_text::TextError>(())
//! ```

mod flatten;
mod simplify;
mod tokens;

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::TextError;

/// The most edges that a file may describe.
const MAX_EDGES: usize = 5_000_000;
/// The parser takes some 400 bytes for each name and mark.
const MAX_TOKENS: usize = 10_000_000;

/// A graph with its subgraphs, edge chains and default attributes worked out. Ports are dropped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Graph {
    /// The name after `graph` or `digraph`.
    pub name: Option<String>,
    /// Whether it is a `digraph`.
    pub directed: bool,
    /// The attributes of the outermost graph.
    pub attributes: Attributes,
    /// In order of first mention.
    pub nodes: Vec<Node>,
    /// As written, with any repeats.
    pub edges: Vec<Edge>,
}

/// A node of a [`Graph`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Node {
    /// Its name, without quotes and escapes.
    pub id: String,
    /// The line of its first mention.
    pub line: u64,
    /// Its own attributes, over the defaults in force at its first mention.
    pub attributes: Attributes,
}

impl Node {
    /// The `label` attribute, unless it is empty or `\N`, which stands for the node's name.
    pub fn label(&self) -> Option<&str> {
        self.attributes.get("label").filter(|label| !matches!(*label, "" | "\\N"))
    }
}

/// An edge of a [`Graph`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Edge {
    /// Where it starts, as an index into the nodes.
    pub tail: usize,
    /// Where it ends, as an index into the nodes.
    pub head: usize,
    /// The line of its statement.
    pub line: u64,
    /// Its own attributes, over the defaults in force.
    pub attributes: Attributes,
}

/// `name=value` pairs, without quotes and escapes.
#[derive(Clone, Debug, Default)]
pub struct Attributes(Arc<BTreeMap<Arc<str>, Arc<str>>>);

impl Attributes {
    /// The value of an attribute.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(AsRef::as_ref)
    }
}

/// Reads one graph.
pub fn parse(text: &str) -> Result<Graph, TextError> {
    let tokens = tokens::scan(text)?;
    let tree = graphviz_rust::parse(&simplify::simplify(&tokens)?)
        .map_err(|message| simplify::locate(&tokens, &message))?;
    flatten::flatten(&tokens, &tree)
}

/// Whether `text`, past any comments, opens as a DOT graph does: `[strict] (di)graph [name] {`.
pub fn is_dot(text: &str) -> bool {
    use tokens::Kind::{Id, Symbol};
    let kinds = tokens::Scanner::new(text).map_while(Result::ok).map(|token| token.kind);
    let opening: Vec<_> = kinds.skip_while(|&kind| kind == Symbol("strict")).take(3).collect();
    matches!(
        opening[..],
        [Symbol("graph" | "digraph"), Symbol("{"), ..] | [Symbol("graph" | "digraph"), Id, Symbol("{")]
    )
}

/// `text` as a quoted DOT string, which holds no escape sequence and which [`parse`] reads back.
///
/// ```
/// assert_eq!(pursuit_text::dot::quote(r#"a "b" \N"#), r#""a \"b\" \\N""#);
/// ```
pub fn quote(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', r#"\""#);
    format!("\"{}\"", escaped.replace('\n', r"\n").replace('\r', r"\r"))
}
