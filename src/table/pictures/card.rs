//! Collects the shapes of a picture for an SVG file, from the top down. Lengths are in pixels.

use svg::node::element::{self, Definitions, Pattern, Title};
use svg::{Document, Node};
use unicode_width::UnicodeWidthChar;

use super::shapes::{BLACK, LIGHT_GREY, Point, Size, WHITE, rectangle, text};
use super::shorten::shortened;
use crate::text::prose::heading;

const WIDTH: f64 = 900.0;
const PADDING: f64 = 24.0;
/// The left edge of what is drawn.
pub const LEFT: f64 = PADDING;
/// The right edge of what is drawn.
pub const RIGHT: f64 = WIDTH - PADDING;
const ORIGIN: Point = Point { x: 0.0, y: 0.0 };

pub const FONT_SIZE: f64 = 12.0;
pub const LINE_HEIGHT: f64 = 19.0;
const TITLE_FONT: Font = Font { size: 16.0, weight: Some(600) };
const PANEL_FONT: Font = Font { size: 14.0, weight: Some(600) };
const BODY_FONT: Font = Font { size: FONT_SIZE, weight: None };

/// More characters than this never fit a heading, so they are cut before the work of wrapping.
const MAX_CHARACTERS: usize = 500;
/// No line is wrapped at more characters than this, however narrow they are.
const MAX_LINE_CHARACTERS: usize = 160;

/// The fill of what lies outside the window. It refers to the pattern that `hatching` defines.
pub const HATCHED: &str = "url(#hatched)";

/// A white card of a fixed width, which grows downwards as it is drawn on.
pub struct Card {
    /// The bottom of what has been drawn.
    pub y: f64,
    /// For tooltips and screen readers.
    title: String,
    body: element::Group,
}

#[derive(Clone, Copy)]
struct Font {
    size: f64,
    /// The body's font has none, and inherits all its settings from the document.
    weight: Option<u32>,
}

impl Card {
    pub fn new(title: &str) -> Self {
        let one_line_title = heading(title, 100).join(" ");
        let mut card = Self { y: PADDING / 2.0, title: one_line_title, body: element::Group::new() };
        card.add_wrapped(title, TITLE_FONT);
        card
    }

    pub fn add(&mut self, node: impl Node) {
        self.body.append(node);
    }

    pub fn paragraph(&mut self, words: &str) {
        self.add_wrapped(words, BODY_FONT);
    }

    /// Begins a group's panel, set apart from what is above it.
    pub fn begin_panel(&mut self, name: &str, caption: &str) {
        self.y += if name.is_empty() { 2.0 } else { 8.0 };
        self.add_wrapped(name, PANEL_FONT);
        for line in caption.lines() {
            self.paragraph(line);
        }
    }

    /// Adds words that are centred on a point, or as near to it as the card allows.
    pub fn add_centred(&mut self, words: &str, centre: Point, colour: &str) {
        let centre = Point { x: centre_within_card(words, centre.x), y: centre.y };
        self.add(text(words, centre, colour).set("text-anchor", "middle"));
    }

    pub fn finish(self) -> String {
        let height = self.y + PADDING * 2.0 / 3.0;
        // An opaque card reads the same on a light page and a dark one.
        let background = rectangle(ORIGIN, Size { width: WIDTH, height }, WHITE).set("rx", 8);
        let document = Document::new()
            .set("viewBox", (0, 0, WIDTH, height))
            .set("width", WIDTH)
            .set("height", height)
            .set("role", "img")
            .set("font-family", "system-ui, sans-serif")
            .set("font-size", FONT_SIZE)
            .add(Title::new(self.title))
            .add(Definitions::new().add(hatching()))
            .add(background)
            .add(self.body);
        format!("{document}\n")
    }

    fn add_wrapped(&mut self, words: &str, font: Font) {
        for line in wrap_to_card(words, font) {
            self.y += LINE_HEIGHT + font.size - FONT_SIZE;
            let mut element = text(&line, Point { x: LEFT, y: self.y }, BLACK);
            if let Some(weight) = font.weight {
                element = element.set("font-size", font.size).set("font-weight", weight);
            }
            self.add(element);
        }
    }
}

fn hatching() -> Pattern {
    Pattern::new()
        .set("id", "hatched")
        .set("width", 6)
        .set("height", 6)
        .set("patternUnits", "userSpaceOnUse")
        .set("patternTransform", "rotate(45)")
        .add(rectangle(ORIGIN, Size { width: 1.5, height: 6.0 }, LIGHT_GREY))
}

/// Characters differ in width, so this wraps at ever fewer of them until every line fits.
fn wrap_to_card(words: &str, font: Font) -> Vec<String> {
    let words = shortened(words, MAX_CHARACTERS);
    for characters in (10..=MAX_LINE_CHARACTERS).rev().step_by(10) {
        let lines = heading(&words, characters);
        if lines.iter().all(|line| text_width(line) * font.size / FONT_SIZE <= RIGHT - LEFT) {
            return lines;
        }
    }
    Vec::new()
}

/// The most width that words take in common sans-serif fonts. The reader's own font is not known.
pub fn text_width(words: &str) -> f64 {
    let ems: f64 = words.chars().map(width_in_ems).sum();
    (ems * FONT_SIZE).ceil()
}

fn width_in_ems(character: char) -> f64 {
    if character.width() == Some(0) {
        return 0.0;
    }
    match character {
        ' ' | '.' | ',' | ':' | '-' | 'i' | 'l' => 0.42,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{80}'.. => 1.1,
        'a'..='z' | '0'..='9' => 0.7,
        _ => 0.85,
    }
}

/// The nearest place to `x` on which words can be centred and still stay on the card.
pub fn centre_within_card(words: &str, x: f64) -> f64 {
    let from_edge = (text_width(words) / 2.0 + 4.0).min(WIDTH / 2.0);
    x.clamp(from_edge, WIDTH - from_edge)
}
