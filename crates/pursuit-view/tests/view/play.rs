use pursuit_view::{Opponent, PlayOptions, play};
use reachability::Solved;

use crate::chase::{Chase, HARE, HOUNDS, Position};

fn transcript(chase: Chase, options: PlayOptions, input: impl AsRef<[u8]>) -> String {
    let mut output = Vec::new();
    play(&chase.solve(), &options, input.as_ref(), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

#[track_caller]
fn assert_in_order(transcript: &str, parts: &[&str]) {
    parts.iter().fold(transcript, |rest, part| match rest.split_once(part) {
        Some((_, rest)) => rest,
        None => panic!("`{part}` is missing from its place in:\n{transcript}"),
    });
}

#[test]
fn a_team_moves_in_one_line_or_piece_by_piece() {
    for input in ["3 1\n2 3\n", "1\n3\n3\n2\n", "\u{feff}1, 3\r\n(2,3)"] {
        let transcript = transcript(Chase::new(0..4, 2), PlayOptions::new(HOUNDS), input);
        assert_in_order(
            &transcript,
            &["1. The hounds go to 1, 3.", "3. The hounds go to 2, 3.", "the hounds win."],
        );
    }
}

#[test]
fn a_large_team_is_asked_for_its_places_and_not_listed() {
    let mut chase = Chase::new(0..12, 3);
    chase.start.hounds = vec![0, 3, 9];
    let transcript = transcript(chase, PlayOptions::new(HOUNDS), "1\n");
    let question =
        "You have 27 moves. Type where each piece will stand (3 to go): 0, 1, 2, 3, 4, 8, 9, 10, 11\n";
    assert_in_order(&transcript, &[question, "  1 2 8 "]);
}

#[test]
fn a_mistyped_move_asks_again() {
    let transcript =
        transcript(Chase::new(0..4, 2), PlayOptions::new(HOUNDS), b"1 2\n\xff\n\n#0\n#99\n1 3\n");
    assert_in_order(
        &transcript,
        &["`2` is not a legal move", "`#0` is not", "`#99` is not", "1. The hounds go to 1, 3."],
    );
}

#[test]
fn a_blunder_is_pointed_out_and_can_be_undone() {
    let transcript =
        transcript(Chase::new(0..4, 1), PlayOptions::new(HARE), "undo\n2\nhint\nundo\nhint\nquit\n2\n");
    assert_in_order(
        &transcript,
        &[
            "1. The hounds go to 1.",
            "There is nothing to undo.",
            "A blunder: now the hounds win in 1 ply. Better: the hare goes to 3, and then the hare holds out for ever.",
            "The hare is caught, so the hounds win.",
            "The game is over",
            "Type `3`: the hare goes to 3",
        ],
    );
    assert!(transcript.ends_with("for ever.\n> "));
}

#[test]
fn a_slower_win_is_no_blunder() {
    let transcript = transcript(Chase::new(0..4, 2), PlayOptions::new(HOUNDS), "0 0\n");
    assert_in_order(&transcript, &["Not the best: now the hounds win in 4 plies."]);
}

#[test]
fn the_limit_ends_the_game() {
    let transcript = transcript(
        Chase { ply_limit: Some(4), ..Chase::new(0..4, 2) },
        PlayOptions::new(HOUNDS),
        "0 0\n0 1\n",
    );
    assert_in_order(&transcript, &["A blunder: now the hare wins", "The limit of 4 plies is reached"]);
}

#[test]
fn labels_may_hold_spaces_or_be_commands() {
    let chase = Chase::new(["New", "quit", "\u{1b}[2J", "New York"], 2);
    let transcript = transcript(chase, PlayOptions::new(HOUNDS), "New York\nquit\n:quit\nhelp\n");
    assert_in_order(&transcript, &["1. The hounds go to quit, New York."]);
    assert!(!transcript.contains('\u{1b}') && !transcript.contains("  hint"));
}

#[test]
fn places_with_one_name_are_chosen_by_number() {
    let transcript = transcript(Chase::new(["a", "b", "c", "b"], 1), PlayOptions::new(HOUNDS), "#3\n");
    assert_in_order(&transcript, &["  #3   the hounds go to b", "1. The hounds go to b."]);
}

#[test]
fn a_named_opponent_makes_its_own_choices() {
    let game = Chase::new(0..4, 1).solve();
    let reckless = Opponent::new(HARE, "reckless", move |position| {
        let moves = game.legal_moves(position).into_iter().map(|legal| legal.to);
        moves.filter(|to| to.downcast_ref::<Position>().unwrap().hare == 1).collect()
    });
    let transcript = transcript(Chase::new(0..4, 1), PlayOptions::new(HOUNDS).against(reckless, 0), "0\n1\n");
    assert_in_order(&transcript, &["your opponent is reckless", "2. The hare goes to 1.", "the hounds win."]);
}
