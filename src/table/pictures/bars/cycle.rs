//! Plots the mean and the p95 of each hour of the day, or of each weekday.

use super::{
    ColumnLabel, GUIDE_OVERHANG, Guide, Heights, LegendEntry, Panel, Plot, Space, Style, equal_bars, tallest,
};
use crate::Histogram;
use crate::table::axis::WEEKDAYS;
use crate::table::pictures::scale::Scale;
use crate::table::pictures::slots::{self, hours_between_labels};
use crate::table::pictures::subject::Subject;
use crate::table::views::Cycle;

pub fn plot(subject: &Subject, cycle: Cycle, mut space: Space) -> Plot {
    let capacity = Guide::of_question(subject);
    if capacity.is_some() {
        space.characters = space.characters.saturating_sub(GUIDE_OVERHANG);
    }
    let slots_by_group: Vec<Vec<Histogram>> =
        subject.groups.iter().map(|group| cycle.histograms(&subject.profiles.axis, group)).collect();

    // Pooling slots makes no bar taller than the tallest of them, so the scale can be chosen first.
    let heights = slots_by_group.iter().flatten().filter_map(mean_and_p95);
    let top = tallest(heights).max(capacity.as_ref().map_or(0.0, |guide| guide.height));
    let scale = Scale::of_fractions(top, space.most_intervals);
    let y_labels = scale.labels(subject.profiles.weight_places);
    let slot_bars = SlotBars::new(slots_by_group[0].len(), space.columns_beside(&y_labels));

    let mut panels = Vec::new();
    for (group, slots) in subject.groups.iter().zip(&slots_by_group) {
        let heights = slots.chunks(slot_bars.slots_per_bar).map(|slots| mean_and_p95(&pooled(slots)));
        panels.push(Panel {
            name: group.name.to_string(),
            caption: slots::caption(subject, group, cycle, slots),
            guides: Vec::from_iter(capacity.clone()),
            bars: equal_bars(heights, slot_bars.bar_width),
            ..Panel::default()
        });
    }
    Plot {
        panels,
        columns: slot_bars.columns,
        is_spaced: true,
        x_labels: x_labels(cycle, &slot_bars, space),
        x_title: subject.dimension(),
        scale,
        y_labels,
        y_title: subject.label.clone(),
        legend: vec![LegendEntry::new(Style::Solid, "mean"), LegendEntry::new(Style::Pale, "p95")],
    }
}

/// How the slots are spread over the columns. In a narrow terminal, several share a bar.
struct SlotBars {
    slots: usize,
    slots_per_bar: usize,
    bar_width: usize,
    columns: usize,
}

impl SlotBars {
    fn new(slots: usize, most_columns: usize) -> Self {
        let slots_per_bar = slots.div_ceil(most_columns);
        let bars = slots.div_ceil(slots_per_bar);
        let bar_width = most_columns / bars;
        Self { slots, slots_per_bar, bar_width, columns: bars * bar_width }
    }

    /// The middle column of the bar that holds a slot.
    fn column_of(&self, slot: usize) -> usize {
        let bar = slot / self.slots_per_bar;
        bar * self.bar_width + (self.bar_width - 1) / 2
    }
}

fn x_labels(cycle: Cycle, slot_bars: &SlotBars, space: Space) -> Vec<ColumnLabel> {
    let label = |slot: usize, text: String| ColumnLabel { column: slot_bars.column_of(slot), text };
    if cycle == Cycle::Weekday {
        return (0..slot_bars.slots).map(|day| label(day, WEEKDAYS[day].into())).collect();
    }
    let hours_apart = hours_between_labels(slot_bars.columns / space.columns_per_character);
    (0..slot_bars.slots).step_by(hours_apart).map(|hour| label(hour, hour.to_string())).collect()
}

fn pooled(slots: &[Histogram]) -> Histogram {
    let mut pool = Histogram::default();
    for slot in slots {
        pool.merge(slot);
    }
    pool
}

fn mean_and_p95(histogram: &Histogram) -> Option<Heights> {
    Some(Heights { solid: histogram.mean()?, pale: histogram.percentile(95.0)? as f64 })
}
