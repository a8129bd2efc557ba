//! Every way of cutting a turn into groups, which whole games reach only when they are large.

use itertools::Itertools;
use rand::{RngExt, SeedableRng};
use reachability::Limits;

use super::workspace::Method;
use super::{Plan, Pursuers, Workspace};
use crate::cell::{Cell, Line};
use crate::teams::Teams;
use crate::{Steps, rows, teams};

fn assert_turn_is_the_union_over_all_moves<C: Cell>(places: usize, size: usize, width: usize) {
    let mut rng = rand_pcg::Pcg64::seed_from_u64((places * size) as u64);
    let near = |from: u32| [0, 1].map(|_| (from + rng.random_range(0..4)) % places as u32);
    let steps = Steps::from_fn(places, near).unwrap();
    let order = Teams::new(&steps, size);
    let mut table = vec![C::ZERO; order.count(size) * width];
    for cell in &mut table {
        cell.set_word(
            rng.random_range(0..C::WORDS),
            u64::from(rng.random_bool(0.1)) << rng.random_range(0..16),
        );
    }

    let row = |team: &[u32]| order.index(team).map(|index| index * width..(index + 1) * width).unwrap();
    let mut expected = vec![C::ZERO; table.len()];
    for team in teams(places, size) {
        for moved in team.iter().map(|&from| steps.ends(from).iter().copied()).multi_cartesian_product() {
            rows::or_into(&mut expected[row(&team)], &table[row(&moved)]);
        }
    }

    let steps = order.numbering.renumber(&steps);
    let pursuers = Pursuers { teams: &order, steps: &steps, width, limits: &Limits::default() };
    let methods = [(Method::All, 1, 1), (Method::AllInLanes, 2, 3), (Method::AllInLanesOfSecond, 2, 4)];
    for (method, ..) in methods.into_iter().filter(|&(_, lanes, team)| C::LANES >= lanes && size >= team) {
        let plan = Plan::by::<C>(method, places, size, width);
        let mut workspace = Workspace::new(plan).unwrap();
        for (group, expected) in pursuers.split(size, 0..places, plan.sources_a_group, &mut expected) {
            assert!(
                workspace.turn(pursuers, &table, group) == expected,
                "{places} places, {size} pursuers, {method:?}"
            );
        }
    }
}

#[test]
fn all_methods_give_the_union_over_all_moves() {
    assert_turn_is_the_union_over_all_moves::<u16>(37, 3, 1);
    assert_turn_is_the_union_over_all_moves::<u32>(18, 4, 1);
    assert_turn_is_the_union_over_all_moves::<u64>(11, 5, 1);
    assert_turn_is_the_union_over_all_moves::<[u64; 2]>(6, 6, 1);
    assert_turn_is_the_union_over_all_moves::<[u64; 4]>(15, 4, 1);
    assert_turn_is_the_union_over_all_moves::<Line>(23, 3, 1);
    assert_turn_is_the_union_over_all_moves::<Line>(9, 4, 3);
}
