//! The inputs of programming puzzles: a few named values each, as JSON or as pasted from the puzzle's page.
//!
//! ```
//! use pursuit_text::puzzle::{Puzzles, Whole};
//!
//! let text = "{\"row\": [3, 1], \"k\": 2}\nInput: row = [4], k = 5\nOutput: 9\n[7, 7]\n1\n";
//! let mut ks = Vec::new();
//! for puzzle in Puzzles::new(text, &["row", "k"]) {
//!     ks.push(puzzle?.get::<Whole>("k")?);
//! }
//! assert_eq!(ks, [2, 5, 1].map(|k| Some(Whole(k))));
//! # Ok::<(), pursuit_text::TextError>(())
//! ```

mod scanner;
mod values;

use serde::de::DeserializeOwned;

pub use scanner::Puzzles;
pub use values::Whole;

use crate::{TextError, strict_json};

/// The values of one puzzle.
#[derive(Clone, Debug)]
pub struct Puzzle {
    line: u64,
    fields: Vec<Field>,
}

#[derive(Clone, Debug)]
struct Field {
    name: &'static str,
    line: u64,
    json: String,
}

impl Puzzle {
    /// The line that it starts on.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The value with one of the names that [`Puzzles::new`] was given, unless the puzzle lacks it.
    pub fn get<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>, TextError> {
        let Some(field) = self.field(name) else { return Ok(None) };
        serde_json::from_str(&field.json).map_err(|error| {
            TextError::invalid(line_of(&error, field.line), format!("in `{name}`: {}", cause_of(&error)))
        })
    }

    /// Like [`get`](Self::get), for a value that must be there.
    pub fn require<T: DeserializeOwned>(&self, name: &str) -> Result<T, TextError> {
        self.get(name)?.ok_or_else(|| TextError::invalid(self.line, format!("the puzzle has no `{name}`")))
    }

    fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

/// Whether `text` gives `name` a list, as `name = [` or `"name": [`.
pub fn names_a_list(text: &str, name: &str) -> bool {
    let text = strict_json(text).to_ascii_lowercase();
    text.match_indices(&name.to_ascii_lowercase()).any(|(at, name)| {
        let rest = text[at + name.len()..].trim_start_matches('"').trim_start();
        !text[..at].ends_with(is_in_name)
            && rest.strip_prefix([':', '=']).is_some_and(|value| value.trim_start().starts_with('['))
    })
}

/// Whether `text` begins with a bare list of numbers, or of such lists. Python's tuples do not count.
pub fn begins_with_numbers(text: &str) -> bool {
    let json = strict_json(&text.replace('(', "?"));
    let json = json.trim_start();
    let unfenced = json.strip_prefix("```").map_or(json, |rest| rest.trim_start_matches(char::is_alphabetic));
    let inside = unfenced.trim_start_matches(|mark: char| mark == '[' || mark.is_whitespace());
    unfenced.trim_start().starts_with('[')
        && inside.starts_with(|first: char| first.is_ascii_digit() || matches!(first, ']' | '-'))
}

fn is_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// The line of a fault in JSON that starts on `first_line`.
fn line_of(error: &serde_json::Error, first_line: u64) -> u64 {
    first_line + error.line().saturating_sub(1) as u64
}

/// serde_json's message without its place, which counts from the value and not from the file.
fn cause_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    cause.replace("a sequence", "a list").replace("type: sequence", "type: list")
}
