//! The kernel against the general path, under each rule that it can play.

use anyhow::Result;

use crate::job::expect;
use crate::lab::Lab;
use crate::table::Goal::AtLeast;
use crate::table::{TIMES, Table, times};

const RULES: [&str; 9] = [
    "classic",
    "lazy",
    "cop-speed=2",
    "robber-speed=2",
    "robber-speed=inf",
    "capture-distance=1",
    "lazy,cop-speed=2,robber-speed=2,capture-distance=1",
    "active",
    "surround",
];

pub(super) fn kernel_against_general(lab: &Lab) -> Result<Table> {
    let mut table = Table::new("Three cops on the 6×6 torus", &["Rules", "Kernel", "General path", "Faster"]);
    let mut worst = f64::INFINITY;
    for rules in RULES {
        let [kernel, general] = lab.race(["kernel", "general"].map(|engine| {
            lab.pursuit(&format!("capture-time --graph torus:6,6 --cops 3 --rules {rules} --engine {engine}"))
        }))?;
        for key in ["capture_time", "placement"] {
            expect(rules, kernel.get(key)?, general.get(key)?)?;
        }
        let speed = kernel.speed_against(&general);
        table.row(&[&format!("`{rules}`"), &kernel, &general, &times(speed)]);
        worst = worst.min(speed);
    }
    table.goal("Faster, worst case", worst, TIMES, AtLeast(10.0));
    Ok(table)
}
