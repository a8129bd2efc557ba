//! The census of order 10, against the program that writes its input.

use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;
use serde_json::json;

use crate::job::{Job, expect};
use crate::lab::{Lab, geng};
use crate::table::Goal::{AtLeast, AtMost};
use crate::table::{MEGABYTES, TIMES, Table};

/// A file of the connected graphs of this order.
pub(super) fn connected_graphs(lab: &Lab, order: usize) -> Result<PathBuf> {
    lab.generated(&format!("connected{order}.g6"), Command::new(geng()?).args(["-cq", &order.to_string()]))
}

pub(super) fn against_geng(lab: &Lab) -> Result<Table> {
    let (graphs, copy) = (connected_graphs(lab, 10)?, lab.scratch("")?);
    let [ours, geng] =
        lab.race([lab.pursuit("census").on(&graphs), Job::new(geng()?, "-cq 10").on(copy.path())])?;
    let counts = ours.rows()?.iter().map(|row| json!([row["cop_number"], row["count"]])).collect();
    expect("the census", counts, json!([[1, 2_258_314], [2, 9_458_256], [3, 1]]))?;

    let mut table = Table::new("Census", &["Graphs", "`pursuit census`", "`geng -c 10`"]);
    table.row(&[&"connected, of order 10", &ours, &geng]);
    table.goal("Faster than `geng` writes the file", ours.speed_against(&geng), TIMES, AtLeast(2.0));
    table.goal("Memory", ours.megabytes, MEGABYTES, AtMost(64.0));
    Ok(table)
}
