//! An edge a row.

use itertools::Itertools;

use super::{Row, counts_up, header};
use crate::formats::draft::{Draft, Vertices};
use crate::formats::{shown, whole_number};
use crate::{Board, ReadError, ReadOptions};

/// Reads `body`. The last row of `preamble` may name the columns or state the order.
pub(super) fn read(
    preamble: &[Row<'_>],
    body: &[Row<'_>],
    options: &ReadOptions,
) -> Result<Board, ReadError> {
    if let (Some(last), []) = (preamble.last(), body)
        && !last.has_numbered_ends()
    {
        return Err(last.error("no edges follow this header"));
    }
    if options.numbering.is_none() {
        check_footer(body)?;
    }
    let header = preamble.last().filter(|header| is_header(header, body));
    let columns = header.map_or([0, 1], header::end_columns_of_header);
    if let Some(header) = header {
        check_row_numbers(header, body)?;
    }
    // Gephi gives each edge a type.
    let is_type = |name: &&str| name.eq_ignore_ascii_case("type");
    let type_column = header.and_then(|header| header.cells.iter().position(is_type));
    let has_type =
        |row: &Row<'_>, kind| type_column.is_some_and(|at| row.cell(at).eq_ignore_ascii_case(kind));
    let directed = options.directed.unwrap_or_else(|| body.iter().any(|row| has_type(row, "directed")));

    let mut draft = Draft::default();
    let mut has_edges = false;
    for row in body.iter().filter(|row| header.is_none_or(|header| !repeats(row, header))) {
        match columns.map(|column| row.cell(column)) {
            ["", _] => return Err(row.error("the first end of this edge is missing")),
            // Naming a vertex again adds nothing, so more was meant.
            [only, ""] if (has_edges && draft.knows(only)) || lacks_only_head(row, columns, type_column) => {
                let advice = "if rows are a vertex and its neighbours, use --format adjacency-list";
                return Err(row.error(format!("the edge from {} has no other end; {advice}", shown(only))));
            }
            [only, ""] => drop(draft.mention(only, row.line)),
            [tail, head] => {
                has_edges = true;
                draft.join(tail, head, row.line);
                if directed && has_type(row, "undirected") {
                    draft.join(head, tail, row.line);
                }
            }
        }
    }
    draft.finish(directed, vertices(preamble, body).or_as_told(options.numbering))
}

/// A title has another width than the rows under it.
fn is_header(row: &Row<'_>, body: &[Row<'_>]) -> bool {
    let widest = body.iter().map(|row| row.full_width as usize).max().unwrap_or(0);
    (2..=widest.max(2)).contains(&row.width())
}

/// Joined files repeat their header.
fn repeats(row: &Row<'_>, header: &Row<'_>) -> bool {
    row.cells == header.cells && !header.has_numbered_ends()
}

fn lacks_only_head(row: &Row<'_>, [_, head]: [usize; 2], type_column: Option<usize>) -> bool {
    (head + 1..row.width()).any(|column| Some(column) != type_column && !row.cell(column).is_empty())
}

/// A remark or an end mark under the table would become an isolated vertex, and so need a cop of its own.
fn check_footer(body: &[Row<'_>]) -> Result<(), ReadError> {
    let is_plain_edge = |row: &Row<'_>| row.cell(0) != row.cell(1) && !row.ends().contains(&"0");
    match body {
        [above @ .., last]
            if last.ends() == ["0", "0"] && !above.is_empty() && above.iter().all(is_plain_edge) =>
        {
            Err(last.error(
                "`0 0` looks like a mark for the end; remove it, or use --numbering names if it is a loop",
            ))
        }
        [.., above, last]
            if above.width() > 1 && last.width() == 1 && last.after_gap && !last.has_numbered_ends() =>
        {
            let name = shown(last.cell(0));
            Err(last.error(format!("{name} looks like a remark; if it is a vertex, use --numbering names")))
        }
        _ => Ok(()),
    }
}

/// R and pandas print row numbers in a column that has no name.
fn check_row_numbers(header: &Row<'_>, body: &[Row<'_>]) -> Result<(), ReadError> {
    let is_short = !body.is_empty() && body.iter().all(|row| row.width() == header.width() + 1);
    if is_short && !header.has_numbered_ends() && counts_up(body) {
        let cause = "the header is one name short, so the first column could be row numbers or \
                     vertices; give every column a name";
        return Err(header.error(cause));
    }
    Ok(())
}

/// Rows of `NUMBER TAIL HEAD` would pass for weighted edges, though with loops or vertices to spare.
pub(super) fn check_edge_numbers(body: &[Row<'_>]) -> Result<(), ReadError> {
    if body.len() < 4 || !counts_up(body) {
        return Ok(());
    }
    let edge = |row: &Row<'_>| Some([whole_number(row.cell(1))?, whole_number(row.cell(2))?]);
    let Some(edges) = body.iter().map(edge).collect::<Option<Vec<_>>>() else { return Ok(()) };
    let is_simple = edges.iter().all_unique() && edges.iter().all(|[tail, head]| tail != head);
    let outruns_ends = edges.iter().flatten().all(|&end| end < body.len() as u64 - 1);
    if is_simple && (outruns_ends || body.iter().any(|row| row.cell(0) == row.cell(1))) {
        return Err(body[0].error(
            "the first column could be row numbers; head the ends `source` and `target`, or use \
             --format edge-list if they are the first two columns",
        ));
    }
    Ok(())
}

fn vertices(preamble: &[Row<'_>], body: &[Row<'_>]) -> Vertices {
    match preamble.last().and_then(|row| header::stated_order(row, body)) {
        Some(order) => {
            let has_zero = body.iter().flat_map(Row::ends).any(|end| whole_number(end) == Some(0));
            Vertices::Range { first: u32::from(!has_zero), order: Some(order) }
        }
        None => Vertices::Presumed,
    }
}
