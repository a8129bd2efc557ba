//! The hunter number: the fewest hunters who are sure to hit an unseen rabbit. Each round they shoot at a vertex
//! each, and then the rabbit must cross an edge. A rabbit that cannot is lost.
//!
//! `cargo run --release --example hunters_and_rabbit -- hypercube:3 grid:3,3 grid:4,4`

use std::error::Error;

use itertools::Itertools;
use pursuit_graphs::{Board, named};
use reachability::{Limits, Player, Rules, solve_locally};

const HUNTERS: Player = Player::Zero;

/// The hunters see nothing, so they play alone, against every place where the rabbit may be.
struct Hunt<'a> {
    board: &'a Board,
    hunters: usize,
}

/// Where the rabbit may be: a bit for each vertex.
type Places = u64;

impl Hunt<'_> {
    fn anywhere(&self) -> Places {
        self.board.vertices().map(|vertex| 1 << vertex).sum()
    }
}

impl Rules for Hunt<'_> {
    type Position = Places;

    fn starts(&self) -> impl IntoIterator<Item = Places> {
        [self.anywhere()]
    }

    fn turn(&self, _: &Places) -> Player {
        HUNTERS
    }

    fn moves(&self, places: &Places, moves: &mut Vec<Places>) {
        // A shot at a place where it cannot be is wasted, so they only choose which places to spare.
        let suspects = self.board.vertices().filter(|vertex| places >> vertex & 1 == 1);
        for spared in suspects.combinations((places.count_ones() as usize).saturating_sub(self.hunters)) {
            let hops = spared.into_iter().flat_map(|vertex| self.board.neighbours(vertex));
            moves.push(hops.fold(0, |places, vertex| places | 1 << vertex));
        }
    }

    fn winner(&self, places: &Places) -> Option<Player> {
        (*places == 0).then_some(HUNTERS)
    }
}

fn hunter_number(board: &Board) -> Result<usize, Box<dyn Error>> {
    if board.order() > 64 {
        return Err("this model holds up to 64 vertices".into());
    }
    let mut hunt = Hunt { board, hunters: 1 };
    // Only the winner is wanted, so exploring can stop at the first way to win.
    while solve_locally(&hunt, hunt.anywhere(), &Limits::default())?.winner != Some(HUNTERS) {
        hunt.hunters += 1;
    }
    Ok(hunt.hunters)
}

fn main() -> Result<(), Box<dyn Error>> {
    for name in std::env::args().skip(1).pad_using(1, |_| "petersen".into()) {
        println!("{name}\t{}", hunter_number(&named(&name)?)?);
    }
    Ok(())
}

#[test]
fn gives_the_known_values() {
    for (name, known) in [("hypercube:3", 3), ("grid:3,3", 2), ("grid:4,4", 3), ("path:6", 1)] {
        let board = &named(name).unwrap();
        assert_eq!(hunter_number(board).unwrap(), known, "{name}");
        assert!(reachability::check_rules(&Hunt { board, hunters: 2 }, &Limits::default()).passed());
    }
}
