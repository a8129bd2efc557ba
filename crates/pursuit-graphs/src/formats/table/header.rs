//! Tells the title and the header of an edge list from its first edge.

use std::collections::HashMap;

use itertools::Itertools;

use super::lists::Lists;
use super::{Row, quantity};
use crate::ReadError;
use crate::formats::{shown, whole_number};

/// How far down a header is looked for.
const MOST_ROWS: usize = 12;

/// Names of the two end columns that hardly ever name vertices, the surest first.
const COLUMN_NAMES: [[&str; 2]; 10] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["src", "tgt"],
    ["source", "destination"],
    ["origin", "destination"],
    ["tail", "head"],
    ["parent", "child"],
    ["start", "end"],
];

/// Names that do for columns and for vertices. `1` is what remains of `node1`.
const SHORT_NAMES: [[&str; 2]; 9] = [
    ["u", "v"],
    ["i", "j"],
    ["x", "y"],
    ["v1", "v2"],
    ["1", "2"],
    ["a", "b"],
    ["end1", "end2"],
    ["endpoint1", "endpoint2"],
    ["first", "second"],
];

/// Which of these column names are those of an edge's tail and head.
pub(in crate::formats) fn end_columns(names: &[&str]) -> Option<[usize; 2]> {
    find_pair(names, &COLUMN_NAMES)
}

/// Like [`end_columns`], for a row that is already known to be a header.
pub(super) fn end_columns_of_header(header: &Row<'_>) -> [usize; 2] {
    let has_index = header.width() > 2
        && ["", "#", "id", "index", "no", "nr", "edge", "weight"]
            .contains(&header.cell(0).to_lowercase().as_str());
    let named = end_columns(header.cells).or_else(|| short_columns(header));
    // The twins are the ends in `year,person1,person2`, but not in `p,q,time1,time2`.
    let twins = || twin_columns(header, &[["1", "2"]]).filter(|&[tail, _]| tail == 1);
    named.or_else(twins).unwrap_or(if has_index { [1, 2] } else { [0, 1] })
}

/// Whether a header says which of its columns are the two ends.
pub(super) fn names_ends(header: &Row<'_>) -> bool {
    end_columns(header.cells).or_else(|| short_columns(header)).is_some()
}

fn short_columns(row: &Row<'_>) -> Option<[usize; 2]> {
    let is_bare = |column: usize| matches!(row.cell(column), "1" | "a" | "A");
    let short = find_pair(row.cells, &SHORT_NAMES).filter(|&[tail, _]| !is_bare(tail));
    short.or_else(|| twin_columns(row, &COLUMN_NAMES[..2]))
}

/// Two columns whose names differ only by one of `marks`, as `From room` and `To room` do.
fn twin_columns(row: &Row<'_>, marks: &[[&str; 2]]) -> Option<[usize; 2]> {
    let names: Vec<_> = row.cells.iter().map(|name| name.to_lowercase()).collect();
    marks.iter().find_map(|[tail, head]| {
        let (at, name) = names.iter().find_position(|name| name.contains(tail) && name != tail)?;
        let twin = name.replacen(tail, head, 1);
        Some([at, names.iter().position(|name| *name == twin)?])
    })
}

fn find_pair(names: &[&str], pairs: &[[&str; 2]]) -> Option<[usize; 2]> {
    let essence = |name: &&str| {
        let letters = name.to_lowercase().replace([' ', '_', '-', '.'], "");
        ["node", "vertex", "id", "name"].iter().fold(letters, |name, filler| name.replace(filler, ""))
    };
    let names: Vec<_> = names.iter().map(essence).collect();
    let column = |wanted: &str| names.iter().position(|name| name == wanted);
    pairs.iter().find_map(|[tail, head]| Some([column(tail)?, column(head)?]))
}

/// How many rows come before the first edge.
pub(super) fn count(rows: &[Row<'_>], directed: bool) -> Result<usize, ReadError> {
    let survey = Survey::of(rows);
    if let Some(at) = survey.named_header()? {
        return Ok(at + 1);
    }
    for at in 0..rows.len().min(MOST_ROWS) {
        match survey.role(at, directed) {
            Role::Data => return Ok(at),
            Role::Title => {}
            Role::Header => return Ok(at + 1),
            Role::Unclear => return Err(unclear(rows, at)),
        }
    }
    Err(unclear(rows, 0))
}

pub(super) fn unclear(rows: &[Row<'_>], at: usize) -> ReadError {
    let row = &rows[at];
    let heading = if row.has_numbered_ends() { "the graph's order or size" } else { "a heading" };
    let data = if row.width() == 1 { "a vertex" } else { "an edge" };
    row.error(format!(
        "{} could be {heading} or {data}; use --header-rows {} if it is {heading}, or \
         --header-rows {at} if it is {data}",
        shown(&row.cells.join(" ")),
        at + 1,
    ))
}

/// The order, if `row` is `ORDER`, `ORDER SIZE` or `n = ORDER`, and fits `body`.
pub(super) fn stated_order(row: &Row<'_>, body: &[Row<'_>]) -> Option<u64> {
    let numbers: Vec<_> = match row.cells.concat().replace(' ', "").strip_prefix("n=") {
        Some(order) => vec![whole_number(order)?],
        None => row.cells.iter().map(|cell| whole_number(cell)).collect::<Option<_>>()?,
    };
    let order = match numbers[..] {
        [order] => order,
        [order, size] if [size, size.saturating_mul(2)].contains(&(body.len() as u64)) => order,
        _ => return None,
    };
    let (least, greatest) = match numbered_ends(body)?[..] {
        [] => return Some(order),
        [only] => (only, only),
        [least, .., greatest] => (least, greatest),
    };
    (greatest - least.min(1) < order).then_some(order)
}

/// The vertices in increasing order, if all are numbers.
fn numbered_ends(rows: &[Row<'_>]) -> Option<Vec<u64>> {
    let ends = rows.iter().flat_map(Row::ends).map(|end| whole_number(end));
    Some(ends.collect::<Option<Vec<_>>>()?.into_iter().sorted_unstable().dedup().collect())
}

enum Role {
    Data,
    Title,
    Header,
    Unclear,
}

struct Survey<'a> {
    rows: &'a [Row<'a>],
    /// In how many rows each name is an end. Copies of a header, from joined files, count once.
    uses: HashMap<&'a str, usize>,
    /// Where the rows of numbers begin, if the vertices are numbers.
    numbers_from: Option<usize>,
}

impl<'a> Survey<'a> {
    fn of(rows: &'a [Row<'a>]) -> Self {
        let numbers_from = rows.iter().take(MOST_ROWS).position(Row::has_numbered_ends).filter(|&at| {
            let numbered = rows[at..].iter().filter(|row| row.has_numbered_ends()).count();
            4 * numbered >= 3 * (rows.len() - at)
        });
        let uses = rows.iter().map(Row::ends).unique().flatten().copied().counts();
        Self { rows, uses, numbers_from }
    }

    fn recurs(&self, row: &Row<'_>) -> bool {
        row.ends().iter().any(|end| !end.is_empty() && self.uses[end] > 1)
    }

    /// The row that says `source,target` or the like, with only titles above it.
    fn named_header(&self) -> Result<Option<usize>, ReadError> {
        for (at, row) in self.rows.iter().enumerate().take(MOST_ROWS) {
            // A title such as `roads from A to B` is wider than the rows under it.
            let fits = self.rows[at + 1..]
                .iter()
                .take(MOST_ROWS)
                .any(|next| next.full_width as usize >= row.width() || next.width() == 1 && row.width() == 2);
            if end_columns(row.cells).is_some() && (fits || at + 1 == self.rows.len()) {
                return if self.recurs(row) { Err(unclear(self.rows, at)) } else { Ok(Some(at)) };
            }
            if row.width() > 1 && self.recurs(row) {
                break;
            }
        }
        Ok(None)
    }

    fn role(&self, at: usize, directed: bool) -> Role {
        let (row, body) = (&self.rows[at], &self.rows[at + 1..]);
        let Some(edge) = body.iter().find(|row| row.width() > 1) else { return Role::Data };
        match self.numbers_from {
            _ if row.cell(0).is_empty() && row.width() > 2 => Role::Header,
            Some(first) if at == first => counts_role(row, body, directed),
            _ if self.recurs(row) => Role::Data,
            Some(_)
                if row.width() == edge.width()
                    && row.ends().iter().any(|end| whole_number(end).is_some()) =>
            {
                Role::Unclear
            }
            // One row of words over numbers is a header, but two alike may be edges.
            Some(first) if at + 1 < first && is_run(row, &body[0], &self.rows[first]) => Role::Unclear,
            Some(_) => Role::Title,
            None if body[0].after_gap && row.width() != edge.width() => Role::Title,
            None => role_among_names(row, edge),
        }
    }
}

/// Whether `row` and `next` are both shaped like `edge`, and `next` does not name its columns.
fn is_run(row: &Row<'_>, next: &Row<'_>, edge: &Row<'_>) -> bool {
    row.width() > 1
        && [row, next, edge].map(Row::width).iter().all_equal()
        && !next.after_gap
        && !names_ends(next)
}

/// For a row whose names occur nowhere else: a heading, or a component of its own.
fn role_among_names(row: &Row<'_>, edge: &Row<'_>) -> Role {
    let looks_alike = row.ends().iter().chain(edge.ends()).map(|end| stem(end)).all_equal();
    let has_weight = |row: &Row<'_>| quantity(row.cell(2)).is_some() || row.cell(2).starts_with('{');
    if row.width() > 2 && row.width() == edge.width() && has_weight(edge) {
        return if has_weight(row) { Role::Data } else { Role::Header };
    }
    match (short_columns(row).is_some(), looks_alike) {
        (true, false) if short_columns(edge).is_none() => Role::Header,
        (false, true) => Role::Data,
        _ => Role::Unclear,
    }
}

/// What names of one series share: `v` of `v12`, and nothing of single letters.
fn stem(name: &str) -> String {
    if name.chars().count() == 1 { String::new() } else { name.replace(char::is_numeric, "") }
}

/// Programming contests start an edge list with `ORDER SIZE`, which looks like an edge.
fn counts_role(row: &Row<'_>, body: &[Row<'_>], directed: bool) -> Role {
    let (Some(order), Some(vertices)) = (stated_order(row, body), numbered_ends(body)) else {
        return Role::Data;
    };
    let is_exact = order == vertices.len() as u64;
    if row.width() == 1 {
        return if is_exact { Role::Header } else { Role::Unclear };
    }
    let ends = row.ends().iter().filter_map(|end| whole_number(end));
    let with_row: Vec<_> = vertices.iter().copied().chain(ends).sorted_unstable().dedup().collect();
    let leaves_gaps = !with_row.iter().copied().eq((with_row[0].min(1)..).take(with_row.len()));
    let repeats_edge = body
        .iter()
        .any(|edge| edge.ends() == row.ends() || (!directed && edge.ends().iter().rev().eq(row.ends())));
    let is_loop = |row: &Row<'_>| row.cell(0) == row.cell(1);
    // METIS puts the same counts over each vertex's neighbours.
    let is_only_loop = is_loop(row) && !body.iter().any(is_loop) && !Lists::headless(body).is_symmetric();
    if (is_exact && (repeats_edge || is_only_loop)) || (leaves_gaps && order <= 2 * vertices.len() as u64) {
        Role::Header
    } else {
        Role::Unclear
    }
}
