//! Guesses what separates the cells of a table.

use super::Request;
use super::sample::{Head, Line, Sample};
use super::split::{Dialect, Separator};
use crate::axis::Family;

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

pub fn guess(head: Head, request: &Request) -> Separator {
    // A wrong candidate finds no rows, and would search the whole head for them.
    let glance = head.text.get(..GLANCE).map(|text| guess_in(Head { text, is_whole: false }, request));
    glance.filter(|&(_, rows)| rows == ROWS_TRIED).unwrap_or_else(|| guess_in(head, request)).0
}

/// The best candidate, and the most rows of data that any found.
fn guess_in(head: Head, request: &Request) -> (Separator, usize) {
    let sample = |separator| {
        Sample::take(head, Dialect { separator, bed: request.bed }, &request.notation, ROWS_TRIED)
    };
    let samples = CANDIDATES.map(|separator| (separator, sample(separator)));
    let whole_lines = sample(Separator::None);
    let rows =
        samples.iter().map(|(_, sample)| sample.data().count()).fold(whole_lines.data().count(), usize::max);
    let most = |count: usize| 2 * count > rows;

    // `Mar 1, 2024` is one time, but `09:00:00,5` is two cells, and so is what a header says is.
    let by_commas = &samples[COMMA_RANK].1;
    let ends_in_number = |line: &&Line| matches!(line.families[..], [Some(_), Some(Family::Number)]);
    let has_cells = by_commas.width() > 1 && fit(COMMA, by_commas).0
        || most(by_commas.data().filter(ends_in_number).count());
    if !has_cells && most(whole_lines.data().filter(|line| line.families[0] != Some(Family::Number)).count())
    {
        return (Separator::None, rows);
    }
    let splitting =
        samples.iter().filter(|(_, sample)| most(sample.data().filter(|line| line.cells.len() > 1).count()));
    let best = splitting.rev().max_by_key(|(separator, sample)| fit(*separator, sample));
    let (separator, sample) =
        best.or_else(|| splits_words(&samples).filter(|_| rows == 0)).unwrap_or(&samples[COMMA_RANK]);

    let one_column = !request.spans && request.group.is_none() && most(whole_lines.data().count());
    if one_column && above_data(sample).is_some_and(|header| header.cells.len() == 1) {
        return (Separator::None, rows);
    }
    (*separator, rows)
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
