//! The share of the window at each count. Where counts are many, a bar pools a round number of them.

use crate::Histogram;

use super::ruler::Ruler;
use super::{Bar, Canvas, Heights, Ink, Panel, Plot, tallest};
use crate::table::axis::{Axis, Kind, Step, round_numbers};
use crate::table::count::{Ends, Group};
use crate::table::pictures::scale::{Scale, decimal};
use crate::table::pictures::subject::Subject;

pub fn plot(subject: &Subject, canvas: Canvas) -> Plot {
    let places = subject.counts.weight_places;
    let histograms: Vec<Histogram> =
        subject.groups.iter().map(|group| group.profile.histogram(group.window.clone())).collect();
    let counts = histograms.iter().flat_map(Histogram::lengths).map(|(count, _)| i128::from(count));
    let [lowest, highest] = [counts.clone().min(), counts.max()].map(Option::unwrap_or_default);

    // Percentages are short enough for the usual margin.
    let room = canvas.columns(&[]);
    let bars_of = |pooled: i128| highest / pooled - lowest / pooled + 1;
    let most_bars = (room / canvas.columns_per_character) as i128;
    let pooled = round_numbers().find(|&pooled| bars_of(pooled) <= most_bars).unwrap_or(highest + 1);
    let (bars, first) = (bars_of(pooled) as usize, lowest - lowest % pooled);
    let ruler = Ruler { first, length: bars as i128 * pooled, columns: room - room % bars };

    let panel = |(group, histogram): (&&Group, &Histogram)| {
        let mut lengths = vec![0; bars];
        for (count, length) in histogram.lengths() {
            lengths[((i128::from(count) - first) / pooled) as usize] += length;
        }
        let (whole, width) = (histogram.length(), ruler.columns / bars);
        let bar = |(index, length): (usize, u128)| Bar {
            columns: index * width..(index + 1) * width,
            heights: (whole > 0)
                .then(|| Heights { solid: 100.0 * (length as f64 / whole as f64), pale: 0.0 }),
        };
        let bars = lengths.into_iter().enumerate().map(bar).collect();
        let caption = subject.statistics(histogram).unwrap_or_default();
        Panel { name: group.name.to_string(), caption, bars, ..Panel::default() }
    };
    let panels: Vec<Panel> = subject.groups.iter().zip(&histograms).map(panel).collect();

    let scale = Scale::of_fractions(tallest(&panels), canvas.most_steps);
    let axis = Axis { step: Step::Places(places), ..Axis::whole_numbers() };
    let whole = match (subject.counts.axis.kind, subject.counts.axis.step) {
        (Kind::Number, _) => "positions",
        (_, Step::Day) => "days",
        _ => "time",
    };
    let pooling = || (Ink::Solid, format!("each bar is {} wide", decimal(pooled as u128, places)));
    Plot {
        panels,
        columns: ruler.columns,
        is_spaced: true,
        ticks: ruler.ticks(&axis, if pooled == 1 { Ends::Included } else { Ends::Excluded }, canvas),
        across: subject.label.clone(),
        scale_labels: scale.labels(0).into_iter().map(|label| label + "%").collect(),
        scale,
        upward: format!("share of {whole}"),
        key: Vec::from_iter((pooled > 1).then(pooling)),
    }
}
