use cat_and_mice::{CAT, CatAndMice, Grades, MICE, Opponent, Position, Skill, Solution};
use reachability::{Limits, Player, Rules, Solved};

fn grades(size: u32) -> Grades {
    let game = CatAndMice::new(size).unwrap();
    game.grade(&game.openings(), &Limits::default()).unwrap()
}

fn solve_all(size: u32) -> Solution {
    CatAndMice::new(size).unwrap().solve_all(&Limits::default()).unwrap()
}

/// The chance of each whole game, added up with nothing remembered.
fn sum_over_games(solution: &Solution, skills: [Skill; 2], position: &Position) -> f64 {
    if let Some(winner) = solution.rules().winner(position) {
        return f64::from(winner == CAT);
    }
    let choices = skills[position.turn().index()].choices(solution, position);
    choices.iter().map(|next| sum_over_games(solution, skills, next) / choices.len() as f64).sum()
}

#[test]
fn chances_are_the_sum_over_all_games() {
    let (grades, solution) = (grades(4), solve_all(4));
    assert_eq!(grades.pairings.len(), 9);
    for pairing in &grades.pairings {
        for (start, chance) in grades.starts.iter().zip(&pairing.by_start) {
            assert!((chance - sum_over_games(&solution, [pairing.cat, pairing.mice], start)).abs() < 1e-12);
        }
    }
}

#[test]
fn seeded_players_win_as_often_as_their_grade_says() {
    const GAMES: u64 = 2000;
    let (grades, solution) = (grades(6), solve_all(6));
    for pairing in &grades.pairings {
        let mut players = [Opponent::new(pairing.cat, 1), Opponent::new(pairing.mice, 2)];
        let mut cat_wins = || {
            let reply = |position: &Position| players[position.turn().index()].choose(&solution, position);
            let end = std::iter::successors(Some(grades.starts[1]), reply).last().unwrap();
            solution.rules().winner(&end) == Some(CAT)
        };
        let share = (0..GAMES).filter(|_| cat_wins()).count() as f64 / GAMES as f64;
        assert!((share - pairing.by_start[1]).abs() < 0.04, "{pairing:?}: {share}");
    }
}

#[test]
fn hard_beats_normal_on_both_sides_and_perfect_mice_always_win() {
    let grades = grades(8);
    let cat_wins =
        |cat, mice| grades.pairings.iter().find(|it| (it.cat, it.mice) == (cat, mice)).unwrap().cat_wins();
    assert!(cat_wins(Skill::Hard, Skill::Normal) > cat_wins(Skill::Normal, Skill::Normal));
    assert!(cat_wins(Skill::Normal, Skill::Hard) < cat_wins(Skill::Normal, Skill::Normal));
    assert!(grades.gain_of_hard(CAT) > 0.0 && grades.gain_of_hard(MICE) > 0.0);
    assert!(Skill::ALL.iter().all(|&cat| cat_wins(cat, Skill::Perfect) == 0.0));
    // The cat has no win to give away.
    assert_eq!(grades.mistakes.len(), 4);
    assert!(grades.mistakes.iter().all(|mistake| mistake.changes_winner() == (mistake.side == MICE)));
}

/// Whether the player may err within so many plies of best play by the other side.
fn may_err(
    solution: &Solution,
    player: (Player, Skill),
    from: &Position,
    plies: usize,
    gravely: bool,
) -> bool {
    let best = solution.best_moves(from);
    let played = if from.turn() == player.0 { player.1.choices(solution, from) } else { best.clone() };
    let winner = |position| solution.outcome(position).unwrap().winner();
    let errs = |next| if gravely { winner(next) != winner(from) } else { !best.contains(next) };
    plies > 0 && played.iter().any(|next| errs(next) || may_err(solution, player, next, plies - 1, gravely))
}

#[test]
fn a_mistake_can_be_played_and_none_comes_sooner() {
    let (grades, solution) = (grades(6), solve_all(6));
    assert_eq!(grades.mistakes.len(), 4);
    for mistake in &grades.mistakes {
        let (player, gravely) = ((mistake.side, mistake.skill), mistake.changes_winner());
        assert!(grades.starts.contains(&mistake.line[0]));
        for ply in mistake.line.windows(2) {
            let own = ply[0].turn() == mistake.side;
            let open =
                if own { mistake.skill.choices(&solution, &ply[0]) } else { solution.best_moves(&ply[0]) };
            assert!(open.contains(&ply[1]));
        }
        assert_eq!(solution.outcome(mistake.line.last().unwrap()), Some(mistake.after_mistake));
        assert!(mistake.after_mistake.compare_for(mistake.after_best, mistake.side).is_lt());
        assert!(may_err(&solution, player, &mistake.line[0], mistake.ply(), gravely));
        assert!(!grades.starts.iter().any(|start| may_err(
            &solution,
            player,
            start,
            mistake.ply() - 1,
            gravely
        )));
    }
}
