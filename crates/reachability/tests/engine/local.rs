use proptest::prelude::*;
use reachability::{Limits, Player, Rules, solve_locally};

use crate::reference::{seeded, tables};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_winner_is_that_of_the_definition(table in tables(40)) {
        for (start, outcome) in table.outcomes().into_iter().enumerate() {
            prop_assert_eq!(solve_locally(&table, start, &Limits::default()).unwrap().winner, outcome.winner());
        }
    }
}

/// From 0 a player may enter an endless tree at 1, or a corridor of 7 positions below 0.
struct Fork {
    chooser: Player,
    /// Who wins at the corridor's end; with `None` it leads back to 0.
    end: Option<Player>,
}

impl Rules for Fork {
    type Position = i64;

    fn starts(&self) -> impl IntoIterator<Item = i64> {
        [0]
    }
    fn turn(&self, _: &i64) -> Player {
        self.chooser
    }
    fn moves(&self, &at: &i64, moves: &mut Vec<i64>) {
        match at {
            0 => moves.extend([1, -1]),
            1.. => moves.extend([at * 2, at * 2 + 1]),
            _ => moves.push((at - 1) % 8),
        }
    }
    fn winner(&self, &at: &i64) -> Option<Player> {
        self.end.filter(|_| at == -7)
    }
}

#[test]
fn an_endless_game_is_decided_by_a_win_or_by_a_safe_cycle() {
    for (chooser, end) in
        [(Player::Zero, Some(Player::Zero)), (Player::One, Some(Player::One)), (Player::One, None)]
    {
        let verdict = solve_locally(&Fork { chooser, end }, 0, &Limits::default()).unwrap();
        assert_eq!(verdict.winner, Some(chooser));
        assert!(verdict.positions < 500, "{verdict:?}");
    }
}

/// Player 0 chooses between a long corridor to her goal, and a node where Player 1 may win or enter an endless tree.
struct Trap;

impl Rules for Trap {
    type Position = i64;

    fn starts(&self) -> impl IntoIterator<Item = i64> {
        [0]
    }
    fn turn(&self, &at: &i64) -> Player {
        if at == 1 { Player::One } else { Player::Zero }
    }
    fn moves(&self, &at: &i64, moves: &mut Vec<i64>) {
        match at {
            0 => moves.extend([1, -1]),
            1.. => moves.extend([at * 2, at * 2 + 1]),
            _ => moves.push(at - 1),
        }
    }
    fn winner(&self, at: &i64) -> Option<Player> {
        match at {
            2 => Some(Player::One),
            -1000 => Some(Player::Zero),
            _ => None,
        }
    }
}

#[test]
fn nothing_is_explored_behind_a_decided_position() {
    let verdict = solve_locally(&Trap, 0, &Limits::default()).unwrap();
    assert_eq!(verdict.winner, Some(Player::Zero));
    assert!(verdict.positions < 1020, "{verdict:?}");
}
