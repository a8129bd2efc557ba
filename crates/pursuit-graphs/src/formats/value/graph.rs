//! The graph that a value describes.

use itertools::Itertools;

use super::links::{NODES, link_ends, read_adjacency_data, read_links, read_node_link};
use super::{Value, invalid, name};
use crate::formats::shown;
use crate::formats::table::{self, Table, quantity};
use crate::{Board, Format, ReadError, ReadOptions};

const EDGES: &[&str] = &["edges", "links", "arcs", "E"];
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
    match value {
        Value::List(items) => items.iter().all(|item| item.text().is_some()),
        Value::Map(_) => link_ends(value).is_some_and(|ends| ends.iter().all(|end| end.text().is_some())),
        _ => matches!(value, Value::Tuple(_)),
    }
}

pub(super) fn read(value: &Value, line: u64, options: &ReadOptions) -> Result<Board, ReadError> {
    match value {
        Value::Map(entries) => {
            let board = read_map(value, entries, line, options)?;
            Ok(match value.get(&["graph"]).and_then(|graph| graph.get(&["name"])).or(value.get(&["name"])) {
                Some(Value::Scalar(name)) => board.with_name(name),
                _ => board,
            })
        }
        Value::Tuple(ends) if ends.iter().all(|end| end.text().is_some()) => {
            read_links(std::slice::from_ref(value), line, options)
        }
        Value::List(items) | Value::Tuple(items) => read_list(items, line, options),
        _ => Err(invalid("a graph must be a list or an object")),
    }
}

fn read_list(items: &[Value], line: u64, options: &ReadOptions) -> Result<Board, ReadError> {
    let holds_names = |item: &Value| {
        item.items()
            .is_none_or(|cells| cells.iter().take(2).any(|cell| cell.text().and_then(quantity).is_none()))
    };
    let is_pair = |item: &Value| link_ends(item).is_some();
    if items.iter().any(holds_names) && items.iter().all(is_pair) {
        return read_links(items, line, options);
    }
    let mut table = Table::default();
    for (at, item) in items.iter().enumerate() {
        let cells = item.items().ok_or_else(|| invalid(format!("item {at} of the list is not a list")))?;
        let cells = cells.iter().map(|cell| match cell {
            Value::Map(_) => Ok("{}".into()),
            _ => name(cell),
        });
        table.push_row(line, false, cells.collect::<Result<Vec<_>, _>>()?)?;
    }
    let tuples = items.iter().all(|item| matches!(item, Value::Tuple(_)));
    table.with_rows(|rows| table::read_nested(rows, tuples, options))
}

fn read_map(
    map: &Value,
    entries: &[(Value, Value)],
    line: u64,
    options: &ReadOptions,
) -> Result<Board, ReadError> {
    let keys: Vec<_> = entries.iter().map(|(key, _)| name(key)).collect::<Result<_, _>>()?;
    if let Some(key) = keys.iter().duplicates().next() {
        return Err(invalid(format!("the key {} occurs twice", shown(key))));
    }
    let mut options = options.clone();
    if let Some(Value::Scalar(stated)) = map.get(&["directed"]) {
        let stated = quantity(stated).ok_or_else(|| invalid("`directed` must be true or false"))?;
        options.directed = Some(stated != 0.0);
    } else if map.get(&["arcs"]).is_some_and(is_table) {
        options.directed = Some(true);
    }
    if let Some(Value::Scalar(code)) = map.get(&["graph6", "sparse6", "digraph6"]) {
        return Board::from_graph6(code);
    }
    if let Some(edges) = map.get(EDGES).filter(|edges| is_table(edges) && !is_vertex_key(edges, entries)) {
        return read_node_link(map, edges.items().unwrap_or_default(), line, &options);
    }
    for (key, format) in HOLDERS {
        match map.get(&[key]) {
            Some(lists) if is_table(lists) && map.get(NODES).is_some() => {
                return read_adjacency_data(map, lists, line, &options);
            }
            Some(inner)
                if is_table(inner) || (matches!(inner, Value::Map(_)) && map.get(NODES).is_none()) =>
            {
                options.format = format.or(options.format);
                return read(inner, line, &options);
            }
            _ => {}
        }
    }
    let keys: Vec<_> = keys.iter().map(AsRef::as_ref).collect();
    let is_reserved = |key: &&str| key.len() > 1 && (NODES.contains(key) || EDGES.contains(key));
    if options.format != Some(Format::AdjacencyList)
        && (keys.iter().any(is_reserved) || table::end_columns(&keys).is_some() && keys.len() <= 3)
    {
        return Err(invalid(
            "this object has no list of `edges`, each a pair or an object with `source` and \
             `target`; if its keys are vertices, use --format adjacency-list",
        ));
    }
    read_neighbours(entries, line, &options)
}

/// Whether `value` is a list of lists or of objects.
fn is_table(value: &Value) -> bool {
    value.items().is_some_and(|items| items.iter().all(|item| item.text().is_none()))
}

/// `{"A": ["B"], …, "E": []}` has a vertex `E`, not a list of edges.
fn is_vertex_key(value: &Value, entries: &[(Value, Value)]) -> bool {
    let is_other =
        |(key, _): &(Value, Value)| key.text().is_some_and(|key| key.len() == 1 && !"VEn".contains(key));
    value.items().is_some_and(<[Value]>::is_empty) && entries.iter().any(is_other)
}

/// `{vertex: [neighbour, …]}` or `{vertex: {neighbour: data}}`, where 0 as data means no edge.
fn read_neighbours(entries: &[(Value, Value)], line: u64, options: &ReadOptions) -> Result<Board, ReadError> {
    let mut table = Table::default();
    for (key, value) in entries {
        let is_edge = |data: &Value| data.text().and_then(quantity) != Some(0.0);
        let neighbours: Option<Vec<_>> = match value {
            Value::Map(data) if data.iter().all(|(_, data)| data.items().is_none()) => {
                Some(data.iter().filter(|(_, data)| is_edge(data)).map(|(key, _)| key).collect())
            }
            _ => value.items().map(|items| items.iter().collect()),
        };
        // Unless vertices are tuples, a tuple here is a neighbour and a weight, in some order.
        let is_like_key = |neighbour: &&Value| neighbour.text().is_some() || key.text().is_none();
        let Some(neighbours) = neighbours.filter(|all| all.iter().all(is_like_key)) else {
            return Err(invalid(format!("the value of {} is not a list of vertices", shown(&name(key)?))));
        };
        let cells: Result<Vec<_>, _> = std::iter::once(key).chain(neighbours).map(name).collect();
        table.push_row(line, false, cells?)?;
    }
    table.with_rows(|rows| table::read_headed(rows, options))
}
