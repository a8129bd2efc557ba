//! `view` and `play`. What a page does in a browser is tested in `pursuit-view/browser-tests`.

use std::fs;
use std::path::Path;

use crate::support::{Run, command, pursuit, run};

const GAME_FILE: &str = r#"{"nodes": {
    "a": {"player": 0, "moves": ["b", "trap"]},
    "b": {"player": 1, "moves": ["goal"]},
    "trap": {"player": 1, "moves": ["trap"]},
    "goal": {"player": 0, "target": true}
}}"#;

fn in_folder(folder: &Path, line: &str, stdin: &str) -> Run {
    run(command(line.split(' ')).current_dir(folder), stdin)
}

fn figure(options: &str, stdin: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    in_folder(folder.path(), &format!("view {options} --output figure.svg"), stdin).success();
    fs::read_to_string(folder.path().join("figure.svg")).unwrap()
}

/// The number on each site.
fn values(svg: &str) -> Vec<&str> {
    let texts = svg.lines().filter(|line| line.contains(r#"class="value""#));
    texts.filter_map(|line| Some(line.strip_suffix("</text>")?.rsplit_once('>')?.1)).collect()
}

#[test]
fn the_figure_of_a_path_has_the_cop_in_the_middle() {
    assert_eq!(values(&figure("--graph path:5", "")), ["3", "1", "0", "1", "3"]);
}

#[test]
fn the_figure_of_a_game_file_has_ranks_owners_and_both_strategies() {
    let svg = figure("--game file", GAME_FILE);
    assert_eq!(values(&svg), ["2", "1", "∞", "0"]);
    assert!(svg.contains(">Player 0 wins in n plies<") && svg.contains(">Player 1 wins<"));
    let links = svg.lines().filter(|line| line.contains(r#"class="link""#));
    let bold: Vec<_> = links.map(|link| link.contains(r#"stroke-width="2.8""#)).collect();
    assert_eq!(bold, [true, false, true, true]);
}

#[test]
fn the_picture_in_the_docs_is_what_view_draws() {
    let picture = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/dodecahedron.svg");
    // A packaged crate leaves the docs behind.
    if picture.with_file_name("viewing.md").exists() {
        assert!(fs::read_to_string(picture).unwrap() == figure("--graph dodecahedron", ""));
    }
}

#[test]
fn a_game_too_large_for_a_page_is_refused_and_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let line = "view --graph cycle:100 --cops 3 --output game.html";
    let refusal = in_folder(folder.path(), line, "");
    assert!(refusal.stderr.contains("add --best-play"), "{refusal:#?}");
    refusal.failure(3, "the game has 34,");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn wrong_usage_is_named() {
    for (line, message) in [
        ("view --graph petersen --output game.png", "must end in .html or .svg"),
        ("view --graph petersen --board 6 --output game.svg", "--game cat-and-mice"),
        ("view --game cat-and-mice --cops 2 --output game.svg", "--game cops-and-robbers"),
        ("view --game cat-and-mice --graph petersen --output game.svg", "takes no INPUT"),
        ("view --game file --graph petersen --output game.svg", "takes no graph"),
        ("play", "standard input is for your moves"),
        ("play --graph petersen --side cat", "take cops or robber"),
        ("play --graph petersen --opponent hard", "only perfect"),
    ] {
        pursuit(line.split(' '), "").failure(2, message);
    }
}

#[test]
fn play_asks_again_and_ends_with_its_input() {
    let transcript = pursuit("play --graph path:3 --side robber".split(' '), "7\n0\n").success();
    assert!(transcript.contains("`7` is not a legal move") && transcript.contains("caught"), "{transcript}");
}

#[test]
fn a_seed_fixes_an_imperfect_opponent() {
    let opening = |seed: u32| {
        let line = format!("play --game cat-and-mice --board 6 --side mice --opponent normal --seed {seed}");
        pursuit(line.split(' '), "").success()
    };
    assert_eq!(opening(1), opening(1));
    assert!((2..12).any(|seed| opening(seed) != opening(1)));
}

#[test]
fn a_mouse_is_moved_from_one_square_to_another() {
    let transcript =
        pursuit("play --game cat-and-mice --board 4 --side mice".split(' '), "2,0 3,1\n").success();
    assert!(transcript.contains("2. A mouse moves from (2,0) to (3,1)."), "{transcript}");
    assert!(transcript.contains("  0  M     M\n     0  1  2  3\n"), "{transcript}");
}

#[test]
fn an_opponent_that_never_gives_a_turn_ends_the_game() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.json"), GAME_FILE).unwrap();
    let transcript = in_folder(folder.path(), "play --game file game.json --side 0", "trap\n").success();
    assert!(transcript.contains("has come again, so Player 1 wins."), "{transcript}");
}
