use std::fmt;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use reachability::algorithms::{self, Algorithm};
use reachability::{Game, Limits, Node, Player, Rank, Solution};
use reachability_formats::{NamedGame, SolutionFormat};
use serde::Serialize;

use super::game_input::{FileOptions, algorithm_parser, find_node};
use crate::error::{Error, Result};
use crate::input::Input;
use crate::output::{self, JsonOption};

/// Solve a reachability game from a JSON, DOT or PGSolver file
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  pursuit solve house.json --node hall
  pursuit solve parity.pg --target-priority 4 --solution solution.json")]
pub(crate) struct Solve {
    /// A game file, or - for standard input
    #[arg(default_value = "-")]
    game: PathBuf,
    #[command(flatten)]
    file: FileOptions,
    /// Give the winner, rank and best move of this node
    #[arg(long, value_name = "NAME")]
    node: Option<String>,
    /// The attractor algorithm; all give the same answer
    #[arg(long, value_name = "A", value_parser = algorithm_parser(), default_value = algorithms::DEFAULT.name())]
    algorithm: &'static dyn Algorithm,
    /// Write every node's winner, rank and best move to this file, or with - in place of the summary
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// The format of that file
    #[arg(long, value_name = "FORMAT", default_value = "json", requires = "solution")]
    solution_format: WrittenAs,
    #[command(flatten)]
    json: JsonOption,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum WrittenAs {
    Json,
    Paritysol,
}

impl Solve {
    pub(super) fn run(self, limits: &Limits) -> Result {
        if self.solution.as_deref().is_some_and(|path| is_same_file(path, &self.game)) {
            return Err(Error::usage("--solution would overwrite the game"));
        }
        let input = Input::from(self.game);
        let named = self.file.load(&input, limits)?;
        let asked =
            self.node.map(|name| find_node(&named, &name)).transpose().map_err(|error| input.blame(error))?;
        let game = named.game();
        let solution = game.solve_with(self.algorithm, limits).map_err(|error| input.blame(error))?;
        note_surprises(&named, &solution);

        if let Some(path) = &self.solution {
            let format = match self.solution_format {
                WrittenAs::Json => SolutionFormat::Json,
                WrittenAs::Paritysol => SolutionFormat::ParitySol,
            };
            output::write_file(path, |file| Ok(named.write_solution(&solution, format, file)?))?;
            if path == Path::new("-") {
                return Ok(());
            }
        }
        let answer = |node| Answer::new(&named, &solution, node);
        self.json.format().print([Summary {
            nodes: game.node_count(),
            edges: game.edge_count(),
            won_by_0: solution.won_by(Player::Zero),
            max_rank: solution.max_rank(),
            asked: asked.map(answer),
            start: named.start().map(answer),
        }])
    }
}

fn is_same_file(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| a.is_file() && b.canonicalize().is_ok_and(|b| a == b))
}

/// Says where the answer rests on something that the user may not have meant.
fn note_surprises(named: &NamedGame, solution: &Solution) {
    let game = named.game();
    if solution.node_count() > 0 && !game.nodes().any(|node| game.is_target(node)) {
        output::note("the game has no target");
    }
    if let Some(node) = (!named.states_dead_ends()).then(|| dead_end_of_player_one(game)).flatten() {
        output::note(format_args!(
            "Player 1 is stuck at node {}, and wins there since it is no target; \
             with --dead-ends stuck-player-loses he would lose",
            named.name(node)
        ));
    }
}

/// The conventions differ only at such a node.
fn dead_end_of_player_one(game: &Game) -> Option<Node> {
    let mut dead_ends = game.nodes().filter(|&node| game.successors(node).is_empty());
    dead_ends.find(|&node| game.owner(node) == Player::One && !game.is_target(node))
}

#[derive(Serialize)]
struct Summary {
    nodes: usize,
    edges: usize,
    won_by_0: usize,
    max_rank: Option<Rank>,
    #[serde(flatten)]
    asked: Option<Answer>,
    #[serde(skip)]
    start: Option<Answer>,
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { nodes, edges, won_by_0, .. } = self;
        writeln!(f, "nodes {nodes}, edges {edges}")?;
        write!(f, "won by Player 0: {won_by_0}")?;
        if let Some(rank) = self.max_rank {
            write!(f, ", greatest rank {rank}")?;
        }
        write!(f, "\nwon by Player 1: {}", nodes - won_by_0)?;
        self.asked.as_ref().or(self.start.as_ref()).map_or(Ok(()), |answer| write!(f, "\n{answer}"))
    }
}

/// How play goes from one node.
#[derive(Serialize)]
struct Answer {
    node: String,
    owner: Player,
    winner: Player,
    rank: Option<Rank>,
    #[serde(rename = "move")]
    best_move: Option<String>,
}

impl Answer {
    fn new(named: &NamedGame, solution: &Solution, node: Node) -> Self {
        let name = |node| named.name(node).to_string();
        Self {
            node: name(node),
            owner: named.game().owner(node),
            winner: solution.winner(node),
            rank: solution.rank(node),
            best_move: solution.best_move(node).map(name),
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from node {}: {} wins", self.node, self.winner)?;
        match self.rank.map(Rank::plies) {
            None => {}
            Some(0) => f.write_str(" at once")?,
            Some(1) => f.write_str(" in 1 ply")?,
            Some(plies) => write!(f, " in {plies} plies")?,
        }
        self.best_move.iter().try_for_each(|next| write!(f, "; {}'s best move is to {next}", self.owner))
    }
}
