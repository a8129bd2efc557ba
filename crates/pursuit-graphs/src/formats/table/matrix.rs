//! Adjacency matrices. Every entry but zero is an edge.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::lists::{one_way, one_way_arc};
use super::{Row, counts_up, end_columns, quantity};
use crate::formats::{shown, whole_number};
use crate::{Board, ReadError, ReadOptions, Vertex};

/// How many title rows may come above a matrix.
const MOST_TITLES: usize = 5;

/// A square of numbers among the rows of a table.
pub(super) struct Matrix<'a> {
    rows: &'a [Row<'a>],
    column_labels: Option<&'a [&'a str]>,
    has_row_labels: bool,
    /// Rows of words were passed over to reach it.
    has_titles: bool,
}

impl<'a> Matrix<'a> {
    /// The matrix that `rows` hold, under any titles.
    pub(super) fn find(rows: &'a [Row<'a>]) -> Option<Self> {
        // A lone number is a title only if it could be the order.
        let is_title = |row: &Row<'_>| match row.cells {
            [only] => whole_number(only).is_none_or(|order| order.abs_diff(rows.len() as u64) <= 2),
            cells => cells.iter().filter(|cell| quantity(cell).is_none()).count() * 2 >= cells.len(),
        };
        let titles = rows.iter().take(MOST_TITLES).take_while(|row| is_title(row)).count();
        let under = |skipped: usize| {
            let has_titles = !rows[..skipped].iter().all(Row::has_numbered_ends);
            Self::layouts(&rows[skipped..]).map(move |matrix| Self { has_titles, ..matrix })
        };
        (0..=titles).flat_map(under).find(Self::is_sound)
    }

    /// The ways in which `rows` could be labelled.
    fn layouts(rows: &'a [Row<'a>]) -> impl Iterator<Item = Self> {
        let layout = |rows, column_labels, has_row_labels| Self {
            rows,
            column_labels,
            has_row_labels,
            has_titles: false,
        };
        rows.split_first().into_iter().flat_map(move |(header, body)| {
            let past_corner = header.cells.get(1..).unwrap_or_default();
            let framed = layout(body, Some(past_corner), true);
            // With a number in the corner, the labels could be the first row and column of entries.
            let is_framed = quantity(header.cell(0)).is_none()
                || (body.len() > 2 && framed.is_sound() && framed.is_binary() && framed.labels_agree());
            is_framed.then_some(framed).into_iter().chain([
                layout(rows, None, false),
                layout(body, Some(header.cells), true),
                layout(body, Some(header.cells), false),
                layout(rows, None, true),
            ])
        })
    }

    fn order(&self) -> usize {
        self.rows.len()
    }

    fn row_labels(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rows.iter().map(|row| row.cell(0))
    }

    /// An empty cell is a zero.
    fn entry(&self, row: usize, column: usize) -> Option<f64> {
        let cell = self.rows[row].cell(column + usize::from(self.has_row_labels));
        if cell.is_empty() { Some(0.0) } else { quantity(cell) }
    }

    fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        (0..self.order()).cartesian_product(0..self.order())
    }

    fn is_sound(&self) -> bool {
        let width = self.order() + usize::from(self.has_row_labels);
        let are_labels = |labels: &[&str]| labels.len() == self.order() && labels.iter().all_unique();
        self.order() > 0
            && self.rows.iter().all(|row| (row.width()..=row.full_width as usize).contains(&width))
            && self.column_labels.is_none_or(|labels| are_labels(labels) && !labels.contains(&""))
            && (!self.has_row_labels || self.row_labels().all_unique())
            && self.places().all(|(u, v)| self.entry(u, v).is_some())
    }

    fn labels_agree(&self) -> bool {
        let columns = self.column_labels.filter(|_| self.has_row_labels);
        columns.is_some_and(|labels| labels.iter().copied().sorted().eq(self.row_labels().sorted()))
    }

    fn is_binary(&self) -> bool {
        self.places().all(|(u, v)| matches!(self.entry(u, v), Some(0.0 | 1.0)))
    }

    /// Whether nobody would have written this as a list: `None` if it could be either.
    pub(super) fn is_meant(&self) -> Option<bool> {
        let is_symmetric = self.places().all(|(u, v)| self.entry(u, v) == self.entry(v, u));
        let is_hollow = (0..self.order()).all(|v| self.entry(v, v) == Some(0.0));
        let is_labelled = self.has_row_labels || self.column_labels.is_some();
        let is_blank = self.rows.iter().all(|row| row.width() <= usize::from(self.has_row_labels));
        match self.order() {
            // The last rows of any list could pass for a tiny or a blank matrix under many titles.
            1 => Some(is_hollow && !is_labelled && !self.has_titles),
            order if self.has_titles && (order == 2 || is_blank) && !self.labels_agree() => Some(false),
            // pandas heads two edges with `,0,1` and numbers them 0 and 1.
            2 if self.labels_agree() => Some(self.is_binary() || is_hollow),
            _ if self.labels_agree() => Some(true),
            2 if is_labelled && self.places().all(|(u, v)| self.entry(u, v) == Some(0.0)) => Some(true),
            2 if is_labelled || !self.is_binary() => Some(false),
            // `0 1`, `1 0` is the same graph either way.
            2 if is_hollow && is_symmetric && self.entry(0, 1) == Some(1.0) => Some(true),
            2 => None,
            _ if self.is_binary() && self.column_labels.and_then(end_columns).is_some() => None,
            _ if self.is_binary() => Some(true),
            3 if is_labelled => Some(is_symmetric && is_hollow),
            3 => (!is_symmetric && !is_hollow).then_some(false),
            _ if is_symmetric || is_hollow => Some(true),
            _ => is_labelled.then_some(false),
        }
    }

    pub(super) fn board(&self, options: &ReadOptions) -> Result<Board, ReadError> {
        let (labels, vertex_of_column) = self.vertices()?;
        let arcs = self.places().filter(|&(u, v)| self.entry(u, v) != Some(0.0));
        let arcs = arcs.map(|(u, v)| (u as Vertex, vertex_of_column[v]));
        let mut board = Board::from_arcs(self.order(), arcs)?;
        if let Some(labels) = labels {
            board = board.with_labels(labels)?;
        }
        match (options.directed, one_way_arc(&board)) {
            (None, Some((u, v))) => {
                let error = one_way(&self.rows[u as usize], &board.label(u), &board.label(v));
                let cause = format!("the matrix is not symmetric: {}", error.cause());
                Err(ReadError::invalid(error.line(), cause))
            }
            (Some(true), _) => Ok(board),
            _ => Ok(board.into_undirected()),
        }
    }

    /// The labels, and the row that each column belongs to.
    fn vertices(&self) -> Result<(Option<Vec<&'a str>>, Vec<Vertex>), ReadError> {
        let in_order = (0..self.order() as Vertex).collect();
        let rows = self.has_row_labels.then(|| self.row_labels().collect_vec());
        let (Some(rows), Some(columns)) = (&rows, self.column_labels) else {
            return Ok((rows.or(self.column_labels.map(Vec::from)), in_order));
        };
        let row_of: HashMap<_, Vertex> = rows.iter().copied().zip(0..).collect();

        match columns.iter().map(|label| row_of.get(label).copied().ok_or(label)).collect() {
            Ok(permutation) => Ok((Some(rows.clone()), permutation)),
            Err(_) if counts_up(self.rows) => Ok((Some(columns.into()), in_order)),
            Err(label) => {
                Err(self.rows[0].error(format!("the matrix has a column {} but no such row", shown(label))))
            }
        }
    }
}

/// Whether rows that are no matrix look too much like one to be an edge list.
pub(super) fn is_damaged(rows: &[Row<'_>]) -> bool {
    let (titles, rows) = rows.split_at(rows.iter().take_while(|row| !has_entries(row)).count());
    let width = rows.iter().map(Row::width).max().unwrap_or(0);
    let most =
        |test: &dyn Fn(&Row<'_>) -> bool| 4 * rows.iter().filter(|row| test(row)).count() >= 3 * rows.len();
    let is_bit = |cell: &&str| matches!(quantity(cell), Some(0.0 | 1.0));
    let has_bits_in = |row: &Row<'_>, from, to| (from..to).all(|at| is_bit(&row.cell(at)));
    let is_hollow = || (0..width).zip(rows).all(|(at, row)| quantity(row.cell(at)) == Some(0.0));
    let is_framed = |header: &Row<'_>| {
        let labels: HashSet<_> = header.cells.iter().collect();
        most(&|row| labels.contains(&row.cell(0)))
    };
    let is_small_one = || {
        let cells = rows.iter().flat_map(|row| row.cells);
        let is_binary = 5 * cells.clone().filter(|cell| is_bit(cell)).count() >= 4 * cells.count();
        (is_binary && most(&|row| has_bits_in(row, 0, 2))) || titles.last().is_some_and(is_framed)
    };
    let is_large_one = || most(&|row| has_bits_in(row, 1, 4)) || is_hollow();
    let is_infinite = |cell: &&str| cell.parse().is_ok_and(f64::is_infinite);
    let has_distances = || is_hollow() && rows.iter().flat_map(|row| row.cells).any(is_infinite);
    (rows.len() >= 2 && width >= 3 && is_small_one())
        || (rows.len() >= 4 && width >= 5 && is_large_one())
        || (rows.len() == width && width >= 3 && has_distances())
}

fn has_entries(row: &Row<'_>) -> bool {
    row.cells.iter().skip(1).any(|cell| quantity(cell).is_some())
}

/// Why `rows` are not a matrix.
pub(super) fn fault(rows: &[Row<'_>]) -> ReadError {
    let widths = rows.iter().map(Row::width).counts();
    let usual = widths.into_iter().max_by_key(|&(width, count)| (count, width)).map_or(0, |(w, _)| w);

    let body = rows.iter().skip_while(|row| !has_entries(row));
    for row in body.clone() {
        if row.width() != usual {
            return row.error(format!("this row of the matrix has {} entries, not {usual}", row.width()));
        }
        if let Some(cell) = row.cells.iter().skip(1).find(|c| !c.is_empty() && quantity(c).is_none()) {
            return row.error(format!("the matrix entry {} is not a number", shown(cell)));
        }
    }
    let cause = format!(
        "{} rows of {usual} fields are not a square matrix of numbers; if they are edges, use \
         --format edge-list",
        body.count()
    );
    ReadError::invalid(rows.last().map(|row| row.line), cause)
}
