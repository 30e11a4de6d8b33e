//! Plots the share of the window that has each count of visits.

use super::ruler::Ruler;
use super::{Heights, LegendEntry, Panel, Plot, Space, Style, all_heights, equal_bars, tallest};
use crate::Histogram;
use crate::table::axis::{Axis, Domain, Step, round_numbers};
use crate::table::count::Ends;
use crate::table::pictures::scale::{Scale, show_decimal};
use crate::table::pictures::subject::Subject;

pub fn plot(subject: &Subject, space: Space) -> Plot {
    let histograms: Vec<Histogram> =
        subject.groups.iter().map(|group| group.histogram(group.window.clone())).collect();

    // Percentages are short enough for the least margin, so the columns are known before the scale.
    let most_columns = space.columns_beside(&[]);
    let bins = Bins::covering(&histograms, most_columns / space.columns_per_character);
    let bar_width = most_columns / bins.count;
    let ruler =
        Ruler { first: bins.first, length: bins.count as i128 * bins.width, columns: bins.count * bar_width };

    let mut panels = Vec::new();
    for (group, histogram) in subject.groups.iter().zip(&histograms) {
        let shares = bins.lengths(histogram).into_iter().map(|length| share(length, histogram.length()));
        panels.push(Panel {
            name: group.name.to_string(),
            caption: subject.statistics(histogram).unwrap_or_default(),
            bars: equal_bars(shares, bar_width),
            ..Panel::default()
        });
    }
    let scale = Scale::of_fractions(tallest(all_heights(&panels)), space.most_intervals);

    let places = subject.profiles.weight_places;
    let visits_axis = Axis::new(Domain::Number, Step::Places(places));
    // A bar of one count is labelled at its middle, and a bar of several at its edges.
    let ends = if bins.width == 1 { Ends::Included } else { Ends::Excluded };
    let mut legend = Vec::new();
    if bins.width > 1 {
        let width = show_decimal(bins.width as u128, places);
        legend.push(LegendEntry::new(Style::Solid, format!("each bar is {width} wide")));
    }
    Plot {
        panels,
        columns: ruler.columns,
        is_spaced: true,
        x_labels: ruler.labels(&visits_axis, ends, space),
        x_title: subject.label.clone(),
        y_labels: scale.labels(0).into_iter().map(|label| label + "%").collect(),
        scale,
        y_title: y_title(&subject.profiles.axis).into(),
        legend,
    }
}

/// Equal ranges of visits, one for each bar.
struct Bins {
    /// The visits at which the first bin begins.
    first: i128,
    /// A round number of visits.
    width: i128,
    count: usize,
}

impl Bins {
    /// The narrowest bins that cover all the histograms, if there may be no more than `most`.
    fn covering(histograms: &[Histogram], most: usize) -> Self {
        let visits = histograms.iter().flat_map(Histogram::lengths).map(|(visits, _)| i128::from(visits));
        let lowest = visits.clone().min().unwrap_or(0);
        let highest = visits.max().unwrap_or(0);
        let bins_needed = |width: i128| highest / width - lowest / width + 1;
        let width = round_numbers().find(|&width| bins_needed(width) <= most as i128).unwrap_or(highest + 1);
        Self { first: lowest - lowest % width, width, count: bins_needed(width) as usize }
    }

    /// The number of positions in each bin.
    fn lengths(&self, histogram: &Histogram) -> Vec<u128> {
        let mut lengths = vec![0; self.count];
        for (visits, length) in histogram.lengths() {
            let bin = (i128::from(visits) - self.first) / self.width;
            lengths[bin as usize] += length;
        }
        lengths
    }
}

/// A solid bar as high as a percentage. An empty window has none.
fn share(length: u128, window_length: u128) -> Option<Heights> {
    if window_length == 0 {
        return None;
    }
    Some(Heights { solid: 100.0 * (length as f64 / window_length as f64), pale: 0.0 })
}

fn y_title(axis: &Axis) -> &'static str {
    if axis.domain == Domain::Number {
        "share of positions"
    } else if axis.step == Step::Day {
        "share of days"
    } else {
        "share of time"
    }
}
