//! Rows of cells: edge lists, adjacency lists and matrices, from text, CSV or nested lists.

mod counted;
mod edges;
mod header;
mod lines;
mod lists;
mod lookalikes;
mod matrix;
mod separator;
mod shape;
mod split;

pub(super) use header::end_columns;
pub(super) use lists::read_headed;
use pursuit_text::TextError;
pub(super) use shape::read_nested;

use super::{Graphs, whole_number};
use crate::{Numbering, ReadError, ReadOptions};

const MAX_CELLS: usize = 50_000_000;

pub(super) fn read(text: &str, options: &ReadOptions) -> Result<Graphs, ReadError> {
    let mut lines = lines::Lines::scan(text)?;
    if let Some(edges) = separator::spread_edges(&lines.content, options.format)? {
        lines.content = edges;
    }
    let separator = separator::choose(&lines.content);
    let table = split::split(&lines.content, separator)?;
    let mut options = options.clone();
    if lines.says_directed || separator.is_arrow() {
        options.directed.get_or_insert(true);
    }
    let graphs = table.with_rows(|rows| {
        lines.check_comments(rows)?;
        if let (None, Some(mark)) = (options.format, lines.last_empty_comment()) {
            lookalikes::check_tgf(rows, mark)?;
        }
        shape::read_text(rows, separator, lines.has_nauty_headings, &options)
    })?;
    if let [(_, board)] = &graphs[..]
        && options.numbering != Some(Numbering::Names)
    {
        lines.check_stated_order(board.order())?;
    }
    Ok(graphs)
}

/// Cells stored end to end, since a file may have millions.
#[derive(Default)]
pub(super) struct Table {
    text: String,
    cell_ends: Vec<u32>,
    rows: Vec<RowEnd>,
}

struct RowEnd {
    line: u64,
    after_gap: bool,
    cell_count: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    line: u64,
    /// An empty row comes before it.
    after_gap: bool,
    /// Without the empty cells at its end.
    cells: &'a [&'a str],
    /// With them.
    full_width: u32,
}

impl Table {
    pub(super) fn push_row(
        &mut self,
        line: u64,
        after_gap: bool,
        cells: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), ReadError> {
        let before = self.cell_ends.len();
        for cell in cells {
            if self.cell_ends.len() == MAX_CELLS {
                let cause = format!("there are more than the limit of {MAX_CELLS} fields");
                return Err(TextError::limit(line, cause).into());
            }
            self.text.push_str(cell.as_ref());
            self.cell_ends.push(self.text.len() as u32);
        }
        let cell_count = (self.cell_ends.len() - before) as u32;
        self.rows.push(RowEnd { line, after_gap, cell_count });
        Ok(())
    }

    /// Lends out the rows, without the empty columns that a spreadsheet may have on its left.
    pub(super) fn with_rows<T>(&self, read: impl FnOnce(&[Row<'_>]) -> T) -> T {
        let mut start = 0;
        let cell = |&end: &u32| &self.text[std::mem::replace(&mut start, end as usize)..end as usize];
        let cells: Vec<_> = self.cell_ends.iter().map(cell).collect();
        let mut rest = &cells[..];
        let rows = self.rows.iter().map(|&RowEnd { line, after_gap, cell_count }| {
            let (all, later) = rest.split_at(cell_count as usize);
            rest = later;
            let filled = all.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            Row { line, after_gap, cells: &all[..filled], full_width: cell_count }
        });
        let mut rows: Vec<_> = rows.collect();
        let indent = |row: &Row<'_>| row.cells.iter().take_while(|cell| cell.is_empty()).count();
        let margin = rows.iter().map(indent).min().unwrap_or(0);
        for row in &mut rows {
            (row.cells, row.full_width) = (&row.cells[margin..], row.full_width - margin as u32);
        }
        read(&rows)
    }
}

impl<'a> Row<'a> {
    fn width(&self) -> usize {
        self.cells.len()
    }

    /// The cell in `column`, which is empty past the end.
    fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).copied().unwrap_or_default()
    }

    /// The first two cells, or as many as there are.
    fn ends(&self) -> &'a [&'a str] {
        &self.cells[..self.width().min(2)]
    }

    /// The cells after the first two.
    fn extras(&self) -> &'a [&'a str] {
        &self.cells[self.width().min(2)..]
    }

    fn has_numbered_ends(&self) -> bool {
        self.ends().iter().all(|end| whole_number(end).is_some())
    }

    fn error(&self, cause: impl Into<String>) -> ReadError {
        ReadError::invalid(self.line, cause)
    }
}

/// A weight or a matrix entry, as programs and spreadsheets write it.
pub(super) fn quantity(cell: &str) -> Option<f64> {
    match cell {
        "0" | "false" | "False" | "FALSE" => Some(0.0),
        "1" | "true" | "True" | "TRUE" => Some(1.0),
        _ => cell.replacen(',', ".", 1).parse().ok().filter(|number: &f64| number.is_finite()),
    }
}

/// Whether the first column numbers the rows, from 0 or from 1.
fn counts_up(rows: &[Row<'_>]) -> bool {
    [0, 1].into_iter().any(|first| (first..).zip(rows).all(|(n, row)| whole_number(row.cell(0)) == Some(n)))
}
