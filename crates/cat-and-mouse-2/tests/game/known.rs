use cat_and_mouse_2::{CatAndMouse2, Cell, Engine, Grid, Jumps, Position, Verdict, read_puzzles};
use reachability::{Bytes, Describe, LimitError, Limits, Rules, Solved};
use serde_json::{Value, json};

fn game(rows: &[&str], cat: u32, mouse: u32) -> CatAndMouse2 {
    CatAndMouse2::new(Grid::new(rows).unwrap(), Jumps { cat, mouse })
}

fn verdict(game: &CatAndMouse2) -> Verdict {
    game.solve(&Limits::default()).unwrap().verdict(&game.start()).unwrap()
}

#[test]
fn every_case_has_its_winner_and_its_length() {
    let text = include_str!("cases.jsonl");
    let puzzles: Vec<_> = read_puzzles(text).map(Result::unwrap).collect();
    assert_eq!(puzzles.len(), text.lines().count());
    for (puzzle, line) in puzzles.into_iter().zip(text.lines()) {
        let case: Value = serde_json::from_str(line).unwrap();
        let jumps = Jumps { cat: puzzle.cat_jump.unwrap(), mouse: puzzle.mouse_jump.unwrap() };
        let game = CatAndMouse2::new(puzzle.grid, jumps);
        for engine in [Engine::Kernel, Engine::General] {
            let verdict =
                game.solve_with(engine, &Limits::default()).unwrap().verdict(&game.start()).unwrap();
            let plies = if let Verdict::MouseEats { plies } = verdict { Some(plies) } else { None };
            assert_eq!(case["winner"], game.side(verdict.winner()).name, "{line}");
            assert_eq!(case["plies"], json!(plies), "{line}");
        }
    }
}

#[test]
fn each_way_for_the_cat_to_win_is_told_apart() {
    assert_eq!(verdict(&game(&["M.C#F"], 1, 1)), Verdict::Capture { plies: 4 });
    assert_eq!(verdict(&game(&["M#C.F"], 1, 1)), Verdict::CatEats { plies: 4 });
    assert_eq!(verdict(&game(&["M#C#F"], 1, 1)), Verdict::StandOff);
    assert_eq!(verdict(&game(&["C#M..F"], 1, 1).with_ply_limit(Some(4))), Verdict::Limit);
    assert_eq!(verdict(&game(&["M#C.F"], 1, 1).with_ply_limit(Some(3))), Verdict::Limit);
}

#[test]
fn the_limit_counts_the_last_ply_and_can_be_lifted() {
    assert_eq!(verdict(&game(&["C#M..F"], 1, 1).with_ply_limit(Some(5))), Verdict::MouseEats { plies: 5 });
    let long = game(&[&format!("C#M{}F", ".".repeat(500))], 1, 1);
    assert_eq!(verdict(&long), Verdict::Limit);
    assert_eq!(verdict(&long.with_ply_limit(None)), Verdict::MouseEats { plies: 1001 });
}

#[test]
fn a_jump_passes_over_animals_and_food_but_not_walls() {
    let game = game(&[".#FMC.", "###.##"], 0, u32::MAX);
    let mut moves = Vec::new();
    game.moves(&game.start(), &mut moves);
    let cells: Vec<_> = moves.iter().map(|next| next.mouse.to_string()).collect();
    assert_eq!(cells, ["r1c4", "r1c3", "r1c5", "r1c6", "r2c4"]);
}

#[test]
fn an_animal_in_a_wall_or_off_the_grid_has_no_outcome() {
    let game = game(&["M#C", "..F"], 1, 1);
    for engine in [Engine::Kernel, Engine::General] {
        let solution = game.solve_with(engine, &Limits::default()).unwrap();
        for cat in [Cell::new(0, 1), Cell::new(0, 3), Cell::new(u32::MAX, u32::MAX)] {
            let position = Position { cat, ..game.start() };
            assert_eq!((solution.verdict(&position), solution.best_move(&position)), (None, None));
        }
    }
}

#[test]
fn too_large_a_grid_is_refused() {
    let game = game(&[&format!("CMF{}", ".".repeat(1_000_000))], u32::MAX, u32::MAX);
    for engine in [Engine::Kernel, Engine::General] {
        let refusal = game.solve_with(engine, &Limits::default().with_memory(Bytes(1 << 30)));
        assert!(matches!(refusal, Err(LimitError::Memory { needed, .. }) if needed > Bytes(1 << 40)));
    }
}
