//! The SVG elements that pictures are made of, and their colours. Lengths are in pixels.

use svg::node::element::{Line, Rectangle, Text};

pub const BLACK: &str = "#1f2328";
pub const GREY: &str = "#59636e";
pub const LIGHT_GREY: &str = "#d8dee4";
pub const WHITE: &str = "#fff";

/// A distance from the top left corner of the card.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy)]
pub struct Size {
    pub width: f64,
    pub height: f64,
}

/// Words whose baseline starts at a point.
pub fn text(words: &str, start: Point, colour: &str) -> Text {
    Text::new(words).set("x", to_tenths(start.x)).set("y", to_tenths(start.y)).set("fill", colour)
}

pub fn line(from: Point, to: Point, colour: &str) -> Line {
    Line::new()
        .set("x1", to_tenths(from.x))
        .set("y1", to_tenths(from.y))
        .set("x2", to_tenths(to.x))
        .set("y2", to_tenths(to.y))
        .set("stroke", colour)
}

pub fn rectangle(top_left: Point, size: Size, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", to_tenths(top_left.x))
        .set("y", to_tenths(top_left.y))
        .set("width", to_tenths(size.width))
        .set("height", to_tenths(size.height))
        .set("fill", fill)
}

/// Rounds a coordinate, since finer ones would only make the file large.
pub fn to_tenths(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}
