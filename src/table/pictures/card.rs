//! A picture as SVG, filled from the top down.

use svg::node::element::{self, Definitions, Pattern, Rectangle, Text, Title};
use svg::{Document, Node};
use unicode_width::UnicodeWidthChar;

use super::subject::shortened;
use crate::text::prose::heading;

const WIDTH: f64 = 900.0;
const PADDING: f64 = 24.0;
pub const LEFT: f64 = PADDING;
pub const RIGHT: f64 = WIDTH - PADDING;
pub const LEADING: f64 = 19.0;
pub const FONT_SIZE: f64 = 12.0;
/// Bounds the work of wrapping. No more than this fits on the lines of a heading.
const MAX_TEXT: usize = 500;

pub const BLACK: &str = "#1f2328";
pub const GREY: &str = "#59636e";
pub const LIGHT_GREY: &str = "#d8dee4";
pub const WHITE: &str = "#fff";
/// The fill of what lies outside the window.
pub const HATCHED: &str = "url(#hatched)";

pub struct Card {
    /// The bottom of what has been drawn.
    pub y: f64,
    title: String,
    body: element::Group,
}

impl Card {
    pub fn new(title: &str) -> Self {
        let title_text = heading(title, 100).join(" ");
        let mut card = Self { y: PADDING / 2.0, title: title_text, body: element::Group::new() };
        card.wrapped(title, 16.0, Some(600));
        card
    }

    pub fn add(&mut self, node: impl Node) {
        self.body.append(node);
    }

    pub fn paragraph(&mut self, words: &str) {
        self.wrapped(words, FONT_SIZE, None);
    }

    /// Begins a group's panel.
    pub fn panel(&mut self, name: &str, caption: &str) {
        self.y += if name.is_empty() { 2.0 } else { 8.0 };
        self.wrapped(name, 14.0, Some(600));
        caption.lines().for_each(|line| self.paragraph(line));
    }

    /// Centres words on `x`, as far as the card allows.
    pub fn centred(&mut self, words: &str, x: f64, y: f64, colour: &str) {
        self.add(text(words, within_card(words, x), y, colour).set("text-anchor", "middle"));
    }

    pub fn finish(self) -> String {
        let height = self.y + PADDING * 2.0 / 3.0;
        let hatching = Pattern::new()
            .set("id", "hatched")
            .set("width", 6)
            .set("height", 6)
            .set("patternUnits", "userSpaceOnUse")
            .set("patternTransform", "rotate(45)")
            .add(rectangle((0.0, 0.0), (1.5, 6.0), LIGHT_GREY));
        let document = Document::new()
            .set("viewBox", (0, 0, WIDTH, height))
            .set("width", WIDTH)
            .set("height", height)
            .set("role", "img")
            .set("font-domain", "system-ui, sans-serif")
            .set("font-size", FONT_SIZE)
            .add(Title::new(self.title))
            .add(Definitions::new().add(hatching))
            // An opaque card reads the same on a light page and a dark one.
            .add(rectangle((0.0, 0.0), (WIDTH, height), WHITE).set("rx", 8))
            .add(self.body);
        format!("{document}\n")
    }

    fn wrapped(&mut self, words: &str, size: f64, weight: Option<u32>) {
        let words = shortened(words, MAX_TEXT);
        let fits = |line: &String| breadth(line) * size / FONT_SIZE <= RIGHT - LEFT;
        let mut wrappings = (1..=16).rev().map(|tens| heading(&words, 10 * tens));
        for line in wrappings.find(|lines| lines.iter().all(fits)).unwrap_or_default() {
            self.y += LEADING + size - FONT_SIZE;
            let line = text(&line, LEFT, self.y, BLACK);
            self.add(match weight {
                Some(weight) => line.set("font-size", size).set("font-weight", weight),
                None => line,
            });
        }
    }
}

/// The most that words take across in common sans-serif fonts. The reader's own is not known.
pub fn breadth(words: &str) -> f64 {
    let ems = |c: char| match c {
        _ if c.width() == Some(0) => 0.0,
        ' ' | '.' | ',' | ':' | '-' | 'i' | 'l' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{80}'.. => 1.1,
        'a'..='z' | '0'..='9' => 0.7,
        _ => 0.85,
    };
    (words.chars().map(ems).sum::<f64>() * FONT_SIZE).ceil()
}

/// The nearest middle to `x` at which words stay on the card.
pub fn within_card(words: &str, x: f64) -> f64 {
    let reach = (breadth(words) / 2.0 + 4.0).min(WIDTH / 2.0);
    x.clamp(reach, WIDTH - reach)
}

pub fn text(words: &str, x: f64, y: f64, colour: &str) -> Text {
    Text::new(words).set("x", tidy(x)).set("y", tidy(y)).set("fill", colour)
}

pub fn stroke(from: (f64, f64), to: (f64, f64), colour: &str) -> element::Line {
    let line = element::Line::new().set("x1", tidy(from.0)).set("y1", tidy(from.1));
    line.set("x2", tidy(to.0)).set("y2", tidy(to.1)).set("stroke", colour)
}

pub fn rectangle((x, y): (f64, f64), (width, height): (f64, f64), fill: &str) -> Rectangle {
    let corner = Rectangle::new().set("x", tidy(x)).set("y", tidy(y));
    corner.set("width", tidy(width)).set("height", tidy(height)).set("fill", fill)
}

/// Finer coordinates would only make the file large.
pub fn tidy(coordinate: f64) -> f64 {
    (coordinate * 10.0).round() / 10.0
}
