//! Notes on the edges of a window that would distort an average over it.

use std::ops::RangeInclusive;

use super::ViewNote;
use crate::table::axis::{Domain, Position};
use crate::table::bind::is_far_off;
use crate::table::count::{Extent, Profiles};
use crate::table::note::Notes;

/// An edge deserves a note once it changes the window's length by this share.
const NOTABLE_SHARE: f64 = 0.1;
/// An edge is nearly empty if it has so many times fewer changes of the count than its length would suggest.
const SPARSENESS: f64 = 10.0;
/// With more runs than this, an edge is not nearly empty, and the rest need not be looked at.
const MAX_STRAGGLERS: usize = 1000;
const SLICES: usize = 1000;

/// Which edge of a window or a bucket is meant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Start,
    End,
}

/// `left_out` is the reach of the rows that a filter left out.
pub fn note(profiles: &Profiles, left_out: &Extent, notes: &Notes) {
    let Some(window) = profiles.shared_window() else { return };
    if window.is_empty() || profiles.is_empty {
        return;
    }
    let edges = Edges { profiles, window };
    let mut is_shrunk = false;
    for side in [Side::Start, Side::End] {
        if edges.is_given(side) {
            edges.note_if_past_the_data(side, notes);
        } else if edges.is_shrunk(side, left_out) {
            is_shrunk = true;
        } else {
            edges.note_stragglers(side, notes);
        }
    }
    if is_shrunk {
        let others = profiles.range_of(left_out);
        let bound = |side, position| (!edges.is_given(side)).then(|| edges.show(side, position));
        notes.add(ViewNote::ShrunkByFilter {
            from: bound(Side::Start, *others.start().min(edges.window.start())),
            to: bound(Side::End, *others.end().max(edges.window.end())),
        });
    }
}

struct Edges<'a> {
    profiles: &'a Profiles,
    window: RangeInclusive<i64>,
}

/// The changes of the count in one slice of the window.
#[derive(Clone, Copy)]
struct WindowSlice {
    changes: u64,
    /// The position of the one that is nearest to the edge.
    outermost: i64,
}

impl Side {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "start" => Some(Self::Start),
            "end" => Some(Self::End),
            _ => None,
        }
    }

    fn of(self, range: &RangeInclusive<i64>) -> i64 {
        if self == Self::Start { *range.start() } else { *range.end() }
    }
}

impl Edges<'_> {
    fn is_given(&self, side: Side) -> bool {
        let bounds = self.profiles.bounds();
        if side == Side::Start { bounds.from.is_some() } else { bounds.to.is_some() }
    }

    fn length(&self) -> i128 {
        i128::from(*self.window.end()) - i128::from(*self.window.start()) + 1
    }

    /// The share of the window that lies between an edge and a position. It is negative outside the window.
    fn depth(&self, side: Side, position: i64) -> f64 {
        let distance = i128::from(position) - i128::from(side.of(&self.window));
        (if side == Side::Start { distance } else { -distance }) as f64 / self.length() as f64
    }

    /// The bound that would make a position the first of the window, or its last.
    fn show(&self, side: Side, position: i64) -> String {
        let bound =
            if side == Side::Start { position.into() } else { self.profiles.end_after(position.into()) };
        self.profiles.axis.show(bound)
    }

    fn note_if_past_the_data(&self, side: Side, notes: &Notes) {
        let edge_of_data = side.of(&self.profiles.range_read());
        let share = self.depth(side, edge_of_data);
        // A span that is still open fills the window to its end.
        let is_visited =
            self.profiles.groups.iter().any(|group| group.uncut.visits_at(side.of(&self.window)) > 0);
        if (NOTABLE_SHARE..1.0).contains(&share) && !is_visited {
            notes.add(ViewNote::PastTheData { side, share, bound: self.show(side, edge_of_data) });
        }
    }

    fn is_shrunk(&self, side: Side, left_out: &Extent) -> bool {
        let axis = &self.profiles.axis;
        let fits_the_line =
            left_out.extremes().all(|(position, _)| position.on(axis.step, axis.zone()).is_some());
        let edge = side.of(&self.profiles.range_of(left_out));
        fits_the_line
            && left_out.finest().is_some()
            && !self.is_far_off(edge)
            && self.depth(side, edge) <= -NOTABLE_SHARE
    }

    fn is_far_off(&self, position: i64) -> bool {
        let axis = &self.profiles.axis;
        axis.domain == Domain::Calendar && is_far_off(Position::new(position, axis.step))
    }

    /// Finds the cut that saves the most of the window's length for the fewest changes of the count.
    fn note_stragglers(&self, side: Side, notes: &Notes) {
        // An end that is far off has a note of its own.
        if self.is_far_off(*self.window.end()) || self.is_busy(side) {
            return;
        }
        let slices = self.slices(side);
        let all_changes: u64 = slices.iter().map(|slice| slice.changes).sum();
        let mut changes_cut = 0;
        let mut best_gain = NOTABLE_SHARE;
        let mut best_cut = None;
        for slice in slices.iter().filter(|slice| slice.changes > 0) {
            let gain =
                self.depth(side, slice.outermost) - SPARSENESS * changes_cut as f64 / all_changes as f64;
            if gain >= best_gain {
                best_gain = gain;
                best_cut = Some(slice.outermost);
            }
            changes_cut += slice.changes;
        }
        if let Some(cut) = best_cut {
            notes.add(ViewNote::Stragglers {
                side,
                share: self.depth(side, cut),
                bound: self.show(side, cut),
            });
        }
    }

    fn is_busy(&self, side: Side) -> bool {
        let edge = side.of(&self.window);
        let length = (self.length() as f64 * NOTABLE_SHARE) as i64;
        let range = if side == Side::Start { edge..=edge + length } else { edge - length..=edge };
        let mut runs = self.profiles.groups.iter().flat_map(|group| group.uncut.runs_in(range.clone()));
        runs.nth(MAX_STRAGGLERS).is_some()
    }

    /// They are in order from the edge inwards.
    fn slices(&self, side: Side) -> Vec<WindowSlice> {
        let mut slices = vec![WindowSlice { changes: 0, outermost: 0 }; SLICES];
        for group in &self.profiles.groups {
            for run in group.uncut.runs_in(self.window.clone()) {
                for position in [run.first(), run.last()] {
                    let depth = self.depth(side, position);
                    let slice = &mut slices[((depth * SLICES as f64) as usize).min(SLICES - 1)];
                    if slice.changes == 0 || depth < self.depth(side, slice.outermost) {
                        slice.outermost = position;
                    }
                    slice.changes += 1;
                }
            }
        }
        slices
    }
}
