//! Plots time against size, a panel for each game, from the CSV of `pursuit bench`.
//!
//! ```sh
//! pursuit bench --nodes 1000,10000 --csv | cargo run -p pursuit-benches --bin plot > plot.svg
//! ```

use std::error::Error;
use std::io::{self, Write};

use itertools::Itertools;
use serde::Deserialize;

const COLUMNS: usize = 3;
/// The drawing area of a panel, and the distance from one panel to the next.
const AREA: [f64; 2] = [230.0, 190.0];
const PITCH: [f64; 2] = [300.0, 255.0];
const ORIGIN: [f64; 2] = [65.0, 70.0];
/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] = ["#CC79A7", "#0072B2", "#E69F00", "#009E73", "#000000", "#56B4E9", "#D55E00"];

#[derive(Deserialize)]
struct Row {
    game: String,
    edges: f64,
    algorithm: String,
    build_seconds: Option<f64>,
    solve_seconds: Option<f64>,
}

impl Row {
    /// Edges and seconds, unless the run gave no answer or has no place on logarithmic axes.
    fn point(&self) -> Option<[f64; 2]> {
        let point = [self.edges, self.build_seconds? + self.solve_seconds?];
        point.iter().all(|&value| value > 0.0).then_some(point)
    }
}

/// A logarithmic axis from one power of ten to another.
struct Axis {
    low: i32,
    high: i32,
}

impl Axis {
    fn spanning(values: impl Iterator<Item = f64>) -> Option<Self> {
        let (least, most) = values.map(f64::log10).minmax().into_option()?;
        Some(Self { low: least.floor() as i32, high: most.floor() as i32 + 1 })
    }

    fn fraction(&self, power: f64) -> f64 {
        (power - f64::from(self.low)) / f64::from(self.high - self.low)
    }

    /// Each power of ten, as a fraction of the axis and as a label such as `10 m`.
    fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        (self.low..=self.high).map(|power| {
            let prefix = ["n", "µ", "m", "", "k", "M", "G"][(power.div_euclid(3) + 3).clamp(0, 6) as usize];
            (self.fraction(power.into()), format!("{} {prefix}", 10_u32.pow(power.rem_euclid(3) as u32)))
        })
    }
}

struct Plot<'a> {
    rows: &'a [Row],
    algorithms: Vec<(&'a str, &'a str)>,
    edges: Axis,
    seconds: Axis,
}

impl<'a> Plot<'a> {
    fn new(rows: &'a [Row]) -> Option<Self> {
        let axis =
            |which: usize| Axis::spanning(rows.iter().filter_map(Row::point).map(|point| point[which]));
        let algorithms =
            rows.iter().map(|row| row.algorithm.as_str()).unique().zip(COLOURS.into_iter().cycle());
        Some(Self { rows, algorithms: algorithms.collect(), edges: axis(0)?, seconds: axis(1)? })
    }

    fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let games: Vec<_> = self.rows.iter().map(|row| row.game.as_str()).unique().collect();
        let width = PITCH[0] * COLUMNS as f64 + 20.0;
        let height = PITCH[1] * games.len().div_ceil(COLUMNS) as f64 + 55.0;
        writeln!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}""#)?;
        writeln!(out, r#" font-family="sans-serif" font-size="12">"#)?;
        writeln!(out, r#"<title>Time to build and solve, against edges</title>"#)?;
        writeln!(out, r#"<rect width="100%" height="100%" fill="white"/>"#)?;
        for (index, (name, colour)) in self.algorithms.iter().enumerate() {
            let x = ORIGIN[0] + 120.0 * index as f64;
            writeln!(out, r#"<path d="M{x} 22h24" stroke="{colour}" stroke-width="3"/>"#)?;
            writeln!(out, r#"<text x="{}" y="26">{}</text>"#, x + 30.0, escape(name))?;
        }
        for (index, game) in games.into_iter().enumerate() {
            let x = ORIGIN[0] + PITCH[0] * (index % COLUMNS) as f64;
            let y = ORIGIN[1] + PITCH[1] * (index / COLUMNS) as f64;
            writeln!(out, r#"<g transform="translate({x} {y})">"#)?;
            self.write_axes(game, out)?;
            self.write_lines(game, out)?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }

    fn write_axes(&self, game: &str, out: &mut impl Write) -> io::Result<()> {
        let [width, height] = AREA;
        writeln!(out, r#"<text y="-10" font-weight="bold">{}</text>"#, escape(game))?;
        for (fraction, label) in self.edges.ticks() {
            let x = fraction * width;
            writeln!(out, r#"<path d="M{x:.1} 0v{height}" stroke="gainsboro"/>"#)?;
            writeln!(out, r#"<text x="{x:.1}" y="{}" text-anchor="middle">{label}</text>"#, height + 16.0)?;
        }
        for (fraction, label) in self.seconds.ticks() {
            let y = (1.0 - fraction) * height;
            writeln!(out, r#"<path d="M0 {y:.1}h{width}" stroke="gainsboro"/>"#)?;
            writeln!(out, r#"<text x="-6" y="{:.1}" text-anchor="end">{label}s</text>"#, y + 4.0)?;
        }
        writeln!(out, r#"<text x="{width}" y="{}" text-anchor="end">edges</text>"#, height + 32.0)
    }

    fn write_lines(&self, game: &str, out: &mut impl Write) -> io::Result<()> {
        let place = |[edges, seconds]: [f64; 2]| {
            let x = self.edges.fraction(edges.log10()) * AREA[0];
            (x, (1.0 - self.seconds.fraction(seconds.log10())) * AREA[1])
        };
        for &(algorithm, colour) in &self.algorithms {
            let rows = self.rows.iter().filter(|row| row.game == game && row.algorithm == algorithm);
            let places: Vec<_> = rows.filter_map(Row::point).map(place).collect();
            let points = places.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).join(" ");
            writeln!(
                out,
                r#"<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#
            )?;
            for (x, y) in places {
                writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#)?;
            }
        }
        Ok(())
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

fn main() -> Result<(), Box<dyn Error>> {
    let rows: Vec<Row> = csv::Reader::from_reader(io::stdin()).deserialize().try_collect()?;
    let plot = Plot::new(&rows).ok_or("there is no measurement to plot")?;
    Ok(plot.write(&mut io::stdout().lock())?)
}
