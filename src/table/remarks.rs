//! Notes on what the count met, and on why it may have found nothing.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::axis::{HoursRule, Step};
use super::count::{Name, Oddities, Profiles, Rule};
use super::note::Notes;
use super::plan::Plan;
use super::query::Rows;

/// Among more names than this, nobody would take two for one.
const NAMES_COMPARED: usize = 10_000;

#[derive(Debug)]
pub enum CountNote {
    NeverClosed,
    OpenEnds {
        spans: u64,
    },
    /// `has_ends` says whether the rows have ends, rather than lengths.
    WithoutLength {
        spans: u64,
        has_ends: bool,
    },
    ShortCloses {
        closes: u64,
    },
    WithoutSize {
        sequences: Vec<String>,
    },
    PastASize,
    Rounded {
        step: Step,
    },
    WeightsRounded {
        places: u32,
    },
    Lookalikes {
        first: String,
        second: String,
    },
    NothingInWindow,
    NothingInHours,
    HoursOnDates,
    RouteWithoutLegs,
    SpansWithoutVisits,
    EventsWithoutVisits,
}

pub fn on_oddities(plan: &Plan, profiles: &Profiles, oddities: &Oddities, has_ends: bool, notes: &Notes) {
    if plan.rule == Rule::Balance && profiles.groups.iter().any(|group| group.has_open_end) {
        notes.add(CountNote::NeverClosed);
    }
    if oddities.open_ends > 0 {
        notes.add(CountNote::OpenEnds { spans: oddities.open_ends });
    }
    if oddities.without_length > 0 {
        notes.add(CountNote::WithoutLength { spans: oddities.without_length, has_ends });
    }
    if oddities.short_closes > 0 {
        notes.add(CountNote::ShortCloses { closes: oddities.short_closes });
    }
    if profiles.axis.step == Step::Day && plan.window.hours.iter().any(HoursRule::has_times) {
        notes.add(CountNote::HoursOnDates);
    }
    if profiles.is_past_a_size {
        notes.add(CountNote::PastASize);
    }
    if oddities.are_weights_rounded {
        notes.add(CountNote::WeightsRounded { places: profiles.weight_places });
    }
    if oddities.is_rounded {
        notes.add(CountNote::Rounded { step: profiles.axis.step });
    }
}

/// Notes the first two groups that a person would take for one.
pub fn on_names(profiles: &Profiles, notes: &Notes) {
    let mut seen = HashMap::new();
    for group in profiles.groups.iter().take(NAMES_COMPARED) {
        if let Some(twin) = seen.insert(folded(&group.name), &group.name) {
            notes.add(CountNote::Lookalikes { first: twin.to_string(), second: group.name.to_string() });
            return;
        }
    }
}

fn folded(name: &Name) -> Vec<String> {
    name.parts()
        .map(|part| part.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect())
        .collect()
}

/// Says why nothing is visited, if so, although rows were counted.
pub fn on_lack_of_visits(plan: &Plan, profiles: &Profiles, notes: &Notes) {
    if profiles.groups.iter().any(|group| group.has_visits()) {
        return;
    }
    notes.add(match plan.rows {
        _ if profiles.has_hours() => CountNote::NothingInHours,
        _ if plan.window.is_given() => CountNote::NothingInWindow,
        Rows::Route => CountNote::RouteWithoutLegs,
        Rows::Spans => CountNote::SpansWithoutVisits,
        Rows::Events => CountNote::EventsWithoutVisits,
    });
}
