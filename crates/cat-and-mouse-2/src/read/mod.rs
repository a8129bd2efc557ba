mod plain;

use pursuit_text::TextError;
use pursuit_text::puzzle::{self, Puzzles, Whole, names_a_list};

use crate::{Grid, GridError};

const NAMES: [&str; 3] = ["grid", "catJump", "mouseJump"];

/// A puzzle as a file gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The line that it starts on.
    pub line: u64,
    /// Its grid.
    pub grid: Grid,
    /// The cat's jump, if the file gives it.
    pub cat_jump: Option<u32>,
    /// The mouse's jump, if the file gives it.
    pub mouse_jump: Option<u32>,
}

/// The puzzles in `text`.
///
/// They are JSON objects with `grid`, `catJump` and `mouseJump`; the same pasted as
/// `grid = […], catJump = 1, mouseJump = 2`; or plain grids, a row a line, with blank lines between them.
///
/// ```
/// let pasted = cat_and_mouse_2::read_puzzles(r#"grid = ["M.C", "..F"], catJump = 1"#).next().unwrap()?;
/// let plain = cat_and_mouse_2::read_puzzles("M.C\n..F\n").next().unwrap()?;
/// assert_eq!(pasted.grid, plain.grid);
/// assert_eq!((pasted.cat_jump, plain.cat_jump), (Some(1), None));
/// # Ok::<(), pursuit_text::TextError>(())
/// ```
pub fn read_puzzles(text: &str) -> impl Iterator<Item = Result<Puzzle, TextError>> + Send + use<> {
    let is_json = text.trim_start().starts_with(['[', '{']) || names_a_list(text, NAMES[0]);
    let json = is_json.then(|| Puzzles::new(text, &NAMES).map(|values| puzzle_of(&values?)));
    let plain = (!is_json).then(|| plain::PlainGrids::new(text));
    json.into_iter().flatten().chain(plain.into_iter().flatten())
}

fn puzzle_of(values: &puzzle::Puzzle) -> Result<Puzzle, TextError> {
    let [grid, cat_jump, mouse_jump] = NAMES;
    let rows = values.require::<Vec<String>>(grid).or_else(|error| {
        let cells = values.require::<Vec<Vec<char>>>(grid).map_err(|_| error)?;
        Ok::<_, TextError>(cells.into_iter().map(String::from_iter).collect())
    })?;
    let jump = |name| Ok::<_, TextError>(values.get(name)?.map(|Whole(cells)| cells));
    Ok(Puzzle {
        line: values.line(),
        grid: Grid::new(rows).map_err(|error| on_line(values.line(), &error))?,
        cat_jump: jump(cat_jump)?,
        mouse_jump: jump(mouse_jump)?,
    })
}

fn on_line(line: u64, error: &GridError) -> TextError {
    let located = if error.is_limit() { TextError::limit } else { TextError::invalid };
    located(line, error.to_string())
}
