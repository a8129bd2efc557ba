//! The damage number: how many vertices a robber can damage against one cop. He damages a vertex by standing on
//! it through a cop turn without being caught.
//!
//! `cargo run --release --example damage_number -- path:7 cycle:7 petersen`

use std::error::Error;

use itertools::Itertools;
use pursuit_graphs::{Board, Vertex, named};
use reachability::{Limits, Outcome, Player, Rules, Solved, solve};

// It is the robber who has something to reach.
const ROBBER: Player = Player::Zero;
const COP: Player = Player::One;

/// Can he damage `goal` vertices?
struct Damage<'a> {
    board: &'a Board,
    goal: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Position {
    cop: Option<Vertex>,
    robber: Option<Vertex>,
    /// A bit for each vertex.
    damaged: u64,
    turn: Player,
}

const START: Position = Position { cop: None, robber: None, damaged: 0, turn: COP };

impl Rules for Damage<'_> {
    type Position = Position;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        [START]
    }

    fn turn(&self, position: &Position) -> Player {
        position.turn
    }

    fn moves(&self, &now: &Position, moves: &mut Vec<Position>) {
        let from = if now.turn == COP { now.cop } else { now.robber };
        let reaches = |&to: &Vertex| from.is_none_or(|from| from == to || self.board.has_edge(from, to));
        moves.extend(self.board.vertices().filter(reaches).map(|to| match now.turn {
            ROBBER => Position { robber: Some(to), turn: COP, ..now },
            COP => {
                let damage = now.robber.filter(|&robber| robber != to).map_or(0, |robber| 1 << robber);
                Position { cop: Some(to), damaged: now.damaged | damage, turn: ROBBER, ..now }
            }
        }));
    }

    fn winner(&self, now: &Position) -> Option<Player> {
        let caught = now.cop.is_some() && now.cop == now.robber;
        if now.damaged.count_ones() >= self.goal { Some(ROBBER) } else { caught.then_some(COP) }
    }
}

fn damage_number(board: &Board) -> Result<u32, Box<dyn Error>> {
    if board.order() > 64 {
        return Err("this model holds up to 64 vertices".into());
    }
    let mut goal = 1;
    while let Some(Outcome::Win(ROBBER, _)) =
        solve(Damage { board, goal }, &Limits::default())?.outcome(&START)
    {
        goal += 1;
    }
    Ok(goal - 1)
}

fn main() -> Result<(), Box<dyn Error>> {
    for name in std::env::args().skip(1).pad_using(1, |_| "petersen".into()) {
        println!("{name}\t{}", damage_number(&named(&name)?)?);
    }
    Ok(())
}

#[test]
fn gives_the_known_values() {
    for (name, known) in [("path:7", 2), ("cycle:7", 3), ("petersen", 5), ("complete:4", 0)] {
        let board = &named(name).unwrap();
        assert_eq!(damage_number(board).unwrap(), known, "{name}");
        assert!(reachability::check_rules(&Damage { board, goal: 3 }, &Limits::default()).passed());
    }
}
