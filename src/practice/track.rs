//! Draws the legs of a small problem along its track, with the visits beneath.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::Profile;

const MAX_LEGS: usize = 24;
const MARGIN: usize = "position".len();

#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Visits,
    /// Also the changes, of which the visits are the running sum.
    Method,
}

/// The drawing, if it fits `width` and a screen.
pub fn draw(n: u32, sprints: &[u32], profile: &Profile, detail: Detail, width: usize) -> Option<String> {
    if sprints.len() > MAX_LEGS + 1 {
        return None;
    }
    let n = i64::from(n);
    let highest = sprints.iter().max().map_or(1, |&highest| i64::from(highest));
    // The last −1 may fall just past the track, which is why the array needs a slot more.
    let last = if detail == Detail::Method { n.max(highest + 1) } else { n };
    let mut stops: BTreeSet<i64> = sprints.iter().map(|&at| at.into()).chain([1, last]).collect();
    if detail == Detail::Method {
        stops.extend(sprints.windows(2).map(|leg| i64::from(leg[0].max(leg[1])) + 1));
    }
    let margin = MARGIN.max(2 * highest.to_string().len() + 3);
    let fitting = |columns| {
        let grid = Lanes { columns, margin, profile };
        let mut lines = vec![grid.positions()];
        lines.extend(sprints.windows(2).map(|leg| grid.leg(leg[0].into(), leg[1].into())));
        lines.extend((detail == Detail::Method).then(|| grid.changes()));
        lines.push(grid.visits());
        lines.extend(grid.most());
        fitted(&lines, width)
    };
    fitting((1..=last).take(width).map(|position| position..=position).collect())
        .or_else(|| fitting(stretches(stops)))
}

/// For a problem too large to draw: the first changes and their running sum, as many as fit.
pub fn first_sums(profile: &Profile, width: usize) -> String {
    let mut stops: Vec<i64> =
        profile.runs().take(width).flat_map(|run| [run.first(), run.last() + 1]).collect();
    stops.dedup();
    let fitting = |shown: usize| {
        let columns = stops[..shown].iter().map(|&position| position..=position).collect();
        let grid = Lanes { columns, margin: MARGIN, profile };
        let more = if shown < stops.len() { " …" } else { "" };
        fitted(&[grid.positions(), grid.changes(), grid.visits()].map(|line| line + more), width)
    };
    (0..=stops.len()).rev().find_map(fitting).unwrap_or_default()
}

fn fitted(lines: &[String], width: usize) -> Option<String> {
    let fits = lines.iter().all(|line| line.chars().count() <= width);
    fits.then(|| lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect())
}

/// Each stop, and what lies between two of them, where nothing changes.
fn stretches(stops: BTreeSet<i64>) -> Vec<RangeInclusive<i64>> {
    let mut previous = 0;
    let with_gap = |stop: i64| [std::mem::replace(&mut previous, stop) + 1..=stop - 1, stop..=stop];
    stops.into_iter().flat_map(with_gap).filter(|stretch| !stretch.is_empty()).collect()
}

struct Lanes<'a> {
    columns: Vec<RangeInclusive<i64>>,
    /// The characters to the left of the first column.
    margin: usize,
    profile: &'a Profile,
}

impl Lanes<'_> {
    fn positions(&self) -> String {
        self.line("position", |column| (name(column), " "))
    }

    fn leg(&self, from: i64, to: i64) -> String {
        let digits = self
            .columns
            .iter()
            .map(|column| *column.start())
            .filter(|&at| self.profile.visits_at(at) > 0)
            .max();
        let digits = digits.map_or(1, |highest| highest.to_string().len());
        self.line(&format!("{from:>digits$} → {to}"), |column| {
            let at = *column.start();
            let mark = match at {
                _ if at == from => "●",
                _ if at == to && from < to => "▶",
                _ if at == to => "◀",
                _ => "",
            };
            (mark.into(), if from.min(to) < at && at <= from.max(to) { "─" } else { " " })
        })
    }

    fn changes(&self) -> String {
        self.line("changes", |column| (self.change(*column.start()), " "))
    }

    fn visits(&self) -> String {
        self.line("visits", |column| (self.profile.visits_at(*column.start()).to_string(), " "))
    }

    fn most(&self) -> Option<String> {
        let most = self.profile.peak()?.visits();
        Some(self.line("most", |column| {
            ("▲".repeat((self.profile.visits_at(*column.start()) == most).into()), " ")
        }))
    }

    fn change(&self, at: i64) -> String {
        match i128::from(self.profile.visits_at(at)) - i128::from(self.profile.visits_at(at - 1)) {
            0 => "0".into(),
            change => format!("{change:+}").replace('-', "−"),
        }
    }

    /// A cell gives its text and what fills the space before it.
    fn line(&self, title: &str, cell: impl Fn(&RangeInclusive<i64>) -> (String, &'static str)) -> String {
        self.columns.iter().fold(format!("{title:0$}", self.margin), |line, column| {
            let (text, fill) = cell(column);
            let at = *column.start();
            let texts = [name(column), self.change(at), self.profile.visits_at(at).to_string()];
            let room = texts.iter().map(|text| text.chars().count()).fold(2, usize::max);
            line + &fill.repeat(room + 1 - text.chars().count()) + &text
        })
    }
}

fn name(column: &RangeInclusive<i64>) -> String {
    if column.start() == column.end() { column.start().to_string() } else { "…".into() }
}
