use pursuit_view::{PageOptions, ViewError, page};
use reachability::{AnyGame, Bytes, Cancel, LimitError, Limits, Outcome, Solved};

use crate::chase::{Chase, Position};

fn whole_page(chase: Chase, limits: &Limits) -> Result<String, ViewError> {
    page(&chase.solve(), &PageOptions::default(), limits)
}

#[test]
fn labels_add_no_markup_and_fill_no_slot() {
    let markup = |labels| whole_page(Chase::new(labels, 1), &Limits::default()).unwrap().matches('<').count();
    assert_eq!(markup(["</script>", "<!--", "{{script}}", "<img>"]), markup(["a", "b", "c", "d"]));
}

#[test]
fn the_same_game_gives_the_same_page() {
    let [first, second] = [(); 2].map(|()| whole_page(Chase::new(0..9, 2), &Limits::default()).unwrap());
    assert!(first == second);
}

#[test]
fn the_budget_is_kept_and_given_back() {
    let limits = Limits::default().with_memory(Bytes(20_000));
    let error = whole_page(Chase::new(0..9, 2), &limits).unwrap_err();
    assert!(matches!(error, ViewError::Limit(LimitError::Memory { .. })));
    assert_eq!(limits.free_memory(), Bytes(20_000));
}

#[test]
fn it_can_be_cancelled() {
    let cancel = Cancel::default();
    cancel.cancel();
    let error = whole_page(Chase::new(0..4, 1), &Limits::default().with_cancel(cancel)).unwrap_err();
    assert_eq!(error, ViewError::Limit(LimitError::Cancelled));
}

struct Vast(Chase);

impl Solved for Vast {
    type Rules = Chase;

    fn rules(&self) -> &Chase {
        &self.0
    }

    fn outcome(&self, _: &Position) -> Option<Outcome> {
        Some(Outcome::Hold)
    }

    fn position_count(&self) -> Option<u64> {
        Some(1_234_567_890)
    }
}

#[test]
fn a_game_too_large_is_refused_with_its_size_but_its_best_play_fits() {
    let game = AnyGame::new(Vast(Chase::new(0..8, 1)));
    let page = |only| page(&game, &PageOptions::default().with_best_play_only(only), &Limits::default());
    assert!(page(false).unwrap_err().to_string().starts_with("the game has 1,234,567,890 positions"));
    assert!(page(true).unwrap().contains(r#""bestPlayOnly":true"#));
}
