//! `pursuit census` and `pursuit pick`, which may see billions of tiny graphs.

use std::fmt;

use clap::Args;
use cops_and_robbers::{Census, Solver, Variant};
use pursuit_graphs::OutputFormat;
use serde::{Deserialize, Serialize};

use super::options::SolverOptions;
use super::{CopRange, counted, rules_name};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::graph_input::{Graph, GraphInput};
use crate::output::{self, Format, TableOptions};
use crate::stream::StreamOptions;

/// Count graphs by order and cop number
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  geng -c 9 | pursuit census
  pursuit census cubic.g6 --rules lazy --csv")]
pub(crate) struct TakeCensus {
    #[command(flatten)]
    graphs: GraphInput,
    #[command(flatten)]
    solver: SolverOptions,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    stream: StreamOptions,
}

/// Print the graphs whose cop number is in a range, as they were read
#[derive(Debug, Args)]
#[command(after_help = "Example:\n  geng -c 10 | pursuit pick --cop-number 3:")]
pub(crate) struct Pick {
    /// The cop numbers to keep: 3, 3:, :2 or 2:3
    #[arg(long, value_name = "RANGE")]
    cop_number: CopRange,
    #[command(flatten)]
    graphs: GraphInput,
    #[command(flatten)]
    solver: SolverOptions,
    #[command(flatten)]
    stream: StreamOptions,
}

impl TakeCensus {
    pub(super) fn run(self, context: &Context) -> Result {
        let solver = self.solver.build(context)?;
        let mut census = Census::default();
        let ended = self.graphs.stream(self.stream)?.fold(
            context,
            |graph, part: &mut Census| {
                order_and_cop_number(&solver, graph).map(|(order, cops)| part.add(order, cops))
            },
            |part| {
                census.merge(&part);
                Ok(())
            },
        );
        // The counts up to an error would pass for those of the whole input.
        if ended.is_ok() || self.stream.keep_going {
            CensusRow::print(&CensusRow::all(&census), solver.variant(), self.table.format())?;
        }
        ended
    }
}

impl Pick {
    pub(super) fn run(self, context: &Context) -> Result {
        let solver = self.solver.build(context)?;
        self.graphs.stream(self.stream)?.print_lines(context, |graph, lines| {
            let (_, cops) = order_and_cop_number(&solver, graph)?;
            if self.cop_number.contains(cops) { push_line(graph, lines) } else { Ok(()) }
        })
    }
}

#[inline]
pub(crate) fn order_and_cop_number(solver: &Solver, graph: Graph) -> Result<(usize, usize)> {
    if let Some(small) = &graph.small() {
        return Ok((small.order(), solver.cop_number_of_small(small)?.cops));
    }
    let board = graph.board()?;
    Ok((board.order(), solver.cop_number(&board)?.cops))
}

/// Appends a graph as it was read, or a named one in graph6.
#[inline]
pub(crate) fn push_line(graph: Graph, lines: &mut Vec<u8>) -> Result {
    match graph {
        Graph::Read(record) => {
            lines.extend_from_slice(record.text());
            lines.push(b'\n');
        }
        Graph::Named(board) => {
            let format = if board.is_directed() { OutputFormat::Digraph6 } else { OutputFormat::Graph6 };
            lines.extend(board.to_text(format).map_err(Error::failed)?.into_bytes());
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct CensusRow {
    pub(crate) order: usize,
    pub(crate) cop_number: usize,
    pub(crate) count: u64,
}

impl CensusRow {
    pub(crate) fn all(census: &Census) -> Vec<Self> {
        census
            .rows()
            .map(|row| Self { order: row.order, cop_number: row.cop_number, count: row.count })
            .collect()
    }

    pub(crate) fn print(rows: &[Self], rules: Variant, format: Format) -> Result {
        if format != Format::People {
            return format.print(rows);
        }
        output::print_line(format_args!("order  cop number  {:>13}", "count"))?;
        format.print(rows)?;
        let total: u64 = rows.iter().map(|row| row.count).sum();
        output::print_line(format_args!("{} in all ({} rules)", counted(total, "graph"), rules_name(rules)))
    }
}

impl fmt::Display for CensusRow {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:>5}  {:>10}  {:>13}", self.order, self.cop_number, self.count)
    }
}
