//! Notes on what the count met, and on why a result may have no rows.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::cli::options::Options;
use crate::table::axis::Axis;
use crate::table::bind::Meaning;
use crate::table::count::{Counts, Oddities};
use crate::table::note::Notes;
use crate::table::read::Findings;
use crate::text::prose::counted;
use crate::text::quoted;

/// Among more names than this, nobody would take two for one.
const NAMES_COMPARED: usize = 10_000;

pub fn add(options: &Options, counts: &Counts, findings: &Findings, notes: &Notes) {
    let Oddities { is_rounded, open_ends, without_length, short_closes, is_past_its_size } = counts.oddities;
    let meaning = &options.request.meaning;
    let is_events = matches!(meaning, Meaning::Events { .. });
    match open_ends {
        _ if is_events && counts.groups.iter().any(|group| group.has_open_end) => {
            notes.add("what is never closed stays open")
        }
        0 => {}
        1 => notes.add("1 span has no end: it is still open, and counts from its start on"),
        _ => notes.add(format!(
            "{open_ends} spans have no end: they are still open, and count from their start on"
        )),
    }
    if without_length > 0 {
        let cure = if findings.has_ends { "; --inclusive makes ends count" } else { "" };
        notes.add(format!("{} of no length visited nothing{cure}", counted(without_length, "span")));
    }
    if short_closes > 0 {
        notes.add(format!(
            "{} found too little open; the log may begin in mid-session",
            counted(short_closes, "close")
        ));
    }
    if is_past_its_size {
        notes.add("features reach past the sizes of --genome, and are cut there");
    }
    if is_rounded {
        let step = Axis { step: counts.axis.step, ..Axis::whole_numbers() }.show(1);
        notes.add(format!("positions are rounded to steps of {step}, the finest that fit 64 bits"));
    }
    notes.extend(lookalikes(counts));

    let has_visits = counts.groups.iter().any(|group| group.peak_visits() > 0);
    let has_window = counts.groups.iter().any(|group| !group.window.is_empty());
    let is_cut = options.from.is_some() || options.to.is_some();
    notes.add(match meaning {
        _ if has_visits && (has_window || options.question.gives_stretches())
            || findings.totals.read <= without_length =>
        {
            return;
        }
        _ if has_visits => "the window has no length; widen it with --from and --to",
        _ if is_cut => "nothing is visited within --from and --to",
        Meaning::Route { .. } => "nothing is visited: it takes two points to make a leg",
        Meaning::Spans(_) => "nothing is visited: no span has both a length and a weight",
        Meaning::Events { .. } => "nothing is visited: all that opens is closed at once",
    });
}

/// A note on two names that a person would take for one.
fn lookalikes(counts: &Counts) -> Option<String> {
    let mut seen = HashMap::new();
    counts.groups.iter().take(NAMES_COMPARED).find_map(|group| {
        let fold =
            |part: &str| part.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect::<String>();
        let twin = seen.insert(group.name.parts().map(fold).collect::<Vec<_>>(), &group.name)?;
        let [first, second] = [twin, &group.name].map(|name| quoted(&name.to_string()));
        Some(format!("the groups {first} and {second} look alike, but are counted apart"))
    })
}
