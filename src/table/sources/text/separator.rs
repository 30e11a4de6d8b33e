//! Guesses what separates the cells of a table.

use super::beginning::Beginning;
use super::split::{Dialect, Separator};
use crate::table::axis::ValueType;
use crate::table::sources::sample::Sample;
use crate::table::sources::{Hints, Line};

/// Each is likelier to be a separator, rather than part of a cell, than those after it.
const CANDIDATES: [Separator; 6] = [
    Separator::Byte(b'\t'),
    Separator::Byte(b';'),
    Separator::Byte(b'|'),
    Separator::Byte(b','),
    Separator::WideSpaces,
    Separator::Spaces,
];
const COMMA_RANK: usize = 3;
const COMMA: Separator = CANDIDATES[COMMA_RANK];
const ROWS_TRIED: usize = 60;
const GLANCE: usize = 16 << 10;

/// The separator that a spreadsheet's first line `sep=;` names, and the length of that line.
pub fn declared(text: &[u8]) -> Option<(Separator, usize)> {
    let line = text.split(|byte| b"\r\n".contains(byte)).next()?;
    match line.strip_prefix(b"\"").unwrap_or(line) {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', byte, rest @ ..]
            if b",;|\t:~^!".contains(byte)
                && rest.iter().all(|padding| padding == byte || *padding == b'"') =>
        {
            Some((Separator::Byte(*byte), line.len()))
        }
        _ => None,
    }
}

pub fn guess(beginning: Beginning, hints: &Hints) -> Separator {
    // A wrong candidate finds no rows, and would search all the text for them, empty rows too.
    let filled = beginning.text.iter().rposition(|byte| !b",;|\t \r\n".contains(byte)).unwrap_or(0);
    let end =
        memchr::memchr(b'\n', &beginning.text[filled..]).map_or(beginning.text.len(), |end| filled + end + 1);
    let beginning = Beginning { text: &beginning.text[..end], ..beginning };
    let glance = beginning
        .text
        .get(..GLANCE)
        .map(|text| guess_in(Beginning { text, is_whole: false, ..beginning }, hints));
    glance.filter(|&(_, rows)| rows == ROWS_TRIED).unwrap_or_else(|| guess_in(beginning, hints)).0
}

/// The best candidate, and the most rows of data that any found.
fn guess_in(beginning: Beginning, hints: &Hints) -> (Separator, usize) {
    let sample = |separator| {
        beginning.sample(Dialect { separator, is_bed: hints.is_bed }, &hints.spelling, ROWS_TRIED).0
    };
    if hints.is_bed {
        // Only BED that is no BED, because it has no blanks between its cells, is left to the guess.
        let bed = sample(Separator::Bed);
        let is_bed = |line: &Line| line.cells.len() > 2 && !line.cells[0].ends_with([',', ';', '|']);
        if bed.data().any(is_bed) || !beginning.text.iter().any(|byte| b",;|".contains(byte)) {
            return (Separator::Bed, bed.rows);
        }
    }
    let samples = CANDIDATES.map(|separator| (separator, sample(separator)));
    let whole_lines = sample(Separator::None);
    let rows = samples.iter().map(|(_, sample)| sample.rows).fold(whole_lines.rows, usize::max);
    let most = |count: usize| 2 * count > rows;

    // `Mar 1, 2024` is one time, but `09:00:00,5` is two cells, and so is what a header says is.
    let by_commas = &samples[COMMA_RANK].1;
    let ends_in_number = |line: &&Line| matches!(line.types[..], [Some(_), Some(ValueType::Number)]);
    let has_cells = by_commas.width() > 1 && fit(COMMA, by_commas).0
        || most(by_commas.data().filter(ends_in_number).count())
        || most(samples[0].1.data().filter(|line| line.cells.len() > 1).count());
    let is_time = |line: &&Line| line.types[0] != Some(ValueType::Number);
    if hints.is_single && !has_cells && most(whole_lines.data().filter(is_time).count()) {
        return (Separator::None, rows);
    }
    let splitting =
        samples.iter().filter(|(_, sample)| most(sample.data().filter(|line| line.cells.len() > 1).count()));
    let best = splitting.rev().max_by_key(|(separator, sample)| fit(*separator, sample));
    let best = match best {
        Some((separator, sample)) if separator.is_aligned() => {
            samples[..=COMMA_RANK].iter().find(|(_, rival)| splits_unread_times(rival, sample)).or(best)
        }
        _ => best.or_else(|| splits_words(&samples).filter(|_| rows == 0)),
    };
    let (separator, sample) = best.unwrap_or(&samples[COMMA_RANK]);

    let is_one_column = hints.is_single && most(whole_lines.rows);
    if is_one_column && above_data(sample).is_some_and(|header| header.cells.len() == 1) {
        return (Separator::None, rows);
    }
    (*separator, rows)
}

/// Whether the positions that `spaces` finds are just parts of times in a spelling that is not known.
fn splits_unread_times(rival: &Sample, spaces: &Sample) -> bool {
    let Some(first) = spaces.data().next() else { return false };
    let line_at = |number: u64| rival.lines.iter().find(|line| line.number == number);
    line_at(first.number).is_some_and(|line| {
        let times = line.cells.iter().filter(|cell| cell.contains(':') && cell.contains(' ')).count();
        let is_headed = line_at(first.number - 1).is_some_and(|above| above.cells.len() == line.cells.len());
        line.cells.len() > 1 && times + usize::from(is_headed) > 1
    })
}

/// Whether the header has the width of the data, and whether the candidate suits every row.
fn fit(separator: Separator, sample: &Sample) -> (bool, bool) {
    let width = sample.width();
    let header_fits = above_data(sample).is_some_and(|header| header.cells.len() == width);
    // Where a wide number leaves only one space, the rows differ in their wide gaps.
    (header_fits, separator != Separator::WideSpaces || sample.data().all(|line| line.cells.len() == width))
}

/// The line directly above the first data, comments and rules aside, unless it is blank.
fn above_data(sample: &Sample) -> Option<&Line> {
    let before = sample.lines.iter().take_while(|line| !line.is_data());
    before.filter(|line| !line.marked && !line.is_rule()).last().filter(|line| line.filled() > 0)
}

/// For a table with no positions at all: the first candidate that splits its last line.
fn splits_words(samples: &[(Separator, Sample)]) -> Option<&(Separator, Sample)> {
    samples.iter().find(|(_, sample)| {
        sample
            .lines
            .iter()
            .rfind(|line| !line.marked && line.filled() > 0)
            .is_some_and(|line| line.cells.len() > 1)
    })
}
