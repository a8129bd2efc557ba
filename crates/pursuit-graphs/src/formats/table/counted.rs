//! Graph after graph, each a row `ORDER SIZE` and then its edges, as `listg -e` and contests write them.

use itertools::Itertools;

use super::Row;
use crate::formats::draft::{Draft, Vertices};
use crate::formats::{Graphs, whole_number};
use crate::{ReadError, ReadOptions};

pub(super) struct Counted<'a>(Vec<Graph<'a>>);

struct Graph<'a> {
    line: u64,
    order: u64,
    /// Each has one edge or more.
    rows: &'a [Row<'a>],
}

impl<'a> Counted<'a> {
    /// Cuts `rows` into graphs. A number alone on the first row says how many there are.
    pub(super) fn cut(rows: &'a [Row<'a>]) -> Result<Self, ReadError> {
        let (total, mut rest) = rows.split_at(rows.first().is_some_and(|row| row.width() == 1).into());
        let mut graphs = Vec::new();
        while let [counts, later @ ..] = rest {
            let Some([Some(order), Some(size)]) =
                counts.cells.iter().map(|c| whole_number(c)).collect_array()
            else {
                return Err(counts.error("a graph must start with a row of its order and its size"));
            };
            let rows;
            (rows, rest) = later.split_at(rows_of_edges(counts, size, later)?);
            graphs.push(Graph { line: counts.line, order, rows });
        }
        match total {
            [total] if whole_number(total.cell(0)) != Some(graphs.len() as u64) => {
                Err(total.error(format!("this is not the number of graphs, which is {}", graphs.len())))
            }
            _ => Ok(Self(graphs)),
        }
    }

    /// Whether the counts are meant as such, and do not just happen to fit: `None` if it could be either.
    pub(super) fn is_meant(&self, from_listg: bool) -> Option<bool> {
        let first = self.first_number().into();
        let is_sound = |graph: &Graph<'_>| {
            let is_vertex = |end: u64| end.checked_sub(first).is_some_and(|place| place < graph.order);
            graph.order > 0 && graph.ends().all(|end| end.is_some_and(is_vertex))
        };
        // Rows of 0s and 1s are a matrix.
        if !self.0.iter().all(is_sound) || self.0.iter().all(|graph| graph.order == 1) {
            return Some(false);
        }
        let rows = || self.0.iter().flat_map(|graph| graph.rows);
        if from_listg || rows().any(|row| row.width() > 2) {
            return Some(true);
        }
        // `1 0` over `2 0` is a star, not two graphs without edges.
        let is_no_accident =
            self.0.iter().all(|graph| graph.rows.len() > 1) || !rows().map(|row| row.cells).all_unique();
        (self.0.len() == 1 || !is_no_accident).then_some(false)
    }

    pub(super) fn boards(&self, options: &ReadOptions) -> Result<Graphs, ReadError> {
        let first = self.first_number();
        let board = |graph: &Graph<'_>| {
            let mut draft = Draft::default();
            for row in graph.rows {
                row.cells.iter().tuples().for_each(|(tail, head)| draft.join(tail, head, row.line));
            }
            let vertices = Vertices::Range { first, order: Some(graph.order) }.or_as_told(options.numbering);
            let board = draft.finish(options.directed == Some(true), vertices);
            Ok((graph.line, board.map_err(|error| error.on_line(graph.line))?))
        };
        self.0.iter().map(board).collect()
    }

    fn first_number(&self) -> u32 {
        let reaches_order = |graph: &Graph<'_>| graph.ends().contains(&Some(graph.order));
        let has_zero = |graph: &Graph<'_>| graph.ends().contains(&Some(0));
        (self.0.iter().any(reaches_order) && !self.0.iter().any(has_zero)).into()
    }
}

impl Graph<'_> {
    fn ends(&self) -> impl Iterator<Item = Option<u64>> {
        self.rows.iter().flat_map(|row| row.cells).map(|cell| whole_number(cell))
    }
}

/// How many of `rows` hold the `size` edges that `counts` promises.
fn rows_of_edges(counts: &Row<'_>, size: u64, rows: &[Row<'_>]) -> Result<usize, ReadError> {
    let (mut edges, mut taken) = (0, 0);
    while edges < size
        && let Some(row) = rows.get(taken)
    {
        if row.width() % 2 == 1 || row.cells.contains(&"") {
            return Err(row.error("an edge on this row has only one end"));
        }
        (edges, taken) = (edges + row.width() as u64 / 2, taken + 1);
    }
    if edges != size {
        return Err(counts.error(format!("the size is given as {size}, but {edges} edges follow")));
    }
    Ok(taken)
}
