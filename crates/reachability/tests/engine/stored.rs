use proptest::prelude::*;
use reachability::{Game, Limits, Solution};
use serde_json::{from_str, to_string};

use crate::reference::{seeded, tables};

const GAME: &str = include_str!("../fixtures/game-v1.json");
const SOLUTION: &str = include_str!("../fixtures/solution-v1.json");

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn games_and_solutions_come_back_the_same(table in tables(20)) {
        let game = table.game();
        let solution = game.solve(&Limits::default()).unwrap();
        prop_assert_eq!(from_str::<Game>(&to_string(&game).unwrap()).unwrap(), game);
        prop_assert_eq!(from_str::<Solution>(&to_string(&solution).unwrap()).unwrap(), solution);
    }
}

#[test]
fn version_1_is_still_read() {
    let game: Game = from_str(GAME).unwrap();
    assert_eq!(game.solve(&Limits::default()).unwrap(), from_str(SOLUTION).unwrap());
}

#[test]
fn what_a_constructor_refuses_is_not_read() {
    for (from, to, expected) in [
        (r#""version":1"#, r#""version":2,"new":0"#, "version 2"),
        ("[2,3]", "[2,5]", "node 1 has the successor 5"),
        (r#""owner":1"#, r#""owner":2"#, "a player is 0 or 1"),
    ] {
        let error = from_str::<Game>(&GAME.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    for (from, to, expected) in [
        (r#""version":1"#, r#""version":2"#, "version 2"),
        (",4]", ",5]", "node 4 has the successor 5"),
        (",4]", ",4294967295]", "node 4 has the successor 4294967295"),
        (",4]", "]", "5 ranks but 4 moves"),
        ("[2,", "[4294967295,", "no game has a rank"),
    ] {
        let error = from_str::<Solution>(&SOLUTION.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
