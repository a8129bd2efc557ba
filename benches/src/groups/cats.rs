//! The two Cat and Mouse puzzles, far beyond their usual sizes.

use anyhow::Result;
use pursuit_graphs::Board;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::job::expect;
use crate::lab::Lab;
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::{MEGABYTES, TIMES, Table, times};

const SIDE: usize = 64;

pub(super) fn mouse(lab: &Lab) -> Result<Table> {
    let mut table = Table::new(
        "Cat and Mouse on 1,000 vertices, with edge probability 0.1",
        &["Seed", "Winner", "`pursuit`", "`textbook mouse`", "Faster"],
    );
    let mut worst = f64::INFINITY;
    for seed in 1..=3 {
        let file = lab.graph6(&random_graph(1000, 0.1, seed)?)?;
        let [ours, textbook] =
            lab.race([lab.pursuit("cat-and-mouse").on(file.path()), lab.textbook("mouse", file.path())])?;
        expect("Cat and Mouse", ours.get("answer")?, textbook.output.parse()?)?;

        let speed = ours.speed_against(&textbook);
        table.row(&[
            &seed,
            &ours.get("winner")?.as_str().unwrap_or_default(),
            &ours,
            &textbook,
            &times(speed),
        ]);
        worst = worst.min(speed);
    }
    table.goal("Faster, worst case", worst, TIMES, AtLeast(5.0));
    Ok(table)
}

pub(super) fn maze(lab: &Lab) -> Result<Table> {
    let mut table = Table::new(
        "Cat and Mouse II on 64×64 cells",
        &["Grid", "Cat's jump", "Mouse's jump", "Winner", "Time, memory"],
    );
    let (open, winding) = (("open", grid(|_, _| false)), ("one winding corridor", grid(is_corridor_wall)));
    let mut worst = 0.0;
    for ((name, grid), cat, mouse) in [(&open, 1, 1), (&open, 1, 8), (&open, 8, 8), (&winding, 1, 3)] {
        let file = lab.scratch(grid)?;
        let command = format!("cat-and-mouse-2 --cat-jump {cat} --mouse-jump {mouse}");
        let [run] = lab.race([lab.pursuit(&command).on(file.path())])?;
        table.row(&[name, &cat, &mouse, &run.get("winner")?.as_str().unwrap_or_default(), &run]);
        worst = run.megabytes.max(worst);
    }
    table.goal("Memory, worst case", worst, MEGABYTES, AtMost(500.0));
    Ok(table)
}

fn random_graph(order: u32, probability: f64, seed: u64) -> Result<Board> {
    let mut rng = Pcg64::seed_from_u64(seed);
    let pairs = (0..order).flat_map(|v| (0..v).map(move |u| (u, v)));
    Ok(Board::from_edges(order as usize, pairs.filter(|_| rng.random_bool(probability)))?)
}

/// The cat in a corner, the mouse further along the first row, and the food in the last one.
fn grid(is_wall: impl Fn(usize, usize) -> bool) -> String {
    let cell = |row, column| match (row, column) {
        (0, 0) => 'C',
        _ if (row, column) == (0, SIDE / 2) => 'M',
        _ if (row, column) == (SIDE - 1, 0) => 'F',
        _ if is_wall(row, column) => '#',
        _ => '.',
    };
    (0..SIDE).flat_map(|row| (0..SIDE).map(move |column| cell(row, column)).chain(['\n'])).collect()
}

/// Every second row is a wall, with its gap at alternate ends.
fn is_corridor_wall(row: usize, column: usize) -> bool {
    row % 2 == 1 && column != if row % 4 == 1 { SIDE - 1 } else { 0 }
}
