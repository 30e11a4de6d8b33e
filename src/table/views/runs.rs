//! Every run of equal visits.

use std::ops::ControlFlow;

use super::{Take, Zeros, stretch_row};
use crate::table::count::{Group, Profiles, Stretch};

pub fn rows(profiles: &Profiles, zeros: Zeros, take: &mut Take) -> ControlFlow<()> {
    for group in &profiles.groups {
        if zeros == Zeros::Shown {
            rows_with_gaps(profiles, group, take)?;
        } else {
            for run in group.runs() {
                take(group, &stretch_row(profiles, group, run))?;
            }
        }
    }
    ControlFlow::Continue(())
}

/// A run may reach past the end of the window, but a gap may not.
fn rows_with_gaps(profiles: &Profiles, group: &Group, take: &mut Take) -> ControlFlow<()> {
    let (first, last) = group.window.clone().into_inner();
    for stretch in group.runs_and_gaps(first..=i64::MAX) {
        if stretch.visits > 0 {
            take(group, &stretch_row(profiles, group, stretch))?;
        } else if stretch.first <= last {
            take(group, &stretch_row(profiles, group, Stretch { last: stretch.last.min(last), ..stretch }))?;
        }
    }
    ControlFlow::Continue(())
}
