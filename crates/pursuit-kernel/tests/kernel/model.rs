//! A random chase, stated twice: for the kernel, and plainly as `Rules`.

use std::hash::BuildHasher;

use itertools::Itertools;
use pursuit_kernel::{Chase, Steps, Turn, VertexSet, teams};
use rand::{RngExt, SeedableRng};
use reachability::{Player, Rules};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) places: usize,
    pub(crate) vertices: usize,
    pub(crate) pursuers: usize,
}

pub(crate) struct Model {
    shape: Shape,
    seed: u64,
    pursuer: Steps,
    evader: Steps,
    reach: Option<Steps>,
    one_at_a_time: bool,
    blocks_steps: bool,
    has_escapes: bool,
}

type Position = (Vec<u32>, u32, Turn);

impl Model {
    pub(crate) fn random(shape: Shape, seed: u64) -> Self {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(seed);
        let [by_reach, one_at_a_time, blocks_steps, has_escapes, stays] =
            [0.5, 0.3, 0.3, 0.3, 0.5].map(|chance| rng.random_bool(chance));
        let mut steps = |count: usize, most: usize, stays: bool| {
            let ends = |from| {
                let others = (0..rng.random_range(0..=most)).map(|_| rng.random_range(0..count as u32));
                others.chain(stays.then_some(from)).collect_vec()
            };
            Steps::from_fn(count, ends).unwrap()
        };
        Self {
            shape,
            seed,
            pursuer: steps(shape.places, 2, seed % 4 != 3),
            evader: steps(shape.vertices, 3, stays),
            reach: (by_reach && shape.places == shape.vertices).then(|| steps(shape.places, 1, true)),
            one_at_a_time,
            blocks_steps,
            has_escapes,
        }
    }

    fn one_in(&self, odds: u64, fact: impl std::hash::Hash) -> bool {
        foldhash::quality::FixedState::with_seed(self.seed).hash_one(fact).is_multiple_of(odds)
    }

    fn is_caught(&self, team: &[u32], evader: u32, turn: Turn) -> bool {
        match &self.reach {
            Some(reach) => team.iter().any(|&place| reach.ends(place).contains(&evader)),
            None => self.one_in(7, ("caught", team, evader, turn)),
        }
    }

    fn has_escaped(&self, team: &[u32], evader: u32, turn: Turn) -> bool {
        self.has_escapes && self.one_in(12, ("escaped", team, evader, turn))
    }

    fn evader_moves(&self, team: &[u32], from: u32) -> impl Iterator<Item = u32> {
        let is_open = move |to: &u32| !(self.blocks_steps && self.one_in(5, (team, from, to)));
        self.evader.ends(from).iter().copied().filter(is_open)
    }

    fn team_moves(&self, team: &[u32]) -> Vec<Vec<u32>> {
        let ends = |pursuer: usize| self.pursuer.ends(team[pursuer]).iter().copied();
        let moved = if self.one_at_a_time {
            let one_moved = |pursuer| {
                ends(pursuer).map(move |to| [&team[..pursuer], &[to], &team[pursuer + 1..]].concat())
            };
            (0..team.len()).flat_map(one_moved).collect_vec()
        } else {
            (0..team.len()).map(ends).multi_cartesian_product().collect_vec()
        };
        moved.into_iter().update(|team| team.sort_unstable()).collect()
    }

    pub(crate) fn chase(&self) -> Chase<'_> {
        let vertices = self.shape.vertices as u32;
        let mut chase = if self.blocks_steps {
            Chase::with_step_back(
                self.pursuer.clone(),
                self.shape.vertices,
                move |team, to, from: &mut VertexSet| {
                    from.extend(
                        (0..vertices).filter(|&v| self.evader_moves(team, v).any(|end| to.contains(end))),
                    );
                },
            )
        } else {
            Chase::new(self.pursuer.clone(), self.evader.clone())
        };
        chase = match &self.reach {
            Some(reach) => chase.caught_within(reach.clone()),
            None => chase.caught_when(move |team, turn, set| {
                set.extend((0..vertices).filter(|&v| self.is_caught(team, v, turn)));
            }),
        };
        if self.has_escapes {
            chase = chase.escaped_when(move |team, turn, set| {
                set.extend((0..vertices).filter(|&v| self.has_escaped(team, v, turn)));
            });
        }
        if self.one_at_a_time { chase.one_at_a_time() } else { chase }
    }
}

impl Rules for Model {
    type Position = Position;

    fn starts(&self) -> impl IntoIterator<Item = Position> {
        let Shape { places, vertices, pursuers } = self.shape;
        itertools::iproduct!(teams(places, pursuers), 0..vertices as u32, [Turn::Pursuers, Turn::Evader])
    }

    fn turn(&self, (_, _, turn): &Position) -> Player {
        if *turn == Turn::Pursuers { Player::Zero } else { Player::One }
    }

    fn moves(&self, (team, evader, turn): &Position, moves: &mut Vec<Position>) {
        match turn {
            Turn::Pursuers => {
                moves.extend(self.team_moves(team).into_iter().map(|to| (to, *evader, Turn::Evader)))
            }
            Turn::Evader => {
                moves.extend(self.evader_moves(team, *evader).map(|to| (team.clone(), to, Turn::Pursuers)))
            }
        }
    }

    fn winner(&self, (team, evader, turn): &Position) -> Option<Player> {
        if self.is_caught(team, *evader, *turn) {
            return Some(Player::Zero);
        }
        if self.has_escaped(team, *evader, *turn) {
            return Some(Player::One);
        }
        (*turn == Turn::Evader && self.evader_moves(team, *evader).next().is_none()).then_some(Player::Zero)
    }
}
