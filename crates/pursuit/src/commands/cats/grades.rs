//! `grade-players`.

use std::fmt;

use cat_and_mice::{CAT, CatAndMice, MICE, Mistake, Pairing};
use clap::Args;
use reachability::{Describe, Outcome};
use serde::Serialize;

use super::mice::{MiceOptions, refusal};
use crate::context::Context;
use crate::error::Result;
use crate::output::JsonOption;

/// Grade the normal, hard and perfect players of Cat and Mice
///
/// For each pairing, prints the probability that the cat wins, summed over all play and not sampled. For each
/// imperfect player, prints its earliest move against best play that loses a won game or, if it has none, that
/// costs plies.
#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  pursuit grade-players\n  pursuit grade-players --board 6 --cat-x 3 --json"
)]
#[command(mut_arg("cat_x", |arg| arg.help("The cat's first column; odd [default: each in turn]")))]
pub(crate) struct GradePlayers {
    #[command(flatten)]
    game: MiceOptions,
    #[command(flatten)]
    json: JsonOption,
}

impl GradePlayers {
    pub(super) fn run(self, context: &Context) -> Result {
        let game = self.game.game()?;
        let starts = if self.game.names_a_start() { vec![game.start()] } else { game.openings() };
        let grades = game.grade(&starts, &context.limits).map_err(|limit| refusal(&game, limit))?;
        self.json.format().print([Report {
            title: game.title(),
            board: game.size(),
            starts: starts.iter().map(|start| start.cat().to_string()).collect(),
            pairings: grades.pairings.iter().map(PairingRow::from).collect(),
            gain_of_hard: Gains { cat: grades.gain_of_hard(CAT), mice: grades.gain_of_hard(MICE) },
            mistakes: grades.mistakes.iter().map(|mistake| MistakeRow::new(&game, mistake)).collect(),
        }])
    }
}

#[derive(Serialize)]
struct Report {
    #[serde(skip)]
    title: String,
    board: u32,
    starts: Vec<String>,
    pairings: Vec<PairingRow>,
    gain_of_hard: Gains,
    mistakes: Vec<MistakeRow>,
}

#[derive(Serialize)]
struct Gains {
    cat: f64,
    mice: f64,
}

#[derive(Serialize)]
struct PairingRow {
    cat: &'static str,
    mice: &'static str,
    cat_wins: f64,
    by_start: Vec<f64>,
}

impl From<&Pairing> for PairingRow {
    fn from(pairing: &Pairing) -> Self {
        let (cat, mice) = (pairing.cat.name(), pairing.mice.name());
        Self { cat, mice, cat_wins: pairing.cat_wins(), by_start: pairing.by_start.clone() }
    }
}

#[derive(Serialize)]
struct MistakeRow {
    side: String,
    skill: &'static str,
    ply: usize,
    worsens: &'static str,
    position: String,
    played: Choice,
    best: Choice,
    line: Vec<String>,
}

/// A move, and how the game ends after it.
#[derive(Serialize)]
struct Choice {
    #[serde(rename = "move")]
    words: String,
    winner: Option<String>,
    /// Counted from before the move.
    plies: Option<u32>,
}

impl MistakeRow {
    fn new(game: &CatAndMice, mistake: &Mistake) -> Self {
        let (ply, line) = (mistake.ply(), &mistake.line);
        let choice = |to, after: Outcome| Choice {
            words: game.describe_move(&line[ply - 1], to),
            winner: after.winner().map(|winner| game.side(winner).name),
            plies: after.before_move().rank().map(|rank| rank.plies()),
        };
        Self {
            side: game.side(mistake.side).name,
            skill: mistake.skill.name(),
            ply,
            worsens: if mistake.changes_winner() { "outcome" } else { "rank" },
            position: game.describe_position(&line[ply - 1]),
            played: choice(&line[ply], mistake.after_mistake),
            best: choice(&mistake.best, mistake.after_best),
            line: line.windows(2).map(|step| game.describe_move(&step[0], &step[1])).collect(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: the probability that the cat wins, by its start\n\ncat     mice   ", self.title)?;
        self.starts
            .iter()
            .map(String::as_str)
            .chain(["mean"])
            .try_for_each(|start| write!(f, "{start:>10}"))?;
        for PairingRow { cat, mice, cat_wins, by_start } in &self.pairings {
            write!(f, "\n{cat:<7} {mice:<7}")?;
            by_start
                .iter()
                .chain([cat_wins])
                .try_for_each(|&chance| write!(f, "{:>10}", probability(chance)))?;
        }
        let (cat, mice) = (comparison(self.gain_of_hard.cat), comparison(self.gain_of_hard.mice));
        write!(f, "\n\nAgainst normal mice, the hard cat does {cat} the normal cat.")?;
        write!(f, "\nAgainst the normal cat, hard mice do {mice} normal mice.")?;
        if self.mistakes.is_empty() {
            return f.write_str("\n\nNo player makes a mistake against best play.");
        }
        f.write_str("\n\nThe earliest mistakes against best play:")?;
        for MistakeRow { side, skill, ply, worsens, position, played, best, .. } in &self.mistakes {
            write!(f, "\n\n{skill} {side}: ply {ply} worsens the {worsens}, with the {position}")?;
            write!(f, "\n  played: {played}\n  best:   {best}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)?;
        match (&self.winner, self.plies) {
            (Some(winner), Some(plies)) => write!(f, " ({winner} in {plies})"),
            _ => Ok(()),
        }
    }
}

fn comparison(gain: f64) -> &'static str {
    /// Equal probabilities that were summed in different orders differ by less.
    const ROUNDING: f64 = 1e-12;
    match gain {
        _ if gain.abs() < ROUNDING => "as well as",
        _ if gain > 0.0 => "better than",
        _ => "worse than",
    }
}

/// Only certainty is shown as 0 or 1, however close a probability comes.
fn probability(chance: f64) -> String {
    const LAST_PLACE: f64 = 1e-6;
    if chance == 0.0 || chance == 1.0 {
        chance.to_string()
    } else if chance < LAST_PLACE {
        format!("{chance:.2e}")
    } else {
        format!("{:.6}", chance.min(1.0 - LAST_PLACE))
    }
}
