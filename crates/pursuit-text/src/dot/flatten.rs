//! Turns the syntax tree of simplified DOT into nodes and edges.

use std::collections::HashMap;
use std::sync::Arc;

use graphviz_rust::dot_structures as tree;

use super::simplify::COMMA;
use super::tokens::Token;
use super::{Attributes, Edge, Graph, MAX_EDGES, Node};
use crate::TextError;

/// Defaults are copied to every node, so their number must be bounded. Graphviz knows under 200.
const MAX_ATTRIBUTES: usize = 250;

pub(super) fn flatten(tokens: &[Token<'_>], tree: &tree::Graph) -> Result<Graph, TextError> {
    let (tree::Graph::Graph { id, stmts, .. } | tree::Graph::DiGraph { id, stmts, .. }) = tree;
    let mut flattener = Flattener { tokens, line: 1, ..Flattener::default() };
    let name = flattener.text(id).map(String::from);
    let mut scope = Scope::default();
    flattener.statements(stmts, &mut scope)?;
    let directed = matches!(tree, tree::Graph::DiGraph { .. });
    Ok(Graph { name, directed, attributes: scope.graph, ..flattener.graph })
}

#[derive(Default)]
struct Flattener<'a> {
    tokens: &'a [Token<'a>],
    graph: Graph,
    index_of: HashMap<&'a str, usize>,
    /// A named subgraph may be opened again, and then goes on where it left off.
    subgraphs: HashMap<(usize, &'a str), Scope>,
    scope_count: usize,
    /// The line of the last name that was looked at.
    line: u64,
}

/// A graph or subgraph, as far as it has been read.
#[derive(Default)]
struct Scope {
    number: usize,
    graph: Attributes,
    node_defaults: Attributes,
    edge_defaults: Attributes,
    members: Vec<usize>,
}

impl<'a> Flattener<'a> {
    /// What the user wrote; `None` for a marker or a missing name.
    fn text(&mut self, id: &tree::Id) -> Option<&'a str> {
        let tree::Id::Plain(index) = id else {
            return None;
        };
        let token = self.tokens.get(index.parse::<usize>().ok()?)?;
        self.line = token.line;
        Some(&token.text)
    }

    fn statements(&mut self, list: &[tree::Stmt], scope: &mut Scope) -> Result<(), TextError> {
        use tree::{EdgeTy, GraphAttributes as For, Stmt};
        list.iter().try_for_each(|statement| match statement {
            Stmt::Attribute(one) => self.set(&mut scope.graph, std::slice::from_ref(one)),
            Stmt::GAttribute(For::Graph(list)) => self.set(&mut scope.graph, list),
            Stmt::GAttribute(For::Node(list)) => self.set(&mut scope.node_defaults, list),
            Stmt::GAttribute(For::Edge(list)) => self.set(&mut scope.edge_defaults, list),
            Stmt::Subgraph(subgraph) => self.subgraph(subgraph, scope).map(drop),
            Stmt::Node(node) => {
                let index = self.node(&node.id.0, scope);
                self.set_on_nodes(index.as_slice(), &node.attributes)
            }
            Stmt::Edge(edge) => match &edge.ty {
                EdgeTy::Pair(tail, head) => self.chain([tail, head], &edge.attributes, scope),
                EdgeTy::Chain(links) => self.chain(links, &edge.attributes, scope),
            },
        })
    }

    fn set(&mut self, target: &mut Attributes, list: &[tree::Attribute]) -> Result<(), TextError> {
        for tree::Attribute(name, value) in list {
            let (Some(name), Some(value)) = (self.text(name), self.text(value)) else {
                return Err(TextError::invalid(self.line, "an attribute must be name=value"));
            };
            Arc::make_mut(&mut target.0).insert(name.into(), value.into());
            if target.0.len() > MAX_ATTRIBUTES {
                let cause = format!("there are more than the limit of {MAX_ATTRIBUTES} attributes");
                return Err(TextError::limit(self.line, cause));
            }
        }
        Ok(())
    }

    fn set_on_nodes(&mut self, nodes: &[usize], list: &[tree::Attribute]) -> Result<(), TextError> {
        for &node in nodes {
            let mut attributes = self.graph.nodes[node].attributes.clone();
            self.set(&mut attributes, list)?;
            self.graph.nodes[node].attributes = attributes;
        }
        Ok(())
    }

    fn node(&mut self, id: &tree::Id, scope: &mut Scope) -> Option<usize> {
        let id = self.text(id)?;
        let index = *self.index_of.entry(id).or_insert_with(|| {
            let attributes = scope.node_defaults.clone();
            self.graph.nodes.push(Node { id: id.into(), line: self.line, attributes });
            self.graph.nodes.len() - 1
        });
        scope.members.push(index);
        Some(index)
    }

    /// Reads a subgraph and returns its nodes.
    fn subgraph(&mut self, sub: &tree::Subgraph, outer: &mut Scope) -> Result<Vec<usize>, TextError> {
        let key = self.text(&sub.id).map(|name| (outer.number, name));
        self.scope_count += 1;
        let mut scope = key.and_then(|key| self.subgraphs.remove(&key)).unwrap_or_else(|| Scope {
            number: self.scope_count,
            node_defaults: outer.node_defaults.clone(),
            edge_defaults: outer.edge_defaults.clone(),
            ..Scope::default()
        });
        let known = scope.members.len();
        self.statements(&sub.stmts, &mut scope)?;
        outer.members.extend(&scope.members[known..]);
        scope.members.sort_unstable();
        scope.members.dedup();
        let members = scope.members.clone();
        self.subgraphs.extend(key.map(|key| (key, scope)));
        Ok(members)
    }

    /// Reads `a -- b, c -- {d e}`: each group of nodes is joined to the next.
    fn chain<'t>(
        &mut self,
        links: impl IntoIterator<Item = &'t tree::Vertex>,
        list: &[tree::Attribute],
        scope: &mut Scope,
    ) -> Result<(), TextError> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut after_comma = false;
        for link in links {
            let nodes = match link {
                tree::Vertex::S(subgraph) => self.subgraph(subgraph, scope)?,
                tree::Vertex::N(tree::NodeId(tree::Id::Plain(marker), _)) if marker == COMMA => {
                    after_comma = true;
                    continue;
                }
                tree::Vertex::N(node) => self.node(&node.0, scope).into_iter().collect(),
            };
            match groups.last_mut() {
                Some(group) if std::mem::take(&mut after_comma) => group.extend(nodes),
                _ => groups.push(nodes),
            }
        }
        if let [nodes] = &groups[..] {
            return self.set_on_nodes(nodes, list);
        }
        let mut attributes = scope.edge_defaults.clone();
        self.set(&mut attributes, list)?;
        groups.windows(2).try_for_each(|pair| self.join(&pair[0], &pair[1], &attributes))
    }

    fn join(&mut self, tails: &[usize], heads: &[usize], shared: &Attributes) -> Result<(), TextError> {
        let line = self.line;
        if tails.len().saturating_mul(heads.len()) > MAX_EDGES - self.graph.edges.len() {
            let cause = format!("the graph has more than the limit of {MAX_EDGES} edges");
            return Err(TextError::limit(line, cause));
        }
        for &tail in tails {
            let edge = |&head| Edge { tail, head, line, attributes: shared.clone() };
            self.graph.edges.extend(heads.iter().map(edge));
        }
        Ok(())
    }
}
