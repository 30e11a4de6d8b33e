//! The mean and p95 of each hour of the day, or of each weekday.

use crate::Histogram;

use super::{Bar, Canvas, Heights, Ink, Panel, Plot, tallest};
use crate::table::count::Group;
use crate::table::pictures::scale::Scale;
use crate::table::pictures::slots::{busiest_slot, hours_between_labels};
use crate::table::pictures::subject::Subject;
use crate::table::views::{Cycle, WEEKDAYS};

pub fn plot(subject: &Subject, cycle: Cycle, canvas: Canvas) -> Plot {
    let of_group = |group: &&Group| cycle.histograms(&subject.counts.axis, group);
    let cycles: Vec<Vec<Histogram>> = subject.groups.iter().map(of_group).collect();
    let slots = cycles[0].len();
    let panels_of = |pooled: usize, width: usize| -> Vec<Panel> {
        let bar = |(index, slots): (usize, &[Histogram])| Bar {
            columns: index * width..(index + 1) * width,
            heights: mean_and_p95(slots),
        };
        let panel = |(group, slots): (&&Group, &Vec<Histogram>)| Panel {
            name: group.name.to_string(),
            caption: busiest_slot(subject, cycle, slots),
            bars: slots.chunks(pooled).enumerate().map(bar).collect(),
            ..Panel::default()
        };
        subject.groups.iter().zip(&cycles).map(panel).collect()
    };

    // A narrow terminal pools hours, which makes no bar taller than the tallest of them.
    let scale = Scale::of_fractions(tallest(&panels_of(1, 1)), canvas.most_steps);
    let scale_labels = scale.labels(subject.counts.weight_places);
    let room = canvas.columns(&scale_labels);
    let pooled = slots.div_ceil(room);
    let bars = slots.div_ceil(pooled);
    let width = room / bars;

    let characters = bars * width / canvas.columns_per_character;
    let tick = |slot: usize| {
        let label = match cycle {
            Cycle::Weekday => WEEKDAYS[slot].into(),
            _ => slot.is_multiple_of(hours_between_labels(characters)).then(|| slot.to_string())?,
        };
        Some((slot / pooled * width + (width - 1) / 2, label))
    };
    Plot {
        panels: panels_of(pooled, width),
        columns: bars * width,
        is_spaced: true,
        ticks: (0..slots).filter_map(tick).collect(),
        across: subject.dimension(),
        scale,
        scale_labels,
        upward: subject.label.clone(),
        key: vec![(Ink::Solid, "mean".into()), (Ink::Pale, "p95".into())],
    }
}

fn mean_and_p95(slots: &[Histogram]) -> Option<Heights> {
    let mut pool = Histogram::default();
    slots.iter().for_each(|slot| pool.merge(slot));
    Some(Heights { solid: pool.mean()?, pale: pool.percentile(95.0)? as f64 })
}
