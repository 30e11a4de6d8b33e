//! Draws the heat map as SVG: a tile for each hour, with its mean written in it. Lengths are in pixels.

use super::{HeatMap, Week};
use crate::table::axis::{HOURS_IN_DAY, WEEKDAYS};
use crate::table::pictures::card::{Card, HATCHED, LEFT, LINE_HEIGHT, RIGHT, text_width};
use crate::table::pictures::shapes::{BLACK, GREY, Point, Size, WHITE, rectangle, text};
use crate::table::pictures::subject::{OUTSIDE, Subject};

#[derive(Clone, Copy)]
struct Shade {
    fill: &'static str,
    /// A colour that can be read on the fill.
    text: &'static str,
}

/// Each fill is darker than the last, so that they can be told apart when printed in grey.
const SHADES: [Shade; 8] = [
    Shade { fill: "#eef5fc", text: BLACK },
    Shade { fill: "#d3e5f6", text: BLACK },
    Shade { fill: "#b0d0ee", text: BLACK },
    Shade { fill: "#86b6e3", text: BLACK },
    Shade { fill: "#5c9ad5", text: BLACK },
    Shade { fill: "#3274b8", text: WHITE },
    Shade { fill: "#1d5696", text: WHITE },
    Shade { fill: "#0e386b", text: WHITE },
];

/// The names of the weekdays stand to the left of this.
const TILES_LEFT: f64 = LEFT + 36.0;
const TILE_WIDTH: f64 = (RIGHT - TILES_LEFT) / HOURS_IN_DAY as f64;
const TILE_HEIGHT_IN_ONLY_PANEL: f64 = 32.0;
const TILE_HEIGHT_IN_EACH_PANEL: f64 = 22.0;
/// The white line between tiles, which is part of their width and height.
const GAP: f64 = 1.0;
/// A longer number does not fit a tile.
const MAX_TILE_CHARACTERS: usize = 5;
const SWATCH_HEIGHT: f64 = 12.0;

pub fn draw(subject: &Subject, card: &mut Card) {
    let map = HeatMap::new(subject, SHADES.len());
    let tiles = Tiles {
        map: &map,
        height: if map.weeks.len() == 1 { TILE_HEIGHT_IN_ONLY_PANEL } else { TILE_HEIGHT_IN_EACH_PANEL },
        format: MeanFormat::fitting(map.highest_mean, subject.profiles.weight_places),
    };
    for week in &map.weeks {
        card.begin_panel(&week.name, &week.caption);
        card.y += 12.0;
        tiles.draw_week(week, card);
        draw_hour_axis(&subject.dimension(), card);
    }
    draw_legend(&map, card);
}

/// What the tiles of all panels have in common.
struct Tiles<'a> {
    map: &'a HeatMap,
    height: f64,
    /// There is none if the means do not fit their tiles.
    format: Option<MeanFormat>,
}

impl Tiles<'_> {
    fn draw_week(&self, week: &Week, card: &mut Card) {
        for (day, means) in WEEKDAYS.iter().zip(week.means.chunks(HOURS_IN_DAY)) {
            card.add(text(day, Point { x: LEFT, y: self.baseline(card) }, GREY));
            for (hour, &mean) in means.iter().enumerate() {
                self.draw_tile(hour, mean, card);
            }
            card.y += self.height;
        }
    }

    fn draw_tile(&self, hour: usize, mean: Option<f64>, card: &mut Card) {
        let top_left = Point { x: TILES_LEFT + hour as f64 * TILE_WIDTH, y: card.y };
        let size = Size { width: TILE_WIDTH - GAP, height: self.height - GAP };
        let Some(mean) = mean else {
            card.add(rectangle(top_left, size, HATCHED));
            return;
        };
        let shade = self.map.shade(self.map.band_of(mean), &SHADES);
        card.add(rectangle(top_left, size, shade.fill));
        if let Some(format) = &self.format {
            let centre = Point { x: middle_of(hour) - GAP / 2.0, y: self.baseline(card) };
            let number = text(&format.show(mean), centre, shade.text);
            card.add(number.set("font-size", 10).set("text-anchor", "middle"));
        }
    }

    /// The baseline of the text in the row of tiles that is being drawn.
    fn baseline(&self, card: &Card) -> f64 {
        card.y + self.height / 2.0 + 3.0
    }
}

/// Writes every mean with the same decimals.
struct MeanFormat {
    /// Visits are counted in units, of which this many make one.
    units_in_one: f64,
    decimals: usize,
}

impl MeanFormat {
    /// Gives the highest mean three digits. There is no format if it is too small or too long for a tile.
    fn fitting(highest_mean: f64, weight_places: u32) -> Option<Self> {
        let units_in_one = 10_f64.powi(weight_places as i32);
        let decimals = match highest_mean / units_in_one {
            100.0.. => 0,
            10.0.. => 1,
            1.0.. => 2,
            0.01.. => 3,
            _ => return None,
        };
        let format = Self { units_in_one, decimals };
        if format.show(highest_mean).len() > MAX_TILE_CHARACTERS {
            return None;
        }
        Some(format)
    }

    fn show(&self, mean: f64) -> String {
        format!("{:.*}", self.decimals, mean / self.units_in_one)
    }
}

fn middle_of(hour: usize) -> f64 {
    TILES_LEFT + (hour as f64 + 0.5) * TILE_WIDTH
}

fn draw_hour_axis(title: &str, card: &mut Card) {
    card.y += 14.0;
    for hour in 0..HOURS_IN_DAY {
        card.add_centred(&hour.to_string(), Point { x: middle_of(hour), y: card.y }, GREY);
    }
    card.y += LINE_HEIGHT;
    card.add_centred(title, Point { x: TILES_LEFT.midpoint(RIGHT), y: card.y }, GREY);
}

/// Draws a strip of the bands' shades, with a label under each edge.
fn draw_legend(map: &HeatMap, card: &mut Card) {
    let band_width = map.edges.iter().map(|edge| text_width(edge) + 4.0).fold(TILE_WIDTH, f64::max);
    let x_of_edge = |edge: usize| TILES_LEFT + edge as f64 * band_width;
    let top = card.y + 20.0;

    card.add(text(&map.measure, Point { x: TILES_LEFT, y: top - 6.0 }, GREY));
    for band in 0..map.bands() {
        let size = Size { width: band_width - GAP, height: SWATCH_HEIGHT };
        card.add(rectangle(Point { x: x_of_edge(band), y: top }, size, map.shade(band, &SHADES).fill));
    }
    card.y = top + SWATCH_HEIGHT + 15.0;
    for (edge, label) in map.edges.iter().enumerate() {
        card.add_centred(label, Point { x: x_of_edge(edge), y: card.y }, GREY);
    }
    if map.has_gaps() {
        let left = x_of_edge(map.bands()) + 24.0;
        card.add(rectangle(Point { x: left, y: top }, Size { width: 16.0, height: SWATCH_HEIGHT }, HATCHED));
        card.add(text(OUTSIDE, Point { x: left + 22.0, y: top + 10.0 }, GREY));
    }
}
