//! The lowest run with the most visits, or all such runs. The busiest group comes first.

use std::ops::ControlFlow;

use super::{Take, ViewNote, stretch_row};
use crate::table::count::Profiles;
use crate::table::note::Notes;

pub fn note_ties(profiles: &Profiles, notes: &Notes) {
    let runs: usize = profiles.groups.iter().map(|group| group.ties().saturating_sub(1)).sum();
    if runs > 0 {
        notes.add(ViewNote::Ties { runs: runs as u64, is_grouped: profiles.groups.len() > 1 });
    }
}

pub fn rows(profiles: &Profiles, take: &mut Take) -> ControlFlow<()> {
    for group in profiles.busiest() {
        if let Some(peak) = group.peak() {
            take(group, &stretch_row(profiles, group, peak))?;
        }
    }
    ControlFlow::Continue(())
}

pub fn rows_with_ties(profiles: &Profiles, take: &mut Take) -> ControlFlow<()> {
    for group in profiles.busiest() {
        let highest = group.peak_visits();
        for peak in group.runs().filter(|run| run.visits() == highest).take(group.ties()) {
            take(group, &stretch_row(profiles, group, peak))?;
        }
    }
    ControlFlow::Continue(())
}
