//! A vertex's neighbours a row: *headed* by the vertex, or *headless* and numbered by position.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::Row;
use crate::formats::draft::{Draft, Vertices};
use crate::formats::{shown, whole_number};
use crate::{Board, ReadError, ReadOptions, Vertex};

pub(in crate::formats) fn read_headed(rows: &[Row<'_>], options: &ReadOptions) -> Result<Board, ReadError> {
    if let Some(row) = rows.iter().find(|row| row.cell(0).is_empty()) {
        return Err(
            row.error("this row does not start with its vertex, as in `1: 2 3`; --header-rows skips a title")
        );
    }
    let mut draft = Draft::default();
    for row in rows {
        draft.mention(row.cell(0), row.line);
    }
    let lists = Lists::headed(rows);
    let is_complete = lists.arcs.iter().all(|&(_, head, _)| head < rows.len());
    for row in rows {
        neighbours(row).for_each(|neighbour| draft.join(row.cell(0), neighbour, row.line));
    }
    if options.directed.is_none() && !lists.is_triangular() {
        lists.check_symmetry(rows)?;
    }
    let vertices = if is_complete { Vertices::Mentioned } else { Vertices::Presumed };
    draft.finish(options.directed == Some(true), vertices.or_as_told(options.numbering))
}

pub(super) fn read_headless(rows: &[Row<'_>], options: &ReadOptions) -> Result<Board, ReadError> {
    let first = first_number(rows);
    let names: Vec<_> = (0..rows.len()).map(|at| (at + first as usize).to_string()).collect();
    let mut draft = Draft::default();
    for (row, name) in rows.iter().zip(&names) {
        row.cells.iter().for_each(|neighbour| draft.join(name, neighbour, row.line));
    }
    let vertices = Vertices::Range { first, order: Some(rows.len() as u64) };
    let board = draft.finish(true, vertices)?;
    if options.directed == Some(true) {
        return Ok(board);
    }
    match one_way_arc(&board) {
        Some((u, v)) if options.directed.is_none() => {
            Err(one_way(&rows[u as usize], &board.label(u), &board.label(v)))
        }
        _ => Ok(board.into_undirected()),
    }
}

/// Whether `rows` are in METIS's format: `ORDER SIZE`, and then the neighbours of each vertex.
/// With no more than two a row they could as well be edges.
pub(super) fn is_metis(rows: &[Row<'_>]) -> bool {
    let [counts, lists @ ..] = rows else { return false };
    let stated =
        [lists.len(), lists.iter().map(Row::width).sum::<usize>() / 2].map(|count| Some(count as u64));
    counts.cells.iter().map(|cell| whole_number(cell)).eq(stated)
        && lists.iter().any(|row| row.width() > 2)
        && Lists::headless(lists).is_symmetric()
}

pub(super) fn one_way_arc(board: &Board) -> Option<(Vertex, Vertex)> {
    board.edges().find(|&(u, v)| !board.has_edge(v, u))
}

/// The error for an arc in a file that should list each edge at both ends.
pub(super) fn one_way(row: &Row<'_>, tail: &str, head: &str) -> ReadError {
    let (tail, head) = (shown(tail), shown(head));
    row.error(format!(
        "{tail} has the neighbour {head}, but {head} does not have {tail}; use --directed if this \
         is a digraph, or --undirected to join them anyway"
    ))
}

fn neighbours<'a>(row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    row.cells.iter().copied().skip(1).filter(|cell| !cell.is_empty())
}

/// Headless rows count from 1 if they mention the last such number, and neither 0 nor themselves.
fn first_number(rows: &[Row<'_>]) -> u32 {
    let lists = |row: &Row<'_>, number| row.cells.iter().any(|c| whole_number(c) == Some(number));
    let is_from_one = rows.iter().any(|row| lists(row, rows.len() as u64))
        && (1..).zip(rows).all(|(own, row)| !lists(row, 0) && !lists(row, own));
    is_from_one.into()
}

/// Rows taken as adjacency lists, to judge whether that is what they are.
pub(super) struct Lists<'a> {
    /// Tail and head, by the row that is theirs, and the head's name. Others come after the rows.
    arcs: Vec<(usize, usize, &'a str)>,
    pairs: HashSet<(usize, usize)>,
    row_count: usize,
    heads_differ: bool,
}

impl<'a> Lists<'a> {
    pub(super) fn headed(rows: &[Row<'a>]) -> Self {
        let mut places = HashMap::new();
        let tails: Vec<_> =
            (0..).zip(rows).map(|(at, row)| *places.entry(row.cell(0)).or_insert(at)).collect();
        let heads_differ = places.len() == rows.len();
        let listed =
            rows.iter().zip(tails).flat_map(|(row, tail)| neighbours(row).map(move |name| (tail, name)));
        let arcs = listed.map(|(tail, name)| {
            let unused = rows.len() + places.len();
            (tail, *places.entry(name).or_insert(unused), name)
        });
        Self::new(arcs.collect(), rows.len(), heads_differ)
    }

    pub(super) fn headless(rows: &[Row<'a>]) -> Self {
        let first = first_number(rows).into();
        let place = |name| whole_number(name)?.checked_sub(first)?.try_into().ok();
        let arcs = rows.iter().enumerate().flat_map(|(tail, row)| {
            row.cells.iter().map(move |&name| (tail, place(name).unwrap_or(usize::MAX), name))
        });
        Self::new(arcs.collect(), rows.len(), true)
    }

    fn new(arcs: Vec<(usize, usize, &'a str)>, row_count: usize, heads_differ: bool) -> Self {
        let pairs = arcs.iter().map(|&(tail, head, _)| (tail, head)).collect();
        Self { arcs, pairs, row_count, heads_differ }
    }

    /// No vertex has two rows, lists itself or lists another twice.
    pub(super) fn is_simple(&self) -> bool {
        self.heads_differ && self.pairs.len() == self.arcs.len() && self.pairs.iter().all(|(u, v)| u != v)
    }

    /// Simple, and every vertex has a row.
    pub(super) fn is_complete(&self) -> bool {
        self.is_simple() && self.pairs.iter().all(|&(_, head)| head < self.row_count)
    }

    fn one_way_arcs(&self) -> impl Iterator<Item = &(usize, usize, &'a str)> {
        self.arcs.iter().filter(|&&(tail, head, _)| !self.pairs.contains(&(head, tail)))
    }

    pub(super) fn is_symmetric(&self) -> bool {
        self.is_simple() && self.one_way_arcs().next().is_none()
    }

    /// Symmetric but for a slip or two, which does not happen by chance.
    pub(super) fn is_nearly_symmetric(&self) -> bool {
        let loops = self.pairs.iter().filter(|(tail, head)| tail == head).count();
        let faults = self.one_way_arcs().count() + loops + (self.arcs.len() - self.pairs.len());
        self.heads_differ && 4 * faults <= self.arcs.len()
    }

    /// Each edge is listed only at its earlier end, as networkx does, or only at its later one.
    pub(super) fn is_triangular(&self) -> bool {
        let directions = self.pairs.iter().map(|(tail, head)| tail.cmp(head));
        directions.filter(|&direction| direction != Ordering::Equal).all_equal()
    }

    fn check_symmetry(&self, rows: &[Row<'_>]) -> Result<(), ReadError> {
        match self.one_way_arcs().next() {
            Some(&(tail, _, head)) => Err(one_way(&rows[tail], rows[tail].cell(0), head)),
            None => Ok(()),
        }
    }
}
