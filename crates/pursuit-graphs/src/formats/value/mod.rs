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
enum Value {
    Null,
    /// A string, a number or a truth value, as text.
    Scalar(String),
    List(Vec<Value>),
    Tuple(Vec<Value>),
    Map(Vec<(Value, Value)>),
}

/// The values of a document, each with the line on which it starts.
type Values = Vec<(u64, Value)>;

/// A line such as `(0, 0) (0, 1)` is not a value but an edge between two named vertices.
pub(super) fn recognises(text: &str) -> bool {
    let Some(line) = significant_lines(text).next() else { return false };
    let start = python::skip_assignment(line);
    if start.starts_with('(') {
        let after_first = start.split_once(')').map_or("", |(_, rest)| rest.trim_start());
        return after_first.is_empty() || after_first.starts_with([',', ')', '#']);
    }
    start.starts_with(['[', '{']) || python::starts_with_wrapper(start)
}

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Graphs, ReadError> {
    pursuit_text::check_nesting(text)?;
    let mut values = json::parse(text).or_else(|json_error| {
        let looks_like_json = text.contains('"') && !text.contains('\'');
        python::parse(text).map_err(|error| if looks_like_json { json_error } else { error })
    })?;
    if values.len() > 1 && values.iter().all(|(_, value)| graph::is_row(value)) {
        let line = values[0].0;
        values = vec![(line, Value::List(values.into_iter().map(|(_, row)| row).collect()))];
    }
    let board = |(line, value)| match graph::read(&value, line, options) {
        Ok(board) => Ok((line, board)),
        Err(error) => Err(error.on_line(line)),
    };
    values.into_iter().map(board).collect()
}

impl Value {
    fn items(&self) -> Option<&[Self]> {
        match self {
            Self::List(items) | Self::Tuple(items) => Some(items),
            _ => None,
        }
    }

    fn text(&self) -> Option<&str> {
        if let Self::Scalar(text) = self { Some(text) } else { None }
    }

    /// The value of the first of `keys` that this map has.
    fn get(&self, keys: &[&str]) -> Option<&Self> {
        let Self::Map(entries) = self else { return None };
        let entry = |&wanted| entries.iter().find(|(key, _)| key.text() == Some(wanted));
        keys.iter().find_map(entry).map(|(_, value)| value)
    }

    /// The label of a vertex that this value names. JSON has only lists for Python's tuples.
    fn name(&self) -> Option<Cow<'_, str>> {
        if let Self::Scalar(text) = self {
            return Some(text.into()).filter(|_| !text.is_empty());
        }
        let parts: Option<Vec<_>> = self.items()?.iter().map(Self::name).collect();
        Some(format!("({})", parts?.iter().join(", ")).into())
    }
}

fn name(value: &Value) -> Result<Cow<'_, str>, ReadError> {
    value.name().ok_or_else(|| invalid("a vertex must be a number, a string with some text or a tuple"))
}

fn invalid(cause: impl Into<String>) -> ReadError {
    ReadError::invalid(None, cause)
}
