//! Draws the heat map as SVG, with each mean written in its tile.

use super::{HOURS, HeatMap, Week};
use crate::table::pictures::card::{
    BLACK, Card, GREY, HATCHED, LEADING, LEFT, RIGHT, WHITE, breadth, rectangle, text,
};
use crate::table::pictures::subject::{OUTSIDE, Subject};
use crate::table::views::WEEKDAYS;

/// Each fill is darker than the last, so they survive a grey print. Beside it is what reads on it.
const SHADES: [(&str, &str); 8] = [
    ("#eef5fc", BLACK),
    ("#d3e5f6", BLACK),
    ("#b0d0ee", BLACK),
    ("#86b6e3", BLACK),
    ("#5c9ad5", BLACK),
    ("#3274b8", WHITE),
    ("#1d5696", WHITE),
    ("#0e386b", WHITE),
];
const TILES_FROM: f64 = LEFT + 36.0;
const TILE_WIDTH: f64 = (RIGHT - TILES_FROM) / HOURS as f64;
/// A longer number does not fit a tile.
const TILE_DIGITS: usize = 5;

pub fn draw(subject: &Subject, card: &mut Card) {
    let map = HeatMap::new(subject, SHADES.len());
    let tile_height = if map.weeks.len() == 1 { 32.0 } else { 22.0 };
    for week in &map.weeks {
        card.panel(&week.name, &week.caption);
        card.y += 12.0;
        tiles(subject, &map, week, tile_height, card);
        for hour in 0..HOURS {
            card.centred(&hour.to_string(), middle_of(hour), card.y + 14.0, GREY);
        }
        card.y += 14.0 + LEADING;
        card.centred(&subject.dimension(), TILES_FROM.midpoint(RIGHT), card.y, GREY);
    }
    key(&map, card);
}

fn middle_of(hour: usize) -> f64 {
    TILES_FROM + (hour as f64 + 0.5) * TILE_WIDTH
}

fn tiles(subject: &Subject, map: &HeatMap, week: &Week, height: f64, card: &mut Card) {
    let spell = spelling(map.highest, subject.counts.weight_places);
    for (day, means) in WEEKDAYS.iter().zip(week.means.chunks(HOURS)) {
        let baseline = card.y + height / 2.0 + 3.0;
        card.add(text(day, LEFT, baseline, GREY));
        for (hour, &mean) in means.iter().enumerate() {
            let (fill, colour) = mean.map_or((HATCHED, GREY), |mean| map.shade(map.band_of(mean), &SHADES));
            let corner = (TILES_FROM + hour as f64 * TILE_WIDTH, card.y);
            card.add(rectangle(corner, (TILE_WIDTH - 1.0, height - 1.0), fill));
            if let Some((mean, spell)) = mean.zip(spell.as_ref()) {
                let number = text(&spell(mean), middle_of(hour) - 0.5, baseline, colour);
                card.add(number.set("font-size", 10).set("text-anchor", "middle"));
            }
        }
        card.y += height;
    }
}

/// Gives all means the decimals at which the highest has three digits, if they then fit a tile.
fn spelling(highest: f64, weight_places: u32) -> Option<impl Fn(f64) -> String> {
    let unit = 10_f64.powi(weight_places as i32);
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&bound| highest / unit < bound).count();
    let spell = move |mean: f64| format!("{:.decimals$}", mean / unit);
    (highest / unit >= 0.01 && spell(highest).len() <= TILE_DIGITS).then_some(spell)
}

fn key(map: &HeatMap, card: &mut Card) {
    let width = map.edges.iter().map(|edge| breadth(edge) + 4.0).fold(TILE_WIDTH, f64::max);
    let (x, top) = (|edge: usize| TILES_FROM + edge as f64 * width, card.y + 20.0);
    card.add(text(&map.measure, TILES_FROM, top - 6.0, GREY));
    for band in 0..map.bands.steps {
        card.add(rectangle((x(band), top), (width - 1.0, 12.0), map.shade(band, &SHADES).0));
    }
    card.y = top + 27.0;
    for (edge, label) in map.edges.iter().enumerate() {
        card.centred(label, x(edge), card.y, GREY);
    }
    if map.has_gaps() {
        let left = x(map.bands.steps) + 24.0;
        card.add(rectangle((left, top), (16.0, 12.0), HATCHED));
        card.add(text(OUTSIDE, left + 22.0, top + 10.0, GREY));
    }
}
