//! Random games, and the definitions to hold the engine to.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reachability::{DeadEnds, Game, GameBuilder, Goals, Node, Outcome, Player, Rank, Rules};

pub(crate) fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::with_cases(400)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) owner: Player,
    pub(crate) winner: Option<Player>,
    pub(crate) moves: Vec<usize>,
}

/// A game as a row for each node. As a `Game`, its targets are the rows that Player 0 has won.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub(crate) rows: Vec<Row>,
    pub(crate) goals: Goals,
    pub(crate) dead_ends: DeadEnds,
}

/// Games with loops, parallel edges and dead ends; some are empty, and some have no target.
pub(crate) fn tables(most_nodes: usize) -> impl Strategy<Value = Table> {
    let rows = (0..=most_nodes).prop_flat_map(|count| {
        let player = || prop::sample::select(&Player::BOTH[..]);
        let row = (player(), prop::option::weighted(0.25, player()), vec(0..count.max(1), 0..5));
        vec(row.prop_map(|(owner, winner, moves)| Row { owner, winner, moves }), count)
    });
    let goals = prop::sample::select(&[Goals::One, Goals::Two, Goals::TwoWithoutDraws][..]);
    let dead_ends = prop::sample::select(&[DeadEnds::PlayerOneWins, DeadEnds::StuckPlayerLoses][..]);
    (rows, goals, dead_ends).prop_map(|(rows, goals, dead_ends)| Table { rows, goals, dead_ends })
}

/// Applies the equations that define a rank until nothing changes. `end` gives the rank where play stops.
fn fixpoint(rows: &[Row], hurrier: Player, end: impl Fn(&Row) -> Option<Option<u32>>) -> Vec<Option<Rank>> {
    const NEVER: u32 = u32::MAX;
    let mut plies = vec![NEVER; rows.len()];
    loop {
        let update = |row: &Row| {
            let later = row.moves.iter().map(|&next| plies[next].saturating_add(1));
            let played = if row.owner == hurrier { later.min() } else { later.max() };
            end(row).unwrap_or(played).unwrap_or(NEVER)
        };
        let next: Vec<_> = rows.iter().map(update).collect();
        if next == plies {
            return plies.into_iter().map(|plies| (plies != NEVER).then(|| Rank::new(plies))).collect();
        }
        plies = next;
    }
}

impl Table {
    pub(crate) fn game(&self) -> Game {
        let mut builder = GameBuilder::default();
        for row in &self.rows {
            let moves = row.moves.iter().copied().map(Node::new);
            builder.add_node(row.owner, row.winner == Some(Player::Zero), moves).unwrap();
        }
        builder.build().unwrap().with_dead_ends(self.dead_ends)
    }

    /// The ranks of `self.game()`.
    pub(crate) fn ranks(&self) -> Vec<Option<Rank>> {
        fixpoint(&self.rows, Player::Zero, |row| {
            let stuck = row.owner == Player::One && row.moves.is_empty();
            let won =
                row.winner == Some(Player::Zero) || stuck && self.dead_ends == DeadEnds::StuckPlayerLoses;
            won.then_some(Some(0))
        })
    }

    /// The outcomes of the table as `Rules`.
    pub(crate) fn outcomes(&self) -> Vec<Outcome> {
        let [zero, one] = Player::BOTH.map(|player| {
            fixpoint(&self.rows, player, |row| row.winner.map(|winner| (winner == player).then_some(0)))
        });
        let outcome = |ranks| match (ranks, self.goals) {
            ((Some(rank), _), _) => Outcome::Win(Player::Zero, rank),
            ((_, Some(rank)), Goals::Two | Goals::TwoWithoutDraws) => Outcome::Win(Player::One, rank),
            (_, Goals::Two) => Outcome::Draw,
            _ => Outcome::Hold,
        };
        zero.into_iter().zip(one).map(outcome).collect()
    }
}

impl Rules for Table {
    type Position = usize;

    fn starts(&self) -> impl IntoIterator<Item = usize> {
        0..self.rows.len()
    }
    fn turn(&self, &row: &usize) -> Player {
        self.rows[row].owner
    }
    fn moves(&self, &row: &usize, moves: &mut Vec<usize>) {
        assert_eq!(self.rows[row].winner, None, "asked for the moves of an ended game");
        moves.extend(&self.rows[row].moves);
    }
    fn winner(&self, &row: &usize) -> Option<Player> {
        self.rows[row].winner
    }
    fn goals(&self) -> Goals {
        self.goals
    }
}

/// A binary tree of Player 0's, all of whose branches end on `last`. It is endless, in effect, if that is huge.
pub(crate) struct Tree {
    pub(crate) last: u64,
}

impl Rules for Tree {
    type Position = u64;

    fn starts(&self) -> impl IntoIterator<Item = u64> {
        [1]
    }
    fn turn(&self, _: &u64) -> Player {
        Player::Zero
    }
    fn moves(&self, &node: &u64, moves: &mut Vec<u64>) {
        moves.extend([node * 2, node * 2 + 1].map(|child| child.min(self.last)));
    }
    fn winner(&self, &node: &u64) -> Option<Player> {
        (node == self.last).then_some(Player::Zero)
    }
    fn goals(&self) -> Goals {
        Goals::Two
    }
}
