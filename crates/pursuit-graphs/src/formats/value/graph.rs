//! The graph that a value describes.

use itertools::Itertools;

use super::links::{self, NODES};
use super::{Shape, Value};
use crate::formats::shown;
use crate::formats::table::{self, Table, quantity};
use crate::{Board, Format, Numbering, ReadError, ReadOptions};

pub(super) const EDGES: &[&str] = &["edges", "links", "arcs", "Edges", "E"];
/// Keys under which an object may hold its graph, and what each says about it.
const HOLDERS: [(&str, Option<Format>); 7] = [
    ("adjacency_matrix", Some(Format::Matrix)),
    ("matrix", Some(Format::Matrix)),
    ("adjacency_list", Some(Format::AdjacencyList)),
    ("adjacency", None),
    ("adj", None),
    ("elements", None),
    ("graph", None),
];

/// Whether `value` is one edge or one row, and so only a part of a graph.
pub(super) fn is_row(value: &Value) -> bool {
    match &value.shape {
        Shape::List(items) => items.iter().all(Value::is_scalar),
        Shape::Map(_) => links::ends(value).is_some_and(|ends| ends.into_iter().all(Value::is_scalar)),
        shape => matches!(shape, Shape::Tuple(_)),
    }
}

pub(super) fn read(value: &Value, options: &ReadOptions) -> Result<Board, ReadError> {
    match &value.shape {
        Shape::Map(entries) => {
            let board = read_map(value, entries, options)?;
            if options.numbering != Some(Numbering::Names) {
                links::check_stated_order(value, board.order())?;
            }
            let name = value.get(&["graph"]).and_then(|graph| graph.get(&["name"]));
            Ok(match name.or(value.get(&["name"])).and_then(Value::text) {
                Some(name) if !name.is_empty() => board.with_name(name),
                _ => board,
            })
        }
        Shape::Tuple(ends) if ends.iter().all(Value::is_scalar) => {
            links::read(std::slice::from_ref(value), None, options)
        }
        Shape::List(items) | Shape::Tuple(items) => read_list(items, options),
        _ => Err(value.error("a graph must be a list or an object")),
    }
}

fn read_list(items: &[Value], options: &ReadOptions) -> Result<Board, ReadError> {
    let is_number = |cell: &Value| cell.text().and_then(quantity).is_some();
    let starts_with_numbers =
        |item: &Value| item.items().is_some_and(|cells| cells.iter().take(2).all(is_number));
    if !items.iter().all(starts_with_numbers) && items.iter().all(|item| links::ends(item).is_some()) {
        return links::read(items, None, options);
    }
    let mut table = Table::default();
    for item in items {
        let cells = item.items().ok_or_else(|| item.error("an item of the list is not a list"))?;
        if cells.first().is_some_and(|cell| cell.items().is_some()) {
            return Err(item.error("this is a list of lists of lists; put each graph on a line of its own"));
        }
        // Sage prints an edge without a label as `(0, 1, None)`.
        let is_data = |at, cell: &Value| {
            cell.is_map() || (at == 2 && cells.len() == 3 && matches!(cell.shape, Shape::Null))
        };
        let cells =
            (0..).zip(cells).map(|(at, cell)| if is_data(at, cell) { Ok("{}".into()) } else { cell.name() });
        table.push_row(item.line, false, cells.collect::<Result<Vec<_>, _>>()?)?;
    }
    let tuples = items.iter().all(|item| matches!(item.shape, Shape::Tuple(_)));
    table.with_rows(|rows| table::read_nested(rows, tuples, options))
}

fn read_map(map: &Value, entries: &[(Value, Value)], options: &ReadOptions) -> Result<Board, ReadError> {
    let keys: Vec<_> = entries.iter().map(|(key, _)| key.name()).try_collect()?;
    let keys: Vec<&str> = keys.iter().map(AsRef::as_ref).collect();
    if let Some((name, (key, _))) = keys.iter().zip(entries).duplicates_by(|&(name, _)| name).next() {
        return Err(key.error(format!("the key {} occurs twice", shown(name))));
    }
    let options = ReadOptions { directed: stated_direction(map)?.or(options.directed), ..options.clone() };
    if let Some(code) = map.get(&["graph6", "sparse6", "digraph6"]).and_then(Value::text) {
        return Board::from_graph6(code);
    }
    // `{"A": ["B"], …, "E": []}` has a vertex `E`, not a list of edges.
    let has_letters = keys.iter().any(|key| key.len() == 1 && !"VEn".contains(key));
    match map.get(EDGES).and_then(Value::as_table) {
        Some([]) if has_letters => {}
        Some(edges) => return links::read_node_link(map, edges, &options),
        None => {}
    }
    for (key, format) in HOLDERS {
        let Some(inner) = map.get(&[key]) else { continue };
        match (map.get(NODES), inner.as_table()) {
            (Some(nodes), Some(lists)) => return links::read_adjacency_data(nodes, lists, &options),
            (None, table) if table.is_some() || inner.is_map() => {
                return read(inner, &ReadOptions { format: format.or(options.format), ..options });
            }
            _ => {}
        }
    }
    let is_reserved = |key: &&str| key.len() > 1 && (NODES.contains(key) || EDGES.contains(key));
    let names_columns = keys.len() <= 3 && table::end_columns(&keys).is_some();
    if options.format != Some(Format::AdjacencyList) && (names_columns || keys.iter().any(is_reserved)) {
        return Err(map.error(
            "this object has no list of `edges`, each a pair or an object with `source` and \
             `target`; if its keys are vertices, use --format adjacency-list",
        ));
    }
    read_neighbours(entries, &options)
}

fn stated_direction(map: &Value) -> Result<Option<bool>, ReadError> {
    // graphology keeps the type among its options.
    let kind = map.get(&["options"]).unwrap_or(map).get(&["type"]).and_then(Value::text);
    match map.get(&["directed", "is_directed", "isDirected"]).filter(|value| value.is_scalar()) {
        Some(value) => match value.text().and_then(quantity) {
            Some(truth) => Ok(Some(truth != 0.0)),
            None => Err(value.error("`directed` must be true or false")),
        },
        None if kind == Some("directed") => Ok(Some(true)),
        None => Ok(map.get(&["arcs"]).and_then(Value::as_table).map(|_| true)),
    }
}

/// `{vertex: [neighbour, …]}` or `{vertex: {neighbour: data}}`, where 0 as data means no edge.
fn read_neighbours(entries: &[(Value, Value)], options: &ReadOptions) -> Result<Board, ReadError> {
    let mut table = Table::default();
    for (key, value) in entries {
        let is_edge = |data: &Value| data.text().and_then(quantity) != Some(0.0);
        let neighbours: Option<Vec<_>> = match &value.shape {
            Shape::Map(data) if data.iter().all(|(_, data)| data.is_scalar() || data.is_map()) => {
                Some(data.iter().filter(|(_, data)| is_edge(data)).map(|(key, _)| key).collect())
            }
            _ => value.items().map(|items| items.iter().collect()),
        };
        // Unless vertices are tuples, a tuple here is a neighbour and a weight, in some order.
        let is_like_key = |neighbour: &&Value| neighbour.is_scalar() || !key.is_scalar();
        let Some(neighbours) = neighbours.filter(|all| all.iter().all(is_like_key)) else {
            return Err(key.error(format!("the value of {} is not a list of vertices", shown(&key.name()?))));
        };
        let cells: Vec<_> = std::iter::once(key).chain(neighbours).map(Value::name).try_collect()?;
        table.push_row(key.line, false, cells)?;
    }
    table.with_rows(|rows| table::read_headed(rows, options))
}
