//! Doing one shard.

use cops_and_robbers::{Census, Solver};

use super::folder::{Folder, State, blame};
use super::shard_file::ShardWriter;
use super::source::Source;
use crate::commands::cops::{CensusRow, order_and_cop_number, push_line};
use crate::context::Context;
use crate::error::Result;
use crate::{graph_input, output};

/// Sees to it that a shard has a result. False if another run is at it and we are not to `wait`.
pub(super) fn complete(folder: &Folder, shard: u32, wait: bool, context: &Context) -> Result<bool> {
    let Some(_claim) = folder.claim(shard, wait)? else { return Ok(false) };
    let state = folder.state(shard)?;
    if matches!(state, State::Damaged) {
        output::note(format!("{} is damaged; doing it again", folder.result_file(shard).display()));
    }
    if !matches!(state, State::Done(_)) {
        count(folder, shard, &context.for_part()).inspect_err(|error| folder.record_failure(shard, error))?;
    }
    folder.tidy_shard(shard);
    Ok(true)
}

#[derive(Default)]
struct Tally {
    census: Census,
    kept: Vec<u8>,
}

fn count(folder: &Folder, shard: u32, context: &Context) -> Result {
    let (plan, path, name) = (&folder.plan, folder.result_file(shard), format!("shard {shard}"));
    let solver = Solver::new(plan.rules).with_limits(context.limits.clone());
    output::write_file(&path, |file| {
        let (source, graphs) = Source::start(plan.source_of(shard)).map_err(|error| error.in_file(&name))?;
        let (mut writer, mut census) = (ShardWriter::new(file), Census::default());
        let counted = graph_input::stream_of_lines(graphs, &name).fold(
            context,
            |graph, tally: &mut Tally| {
                let (order, cops) = order_and_cop_number(&solver, graph)?;
                if plan.keep.is_some_and(|range| range.contains(cops)) {
                    push_line(graph, &mut tally.kept)?;
                }
                tally.census.add(order, cops);
                Ok(())
            },
            |tally| {
                census.merge(&tally.census);
                writer.write_lines(&tally.kept).map_err(blame(&path))
            },
        );
        match counted {
            Ok(()) => source.finish(),
            Err(error) => Err(source.explain(error)),
        }
        .map_err(|error| error.in_file(&name))?;
        writer.finish(shard, plan, CensusRow::all(&census))
    })
}
