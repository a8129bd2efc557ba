//! The little of SVG that needs care.

use std::fmt::{Display, Write};

use super::Point;
use crate::words::printable;

pub(crate) const FONT: &str = "Helvetica, Arial, sans-serif";
pub(crate) const INK: &str = "#1f2733";

/// Text as it must be written inside an element or an attribute.
pub(crate) fn escape(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// An element on a line of its own. The caller escapes what comes from the user.
pub(crate) fn element(name: &str, attributes: &[(&str, &dyn Display)], content: &str) -> String {
    let mut tag = format!("<{name}");
    for (key, value) in attributes {
        // Writing to a string cannot fail.
        let _ = write!(tag, r#" {key}="{value}""#);
    }
    if content.is_empty() { format!("{tag}/>\n") } else { format!("{tag}>{content}</{name}>\n") }
}

/// A line of text whose middle height is at `at`.
pub(crate) fn text(content: &str, at: Point, size: f64, attributes: &[(&str, &dyn Display)]) -> String {
    // Many converters to PDF ignore `dominant-baseline`.
    let [x, y] = (at + Point::new(0.0, size * 0.35)).rounded();
    let place: [(&str, &dyn Display); 3] = [("x", &x), ("y", &y), ("font-size", &size)];
    element("text", &[&place, attributes].concat(), &escape(content))
}

/// A generous estimate, since the font is the reader's.
pub(crate) fn text_width(text: &str, size: f64) -> f64 {
    let width = |letter: char| match letter {
        ' ' | ',' | '.' | ':' | ';' | '(' | ')' | 'i' | 'l' | 't' | 'f' | 'r' => 0.33,
        'm' | 'w' | 'M' | 'W' => 0.9,
        'A'..='Z' => 0.72,
        '\u{2e80}'.. => 1.0,
        _ => 0.57,
    };
    text.chars().map(width).sum::<f64>() * size
}
