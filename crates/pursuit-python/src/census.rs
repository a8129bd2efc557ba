//! The cop numbers of many graphs, on all threads.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use cops_and_robbers::Solver;
use pursuit_graphs::Board;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::board::{self, PyBoard};
use crate::cops::ask;
use crate::error::Result;
use crate::workers::Resources;

/// One graph of many. Text is left for the workers to decode.
enum Item {
    Text(String),
    Board(Arc<Board>),
}

impl Item {
    fn new(graph: &Bound<'_, PyAny>) -> PyResult<Self> {
        match graph.cast::<PyBoard>() {
            Ok(board) => Ok(Self::Board(board.get().0.clone())),
            Err(_) => Ok(Self::Text(graph.extract()?)),
        }
    }

    fn order_and_cop_number(&self, solver: &Solver) -> Result<(usize, usize)> {
        let answer = |board: &Board| Ok((board.order(), solver.cop_number(board)?.cops));
        match self {
            Self::Text(text) => answer(&board::parse(text)?),
            Self::Board(board) => answer(board),
        }
    }
}

/// The order and the cop number of each graph. Errors count the graphs from `first`.
#[pyfunction]
pub(crate) fn cop_numbers(
    py: Python<'_>,
    graphs: Vec<Bound<'_, PyAny>>,
    first: usize,
    rules: &str,
    resources: &Resources,
) -> PyResult<Vec<(usize, usize)>> {
    let items: Vec<_> = graphs.iter().map(Item::new).collect::<PyResult<_>>()?;
    ask(py, rules, resources, move |solver| {
        // A graph that failed is tried again alone: it may fit in the budget then, and else says what is wrong.
        let settle = |(index, answer): (usize, Option<_>)| {
            let answer = answer.map_or_else(|| items[index].order_and_cop_number(solver), Ok);
            answer.map_err(|error| error.at(format!("the graph at index {}", first + index)))
        };
        try_together(&items, solver).into_iter().enumerate().map(settle).collect()
    })
}

/// The answers that can be had side by side. After a graph that must fail, none is sought.
fn try_together(items: &[Item], solver: &Solver) -> Vec<Option<(usize, usize)>> {
    let first_fault = AtomicUsize::new(usize::MAX);
    let attempt = |(index, item): (usize, &Item)| {
        let answer =
            (index < first_fault.load(Ordering::Relaxed)).then(|| item.order_and_cop_number(solver))?;
        if answer.as_ref().is_err_and(|error| !error.is_memory()) {
            first_fault.fetch_min(index, Ordering::Relaxed);
        }
        answer.ok()
    };
    // Short runs, so that a few hard graphs in a row are still shared out.
    items.par_iter().enumerate().with_max_len(1 + items.len() / 1024).map(attempt).collect()
}
