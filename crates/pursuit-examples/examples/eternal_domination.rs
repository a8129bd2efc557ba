//! The eternal domination number: the fewest guards, on distinct vertices, that can answer attacks for ever. The
//! attacker names an unguarded vertex, and one adjacent guard must move there.
//!
//! `cargo run --release --example eternal_domination -- cycle:5 cycle:7 petersen`

use std::error::Error;

use itertools::Itertools;
use pursuit_graphs::{Board, Vertex, named};
use reachability::{LimitError, Limits, Outcome, Player, Rules, Solved, solve};

const ATTACKER: Player = Player::Zero;
const DEFENDER: Player = Player::One;

struct Siege<'a> {
    board: &'a Board,
    guards: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Position {
    guards: Vec<Vertex>,
    attack: Option<Vertex>,
}

impl Rules for Siege<'_> {
    type Position = Position;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        self.board.vertices().combinations(self.guards).map(|guards| Position { guards, attack: None })
    }

    fn turn(&self, now: &Position) -> Player {
        if now.attack.is_some() { DEFENDER } else { ATTACKER }
    }

    fn moves(&self, Position { guards, attack }: &Position, moves: &mut Vec<Position>) {
        let Some(attack) = *attack else {
            let unguarded = self.board.vertices().filter(|vertex| !guards.contains(vertex));
            return moves
                .extend(unguarded.map(|vertex| Position { guards: guards.clone(), attack: Some(vertex) }));
        };
        for mover in guards.iter().positions(|&guard| self.board.has_edge(guard, attack)) {
            let mut guards = guards.clone();
            guards[mover] = attack;
            moves.push(Position { guards, attack: None });
        }
    }

    fn winner(&self, now: &Position) -> Option<Player> {
        let Some(attack) = now.attack else { return (self.guards == self.board.order()).then_some(DEFENDER) };
        (!now.guards.iter().any(|&guard| self.board.has_edge(guard, attack))).then_some(ATTACKER)
    }

    /// The guards are alike, which saves a factor of k!.
    fn canonical(&self, mut position: Position) -> Position {
        position.guards.sort_unstable();
        position
    }

    fn heap_size(&self, position: &Position) -> usize {
        size_of_val(position.guards.as_slice())
    }
}

fn eternal_domination_number(board: &Board) -> Result<usize, LimitError> {
    for guards in 0..board.order() {
        let solved = solve(Siege { board, guards }, &Limits::default())?;
        if solved.rules().starts().into_iter().any(|start| solved.outcome(&start) == Some(Outcome::Hold)) {
            return Ok(guards);
        }
    }
    Ok(board.order())
}

fn main() -> Result<(), Box<dyn Error>> {
    for name in std::env::args().skip(1).pad_using(1, |_| "petersen".into()) {
        println!("{name}\t{}", eternal_domination_number(&named(&name)?)?);
    }
    Ok(())
}

#[test]
fn gives_the_known_values() {
    for (name, known) in [("cycle:5", 3), ("cycle:7", 4), ("petersen", 5), ("empty:3", 3)] {
        let board = &named(name).unwrap();
        assert_eq!(eternal_domination_number(board), Ok(known), "{name}");
        assert!(reachability::check_rules(&Siege { board, guards: 3 }, &Limits::default()).passed());
    }
}
