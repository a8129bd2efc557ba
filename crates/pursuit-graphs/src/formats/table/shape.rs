//! Tells whether rows are edges, adjacency lists or a matrix, and refuses to guess.

use std::collections::HashSet;

use itertools::Itertools;

use super::counted::Counted;
use super::lists::{self, Lists};
use super::matrix::{self, Matrix};
use super::separator::Separator;
use super::{Row, counts_up, edges, header, lookalikes, quantity};
use crate::Format::{AdjacencyList, CountedEdges, EdgeList};
use crate::formats::{Graphs, whole_number};
use crate::{Board, Format, ReadError, ReadOptions};

/// Reads the rows of a text file.
pub(super) fn read_text(
    rows: &[Row<'_>],
    separator: Separator,
    from_listg: bool,
    options: &ReadOptions,
) -> Result<Graphs, ReadError> {
    let body = &rows[options.header_rows.unwrap_or(0).min(rows.len())..];
    let Some(first) = rows.first() else { return Ok(Vec::new()) };
    if matches!(options.format, None | Some(AdjacencyList)) && lists::is_metis(body) {
        return Ok(vec![(first.line, lists::read_headless(&body[1..], options)?)]);
    }
    if options.format.is_none()
        && !matches!(separator, Separator::Colon { .. } | Separator::Link(_))
        && let Ok(counted) = Counted::cut(body)
        && counted.is_meant(from_listg).ok_or_else(|| either(body, CountedEdges, EdgeList))?
    {
        return counted.boards(options);
    }
    let format = match (options.format, separator) {
        (Some(CountedEdges), _) => return Counted::cut(body)?.boards(options),
        (None | Some(AdjacencyList), Separator::Colon { .. }) => return colon_lists(body, options),
        (None, Separator::Link(_)) => Some(EdgeList),
        (None, Separator::Nothing) => Some(Format::Matrix),
        (None, _) if from_listg => Some(Format::Matrix),
        (format, _) => format,
    };
    if matches!(format, None | Some(Format::Matrix))
        && let Some(matrices) = matrices(body, format.is_some())
    {
        return matrices.iter().map(|(line, matrix)| Ok((*line, matrix.board(options)?))).collect();
    }
    let board = match format {
        Some(Format::Matrix) => Err(matrix::fault(body)),
        Some(AdjacencyList) if is_headless(body) => lists::read_headless(body, options),
        Some(AdjacencyList) => lists::read_headed(body, options),
        Some(_) => split_header(rows, options).and_then(|(top, body)| edges::read(top, body, options)),
        None => lists_or_edges(rows, body, separator, options),
    };
    Ok(vec![(first.line, board?)])
}

/// Reads a list of lists. Only its `tuples` are sure not to be adjacency lists.
pub(in crate::formats) fn read_nested(
    rows: &[Row<'_>],
    tuples: bool,
    options: &ReadOptions,
) -> Result<Board, ReadError> {
    let as_edges = || edges::read(&[], rows, options);
    let as_lists = || lists::read_headless(rows, options);
    let is_square = rows.iter().all(|row| row.width() == rows.len());
    let matrix = Matrix::find(rows).filter(|_| is_square);
    match (options.format, matrix) {
        (Some(EdgeList), _) => return as_edges(),
        (Some(AdjacencyList), _) => return as_lists(),
        (Some(Format::Matrix), None) => return Err(matrix::fault(rows)),
        (Some(Format::Matrix), Some(matrix)) => return matrix.board(options),
        (_, Some(matrix)) => match matrix.is_meant() {
            Some(true) => return matrix.board(options),
            None if !tuples => return Err(either(rows, Format::Matrix, EdgeList)),
            _ => {}
        },
        (_, None) if matrix::is_damaged(rows) => return Err(matrix::fault(rows)),
        (_, None) => {}
    }
    let lists = Lists::headless(rows);
    let has_data = rows.iter().flat_map(Row::extras).any(|cell| whole_number(cell).is_none());
    match rows.iter().map(Row::width).all_equal_value() {
        _ if !rows.iter().all(|row| matches!(row.width(), 2 | 3)) => as_lists(),
        _ if tuples || has_data => as_edges(),
        Ok(2) if lists.is_symmetric() && !rows.iter().map(|row| row.cells).all_unique() => as_lists(),
        Ok(2) if lists.is_symmetric() || (options.directed.is_some() && lists.is_complete()) => {
            let board = as_lists()?;
            let agree = as_edges().is_ok_and(|other| other == board);
            if agree { Ok(board) } else { Err(either(rows, AdjacencyList, EdgeList)) }
        }
        Ok(2) => as_edges(),
        Ok(_) if lists.is_nearly_symmetric() => as_lists(),
        Ok(_) if lists.is_complete() => Err(either(rows, AdjacencyList, EdgeList)),
        Ok(_) => as_edges(),
        Err(_) => as_lists(),
    }
}

fn either(rows: &[Row<'_>], one: Format, other: Format) -> ReadError {
    let describe = |format| match format {
        Format::Matrix => "an adjacency matrix",
        AdjacencyList => "adjacency lists",
        CountedEdges => "several graphs, each under its order and size,",
        _ if rows.iter().any(|row| row.width() > 2) => "edges with extra columns",
        _ => "edges",
    };
    let cause = format!(
        "this could be {} or {}; use --format {one} or --format {other}",
        describe(one),
        describe(other)
    );
    ReadError::invalid(rows.first().map(|row| row.line), cause)
}

/// One matrix, or several with empty lines between them.
fn matrices<'a>(rows: &'a [Row<'a>], is_sure: bool) -> Option<Vec<(u64, Matrix<'a>)>> {
    let find = |rows: &'a [Row<'a>]| {
        let matrix = Matrix::find(rows).filter(|matrix| is_sure || matrix.is_meant() == Some(true))?;
        Some((rows[0].line, matrix))
    };
    let blocks = rows.chunk_by(|_, next| !next.after_gap);
    find(rows).map(|whole| vec![whole]).or_else(|| blocks.map(find).collect()).filter(|all| !all.is_empty())
}

/// After an empty line, the first vertex again starts another graph.
fn colon_lists(rows: &[Row<'_>], options: &ReadOptions) -> Result<Graphs, ReadError> {
    if options.format.is_none() {
        lookalikes::check_lists(rows)?;
    }
    let graphs = rows.chunk_by(|_, next| !(next.after_gap && next.cell(0) == rows[0].cell(0)));
    graphs.map(|rows| Ok((rows[0].line, lists::read_headed(rows, options)?))).collect()
}

fn is_headless(rows: &[Row<'_>]) -> bool {
    !Lists::headed(rows).is_complete() && Lists::headless(rows).is_nearly_symmetric()
}

fn split_header<'a>(
    rows: &'a [Row<'a>],
    options: &ReadOptions,
) -> Result<(&'a [Row<'a>], &'a [Row<'a>]), ReadError> {
    let count = match options.header_rows {
        Some(count) => count,
        None => header::count(rows, options.directed == Some(true))?,
    };
    rows.split_at_checked(count).ok_or_else(|| {
        ReadError::invalid(None, format!("--header-rows is {count}, but there are only {} rows", rows.len()))
    })
}

/// `untitled` is `rows` without those that the user has said to skip.
fn lists_or_edges(
    rows: &[Row<'_>],
    untitled: &[Row<'_>],
    separator: Separator,
    options: &ReadOptions,
) -> Result<Board, ReadError> {
    let is_wide = untitled.iter().any(|row| row.width() > 2);
    let ends_alone = untitled.last().is_some_and(|row| row.width() == 1);
    if untitled.iter().all(|row| row.width() == 1) && !counts_up(untitled) {
        let cause = "no row has two fields; if these are vertices without edges, use --format edge-list";
        return Err(ReadError::invalid(rows[0].line, cause));
    }
    if (is_wide || ends_alone) && are_headed_lists(untitled, is_wide) {
        // A first row that counts the others would become an isolated vertex.
        let counts_rows =
            matches!(rows[0].cells, [only] if whole_number(only) == Some(rows.len() as u64 - 1));
        if counts_rows && options.header_rows.is_none() && counts_up(&rows[1..]) {
            return Err(header::unclear(rows, 0));
        }
        return lists::read_headed(untitled, options);
    }
    let names_ends = rows.iter().take(3).any(|row| header::end_columns(row.cells).is_some());
    match Matrix::find(untitled).map(|matrix| matrix.is_meant()) {
        Some(None) if names_ends => return Err(either(untitled, Format::Matrix, EdgeList)),
        _ if names_ends => {}
        _ if is_wide && is_headless(untitled) => return lists::read_headless(untitled, options),
        Some(None) => return Err(either(untitled, Format::Matrix, EdgeList)),
        None if matrix::is_damaged(untitled) => return Err(matrix::fault(untitled)),
        _ => {}
    }
    lookalikes::check_data_frame(untitled)?;
    lookalikes::check_graph6_column(untitled)?;
    let (preamble, body) = split_header(rows, options)?;
    lookalikes::check_one_graph(body)?;
    lookalikes::check_sparse_matrix(body)?;
    if is_wide && preamble.last().is_some_and(|header| !header::names_ends(header)) {
        let lists = Lists::headed(body);
        if lists.is_complete() && lists.is_symmetric() {
            return lists::read_headed(body, options);
        } else if lists.is_nearly_symmetric() {
            return Err(either(body, AdjacencyList, EdgeList));
        }
    }
    let is_as_wide = |header: &Row<'_>| body.iter().map(Row::width).max() <= Some(header.width());
    if !preamble.last().is_some_and(|header| is_as_wide(header) && !header.has_numbered_ends()) {
        check_extra_columns(body, separator)?;
    }
    let is_unexplained =
        |header: &Row<'_>| !header::names_ends(header) && header::end_columns_of_header(header) == [0, 1];
    if preamble.last().is_none_or(is_unexplained) {
        edges::check_edge_numbers(body)?;
    }
    edges::read(preamble, body, options)
}

/// Lists with each edge at both ends, or networkx's, where the last vertex always stands alone.
fn are_headed_lists(rows: &[Row<'_>], is_wide: bool) -> bool {
    let lists = Lists::headed(rows);
    let has_lone_row = rows.iter().any(|row| row.width() == 1);
    lists.is_complete() && (lists.is_symmetric() || (has_lone_row && (is_wide || lists.is_triangular())))
}

/// Columns after the second are dropped, so it must be plain that they hold no vertices.
fn check_extra_columns(rows: &[Row<'_>], separator: Separator) -> Result<(), ReadError> {
    let extras = || rows.iter().flat_map(Row::extras);
    if extras().next().is_none() {
        return Ok(());
    }
    lookalikes::check_keyword(rows)?;
    lookalikes::check_transposed(rows)?;
    let is_word = |cell: &str| !cell.is_empty() && quantity(cell).is_none() && !cell.starts_with('{');
    let is_numbered = rows.iter().all(Row::has_numbered_ends);
    let is_ragged = !rows.iter().map(Row::width).filter(|&width| width > 1).all_equal();
    let ends: HashSet<_> = rows.iter().flat_map(Row::ends).collect();
    let could_be_vertices = extras().all(|cell| {
        if is_numbered { whole_number(cell).is_some() } else { is_word(cell) || ends.contains(cell) }
    });
    if could_be_vertices {
        let lists = Lists::headed(rows);
        let are_vertices = !is_numbered && extras().all(|cell| ends.contains(cell));
        let is_ragged_and_wide = is_ragged && rows.iter().any(|row| row.width() > 3);
        if lists.is_complete()
            || lists.is_nearly_symmetric()
            || (is_numbered && is_ragged_and_wide)
            || (lists.is_simple() && (is_ragged || are_vertices))
            || rows.len() == 1
        {
            return Err(either(rows, AdjacencyList, EdgeList));
        }
    }
    let may_be_split = |row: &&Row<'_>| {
        is_word(row.cell(2))
            || (row.width() > 2 && !row.has_numbered_ends() && quantity(row.cell(1)).is_some())
    };
    match rows.iter().find(may_be_split) {
        Some(row) if separator == Separator::Whitespace && is_ragged && !is_numbered => Err(row.error(
            "this row has another number of words than others; put quotes round names with \
             spaces, or use --format edge-list to read only the first two words",
        )),
        _ => Ok(()),
    }
}
