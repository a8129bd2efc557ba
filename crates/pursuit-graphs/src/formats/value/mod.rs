//! JSON, and Python values as they are printed.

mod graph;
mod json;
mod links;
mod python;

use std::borrow::Cow;

use itertools::Itertools;

use super::{Graphs, significant_lines};
use crate::{ReadError, ReadOptions};

/// Unlike `serde_json::Value`, this keeps the order of keys and any repeats, and has tuples.
struct Value {
    line: u64,
    shape: Shape,
}

enum Shape {
    Null,
    /// A string, a number or a truth value, as text.
    Scalar(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

/// A line such as `(0, 0) (0, 1)` is not a value but an edge between two named vertices.
pub(super) fn recognises(text: &str) -> bool {
    let Some(line) = significant_lines(text).next() else { return false };
    let start = python::skip_assignment(line);
    if start.starts_with('(') {
        let after_first = start.split_once(')').map_or("", |(_, rest)| rest.trim_start());
        return after_first.is_empty() || after_first.starts_with([',', ')', '#']);
    }
    let assigns_edges = || start != line && ["edges = [", "edges=["].iter().any(|edges| text.contains(edges));
    start.starts_with(['[', '{']) || python::starts_with_wrapper(start) || assigns_edges()
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Graphs, ReadError> {
    pursuit_text::check_nesting(text)?;
    let mut values = json::parse(text).or_else(|json_error| {
        let looks_like_json = text.contains('"') && !text.contains('\'');
        python::parse(text).map_err(|error| if looks_like_json { json_error } else { error })
    })?;
    if values.len() > 1 && values.iter().all(graph::is_row) {
        values = vec![Value { line: values[0].line, shape: Shape::List(values) }];
    }
    let mut options = options.clone();
    if significant_lines(text).next().is_some_and(python::starts_with_arcs) {
        options.directed.get_or_insert(true);
    }
    let board = |value: &Value| match graph::read(value, &options) {
        Ok(board) => Ok((value.line, board)),
        Err(error) => Err(error.on_line(value.line)),
    };
    values.iter().map(board).collect()
}

impl Value {
    fn text(&self) -> Option<&str> {
        if let Shape::Scalar(text) = &self.shape { Some(text) } else { None }
    }

    fn is_scalar(&self) -> bool {
        self.text().is_some()
    }

    fn is_map(&self) -> bool {
        matches!(self.shape, Shape::Map(_))
    }

    fn items(&self) -> Option<&[Self]> {
        if let Shape::List(items) | Shape::Tuple(items) = &self.shape { Some(items) } else { None }
    }

    /// The items of a list of lists or of objects.
    fn as_table(&self) -> Option<&[Self]> {
        self.items().filter(|items| !items.iter().any(Self::is_scalar))
    }

    /// The value of the first of `keys` that this map has.
    fn get(&self, keys: &[&str]) -> Option<&Self> {
        let Shape::Map(entries) = &self.shape else { return None };
        let entry = |&wanted| entries.iter().find(|(key, _)| key.text() == Some(wanted));
        keys.iter().find_map(entry).map(|(_, value)| value)
    }

    /// The label of the vertex that this value names. JSON has only lists for Python's tuples.
    fn name(&self) -> Result<Cow<'_, str>, ReadError> {
        match &self.shape {
            Shape::Scalar(text) if !text.is_empty() => Ok(text.into()),
            Shape::List(parts) | Shape::Tuple(parts) => {
                let parts: Vec<_> = parts.iter().map(Self::name).try_collect()?;
                Ok(format!("({})", parts.join(", ")).into())
            }
            _ => Err(self.error("a vertex must be a number, a string with some text or a tuple")),
        }
    }

    fn error(&self, cause: impl Into<String>) -> ReadError {
        ReadError::invalid(self.line, cause)
    }
}
