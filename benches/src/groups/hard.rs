//! Graphs that need many cops.

use anyhow::{Context, Result};
use pursuit_graphs::{Board, named};
use serde_json::Value;

use super::suite::Case;
use crate::job::expect;
use crate::lab::Lab;
use crate::table::Goal::AtMost;
use crate::table::{MEGABYTES, TIMES, Table};

const GIGABYTE: f64 = 1000.0;

pub(super) fn cop_numbers(lab: &Lab) -> Result<Table> {
    let graphs = [
        ("Hoffman–Singleton", lab.graph6(&named("hoffman-singleton")?)?, 7),
        ("incidence graph of PG(2,4)", lab.graph6(&plane_of_order_four()?)?, 5),
        ("7-cube", lab.graph6(&named("hypercube:7")?)?, 4),
    ];
    let yardstick = Case::all()?.into_iter().find(|case| case.name.ends_with(" 40 vertices"));
    let yardstick = yardstick.context("the suite has no case with 40 vertices")?;
    let file = lab.scratch(&yardstick.graph6)?;

    let [first, second, third] =
        graphs.each_ref().map(|(_, file, _)| lab.pursuit("cop-number").on(file.path()));
    let [ours @ .., textbook] =
        lab.race([first, second, third, lab.textbook(&format!("cops {}", yardstick.cops), file.path())])?;
    yardstick.check_textbook(&textbook.output)?;

    let mut table = Table::new("Hard cop numbers, read as graph6", &["Graph", "Cops", "Time, memory"]);
    for ((name, _, cops), run) in graphs.iter().zip(&ours) {
        expect(name, run.get("cop_number")?, (*cops).into())?;
        table.row(&[name, cops, run]);
    }
    table.row(&[&format!("`textbook cops` on {}", yardstick.name), &yardstick.cops, &textbook]);
    let seconds: f64 = ours.iter().map(|run| run.seconds).sum();
    let megabytes = ours.iter().map(|run| run.megabytes).fold(0.0, f64::max);
    table.goal("Time for all three, over that of `textbook`", seconds / textbook.seconds, TIMES, AtMost(4.0));
    table.goal("Memory, worst case", megabytes, MEGABYTES, AtMost(GIGABYTE));
    Ok(table)
}

pub(super) fn six_cops(lab: &Lab) -> Result<Table> {
    let [run] = lab.race([lab.pursuit("capture-time --graph hoffman-singleton --cops 6 --play")])?;
    expect("six cops on Hoffman–Singleton", run.get("capture_time")?, Value::Null)?;

    let mut table = Table::new("Six cops lose, by play alone", &["Graph", "Time, memory"]);
    table.row(&[&"Hoffman–Singleton", &run]);
    table.goal("Memory", run.megabytes, MEGABYTES, AtMost(GIGABYTE));
    Ok(table)
}

/// Points, then lines. The lines are the shifts of a perfect difference set.
fn plane_of_order_four() -> Result<Board> {
    const POINTS: u32 = 21;
    let incidences = |line| [0, 1, 4, 14, 16].map(|offset| ((line + offset) % POINTS, POINTS + line));
    Ok(Board::from_edges(2 * POINTS as usize, (0..POINTS).flat_map(incidences))?)
}
