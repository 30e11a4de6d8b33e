//! The visits along the line. A bar is as high as its highest count, and solid up to its mean.

use std::iter::successors;
use std::ops::{Range, RangeInclusive};

use crate::Run;

use super::ruler::Ruler;
use super::{Bar, Canvas, Heights, Ink, Panel, Plot, Pointer, heights};
use crate::table::axis::{Axis, Buckets, DAY, Decimal, Kind, Step, Width};
use crate::table::count::{Ends, Group};
use crate::table::pictures::scale::{Scale, decimal};
use crate::table::pictures::subject::Subject;
use crate::table::views::{Question, Value, Zeros};

/// The characters kept on the right, where no bar can hide a guide.
pub const OVERHANG: usize = 2;

/// The positions that one bar stands for.
struct Slice {
    positions: RangeInclusive<i64>,
    columns: Range<usize>,
}

pub fn plot(subject: &Subject, mut canvas: Canvas) -> Plot {
    let (counts, is_summary) = (subject.counts, matches!(subject.question, Question::Summary(_)));
    let (threshold, guide_key) = match subject.question {
        Question::AtLeast(least) => {
            let height = height_of(least, counts.weight_places);
            let words = format!("at least {}", decimal(least.units.unsigned_abs(), least.places));
            (height, Vec::from_iter(height.map(|_| (Ink::Threshold, words))))
        }
        Question::Summary(_) => (None, vec![(Ink::Mean, "overall mean".into()), (Ink::P95, "p95".into())]),
        _ => (None, Vec::new()),
    };
    canvas.characters = canvas.characters.saturating_sub(if guide_key.is_empty() { 0 } else { OVERHANG });

    let top = threshold.unwrap_or(0.0).max(subject.groups[0].peak_visits() as f64);
    let scale = if is_summary { Scale::of_fractions } else { Scale::of_counts }(top, canvas.most_steps);
    let scale_labels = scale.labels(counts.weight_places);
    let window = window(subject);
    let ruler = ruler(window.clone().unwrap_or_else(|| visited(subject)), canvas.columns(&scale_labels));
    let (period, [mean, highest]) = period(&counts.axis, &ruler);
    let slices = slices(&ruler, period.as_ref());

    let panel = |&group: &&Group| {
        let known = if window.is_some() { group.window.clone() } else { i64::MIN..=i64::MAX };
        let bars = slices.iter().map(|slice| bar(group, slice, &known)).collect();
        let guides = Vec::from_iter(threshold.map(|height| (Ink::Threshold, height)));
        let mut panel = Panel { name: group.name.to_string(), bars, guides, ..Panel::default() };
        // An open span may begin where the window ends, and is then no part of a summary.
        if let Some(peak) = group.profile.peak().filter(|peak| !is_summary || known.contains(&peak.first())) {
            (panel.caption, panel.pointer) = (caption(subject, group, peak), pointer(subject, peak, &slices));
        }
        if is_summary {
            summarise(subject, group, &mut panel);
        }
        panel
    };
    let panels: Vec<Panel> = subject.groups.iter().map(panel).collect();
    let is_mixed = heights(&panels).any(|bar| bar.solid < bar.pale);
    let bar_key = [(Ink::Solid, mean.into()), (Ink::Pale, highest.into())].into_iter().filter(|_| is_mixed);
    Plot {
        panels,
        columns: ruler.columns,
        is_spaced: false,
        ticks: ruler.ticks(&counts.axis, counts.ends, canvas),
        across: subject.dimension(),
        scale,
        scale_labels,
        upward: subject.label.clone(),
        key: bar_key.chain(guide_key).collect(),
    }
}

/// In units of visits, unless no count could reach it.
fn height_of(amount: Decimal, weight_places: u32) -> Option<f64> {
    let height = amount.units as f64 / 10_f64.powi(amount.places as i32 - weight_places as i32);
    (height <= u64::MAX as f64).then_some(height)
}

/// What the groups' windows span, if the window was asked about and is not empty.
fn window(subject: &Subject) -> Option<RangeInclusive<i64>> {
    let counts_zeros = matches!(
        subject.question,
        Question::Summary(_) | Question::Runs(Zeros::Shown) | Question::Every(_, Zeros::Shown)
    );
    let is_cut = subject.counts.from > i64::MIN || subject.groups.iter().any(|group| group.limit < i64::MAX);
    let windows = subject.groups.iter().map(|group| &group.window).filter(|window| !window.is_empty());
    let first = windows.clone().map(|window| *window.start()).min()?;
    (counts_zeros || is_cut).then_some(first..=windows.map(|window| *window.end()).max()?)
}

/// From the first visit to the last. An open end goes on a little past the end of the input.
fn visited(subject: &Subject) -> RangeInclusive<i64> {
    let firsts = subject.groups.iter().filter_map(|group| group.profile.runs().next());
    let first = firsts.map(|run| run.first()).min().unwrap_or(0);
    let last = |group: &&Group| {
        let run = group.profile.runs().last()?;
        let known = subject.counts.highest.max(run.first());
        let beyond = known.saturating_add_unsigned(known.abs_diff(first) / 12 + 1);
        Some(if group.is_open_at(run.last()) { beyond } else { run.last() })
    };
    first..=subject.groups.iter().filter_map(last).max().unwrap_or(first)
}

fn ruler(shown: RangeInclusive<i64>, mut columns: usize) -> Ruler {
    let (first, length) = (i128::from(*shown.start()), i128::from(shown.end().abs_diff(*shown.start())) + 1);
    if length <= columns as i128 / 4 {
        // Few positions look wrong unless they are equally wide.
        columns -= columns % length as usize;
    }
    Ruler { first, length, columns }
}

/// The days or weeks that bars keep whole, and the key's words for a bar. Columns of 11 hours would beat
/// against the rhythm of the day, and show waves that are not there.
fn period<'a>(axis: &'a Axis, ruler: &Ruler) -> (Option<Buckets<'a>>, [&'static str; 2]) {
    const BY_COLUMN: [&str; 2] = ["mean in each column", "highest"];
    let exceeds_hours = |hours: i128| 24 * ruler.length > hours * axis.at_second(DAY) * ruler.columns as i128;
    let (days, words) = match axis.kind {
        Kind::Number | Kind::Clock => return (None, BY_COLUMN),
        _ if exceeds_hours(7 * 24) => (7, BY_COLUMN),
        _ if exceeds_hours(2 * 24) => (7, ["weekly mean", "weekly highest"]),
        _ if exceeds_hours(24) => (1, BY_COLUMN),
        _ if exceeds_hours(6) => (1, ["daily mean", "daily highest"]),
        _ => return (None, BY_COLUMN),
    };
    (Buckets::new(axis, Width::Seconds(Decimal::whole(days * DAY))).ok(), words)
}

/// Each position is in one slice, and so is each column.
fn slices(ruler: &Ruler, period: Option<&Buckets>) -> Vec<Slice> {
    let end = ruler.first + ruler.length;
    let next = |&start: &i128| {
        let edge = (start < end).then(|| ruler.after(ruler.column_of(start)))?;
        Some(period.map_or(edge, |period| period.around(edge - 1).end.clamp(edge, end)))
    };
    let edges: Vec<i128> = successors(Some(ruler.first), next).collect();
    let between = |edges: &[i128]| Slice {
        positions: edges[0] as i64..=(edges[1] - 1) as i64,
        columns: ruler.column_of(edges[0])..ruler.column_of(edges[1]),
    };
    edges.windows(2).map(between).collect()
}

fn bar(group: &Group, Slice { positions, columns }: &Slice, known: &RangeInclusive<i64>) -> Bar {
    let histogram =
        group.profile.histogram(*positions.start().max(known.start())..=*positions.end().min(known.end()));
    let heights = histogram.mean().zip(histogram.lengths().next_back()).map(|(mean, (highest, _))| {
        // The mean of one huge count may be rounded off it.
        let is_flat = histogram.lengths().count() == 1;
        Heights { solid: if is_flat { highest as f64 } else { mean }, pale: highest as f64 }
    });
    Bar { columns: columns.clone(), heights }
}

/// At the middle of the bars that hold the peak.
fn pointer(subject: &Subject, peak: Run, slices: &[Slice]) -> Option<Pointer> {
    let mut holders = slices.iter().filter(|Slice { positions, .. }| {
        *positions.start() <= peak.last() && peak.first() <= *positions.end()
    });
    let first = holders.next()?;
    let column = first.columns.start.midpoint(holders.next_back().unwrap_or(first).columns.end - 1);
    Some(Pointer { column, height: peak.visits() as f64, label: subject.show(Value::Visits(peak.visits())) })
}

/// Says how high the peak is, and where.
fn caption(subject: &Subject, group: &Group, peak: Run) -> String {
    let axis = &subject.counts.axis;
    let (first, last) = (axis.show(peak.first().into()), i128::from(peak.last()));
    let place = match subject.counts.ends {
        _ if group.is_open_at(peak.last()) => format!("from {first} on"),
        Ends::Excluded => format!("from {first} until {}", axis.show(last + 1)),
        Ends::Included if peak.first() < peak.last() => format!("from {first} to {}", axis.show(last)),
        Ends::Included => format!("{} {first}", if axis.step == Step::Day { "on" } else { "at" }),
    };
    format!("Peak: {} {place}", subject.amount(Value::Visits(peak.visits())))
}

/// Adds the mean and p95 of the whole window.
fn summarise(subject: &Subject, group: &Group, panel: &mut Panel) {
    let histogram = group.profile.histogram(group.window.clone());
    let guides =
        [(Ink::Mean, histogram.mean()), (Ink::P95, histogram.percentile(95.0).map(|p95| p95 as f64))];
    panel.guides.extend(guides.into_iter().filter_map(|(ink, height)| Some((ink, height?))));
    panel.caption.extend(subject.statistics(&histogram).map(|words| format!("\n{words}")));
}
