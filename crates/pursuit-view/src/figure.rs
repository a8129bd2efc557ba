use reachability::{AnyGame, AnyPosition, Describe, Rules};

use crate::draw::{
    Canvas, FONT, INK, Key, Point, Shade, element, escape, heat_keys, piece_keys, text, text_width,
};
use crate::referee::{BestPlay, worth};
use crate::stage::{Stage, vacated};
use crate::{ViewError, words};

/// A longer line of play loses frames from its middle.
const MOST_FRAMES: usize = 60;
/// A large board gets fewer frames, so that they hold about this many sites and links in all.
const MOST_PLACES: usize = 50_000;
const FRAMES_IN_A_ROW: usize = 6;

/// What a [`figure`] shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// The first position with pieces, and how long the evader lasts on each site.
    /// For a game of one token, the digraph with its owners, regions, ranks and best moves.
    #[default]
    Placement,
    /// Best play, a frame for each ply.
    BestPlay,
}

/// Draws a game as a stand-alone SVG image of plain shapes and text.
pub fn figure(game: &AnyGame, figure: Figure) -> Result<String, ViewError> {
    let stage = Stage::new(game)?;
    let canvas = Canvas::new(&stage)?;
    let line = BestPlay::of(game)?;
    let sheet = match figure {
        Figure::Placement => placement(&canvas, &line),
        Figure::BestPlay => frames(&canvas, &line),
    };
    Ok(sheet.into_svg(&game.title()))
}

fn placement(canvas: &Canvas, line: &BestPlay) -> Sheet {
    let stage = canvas.stage;
    let positions = &line.positions[first_with_pieces(stage, line)..];
    let formations = if stage.has_token { Default::default() } else { stage.formations(&positions[0]) };
    // An evader who has yet to choose his site sees the heat of the position after his choice.
    let evader = stage.quarry();
    let placed = positions.iter().find(|position| !stage.formations(position)[evader.index()].is_empty());
    let heated = placed.unwrap_or(&positions[0]);
    let beats_the_limit = |&outcome: &_| worth(stage.game, outcome, 0) == outcome;
    let heat: Vec<_> = stage.heat(heated).map(|heat| heat.filter(beats_the_limit)).collect();
    let outcomes: Vec<_> = heat.iter().flatten().copied().collect();
    let longest = Shade::longest(outcomes.iter().copied(), evader);
    let shades: Vec<_> =
        heat.iter().map(|heat| heat.map(|outcome| Shade::heat(outcome, evader, longest))).collect();

    let mut sheet = Sheet::new(canvas.size().x.max(300.0), canvas.size().x);
    let board = canvas.board(&shades, &stage.game.missing_links(&positions[0])) + &canvas.pieces(&formations);
    sheet.put(&board, Point::new((sheet.width - canvas.size().x) / 2.0, 0.0) - canvas.corner());
    sheet.height = canvas.size().y;
    let mut keys = piece_keys(stage, |side| !formations[side.index()].is_empty());
    let mover = words::the(&stage.game.side(stage.game.turn(heated)));
    keys.iter_mut().filter(|(_, meaning)| *meaning == mover).for_each(|(_, meaning)| *meaning += ", to move");
    sheet.legend([keys, heat_keys(stage, &outcomes)].concat());
    sheet
}

fn first_with_pieces(stage: &Stage, line: &BestPlay) -> usize {
    line.positions.iter().position(|position| !stage.game.pieces(position).is_empty()).unwrap_or(0)
}

fn frames(canvas: &Canvas, line: &BestPlay) -> Sheet {
    let game = canvas.stage.game;
    let mut plies: Vec<_> = (first_with_pieces(canvas.stage, line)..line.positions.len()).collect();
    let half = (MOST_PLACES / canvas.stage.place_count().max(1)).clamp(6, MOST_FRAMES) / 2;
    let skipped = plies.len().saturating_sub(2 * half);
    if skipped > 0 {
        plies.drain(half..half + skipped);
    }
    let columns = plies.len().div_ceil(plies.len().div_ceil(FRAMES_IN_A_ROW));
    let pitch = canvas.size().x.max(220.0) * 1.06;
    let mut sheet = Sheet::new(pitch * columns as f64, pitch * 1.5);
    for row in plies.chunks(columns) {
        let (top, mut bottom) = (sheet.height, 0.0_f64);
        for (column, &ply) in row.iter().enumerate() {
            let middle = pitch * (column as f64 + 0.5);
            let (before, position) = (line.positions[..ply].last(), &line.positions[ply]);
            let corner = Point::new(middle - canvas.size().x / 2.0, top);
            sheet.put(&frame(canvas, before, position), corner - canvas.corner());
            let caption = before.map_or("Start".to_owned(), |before| {
                format!("{ply}. {}", words::sentence(&game.describe_move(before, position)))
            });
            sheet.height = top + canvas.size().y;
            sheet.paragraph(&caption, middle, pitch * 0.92);
            bottom = bottom.max(sheet.height);
        }
        sheet.height = bottom + sheet.font_size;
    }
    let mut closing = words::sentence(&line.ending(game));
    if skipped > 0 {
        closing += &format!(" Plies {} to {} are not shown.", plies[half] - skipped, plies[half] - 1);
    }
    sheet.paragraph(&closing, sheet.width / 2.0, sheet.width * 0.95);
    sheet.legend(piece_keys(canvas.stage, |_| true));
    sheet
}

fn frame(canvas: &Canvas, before: Option<&AnyPosition>, position: &AnyPosition) -> String {
    let stage = canvas.stage;
    let formations = stage.formations(position);
    let mut frame = canvas.board(&[], &stage.game.missing_links(position));
    if let Some(before) = before {
        let side = stage.game.turn(before);
        let left = vacated(&stage.formations(before)[side.index()], &formations[side.index()]);
        frame.extend(left.into_iter().map(|place| canvas.trace(side, place)));
    }
    frame + &canvas.pieces(&formations)
}

/// An image that grows downward.
struct Sheet {
    content: String,
    width: f64,
    height: f64,
    font_size: f64,
}

impl Sheet {
    /// Its text is sized to be read when `span` units fill a column of print.
    fn new(width: f64, span: f64) -> Self {
        Self { content: String::new(), width, height: 0.0, font_size: (span / 34.0).max(13.0).round() }
    }

    fn put(&mut self, drawing: &str, offset: Point) {
        self.content += &element("g", &[("transform", &format!("translate({offset})"))], drawing);
    }

    fn paragraph(&mut self, paragraph: &str, middle: f64, width: f64) {
        let words =
            paragraph.split(' ').map(|word| (word, text_width(word, self.font_size) + self.font_size / 3.0));
        for (line, _) in wrap(words, width) {
            let at = Point::new(middle, self.height + self.font_size);
            self.content += &text(&line.join(" "), at, self.font_size, &[("text-anchor", &"middle")]);
            self.height += self.font_size * 1.35;
        }
        self.height += self.font_size / 2.0;
    }

    fn legend(&mut self, keys: Vec<Key>) {
        let size = self.font_size;
        let key_width = |(_, meaning): &Key| text_width(meaning, size) + size * 3.2;
        let rows = wrap(keys.iter().map(|key| (key, key_width(key))), self.width);
        let width = rows.iter().map(|(_, width)| *width).fold(0.0, f64::max);
        for (row, _) in rows {
            let mut at = Point::new((self.width - width) / 2.0 + size * 1.4, self.height + size * 1.2);
            for key @ (symbol, meaning) in row {
                let transform = format!("translate({at}) scale({:.2})", size / 22.0);
                self.content += &element("g", &[("transform", &transform)], symbol);
                self.content += &text(meaning, at + Point::new(size * 1.2, 0.0), size, &[]);
                at.x += key_width(key);
            }
            self.height += size * 1.9;
        }
        self.height += size * 0.6;
    }

    fn into_svg(self, title: &str) -> String {
        let (width, height) = (self.width.ceil(), self.height.ceil());
        let paper = element("rect", &[("width", &width), ("height", &height), ("fill", &"#fff")], "");
        element(
            "svg",
            &[
                ("xmlns", &"http://www.w3.org/2000/svg"),
                ("width", &width),
                ("height", &height),
                ("viewBox", &format!("0 0 {width} {height}")),
                ("font-family", &FONT),
                ("fill", &INK),
                ("role", &"img"),
            ],
            &(element("title", &[], &escape(title)) + &paper + &self.content),
        )
    }
}

/// Breaks items of given widths into rows, each with its width.
fn wrap<T>(items: impl Iterator<Item = (T, f64)>, most: f64) -> Vec<(Vec<T>, f64)> {
    let mut rows: Vec<(Vec<T>, f64)> = Vec::new();
    for (item, width) in items {
        match rows.last_mut() {
            Some((row, used)) if *used + width <= most => {
                row.push(item);
                *used += width;
            }
            _ => rows.push((vec![item], width)),
        }
    }
    rows
}
