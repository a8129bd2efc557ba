use serde::Deserializer as _;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use super::values::{KnownMembers, known_name};
use super::{Field, Puzzle, cause_of, is_in_name, line_of};
use crate::{MAX_LINE_BYTES, TextError, check_nesting, line_at, strict_json};

/// How the lines begin that a puzzle's page has between its inputs.
const PROSE: [&str; 5] = ["example", "output", "expected", "explanation", "```"];

/// The puzzles of a text, in order.
///
/// A puzzle is a JSON object, a run of `name = value`, or a bare list with any further values after it.
/// Puzzles may also be gathered in one list. After an error, reading goes on at the next line that begins
/// a puzzle; after a limit, it stops.
#[derive(Clone, Debug)]
pub struct Puzzles {
    text: String,
    names: &'static [&'static str],
    at: usize,
    line: u64,
    /// The line that opened the list of puzzles that is being read.
    open_list: Option<u64>,
}

impl Puzzles {
    /// Reads the values with these `names`, which bare values take in order. Other names are ignored.
    pub fn new(text: &str, names: &'static [&'static str]) -> Self {
        Self { text: strict_json(text), names, at: 0, line: 1, open_list: None }
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn rest_of_line(&self) -> &str {
        self.rest().lines().next().unwrap_or_default()
    }

    fn advance(&mut self, bytes: usize) {
        self.line += line_at(self.rest(), bytes) - 1;
        self.at += bytes;
    }

    /// Goes on to where only `tail` bytes are left.
    fn leave(&mut self, tail: usize) {
        self.advance(self.rest().len() - tail);
    }

    fn skip_separators(&mut self) {
        self.leave(self.rest().trim_start_matches([' ', '\t', '\n', ',', ';']).len());
    }

    /// Skips all that stands between two puzzles.
    fn seek_puzzle(&mut self) {
        loop {
            self.skip_separators();
            if let Some(rest) = after_word(self.rest(), "input") {
                self.leave(rest.trim_start().trim_start_matches(':').len());
            } else if is_prose(self.rest()) {
                self.advance(self.rest_of_line().len());
            } else if self.open_list.is_some() && self.rest().starts_with(']') {
                self.open_list = None;
                self.advance(1);
            } else if self.open_list.is_none() && opens_list_of_puzzles(self.rest()) {
                self.open_list = Some(self.line);
                self.advance(1);
            } else {
                return;
            }
        }
    }

    fn puzzle(&mut self) -> Result<Puzzle, TextError> {
        let mut puzzle = Puzzle { line: self.line, fields: Vec::new() };
        if self.rest().starts_with('{') {
            self.read_object(&mut puzzle)?;
        } else if self.rest().starts_with('[') {
            self.read_bare_values(&mut puzzle)?;
        } else if assignment(self.rest()).is_some() {
            self.read_assignments(&mut puzzle)?;
        } else {
            let found: String = self.rest_of_line().chars().take(20).collect();
            let name = self.names.first().unwrap_or(&"name");
            let cause = format!("expected a JSON list, a JSON object or `{name} = […]`, and found `{found}`");
            return Err(TextError::invalid(self.line, cause));
        }
        Ok(puzzle)
    }

    fn read_object(&mut self, puzzle: &mut Puzzle) -> Result<(), TextError> {
        let Field { line, json, .. } = self.value("")?;
        let members = Deserializer::from_str(&json).deserialize_map(KnownMembers(self.names));
        for (name, value) in
            members.map_err(|error| TextError::invalid(line_of(&error, line), cause_of(&error)))?
        {
            let offset = value.get().as_ptr().addr() - json.as_ptr().addr();
            puzzle.fields.push(Field {
                name,
                line: line - 1 + line_at(&json, offset),
                json: value.get().into(),
            });
        }
        Ok(())
    }

    fn read_bare_values(&mut self, puzzle: &mut Puzzle) -> Result<(), TextError> {
        let mut names = self.names.iter();
        puzzle.fields.push(self.value(names.next().unwrap_or(&""))?);
        for name in names {
            self.skip_separators();
            if !self.rest().starts_with(|first: char| first.is_ascii_digit() || first == '-') {
                break;
            }
            puzzle.fields.push(self.value(name)?);
        }
        Ok(())
    }

    /// A name that comes again begins the next puzzle.
    fn read_assignments(&mut self, puzzle: &mut Puzzle) -> Result<(), TextError> {
        while let Some((key, value)) = assignment(self.rest()) {
            let name = known_name(self.names, key);
            let is_repeated = name.is_some_and(|name| puzzle.field(name).is_some());
            if is_repeated || is_prose(key) || after_word(key, "input").is_some() {
                break;
            }
            self.leave(value.len());
            let field = self.value(name.unwrap_or_default())?;
            puzzle.fields.extend(name.and(Some(field)));
            self.skip_separators();
        }
        Ok(())
    }

    /// Takes one JSON value. serde_json finds its end without recursion, however deep it is.
    fn value(&mut self, name: &'static str) -> Result<Field, TextError> {
        let (rest, line) = (self.rest(), self.line);
        let is_scalar = !rest.starts_with(['[', '{', '"']);
        let end =
            if is_scalar { rest.find([',', ';', '\n', ' ', '\t']).unwrap_or(rest.len()) } else { rest.len() };
        let value = Deserializer::from_str(&rest[..end]).into_iter::<&RawValue>().next();
        let value = value.ok_or_else(|| TextError::invalid(line, "a value is missing after `=`"))?;
        let length = match &value {
            Ok(value) => value.get().len(),
            Err(error) => offset_of(error, rest),
        };
        if let Err(error) = check_nesting(&rest.as_bytes()[..length]) {
            return Err(TextError::too_deep(line - 1 + error.line().unwrap_or(1)));
        }
        if length > MAX_LINE_BYTES {
            let cause = format!("the puzzle is larger than the limit of {} MiB", MAX_LINE_BYTES >> 20);
            return Err(TextError::limit(line, cause));
        }
        let json =
            value.map_err(|error| malformed(&error, line, &rest.as_bytes()[..length]))?.get().to_owned();
        self.advance(json.len());
        Ok(Field { name, line, json })
    }

    /// The lines inside a puzzle are indented or begin with a plain value, so they are passed over.
    fn skip_to_next_puzzle(&mut self) {
        self.open_list = None;
        let begins_puzzle = |line: &str| {
            line.starts_with(['{', '['])
                || after_word(line, "input").is_some()
                || assignment(line)
                    .is_some_and(|(key, _)| known_name(self.names, key) == self.names.first().copied())
        };
        let rest = self.rest();
        let next = rest.match_indices('\n').map(|(at, _)| &rest[at + 1..]).find(|line| begins_puzzle(line));
        self.leave(next.map_or(0, str::len));
    }
}

impl Iterator for Puzzles {
    type Item = Result<Puzzle, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.seek_puzzle();
        if self.rest().is_empty() {
            return Some(Err(TextError::invalid(
                self.open_list.take()?,
                "the list of puzzles is never closed",
            )));
        }
        let puzzle = self.puzzle();
        match &puzzle {
            Err(error) if error.is_limit() => (self.at, self.open_list) = (self.text.len(), None),
            Err(_) => self.skip_to_next_puzzle(),
            Ok(_) => {}
        }
        Some(puzzle)
    }
}

fn is_prose(text: &str) -> bool {
    PROSE.iter().any(|word| after_word(text, word).is_some())
}

/// What follows `word`, in any case, at the start of `text`.
fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Splits `name = value…` into the name and the text from the value on.
fn assignment(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_at(text.find(|character| !is_in_name(character))?);
    let value = rest.trim_start_matches([' ', '\t']).strip_prefix(['=', ':'])?;
    name.starts_with(char::is_alphabetic).then_some((name, value.trim_start()))
}

/// Whether a list of objects begins here, or a list that is three deep, as no single value is.
fn opens_list_of_puzzles(text: &str) -> bool {
    let mut marks = text.chars().filter(|character| !character.is_whitespace());
    marks.next() == Some('[')
        && matches!((marks.next(), marks.next()), (Some('{'), _) | (Some('['), Some('[')))
}

fn offset_of(error: &serde_json::Error, text: &str) -> usize {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    (lines_before.map(str::len).sum::<usize>() + error.column()).min(text.len())
}

/// A puzzle is often one long line, so the error quotes the end of what was `read`.
fn malformed(error: &serde_json::Error, first_line: u64, read: &[u8]) -> TextError {
    let tail = String::from_utf8_lossy(&read[read.len().saturating_sub(16)..]);
    let near = tail.lines().last().unwrap_or_default().trim_start();
    let (line, cause) = (line_of(error, first_line), format!("{} at the end of `{near}`", cause_of(error)));
    if error.is_eof() {
        TextError::invalid(first_line, "the text ends before the value that begins here does")
    } else if line == first_line {
        TextError::invalid(line, format!("malformed JSON: {cause}"))
    } else {
        TextError::invalid(
            line,
            format!("malformed JSON in the value that begins on line {first_line}: {cause}"),
        )
    }
}
