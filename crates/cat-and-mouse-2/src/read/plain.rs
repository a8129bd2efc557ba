use std::borrow::Cow;

use pursuit_text::TextError;

use super::{Puzzle, on_line};
use crate::Grid;

/// Grids that are written a row a line, with blank lines between them.
pub(super) struct PlainGrids {
    text: String,
    at: usize,
    line: u64,
}

impl PlainGrids {
    pub(super) fn new(text: &str) -> Self {
        Self { text: text.to_owned(), at: 0, line: 1 }
    }

    /// Passes over the lines that are blank, or over those that are not, and gives them.
    fn take_lines(&mut self, blank: bool) -> &str {
        let start = self.at;
        for line in self.text[start..].split_inclusive('\n') {
            if line.chars().all(is_padding) != blank {
                break;
            }
            self.at += line.len();
            self.line += 1;
        }
        &self.text[start..self.at]
    }
}

impl Iterator for PlainGrids {
    type Item = Result<Puzzle, TextError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.take_lines(true);
        let line = self.line;
        let rows = Some(self.take_lines(false)).filter(|rows| !rows.is_empty())?;
        Some(match grid_of(rows) {
            Ok(grid) => Ok(Puzzle { line, grid, cat_jump: None, mouse_jump: None }),
            Err(error) => Err(on_line(line + u64::from(error.row().unwrap_or(0)), &error)),
        })
    }
}

/// Cells may stand apart, as a spreadsheet saves them, if they do so in every row: a lone space within a
/// row may be meant as a cell.
fn grid_of(text: &str) -> Result<Grid, crate::GridError> {
    let rows = text.lines().map(|row| row.trim_matches(is_padding));
    let stand_apart = rows.clone().all(|row| row.split(is_padding).all(|cell| cell.chars().count() <= 1));
    Grid::new(rows.map(|row| if stand_apart { row.replace(is_padding, "").into() } else { Cow::from(row) }))
}

fn is_padding(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"' | '\'')
}
