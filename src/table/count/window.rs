//! The stretch of the line that an answer is about.

use crate::{Error, Tally};
use hashbrown::HashMap;

use super::extent::{last_covered, place};
use super::{Counts, Ends, Group};
use crate::parallel;
use crate::table::axis::{Position, Step};

pub struct Scope {
    pub ends: Ends,
    pub from: Option<Position>,
    pub to: Option<Position>,
    /// A step that the line must be at least as fine as.
    pub also_exact: Step,
    /// For BED, in which each chromosome has a window of its own: the sizes that are known.
    pub chromosomes: Option<HashMap<String, i64>>,
}

impl Scope {
    /// Gives each group its window, and cuts its profile to the bounds that were asked for. `read` is
    /// the first and the last position of the input. A group's window comes ending at its own last.
    pub(super) fn apply(&self, counts: &mut Counts, read: Option<(i64, i64)>) -> Result<(), Error> {
        let axis = &counts.axis;
        let first = self.from.map(|from| place(from, axis));
        let last = self.to.map(|to| last_covered(to, self.ends.into(), axis));
        counts.from = first.unwrap_or(i64::MIN);
        let mut reaches: HashMap<String, i64> = HashMap::new();
        for group in counts.groups.iter().filter(|_| self.chromosomes.is_some()) {
            let reach = reaches.entry_ref(group.name.first()).or_insert(i64::MIN);
            *reach = (*reach).max(*group.window.end());
        }

        let mut to_cut = Vec::new();
        for group in &mut counts.groups {
            let (mut own, mut limit) = (read.unwrap_or((i64::MAX, i64::MIN)), last);
            let mut must_cut = first.or(last).is_some();
            if let Some(sizes) = &self.chromosomes {
                own = (own.0.min(0), reaches[group.name.first()]);
                if let Some(&size) = sizes.get(group.name.first()) {
                    let end = place(Position::new(size, Step::WHOLE), axis) - 1;
                    counts.oddities.is_past_its_size |= end < *group.window.end();
                    must_cut |= end < *group.window.end();
                    limit = Some(last.map_or(end, |last| last.min(end)));
                }
            }
            (group.window, group.limit) =
                (first.unwrap_or(own.0)..=limit.unwrap_or(own.1), limit.unwrap_or(i64::MAX));
            to_cut.extend(must_cut.then_some(group));
        }
        let cut = |group: &mut Group| {
            let mut tally = Tally::new();
            for run in group.profile.runs_in(counts.from..=group.limit) {
                tally.add_weighted_leg(run.first(), run.last(), run.visits());
            }
            (group.profile, group.has_open_end) = (tally.finish()?, group.has_open_end && last.is_none());
            Ok(())
        };
        parallel::map(to_cut, cut).into_iter().collect()
    }
}
