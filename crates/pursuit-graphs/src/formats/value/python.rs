//! What Python prints: lists, tuples, sets, dicts, and networkx's and numpy's wrappers round them.

use itertools::Itertools;
use pursuit_text::{MAX_DEPTH, TextError};

use super::graph::EDGES;
use super::links::states_vertices;
use super::{Shape, Value};
use crate::ReadError;
use crate::formats::{LineCounter, shown};

/// `EdgeView([…])` and the like mean just what they hold.
const WRAPPERS: [&str; 9] = ["View", "array", "matrix", "dict", "Dict", "set", "list", "Graph", "str_"];

pub(super) fn parse(text: &str) -> Result<Vec<Value>, ReadError> {
    let text = text.trim_end();
    let mut parser = Parser { text, rest: text, lines: LineCounter::new(text) };
    let (mut names, mut values) = (Vec::new(), Vec::new());
    while parser.peek().is_some() {
        names.extend(split_assignment(parser.rest).map(|(name, _)| name));
        parser.rest = skip_assignment(parser.rest);
        values.push(parser.value(0)?);
        let _ = parser.eat(',') || parser.eat(';');
    }
    // `n = 3, edges = […]` and `V = {…}; E = {…}` are parts of one graph.
    let are_parts = values.len() > 1 && names.iter().unique().count() == values.len();
    if are_parts
        && names.iter().any(|name| EDGES.contains(name))
        && names.iter().any(|name| states_vertices(name))
    {
        let line = values[0].line;
        let keys = names.into_iter().map(|name| Value { line, shape: Shape::Scalar(name.into()) });
        return Ok(vec![Value { line, shape: Shape::Map(keys.zip(values).collect()) }]);
    }
    Ok(values)
}

/// Skips the `edges =` of a line that was copied from a program.
pub(super) fn skip_assignment(text: &str) -> &str {
    split_assignment(text).map_or(text, |(_, value)| value)
}

fn split_assignment(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_')?);
    Some((name, rest.trim_start_matches(' ').strip_prefix('=')?.trim_start()))
}

/// `OutEdgeView` and its kin are the edges of a networkx digraph.
pub(super) fn starts_with_arcs(text: &str) -> bool {
    let (name, _) = split_word(skip_assignment(text));
    name.ends_with("View") && (name.starts_with("Out") || name.starts_with("In"))
}

pub(super) fn starts_with_wrapper(text: &str) -> bool {
    let (name, rest) = split_word(text);
    is_wrapper(name) && rest.strip_prefix('(').is_some_and(|rest| rest.starts_with(['[', '{', '<']))
}

/// Not `DiGraph`, whose direction would be lost.
fn is_wrapper(name: &str) -> bool {
    let is_numpy_number = name.starts_with("np.int") || name.starts_with("np.float");
    is_numpy_number || (WRAPPERS.iter().any(|end| name.ends_with(end)) && !name.contains("DiGraph"))
}

fn split_word(text: &str) -> (&str, &str) {
    let in_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
    text.split_at(text.find(|c| !in_word(c)).unwrap_or(text.len()))
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    lines: LineCounter<'a>,
}

impl Parser<'_> {
    fn line(&mut self) -> u64 {
        self.lines.line_at(self.text.len() - self.rest.len())
    }

    fn expected(&mut self, what: &str) -> ReadError {
        let found = match self.rest.lines().next() {
            Some(rest) => format!("at {}", shown(rest)),
            None => "before the end of the text".into(),
        };
        ReadError::invalid(self.line(), format!("bad JSON or Python: expected {what} {found}"))
    }

    /// The next character after blanks and comments.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.trim_start_matches(|c| c != '\n').trim_start();
        }
        self.rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        let is_next = self.peek() == Some(wanted);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn value(&mut self, depth: usize) -> Result<Value, ReadError> {
        if depth > MAX_DEPTH {
            return Err(TextError::too_deep(self.line()).into());
        }
        let (first, line) = (self.peek(), self.line());
        let shape = match first {
            Some('[') => self.collection(['[', ']'], depth),
            Some('{') => self.collection(['{', '}'], depth),
            Some('(') => self.collection(['(', ')'], depth),
            Some(quote @ ('\'' | '"')) => self.string(quote).map(Shape::Scalar),
            _ => self.word(depth),
        }?;
        Ok(Value { line, shape })
    }

    /// numpy prints no commas at all, but a single missing one is a fault.
    fn collection(&mut self, [open, close]: [char; 2], depth: usize) -> Result<Shape, ReadError> {
        self.eat(open);
        let (mut items, mut entries) = (Vec::new(), Vec::new());
        let mut has_commas = None;
        while !self.eat(close) {
            let item = self.value(depth + 1)?;
            if open == '{' && items.is_empty() && self.eat(':') {
                entries.push((item, self.value(depth + 1)?));
            } else if entries.is_empty() {
                items.push(item);
            } else {
                return Err(self.expected("`:`"));
            }
            let comma = self.eat(',');
            if self.peek() != Some(close) && *has_commas.get_or_insert(comma || open != '[') != comma {
                return Err(self.expected(&format!("`,` between all items, or `{close}`,")));
            }
        }
        Ok(match open {
            '(' => Shape::Tuple(items),
            '{' if items.is_empty() => Shape::Map(entries),
            _ => Shape::List(items),
        })
    }

    fn word(&mut self, depth: usize) -> Result<Shape, ReadError> {
        let (word, rest) = split_word(self.rest);
        let shape = match word {
            _ if is_wrapper(word) && rest.starts_with('(') => {
                self.rest = &rest[1..];
                return self.wrapped(depth);
            }
            "None" | "null" => Shape::Null,
            "True" | "False" | "true" | "false" => Shape::Scalar(word.to_lowercase()),
            _ if word.parse::<f64>().is_ok() => Shape::Scalar(word.trim_end_matches(".0").into()),
            _ => return Err(self.expected("a value")),
        };
        self.rest = rest;
        Ok(shape)
    }

    /// The argument of a wrapper, without a `<class 'list'>` before it or a `dtype=…` after it.
    fn wrapped(&mut self, depth: usize) -> Result<Shape, ReadError> {
        if self.peek() == Some('<') {
            self.rest = self.rest.split_once(">,").map_or(self.rest, |(_, rest)| rest);
        }
        let is_empty = self.peek() == Some(')');
        let shape = if is_empty { Shape::List(Vec::new()) } else { self.value(depth + 1)?.shape };
        if self.eat(',') && self.peek().is_some() && self.rest.starts_with("dtype=") {
            self.rest = self.rest.trim_start_matches(|c| c != ')');
        }
        if self.eat(')') { Ok(shape) } else { Err(self.expected("`)`")) }
    }

    fn string(&mut self, quote: char) -> Result<String, ReadError> {
        let mut text = String::new();
        let mut characters = self.rest[1..].chars();
        loop {
            let character = match characters.next() {
                None | Some('\n') => return Err(self.expected("a closing quote for the string")),
                Some(closing) if closing == quote => break,
                Some('\\') => unescape(&mut characters),
                plain => plain,
            };
            text.push(character.ok_or_else(|| self.expected("a valid escape in the string"))?);
        }
        self.rest = characters.as_str();
        Ok(text)
    }
}

/// The character that an escape stands for, given what follows its backslash.
fn unescape(characters: &mut std::str::Chars<'_>) -> Option<char> {
    let digits = match characters.next()? {
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        plain @ ('\\' | '\'' | '"' | '/') => return Some(plain),
        'x' => 2,
        'u' => 4,
        'U' => 8,
        _ => return None,
    };
    char::from_u32(u32::from_str_radix(&characters.take(digits).collect::<String>(), 16).ok()?)
}
