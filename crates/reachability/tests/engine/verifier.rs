use proptest::prelude::*;
use reachability::{DeadEnds, Game, GameBuilder, Limits, Node, Player, Rank, Solution, verify};

use crate::reference::{seeded, tables};

type Entry = (Option<Rank>, Option<Node>);

fn entries(game: &Game) -> Vec<Entry> {
    let solution = game.solve(&Limits::default()).unwrap();
    game.nodes().map(|node| (solution.rank(node), solution.best_move(node))).collect()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn any_change_at_one_node_is_rejected_unless_it_is_an_equally_good_move(table in tables(8)) {
        let game = table.game();
        let right = entries(&game);
        let ranks = (0..9).map(|plies| Some(Rank::new(plies))).chain([None]);
        let moves = || game.nodes().map(Some).chain([None]);
        let rank_at = |next: Option<Node>| next.map(|next| right[next.index()].0);
        for entry in ranks.flat_map(|rank| moves().map(move |next| (rank, next))) {
            for node in game.nodes() {
                let (rank, best) = right[node.index()];
                let is_legal = entry.1.is_none_or(|next| game.successors(node).contains(&next));
                let is_right = entry.0 == rank && is_legal && rank_at(entry.1) == rank_at(best);
                let mut changed = right.clone();
                changed[node.index()] = entry;
                prop_assert_eq!(verify(&game, &Solution::from_nodes(changed).unwrap()).is_ok(), is_right);
            }
        }
    }

    #[test]
    fn the_solution_of_another_game_passes_only_if_its_ranks_are_right(table in tables(6), flip in 0..6_usize) {
        let mut other = table.clone();
        if let Some(row) = other.rows.get_mut(flip) {
            row.owner = row.owner.opponent();
        }
        let passes = verify(&table.game(), &other.game().solve(&Limits::default()).unwrap()).is_ok();
        prop_assert!(!passes || table.ranks() == other.ranks());
    }
}

const NAMES: [&str; 6] = ["goal", "hers", "his", "safe", "stuck", "near"];

fn example() -> Game {
    let mut builder = GameBuilder::default();
    let nodes: [(_, &[usize]); 6] = [
        (Player::Zero, &[0]),
        (Player::Zero, &[0, 5, 3]),
        (Player::One, &[0, 5]),
        (Player::One, &[3, 0]),
        (Player::One, &[]),
        (Player::Zero, &[0]),
    ];
    for (node, (owner, moves)) in nodes.into_iter().enumerate() {
        builder.add_node(owner, node == 0, moves.iter().copied().map(Node::new)).unwrap();
    }
    builder.build().unwrap()
}

#[test]
fn each_kind_of_fault_is_put_in_plain_words() {
    let game = example();
    let fault = |node: usize, rank: Option<u32>, next: Option<usize>| {
        let mut changed = entries(&game);
        changed[node] = (rank.map(Rank::new), next.map(Node::new));
        let error = verify(&game, &Solution::from_nodes(changed).unwrap()).unwrap_err();
        assert_eq!(error.node(), Some(Node::new(node)));
        error.describe(|node| NAMES[node.index()])
    };
    let messages = [
        fault(0, None, None),
        fault(0, Some(0), Some(0)),
        fault(4, Some(0), None),
        fault(1, Some(2), Some(5)),
        fault(1, None, Some(3)),
        fault(3, Some(1), Some(0)),
        fault(1, Some(1), None),
        fault(1, Some(1), Some(2)),
        fault(1, Some(1), Some(5)),
        fault(2, Some(2), Some(0)),
        fault(3, None, Some(0)),
    ];
    assert_eq!(
        messages.join("\n"),
        "node goal is a target, so it has rank 0, but the solution gives it to Player 1
play is over at node goal, but the solution moves on to goal
node stuck is a dead end and no target, so Player 1 wins there, but the solution gives it rank 0
Player 0's best move from node hers is to goal (rank 0), so the node has rank 1, but the solution gives it rank 2
Player 0's best move from node hers is to goal (rank 0), so the node has rank 1, but the solution gives it to Player 1
Player 1's best move from node safe is to safe (rank 1), so the node has rank 2, but the solution gives it rank 1
node hers has moves, but the solution chooses none
the solution moves from node hers to his, but there is no such edge
the solution moves from node hers to near (rank 1), but goal (rank 0) is better for Player 0
the solution moves from node his to goal (rank 0), but near (rank 1) is better for Player 1
the solution moves from node safe to goal (rank 0), but safe (won by Player 1) is better for Player 1"
    );
}

#[test]
fn a_solution_for_another_size_or_convention_is_rejected() {
    let game = example();
    let error = verify(&game, &Solution::from_nodes([]).unwrap()).unwrap_err();
    assert_eq!(error.to_string(), "the game has 6 nodes, but the solution has 0");
    let solution = game.solve(&Limits::default()).unwrap();
    let error = verify(&game.with_dead_ends(DeadEnds::StuckPlayerLoses), &solution).unwrap_err();
    assert_eq!(
        error.to_string(),
        "node 4 leaves Player 1 stuck, so it has rank 0, but the solution gives it to Player 1"
    );
}
