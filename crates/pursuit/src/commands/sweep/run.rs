//! `pursuit sweep`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::folder::Folder;
use super::plan::Plan;
use super::slurm::{self, SlurmOptions};
use super::{local, shard};
use crate::commands::cops::{CensusRow, CopRange, RulesOption};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::output::{self, TableOptions};

/// Take a census in shards, here or on Slurm; a new run does only what is missing
#[derive(Debug, Args)]
#[command(mut_arg("rules", |rules| rules.requires("source")), after_help = "\
Examples:
  pursuit sweep runs/order10 --source 'geng -cq 10 {shard}/{shards}' --shards 20 --keep 3:
  pursuit sweep runs/order11 --source 'geng -cq 11 {shard}/{shards}' --shards 2000 --on slurm -- --time=30
  pursuit sweep runs/order11")]
pub(crate) struct Sweep {
    /// The sweep's folder; given alone, the sweep in it goes on
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A shell command that writes a shard's graphs, one a line; {shard} and {shards} are filled in
    #[arg(long, value_name = "COMMAND", requires = "shards")]
    source: Option<String>,
    /// How many shards there are; they are numbered from 0
    #[arg(long, value_name = "N", requires = "source")]
    shards: Option<u32>,
    #[command(flatten)]
    rules: RulesOption,
    /// Keep the graphs with these cop numbers, for `pursuit sweep-kept`: 3, 3:, :2 or 2:3
    #[arg(long, value_name = "RANGE", requires = "source")]
    keep: Option<CopRange>,
    /// Where the shards run
    #[arg(long, value_name = "WHERE", default_value = "local")]
    on: Place,
    /// Do only this shard and print nothing, for GNU parallel or another scheduler
    #[arg(long, value_name = "I", conflicts_with = "on")]
    shard: Option<u32>,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    slurm: SlurmOptions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Place {
    Local,
    Slurm,
}

impl Sweep {
    pub(super) fn run(self, context: &Context) -> Result {
        self.slurm.check(self.on == Place::Slurm)?;
        let folder = self.open()?;
        if let Some(shard) = self.shard {
            self.check_shard(&folder.plan)?;
            return shard::complete(&folder, shard, true, context).map(drop);
        }
        match self.on {
            Place::Local => local::run(&folder, context)?,
            Place::Slurm if self.slurm.submit(&folder, context)? => {}
            Place::Slurm if self.slurm.wait => slurm::wait(&folder)?,
            Place::Slurm => {
                output::note("when the jobs have ended, the same command prints the totals");
                return Ok(());
            }
        }
        let totals = folder.totals()?;
        folder.tidy();
        CensusRow::print(&totals, folder.plan.rules, self.table.format())
    }

    fn open(&self) -> Result<Folder> {
        let Some((source, shards)) = self.source.clone().zip(self.shards) else {
            return Folder::open(&self.folder);
        };
        let plan = Plan { source, shards, rules: self.rules.variant(), keep: self.keep };
        plan.fault().map_or(Ok(()), |fault| Err(Error::usage(fault)))?;
        self.check_shard(&plan)?;
        Folder::open_for(&self.folder, plan)
    }

    fn check_shard(&self, plan: &Plan) -> Result {
        match self.shard.filter(|&shard| shard >= plan.shards) {
            Some(shard) => Err(Error::usage(format!(
                "there is no shard {shard}: they run from 0 to {}",
                plan.shards - 1
            ))),
            None => Ok(()),
        }
    }
}
