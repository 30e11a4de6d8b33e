//! Holds the fast paths, any size of piece and any number of threads equal to the tolerant path on one
//! thread: in their counts, their notes and their errors.

mod text;
mod typed;

use fastrand::Rng;

use super::plan::Plan;
use super::read::Totals;
use super::sources::Tuning;
use super::{Condition, Counts, Error, Input, Query};

/// Every table has the columns start, end, group, weight and clock time.
fn queries() -> Vec<Query> {
    let route = || Query::route().column("1");
    let spans = || Query::spans().start("1").end("2");
    let lasting = || Query::spans().start("1").duration("4");
    let events = || Query::events().column("1");
    vec![
        route(),
        route().turns(true),
        route().by("3"),
        spans(),
        spans().inclusive(true).by("3"),
        spans().weight("4").open_end("0").overnight(true),
        spans().distinct("3").by("4"),
        spans().filter(Condition::differs("3", "b")).by("3").by("4"),
        spans().bed(true),
        spans().start("4+1").end("2+4").weight("4+4"),
        spans().filter_by_pattern(Condition::differs("3", "^[bc]")),
        lasting(),
        lasting().duration("4+4").unit("min"),
        lasting().duration("6").unit("h").overnight(true),
        lasting().unit("h").overnight(true),
        Query::spans().end("2").duration("4").unit("d"),
        events().open(Condition::equals("3", "a")).close(Condition::equals("3", "b")).weight("4"),
        events().change("4").id("3"),
    ]
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// `position` makes the ends of a window.
fn with_random_settings(rng: &mut Rng, query: &Query, position: impl Fn(&mut Rng) -> String) -> Query {
    let mut query = query.clone().skip_bad(rng.u8(..3) > 0);
    match rng.u8(..8) {
        0 => query = query.tz("Europe/Paris"),
        1 => query = query.time_format("%s"),
        2 => query = query.epoch(pick(rng, &["s", "ms", "ns"])),
        _ => {}
    }
    if rng.u8(..4) == 0 {
        query = query.from(position(rng));
    }
    if rng.u8(..4) == 0 {
        query = query.to(position(rng));
    }
    query
}

fn count(query: &Query, input: &Input, tuning: Tuning) -> Result<Counts, Error> {
    let mut plan = Plan::new(query, vec![input.clone()])?;
    plan.request.hints.tuning = tuning;
    let first = super::read::open(&plan, 0)?;
    Counts::new(plan, first)
}

/// The line, the windows and the visits.
fn visits(counts: &Counts) -> String {
    let profiles = &counts.profiles;
    let mut text =
        format!("{:?} {:?} up to {}\n", profiles.axis.domain, profiles.axis.step, profiles.highest);
    for group in &profiles.groups {
        let runs: Vec<_> = group.runs().collect();
        text += &format!("{} {:?} {runs:?}\n", group.name, group.window);
    }
    text
}

fn describe(outcome: &Result<Counts, Error>) -> Result<String, String> {
    let counts = outcome.as_ref().map_err(Error::to_string)?;
    let notes: Vec<String> = counts.notes().iter().map(ToString::to_string).collect();
    Ok(format!("{}{} rows, {notes:?}", visits(counts), counts.totals.account.seen()))
}

/// How much of what was generated reached the paths under test.
#[derive(Default)]
struct Coverage {
    readable_tables: usize,
    quick: Totals,
    tolerant: Totals,
}

impl Coverage {
    /// Returns the counts of the tolerant path.
    #[track_caller]
    fn compare(&mut self, rng: &mut Rng, query: &Query, input: &Input, shown: &str) -> Option<Counts> {
        let tuning = Tuning { skips_fast_paths: true, piece_size: None };
        let mut tolerant = count(&query.clone().threads(1), input, tuning);
        for (piece_size, threads) in [(Some(rng.usize(1..150)), 3), (None, 1)] {
            let quick =
                count(&query.clone().threads(threads), input, Tuning { skips_fast_paths: false, piece_size });
            assert_eq!(
                describe(&quick),
                describe(&tolerant),
                "{query:?} in pieces of {piece_size:?}: {shown}"
            );
            if let Ok(counts) = quick {
                self.quick.add(counts.totals);
            }
        }
        if let Ok(counts) = &mut tolerant {
            self.readable_tables += 1;
            self.tolerant.add(std::mem::take(&mut counts.totals));
        }
        tolerant.ok()
    }

    /// Each counter grows in its fast path alone, so that switching the path off fails this.
    #[track_caller]
    fn assert_scanned(&self, query: &Query) {
        assert!(self.readable_tables > 30, "{query:?}: {} tables were readable", self.readable_tables);
        assert!(
            self.quick.scanned_quickly > 200,
            "{query:?}: {} rows were scanned",
            self.quick.scanned_quickly
        );
        assert_eq!(self.tolerant.scanned_quickly, 0);
    }

    #[track_caller]
    fn assert_split(&self, query: &Query) {
        assert!(self.quick.split_quickly > 200, "{query:?}: {} rows were split", self.quick.split_quickly);
        assert_eq!(self.tolerant.split_quickly, 0);
    }
}
