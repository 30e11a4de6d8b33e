//! The lowest run with the most visits, or all such runs. The busiest group comes first.

use std::ops::ControlFlow;

use super::{Take, ViewNote, stretch};
use crate::parallel;
use crate::table::count::{Group, Profiles};
use crate::table::monitor::Monitor;
use crate::table::note::Notes;

pub fn note_ties(profiles: &Profiles, monitor: &Monitor, notes: &Notes) {
    let further_peaks = |groups: &[Group]| -> usize {
        groups.iter().map(|group| group.profile.peaks().count().saturating_sub(1)).sum()
    };
    let runs: usize = parallel::map(monitor.threads(), profiles.in_jobs(monitor), further_peaks).iter().sum();
    if runs > 0 {
        notes.add(ViewNote::Ties { runs: runs as u64, is_grouped: profiles.groups.len() > 1 });
    }
}

pub fn rows(profiles: &Profiles, take: &mut Take) -> ControlFlow<()> {
    for group in profiles.busiest() {
        if let Some(peak) = group.profile.peak() {
            take(group, &stretch(profiles, group, peak.first(), peak.last(), peak.visits()))?;
        }
    }
    ControlFlow::Continue(())
}

pub fn rows_with_ties(profiles: &Profiles, take: &mut Take) -> ControlFlow<()> {
    for group in profiles.busiest() {
        for peak in group.profile.peaks() {
            take(group, &stretch(profiles, group, peak.first(), peak.last(), peak.visits()))?;
        }
    }
    ControlFlow::Continue(())
}
