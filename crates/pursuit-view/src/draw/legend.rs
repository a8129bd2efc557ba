use itertools::Itertools;
use reachability::{Describe, Outcome, Player, Rank, Solved};

use super::board::site_shape;
use super::{INK, Point, Shade, element, glyph, text};
use crate::stage::Stage;
use crate::words::{does, the};

/// A symbol around the origin, as large as a site, and what it means.
pub(crate) type Key = (String, String);

/// The pieces of each side that is `shown`, or for a game of one token all that its digraph shows.
pub(crate) fn piece_keys(stage: &Stage, shown: impl Fn(Player) -> bool) -> Vec<Key> {
    let side = |player| stage.game.side(player);
    if !stage.has_token {
        let sides = Player::BOTH.into_iter().filter(|&player| shown(player));
        return sides.map(|player| (glyph(stage, player), the(&side(player)))).collect();
    }
    let owner = |player| (site_shape(player, false, "#fff"), does(&side(player), "move"));
    let mark = stage.diagram.sites.iter().find_map(|site| site.mark.clone());
    let arrow = element(
        "path",
        &[
            ("d", &"M-16 0H14l-8-3.3v6.6l8-3.3"),
            ("stroke", &INK),
            ("stroke-width", &2.8),
            ("stroke-linejoin", &"round"),
        ],
        "",
    );
    let mut keys = Vec::from(Player::BOTH.map(owner));
    keys.extend(mark.map(|mark| (site_shape(Player::Zero, true, "#fff"), mark)));
    keys.extend(region_keys(stage));
    keys.push((arrow, "best move".into()));
    keys
}

/// The kinds of outcome that a game of one token has on its sites.
fn region_keys(stage: &Stage) -> Vec<Key> {
    let game = stage.game;
    let outcomes = (0..stage.diagram.sites.len()).filter_map(|site| game.outcome(&game.with_token_on(site)?));
    let key = |outcome: Outcome| {
        let wins = outcome.winner().map_or("a draw".to_owned(), |winner| does(&game.side(winner), "win"));
        match outcome.rank() {
            Some(_) => (swatch(&Shade { text: "n".into(), ..Shade::region(outcome) }), wins + " in n plies"),
            None => (swatch(&Shade::region(outcome)), wins),
        }
    };
    let kind = |outcome: &Outcome| (outcome.rank().is_none(), outcome.winner());
    outcomes.unique_by(kind).sorted_by_key(kind).map(key).collect()
}

/// The kinds of heat that occur among `outcomes`.
pub(crate) fn heat_keys(stage: &Stage, outcomes: &[Outcome]) -> Vec<Key> {
    let Some(evader) = stage.game.evader() else { return Vec::new() };
    let side = stage.game.side(evader);
    let kinds = [
        (
            Outcome::Win(evader.opponent(), Rank::new(2)),
            "n",
            format!("{} n plies there", does(&side, "last")),
        ),
        (Outcome::Hold, "∞", format!("{} for ever there", does(&side, "last"))),
        (Outcome::Win(evader, Rank::ZERO), "+n", format!("{} in n plies from there", does(&side, "win"))),
    ];
    let kind = |outcome: Outcome| outcome.rank().and(outcome.winner());
    let occurring =
        kinds.into_iter().filter(|(sample, ..)| outcomes.iter().any(|&other| kind(other) == kind(*sample)));
    let key = |(sample, text, meaning): (_, &str, _)| {
        (swatch(&Shade { text: text.into(), ..Shade::heat(sample, evader, 4) }), meaning)
    };
    occurring.map(key).collect()
}

fn swatch(shade: &Shade) -> String {
    element("circle", &[("r", &16), ("fill", &shade.fill)], "")
        + &text(
            &shade.text,
            Point::default(),
            17.0,
            &[("text-anchor", &"middle"), ("font-weight", &"bold"), ("fill", &INK)],
        )
}
