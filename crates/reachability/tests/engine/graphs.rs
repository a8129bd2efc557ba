use proptest::prelude::*;
use reachability::fixedbitset::FixedBitSet;
use reachability::petgraph::stable_graph::StableDiGraph;
use reachability::{Game, GameError, GraphGame, Limits, Node, Player};

use crate::reference::{seeded, tables};

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_game_survives_the_trip_through_petgraph(table in tables(20)) {
        let (game, limits) = (table.game(), Limits::default());
        let graph = game.to_petgraph();
        let back = GraphGame::new(&graph, |node| graph[node].owner, |node| graph[node].target).unwrap();
        let back = back.with_dead_ends(table.dead_ends).solve(&limits).unwrap();
        prop_assert_eq!(back.parts().0.edge_count(), game.edge_count());
        prop_assert_eq!(back.parts().1, &game.solve(&limits).unwrap());
    }

    #[test]
    fn holes_in_a_stable_graph_change_nothing(table in tables(20), gaps: [bool; 20]) {
        let mut graph = StableDiGraph::<Option<usize>, ()>::new();
        let mut holes = Vec::new();
        let mut ids = Vec::new();
        for (row, gap) in (0..table.rows.len()).zip(gaps) {
            ids.push(graph.add_node(Some(row)));
            holes.extend(gap.then(|| graph.add_node(None)));
        }
        for (row, &id) in table.rows.iter().zip(&ids) {
            graph.extend_with_edges(row.moves.iter().map(|&next| (id, ids[next])));
            graph.extend_with_edges(holes.iter().map(|&hole| (id, hole)));
        }
        graph.retain_nodes(|graph, id| graph[id].is_some());

        let row = |id: Node| &table.rows[graph[id].unwrap()];
        let game = GraphGame::new(&graph, |id| row(id).owner, |id| row(id).winner == Some(Player::Zero)).unwrap();
        let solved = game.with_dead_ends(table.dead_ends).solve(&Limits::default()).unwrap();
        let plain = table.game().solve(&Limits::default()).unwrap();
        for ((row, &id), rank) in ids.iter().enumerate().zip(table.ranks()) {
            prop_assert_eq!(solved.rank(id), rank);
            prop_assert_eq!(solved.region(Player::Zero).contains(id.index()), rank.is_some());
            prop_assert_eq!(solved.best_move(id), plain.best_move(Node::new(row)).map(|next| ids[next.index()]));
        }
        for hole in holes {
            prop_assert_eq!(solved.winner(hole), None);
            prop_assert!(!solved.region(Player::One).contains(hole.index()));
        }
    }
}

#[test]
fn arrays_that_make_no_game_are_refused() {
    let two_nodes = |starts: &[u32], successors: &[usize]| {
        let set = || FixedBitSet::with_capacity(2);
        Game::from_arrays(starts.to_vec(), successors.iter().copied().map(Node::new).collect(), set(), set())
    };
    assert_eq!(two_nodes(&[0, 0, 2], &[1, 0]).unwrap().edge_count(), 2);
    assert_eq!(two_nodes(&[0, 0, 2], &[2, 0]), Err(GameError::UnknownSuccessor { node: 1, successor: 2 }));
    for starts in [&[][..], &[0, 2], &[1, 1, 2], &[0, 3, 2], &[0, 1, 1]] {
        assert!(matches!(two_nodes(starts, &[1, 0]), Err(GameError::Malformed(_))), "{starts:?}");
    }
}
