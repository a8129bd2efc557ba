//! Lists of links, with or without a list of nodes.

use std::borrow::Cow;

use super::{Value, invalid, name};
use crate::formats::draft::{Draft, Vertices};
use crate::formats::listing::{Link, Listing, Node};
use crate::formats::whole_number;
use crate::{Board, ReadError, ReadOptions};

pub(super) const NODES: &[&str] = &["nodes", "vertices", "V"];
const ORDER: &[&str] = &["n", "order", "num_nodes", "num_vertices"];

pub(super) fn read_node_link(
    map: &Value,
    edges: &[Value],
    line: u64,
    options: &ReadOptions,
) -> Result<Board, ReadError> {
    let nodes = map.get(NODES);
    if let Some(nodes) = nodes.and_then(Value::items) {
        let mut listing = list_nodes(nodes, line)?;
        let ends: Vec<_> = edges.iter().map(named_ends).collect::<Result<_, _>>()?;
        // d3 joins named nodes by their positions.
        let has_no_ids =
            nodes.iter().all(|node| matches!(node, Value::Map(_)) && node_field(node, &["id"]).is_none());
        if has_no_ids && ends.iter().flatten().all(|end| whole_number(end).is_some()) {
            for (at, node) in listing.nodes.iter_mut().enumerate() {
                node.label = Some(std::mem::replace(&mut node.id, at.to_string()));
            }
        }
        let link = |ends: [Cow<'_, str>; 2]| Link { ends: ends.map(Cow::into_owned), directed: None, line };
        listing.links = ends.into_iter().map(link).collect();
        return listing.into_board(options);
    }
    let Some(order) = nodes.or(map.get(ORDER)) else {
        return read_links(edges, line, options);
    };
    let order = order.text().and_then(whole_number);
    let order = order.ok_or_else(|| invalid("the vertices must be given as a list or a number"))?;
    read_among(edges, line, options, |draft| {
        let first = u32::from(!draft.knows("0") && draft.knows(&order.to_string()));
        Vertices::Range { first, order: Some(order) }
    })
}

/// networkx's `adjacency_data`: the nodes, and for each a list of objects with an `id`.
pub(super) fn read_adjacency_data(
    map: &Value,
    lists: &Value,
    line: u64,
    options: &ReadOptions,
) -> Result<Board, ReadError> {
    let nodes = map.get(NODES).and_then(Value::items).unwrap_or_default();
    let lists = lists.items().filter(|lists| lists.len() == nodes.len());
    let fault = || invalid("each node needs a list of neighbours, each an object with an `id`");
    let mut listing = list_nodes(nodes, line)?;
    for (node, list) in listing.nodes.iter().zip(lists.ok_or_else(fault)?) {
        for neighbour in list.items().ok_or_else(fault)? {
            let head = name(neighbour.get(&["id"]).ok_or_else(fault)?)?.into_owned();
            listing.links.push(Link { ends: [node.id.clone(), head], directed: None, line });
        }
    }
    listing.into_board(options)
}

/// Cytoscape keeps the fields of nodes and edges under `data`.
fn node_field<'a>(node: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    node.get(keys).or_else(|| node.get(&["data"])?.get(keys))
}

fn list_nodes(nodes: &[Value], line: u64) -> Result<Listing, ReadError> {
    let node = |node: &Value| {
        let id = name(node_field(node, &["id", "key", "name", "label"]).unwrap_or(node))?.into_owned();
        let label = node_field(node, &["label", "name"]).and_then(Value::text).map(String::from);
        Ok(Node { id, label, line })
    };
    Ok(Listing { nodes: nodes.iter().map(node).collect::<Result<_, ReadError>>()?, ..Listing::default() })
}

pub(super) fn link_ends(link: &Value) -> Option<[&Value; 2]> {
    match link.items() {
        Some([tail, head] | [tail, head, _] | [tail, head, _, Value::Map(_)]) => Some([tail, head]),
        Some(_) => None,
        None => Some([
            node_field(link, &["source", "from", "src", "u"])?,
            node_field(link, &["target", "to", "dst", "v"])?,
        ]),
    }
}

fn named_ends(link: &Value) -> Result<[Cow<'_, str>; 2], ReadError> {
    let fault = || invalid("an edge must be a pair, or an object with `source` and `target`");
    let [tail, head] = link_ends(link).ok_or_else(fault)?;
    Ok([name(tail)?, name(head)?])
}

pub(super) fn read_links(links: &[Value], line: u64, options: &ReadOptions) -> Result<Board, ReadError> {
    read_among(links, line, options, |_| Vertices::Presumed)
}

fn read_among(
    links: &[Value],
    line: u64,
    options: &ReadOptions,
    vertices: impl Fn(&Draft<'_>) -> Vertices,
) -> Result<Board, ReadError> {
    let ends: Vec<_> = links.iter().map(named_ends).collect::<Result<_, _>>()?;
    let mut draft = Draft::default();
    ends.iter().for_each(|[tail, head]| draft.join(tail, head, line));
    let vertices = vertices(&draft).or_as_told(options.numbering);
    draft.finish(options.directed == Some(true), vertices)
}
