//! Draws the heat map with shades, which need no colour.

use super::{HOURS, HeatMap, Week};
use crate::table::pictures::screen::Screen;
use crate::table::pictures::slots::hours_between_labels;
use crate::table::pictures::subject::{OUTSIDE, Subject};
use crate::table::views::WEEKDAYS;

const SHADES: [&str; 5] = ["·", "░", "▒", "▓", "█"];
const MARGIN: usize = "Mon ".len();
const WIDEST_SLOT: usize = 4;

pub fn draw(subject: &Subject, screen: &mut Screen) {
    let map = HeatMap::new(subject, SHADES.len());
    for week in &map.weeks {
        screen.panel(&week.name, &week.caption);
        match screen.width.saturating_sub(MARGIN) / HOURS {
            0 => days_across(&map, week, screen),
            width => hours_across(&map, week, width.min(WIDEST_SLOT), screen),
        }
    }
    screen.line("");
    screen.paragraph(&format!("{} by weekday and {}:", map.measure, subject.dimension()));
    let band =
        |(band, edges): (usize, &[String])| format!("{} {}", map.shade(band, &SHADES), edges.join("–"));
    let gaps = map.has_gaps().then(|| format!("blank: {OUTSIDE}"));
    screen.key(map.edges.windows(2).enumerate().map(band).chain(gaps));
}

fn hours_across(map: &HeatMap, week: &Week, width: usize, screen: &mut Screen) {
    let every = hours_between_labels(HOURS * width);
    let hours: String = (0..HOURS).step_by(every).map(|hour| format!("{hour:<0$}", every * width)).collect();
    screen.line(&format!("{:MARGIN$}{hours}", ""));
    for (day, means) in WEEKDAYS.iter().zip(week.means.chunks(HOURS)) {
        let slots: String = means.iter().map(|&mean| slot(map, mean).repeat(width)).collect();
        screen.line(&format!("{day:MARGIN$}{slots}"));
    }
}

/// For a terminal that is too narrow for a day.
fn days_across(map: &HeatMap, week: &Week, screen: &mut Screen) {
    screen.line(&format!("{:MARGIN$}{}", "", WEEKDAYS.map(|day| &day[..1]).join(" ")));
    for hour in 0..HOURS {
        let means = week.means[hour..].iter().step_by(HOURS);
        let slots: String = means.map(|&mean| slot(map, mean).repeat(2)).collect();
        screen.line(&format!("{hour:>3} {slots}"));
    }
}

fn slot(map: &HeatMap, mean: Option<f64>) -> &'static str {
    mean.map_or(" ", |mean| map.shade(map.band_of(mean), &SHADES))
}
