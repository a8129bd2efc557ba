//! The drawing of a board, which figures and pages share.

mod board;
mod curve;
mod geometry;
mod layout;
mod legend;
mod pieces;
mod point;
mod shade;
mod svg;

pub(crate) use board::Canvas;
pub(crate) use legend::{Key, heat_keys, piece_keys};
pub(crate) use pieces::glyph;
pub(crate) use point::Point;
pub(crate) use shade::Shade;
pub(crate) use svg::{FONT, INK, element, escape, text, text_width};
