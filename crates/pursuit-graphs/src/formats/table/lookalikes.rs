//! Files that would pass for one list of edges or of neighbours, but are likely something else.

use std::collections::{HashMap, HashSet};

use super::{Row, counts_up, quantity};
use crate::formats::{shown, whole_number};
use crate::{ReadError, graph6};

/// Parts of one graph, set off by empty lines or comments, do not each begin again and repeat an edge.
pub(super) fn check_one_graph(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let blocks: Vec<_> = rows.chunk_by(|row, next| next.line <= row.line + 1).collect();
    let has_first_vertex = |block: &[Row<'_>]| block.iter().any(|row| row.ends().contains(&rows[0].cell(0)));
    if blocks.len() < 2 || !blocks.iter().all(|block| block.len() > 1 && has_first_vertex(block)) {
        return Ok(());
    }
    let mut block_of_edge = HashMap::new();
    for (at, block) in blocks.iter().enumerate() {
        if block.iter().any(|row| *block_of_edge.entry(row.ends()).or_insert(at) != at) {
            return Err(block[0].error(
                "another graph seems to start here, as edges repeat; give each graph a file or a first row \
                 `ORDER SIZE`, or use --format edge-list if all are one graph",
            ));
        }
    }
    Ok(())
}

/// pandas prints columns without names as `0 1`, and a number before each row.
pub(super) fn check_data_frame(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let [header, body @ ..] = rows else { return Ok(()) };
    let numbers_columns = (0..).zip(header.cells).all(|(at, cell)| whole_number(cell) == Some(at));
    let is_indexed = |row: &Row<'_>| row.width() == header.width() + 1 && whole_number(row.cell(0)).is_some();
    if numbers_columns && header.width() > 1 && body.len() > 1 && body.iter().all(is_indexed) {
        return Err(header.error(
            "this looks like a printed data frame, with numbers on its columns and rows; save it with \
             `to_csv`, or use --format edge-list if every row starts with an edge",
        ));
    }
    Ok(())
}

/// SciPy and MATLAB print a sparse matrix as rows of `(0, 1)  1.0`.
pub(super) fn check_sparse_matrix(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let is_place = |cell: &str| {
        let numbers = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')?.split_once(','));
        numbers.is_some_and(|(row, column)| whole_number(row).and(whole_number(column.trim())).is_some())
    };
    let is_entry =
        |row: &Row<'_>| matches!(row.cells, [place, entry] if is_place(place) && quantity(entry).is_some());
    match rows.first() {
        Some(first) if rows.iter().all(is_entry) => Err(first.error(
            "this looks like a printed sparse matrix; save its rows and columns as an edge list, or use --format \
             edge-list if the brackets name vertices",
        )),
        _ => Ok(()),
    }
}

/// In `a knows b` and `edge 1 2`, the words that say what kind an edge is would become the centres of stars.
pub(super) fn check_keyword(rows: &[Row<'_>]) -> Result<(), ReadError> {
    if rows.len() < 2 || rows.iter().any(|row| row.width() < 3) {
        return Ok(());
    }
    let column = |at| rows.iter().map(|row| row.cell(at)).collect::<HashSet<_>>();
    for (at, other) in [(0, 1), (1, 0)] {
        if rows.iter().any(|row| quantity(row.cell(at)).is_some()) {
            continue;
        }
        let (words, ends) = (column(at), column(other));
        // A word that repeats in the first column is as likely a vertex with many edges.
        let are_kinds = words.len() == 1 || (at == 1 && words.len() < rows.len() && words.is_disjoint(&ends));
        if are_kinds && rows.iter().any(|row| ends.contains(row.cell(2))) {
            return Err(rows[0].error(format!(
                "{} may be a kind of edge, with the ends in the other two columns; remove its column, or use \
                 --format edge-list if it is a vertex",
                shown(rows[0].cell(at))
            )));
        }
    }
    Ok(())
}

/// An `edge_index` has the tails in one row and the heads in another.
pub(super) fn check_transposed(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let [tails, heads] = rows else { return Ok(()) };
    let are_numbers =
        rows.iter().flat_map(|row| row.cells.iter().skip(1)).all(|cell| whole_number(cell).is_some());
    if tails.width() > 3 && tails.width() == heads.width() && are_numbers {
        return Err(tails.error(
            "these two rows could be the tails and the heads of edges; transpose them, or use --format \
             edge-list if each is one edge",
        ));
    }
    Ok(())
}

/// A table of results has a whole graph in each row, perhaps under a header.
pub(super) fn check_graph6_column(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let is_code = |cell: &str| graph6::is_well_formed(cell.as_bytes());
    for column in 0..2 {
        let mut codes = rows.iter().map(|row| row.cell(column));
        if codes.clone().skip(1).all(is_code)
            && let Some(code) =
                codes.find(|code| is_code(code) && code.len() > 2 && !code.chars().all(char::is_alphabetic))
        {
            return Err(rows[0].error(format!(
                "column {} holds graph6, such as {}; cut that column out to read its graphs, or use --format \
                 edge-list if it names vertices",
                column + 1,
                shown(code)
            )));
        }
    }
    Ok(())
}

/// `0: Ash Birch` over `1: Birch Cedar` is more likely a numbered edge than a vertex with two neighbours.
pub(super) fn check_lists(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let joins_names =
        |row: &Row<'_>| matches!(row.cells, [_, a, b] if whole_number(a).or(whole_number(b)).is_none());
    match rows.first() {
        Some(first) if counts_up(rows) && rows.iter().all(joins_names) => Err(first.error(
            "these could be numbered edges; take the numbers off, or use --format adjacency-list if they are \
             vertices",
        )),
        _ => Ok(()),
    }
}

/// TGF has a row `ID LABEL` for each vertex, a lone `#` on the line `mark`, and then the edges.
pub(super) fn check_tgf(rows: &[Row<'_>], mark: u64) -> Result<(), ReadError> {
    let (vertices, edges) = rows.split_at(rows.partition_point(|row| row.line < mark));
    let ids: HashSet<_> = vertices.iter().map(|row| row.cell(0)).collect();
    let has_label = |row: &Row<'_>| row.width() > 1 && !ids.contains(row.cell(1));
    let joins_ids = |row: &Row<'_>| row.ends().iter().all(|end| ids.contains(end));
    if ids.len() == vertices.len()
        && vertices.iter().any(has_label)
        && !edges.is_empty()
        && edges.iter().all(joins_ids)
    {
        let cause = "this looks like TGF, which is not read; export GraphML or GML, or use --format edge-list if \
                     the rows above this line are edges too";
        return Err(ReadError::invalid(mark, cause));
    }
    Ok(())
}
