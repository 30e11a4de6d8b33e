//! Draws the heat map with shaded characters, which need no colour.

use super::{HeatMap, Week};
use crate::table::axis::{HOURS_IN_DAY, WEEKDAYS};
use crate::table::pictures::screen::Screen;
use crate::table::pictures::slots::hours_between_labels;
use crate::table::pictures::subject::{OUTSIDE, Subject};

const SHADES: [&str; 5] = ["·", "░", "▒", "▓", "█"];
const MARGIN: usize = "Mon ".len();
/// The most characters that an hour takes across.
const MAX_HOUR_WIDTH: usize = 4;

pub fn draw(subject: &Subject, screen: &mut Screen) {
    let map = HeatMap::new(subject, SHADES.len());
    let hour_width = (screen.width.saturating_sub(MARGIN) / HOURS_IN_DAY).min(MAX_HOUR_WIDTH);
    for week in &map.weeks {
        screen.begin_panel(&week.name, &week.caption);
        if hour_width > 0 {
            draw_hours_across(&map, week, hour_width, screen);
        } else {
            draw_days_across(&map, week, screen);
        }
    }
    screen.line("");
    screen.paragraph(&format!("{} by weekday and {}:", map.measure, subject.dimension()));
    screen.legend(legend(&map));
}

/// Draws a line for each weekday.
fn draw_hours_across(map: &HeatMap, week: &Week, hour_width: usize, screen: &mut Screen) {
    let hours_apart = hours_between_labels(HOURS_IN_DAY * hour_width);
    let label_width = hours_apart * hour_width;
    let labels: String =
        (0..HOURS_IN_DAY).step_by(hours_apart).map(|hour| format!("{hour:<label_width$}")).collect();
    screen.line(&format!("{:MARGIN$}{labels}", ""));
    for (day, means) in WEEKDAYS.iter().zip(week.means.chunks(HOURS_IN_DAY)) {
        let shades: String = means.iter().map(|&mean| shade_of(map, mean).repeat(hour_width)).collect();
        screen.line(&format!("{day:MARGIN$}{shades}"));
    }
}

/// Draws a line for each hour, in a terminal that is too narrow for a whole day.
fn draw_days_across(map: &HeatMap, week: &Week, screen: &mut Screen) {
    let initials = WEEKDAYS.map(|day| &day[..1]).join(" ");
    screen.line(&format!("{:MARGIN$}{initials}", ""));
    for hour in 0..HOURS_IN_DAY {
        let days = week.means.chunks(HOURS_IN_DAY);
        let shades: String = days.map(|means| shade_of(map, means[hour]).repeat(2)).collect();
        screen.line(&format!("{hour:>3} {shades}"));
    }
}

fn shade_of(map: &HeatMap, mean: Option<f64>) -> &'static str {
    match mean {
        Some(mean) => map.shade(map.band_of(mean), &SHADES),
        None => " ",
    }
}

fn legend(map: &HeatMap) -> Vec<String> {
    let mut entries = Vec::new();
    for band in 0..map.bands() {
        entries.push(format!("{} {}–{}", map.shade(band, &SHADES), map.edges[band], map.edges[band + 1]));
    }
    if map.has_gaps() {
        entries.push(format!("blank: {OUTSIDE}"));
    }
    entries
}
