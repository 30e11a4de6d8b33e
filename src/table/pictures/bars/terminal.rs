//! Draws bars with block characters. A row is one step of the scale, and is labelled with its top.

use unicode_width::UnicodeWidthStr;

use super::along::OVERHANG;
use super::{Bar, Canvas, Ink, Panel, Plot, Pointer, margin};
use crate::table::pictures::screen::Screen;
use crate::table::pictures::subject::{Subject, shortened};

const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];
const ROWS: usize = 12;
const ROWS_IN_GROUPS: usize = 8;

pub fn draw(subject: &Subject, screen: &mut Screen) {
    let most_steps = if subject.groups.len() == 1 { ROWS } else { ROWS_IN_GROUPS };
    let plot = Plot::new(subject, Canvas { characters: screen.width, columns_per_character: 1, most_steps });
    let margin = margin(&plot.scale_labels);
    let side = margin - 2;
    let (rule, tick_labels) = axis(&plot, margin, screen.width);
    let across = shortened(&plot.across, screen.width);
    let middle = margin + plot.columns / 2;
    let indent = middle.saturating_sub(across.width().div_ceil(2)).min(screen.width - across.width());

    for panel in &plot.panels {
        screen.panel(&panel.name, &panel.caption);
        let pointer = panel.pointer.as_ref().map_or(String::new(), |it| pointer(it, plot.columns));
        if let Some(padding) = side.checked_sub(plot.upward.width()) {
            screen.line(&format!("{:padding$}{}  {pointer}", "", plot.upward));
        } else {
            screen.line(&shortened(&plot.upward, screen.width));
            panel.pointer.iter().for_each(|_| screen.line(&format!("{:margin$}{pointer}", "")));
        }
        for row in (1..=plot.scale.steps).rev() {
            screen.line(&format!("{:>side$} ┤{}", plot.scale_labels[row], cells(&plot, panel, row)));
        }
        let at_zero = String::from_iter(guides(&plot, panel, 0));
        screen.line(&format!("{:>side$} └{rule}{at_zero}", plot.scale_labels[0]));
        screen.line(&tick_labels);
        screen.line(&format!("{:indent$}{across}", ""));
    }
    screen.key(plot.key.iter().map(|(ink, words)| format!("{} {words}", glyph(*ink))));
}

fn glyph(ink: Ink) -> char {
    match ink {
        Ink::Solid => '█',
        Ink::Pale => '░',
        Ink::Outside => '╱',
        Ink::Mean => '═',
        Ink::P95 | Ink::Threshold => '╌',
    }
}

/// Has its label on whichever side there is room.
fn pointer(Pointer { column, label, .. }: &Pointer, columns: usize) -> String {
    match column.checked_sub(label.len() + 1) {
        _ if column + 2 + label.len() <= columns => format!("{:column$}▼ {label}", ""),
        Some(indent) => format!("{:indent$}{label} ▼", ""),
        None => format!("{:column$}▼", ""),
    }
}

/// Rows count from 1. Guides that share one take turns.
fn cells(plot: &Plot, panel: &Panel, row: usize) -> String {
    let guides = guides(plot, panel, row);
    let guide = |column: usize| guides.get(column % guides.len().max(1)).copied();
    let mut cells = String::new();
    for bar in &panel.bars {
        let (own, above) = (cell(plot, bar, row), cell(plot, bar, row + 1));
        // A guide may cross the pale part of a bar, but must not hide where it ends.
        let is_free = own == ' ' || own == glyph(Ink::Pale) && above != ' ';
        let has_gap = plot.is_spaced && bar.columns.len() > 2;
        cells.extend(bar.columns.clone().map(|column| match guide(column) {
            Some(guide) if is_free => guide,
            _ if has_gap && column + 1 == bar.columns.end => ' ',
            _ => own,
        }));
    }
    cells.extend((plot.columns..plot.columns + OVERHANG).filter_map(guide));
    cells
}

fn cell(plot: &Plot, bar: &Bar, row: usize) -> char {
    let Some(heights) = bar.heights else { return if row == 1 { glyph(Ink::Outside) } else { ' ' } };
    let [solid, pale] = [heights.solid, heights.pale].map(|height| {
        // One visit must show beside a million.
        let eighths = ((8.0 * plot.scale.steps_to(height)).round() as usize).max((height > 0.0).into());
        eighths.saturating_sub(8 * (row - 1))
    });
    // A cell holds one glyph. A shade needs half of it, and displaces a sliver only at the tip of a spike.
    let is_tip = !plot.is_spaced && solid < 4 && (solid + 4..12).contains(&pale);
    if is_tip || solid == 0 && pale >= 4 { glyph(Ink::Pale) } else { EIGHTHS[solid.min(8)] }
}

/// Those that are nearest to the label of a row.
fn guides(plot: &Plot, panel: &Panel, row: usize) -> Vec<char> {
    let in_row = panel.guides.iter().filter(|guide| plot.scale.steps_to(guide.1).round() as usize == row);
    in_row.map(|guide| glyph(guide.0)).collect()
}

/// The rule under the bars, and the labels that have room under it.
fn axis(plot: &Plot, margin: usize, width: usize) -> (String, String) {
    let (mut rule, mut labels) = (vec!['─'; plot.columns], String::new());
    for (column, label) in &plot.ticks {
        let Some(rightmost) = width.checked_sub(label.len()) else { continue };
        let start = (margin + column).saturating_sub(label.len() / 2).min(rightmost);
        if labels.is_empty() || start > labels.len() {
            rule[*column] = '┬';
            labels = format!("{labels:start$}{label}");
        }
    }
    (String::from_iter(rule), labels)
}
