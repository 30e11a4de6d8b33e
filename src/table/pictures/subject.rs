//! What every picture is of: which groups, and in what words.

use crate::Histogram;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::Picture;
use crate::table::axis::{Kind, Step};
use crate::table::count::{Counts, Group};
use crate::table::views::{Cycle, Question, Value};
use crate::text::escape::printable;
use crate::text::prose::counted;

const MAX_PANELS: usize = 8;
const MAX_LABEL: usize = 48;
const VISITS: &str = "visits";
/// The key's words for a slot or a column of which nothing is known.
pub const OUTSIDE: &str = "outside the window";

pub struct Subject<'a> {
    pub counts: &'a Counts,
    pub question: Question,
    /// The busiest groups that have visits. Each gets a panel, on the same scales.
    pub groups: Vec<&'a Group>,
    /// What is counted: short, and safe to print.
    pub label: String,
    left_out: usize,
}

impl<'a> Subject<'a> {
    pub fn of(&Picture { counts, question, label, .. }: &Picture<'a>) -> Self {
        let mut groups = counts.busiest();
        let left_out = groups.drain(MAX_PANELS.min(groups.len())..).count();
        let label = label.map(str::trim).filter(|label| !label.is_empty()).unwrap_or(VISITS);
        Self { counts, question, groups, label: shortened(&printable(label), MAX_LABEL), left_out }
    }

    pub fn show(&self, value: Value) -> String {
        value.shown(self.counts)
    }

    /// `1 visit`, `2.5 CPUs`.
    pub fn amount(&self, value: Value) -> String {
        match (&self.show(value)[..], &self.label[..]) {
            ("1", VISITS) => "1 visit".into(),
            (number, label) => format!("{number} {label}"),
        }
    }

    /// There are none of an empty window.
    pub fn statistics(&self, histogram: &Histogram) -> Option<String> {
        let percentile = |percent| histogram.percentile(percent).map(|count| self.show(Value::Visits(count)));
        let (p50, p95, highest) = (percentile(50.0)?, percentile(95.0)?, percentile(100.0)?);
        let mean = self.amount(Value::Mean(histogram.total(), histogram.length()));
        Some(format!("Mean: {mean}; median {p50}, p95 {p95}, highest {highest}"))
    }

    /// What runs along the line, or round the cycle.
    pub fn dimension(&self) -> String {
        let axis = &self.counts.axis;
        let name = match (self.question, axis.kind, axis.step) {
            (Question::Cycle(Cycle::Weekday), ..) => "weekday",
            (Question::Cycle(_), ..) => "hour",
            (_, Kind::Number, _) => "position",
            (.., Step::Day) => "date",
            _ => "time",
        };
        if axis.kind == Kind::Utc && axis.step != Step::Day { format!("{name} (UTC)") } else { name.into() }
    }

    pub fn usual_title(&self, source: Option<&str>) -> String {
        let (label, dimension) = (&self.label, self.dimension());
        let title = match self.question {
            Question::Histogram => format!("Distribution of {label}"),
            Question::Cycle(Cycle::WeekdayHour) => format!("Mean {label} by weekday and {dimension}"),
            _ => format!("{} by {dimension}", capitalised(label)),
        };
        source.map_or(title.clone(), |source| format!("{title}: {source}"))
    }

    /// It is empty if every group is shown.
    pub fn footnote(&self) -> String {
        match self.left_out as u64 {
            0 => String::new(),
            more => {
                format!(
                    "The busiest {MAX_PANELS} groups are shown; {} left out.",
                    counted(more, "more group")
                )
            }
        }
    }
}

/// A text that is wider than `width` characters ends in an ellipsis.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 0;
    let mut start: String = text
        .chars()
        .take_while(|c| {
            used += c.width().unwrap_or(0);
            used < width
        })
        .collect();
    // Some pairs, as of an emoji and its selector, are wider than their parts.
    while start.width() >= width && start.pop().is_some() {}
    start + "…"
}

/// Leaves alone a label such as `kW`, whose case has a meaning.
fn capitalised(label: &str) -> String {
    let mut text = label.to_string();
    if let Some(initial) = text.get_mut(..1).filter(|_| !label.contains(char::is_uppercase)) {
        initial.make_ascii_uppercase();
    }
    text
}
