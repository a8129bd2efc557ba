use std::io::{self, Write};

use reachability::{Game, Node, Solution};

use crate::NamedGame;

/// The ids of a game's nodes: their names if those are all numbers, and otherwise their indices.
struct Ids<'a> {
    named: &'a NamedGame,
    are_names: bool,
}

impl<'a> Ids<'a> {
    fn new(named: &'a NamedGame) -> Self {
        Self { named, are_names: named.game().nodes().all(|node| named.names().of(node).number().is_some()) }
    }

    fn of(&self, node: Node) -> u32 {
        self.named.names().of(node).number().filter(|_| self.are_names).unwrap_or(node.index() as u32)
    }

    /// One more than the largest. As a header it suits both the tools that want a count and those that want a bound.
    fn bound(&self) -> u64 {
        self.named.game().nodes().map(|node| u64::from(self.of(node)) + 1).max().unwrap_or(0)
    }
}

pub(crate) fn write_game(named: &NamedGame, out: &mut dyn Write) -> io::Result<()> {
    let game = named.game();
    let ids = Ids::new(named);
    writeln!(out, "parity {};", ids.bound())?;
    // Not every tool knows the `start` line, so it is left out where it says nothing.
    if let Some(start) = named.start().filter(|&start| game.nodes().any(|node| ids.of(node) < ids.of(start)))
    {
        writeln!(out, "start {};", ids.of(start))?;
    }
    for node in game.nodes() {
        let is_won = game.is_won_at_once(node);
        let (&first, others) =
            game.successors(node).split_first().filter(|_| !is_won).unwrap_or((&node, &[]));
        let priority = if is_won { 2 } else { 1 };
        write!(out, "{} {priority} {} {}", ids.of(node), game.owner(node).index(), ids.of(first))?;
        others.iter().try_for_each(|&next| write!(out, ",{}", ids.of(next)))?;
        let label = if ids.are_names {
            named.label(node).map(String::from)
        } else {
            Some(named.name(node).to_string())
        };
        if let Some(label) = label {
            // The format has no escapes.
            write!(out, " \"{}\"", label.replace('"', "'").replace(char::is_control, " "))?;
        }
        writeln!(out, ";")?;
    }
    Ok(())
}

pub(crate) fn write_solution(named: &NamedGame, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    let game = named.game();
    let ids = Ids::new(named);
    writeln!(out, "paritysol {};", ids.bound())?;
    for node in game.nodes() {
        let winner = solution.winner(node);
        write!(out, "{} {}", ids.of(node), winner.index())?;
        if winner == game.owner(node) {
            let next = solution.best_move(node).unwrap_or_else(|| move_after_the_end(game, solution, node));
            write!(out, " {}", ids.of(next))?;
        }
        writeln!(out, ";")?;
    }
    Ok(())
}

/// Parity play never ends, so a winner needs a move even where ours has: one that stays put or stays
/// in the region if there is one, and at a dead end the self-loop that `write_game` gives it.
fn move_after_the_end(game: &Game, solution: &Solution, node: Node) -> Node {
    let drawback = |&next: &Node| (next != node, solution.rank(next).is_none(), next);
    game.successors(node).iter().copied().min_by_key(drawback).unwrap_or(node)
}
