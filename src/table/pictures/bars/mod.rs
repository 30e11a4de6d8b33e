//! Bar charts: of the visits along the line, of their histogram, and of a cycle.

mod along;
mod cycle;
mod histogram;
mod ruler;
pub mod svg;
pub mod terminal;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::scale::Scale;
use super::subject::{OUTSIDE, Subject};
use crate::table::views::Question;

/// The least that is kept for the labels of the scale, in characters.
const SIDE: usize = "visits".len();

/// What the terminal and the SVG both draw. Across, all is measured in columns.
struct Plot {
    panels: Vec<Panel>,
    columns: usize,
    /// Whether bars stand apart, or form an area.
    is_spaced: bool,
    /// The columns that have a label.
    ticks: Vec<(usize, String)>,
    across: String,
    scale: Scale,
    scale_labels: Vec<String>,
    upward: String,
    key: Vec<(Ink, String)>,
}

#[derive(Default)]
struct Panel {
    name: String,
    caption: String,
    /// From left to right, with no gaps.
    bars: Vec<Bar>,
    /// Lines across the panel, and their heights.
    guides: Vec<(Ink, f64)>,
    pointer: Option<Pointer>,
}

struct Bar {
    columns: Range<usize>,
    /// There are none outside the window.
    heights: Option<Heights>,
}

/// The solid part of a bar stands in front of the pale one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Heights {
    solid: f64,
    pale: f64,
}

/// Marks the peak.
struct Pointer {
    column: usize,
    height: f64,
    label: String,
}

/// What a key can explain.
#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Solid,
    Pale,
    Outside,
    Mean,
    P95,
    Threshold,
}

/// The space for one panel.
#[derive(Clone, Copy)]
struct Canvas {
    /// Across, with the labels of the scale.
    characters: usize,
    columns_per_character: usize,
    most_steps: usize,
}

impl Plot {
    fn new(subject: &Subject, canvas: Canvas) -> Self {
        let mut plot = match subject.question {
            Question::Histogram => histogram::plot(subject, canvas),
            Question::Cycle(cycle) => cycle::plot(subject, cycle, canvas),
            _ => along::plot(subject, canvas),
        };
        if plot.panels.iter().flat_map(|panel| &panel.bars).any(|bar| bar.heights.is_none()) {
            plot.key.push((Ink::Outside, OUTSIDE.into()));
        }
        plot
    }
}

impl Canvas {
    /// The columns that are left beside the labels of a scale.
    fn columns(self, scale_labels: &[String]) -> usize {
        self.characters.saturating_sub(margin(scale_labels)).max(1) * self.columns_per_character
    }
}

/// The characters to the left of the first column.
fn margin(scale_labels: &[String]) -> usize {
    scale_labels.iter().map(String::len).fold(SIDE, usize::max) + " ┤".chars().count()
}

fn heights(panels: &[Panel]) -> impl Iterator<Item = Heights> {
    panels.iter().flat_map(|panel| &panel.bars).filter_map(|bar| bar.heights)
}

fn tallest(panels: &[Panel]) -> f64 {
    heights(panels).map(|bar| bar.solid.max(bar.pale)).fold(0.0, f64::max)
}
