//! Settles a table's separator, header and columns from its first rows.

use anyhow::{Result, bail, ensure};

use super::columns::{Candidates, Chosen};
use super::sample::{Head, Line, Sample};
use super::split::{Dialect, Separator, Unsplit};
use super::{Request, Summary, header, separator};
use crate::axis::Family;
use crate::input::chunks::Chunks;
use crate::input::text::{quoted, starts_with_number};

pub const MAX_ROW: usize = 16 << 20;
const HEAD_SIZE: usize = 1 << 20;
const ROWS_SAMPLED: usize = 1000;

pub struct Shape {
    pub dialect: Dialect,
    /// Empty if there is no header.
    pub names: Vec<String>,
    pub width: usize,
    pub columns: Chosen,
    /// Whether the route runs along the table's only row.
    pub is_lone_row: bool,
    /// The number of the line at which the data begins.
    pub first_line: u64,
}

impl Shape {
    /// Looks at the first rows, and leaves `chunks` at the first row of data.
    pub fn settle(chunks: &mut Chunks, request: &Request) -> Result<(Self, Summary)> {
        let declared = separator::declared(chunks.peek(HEAD_SIZE)?.0);
        chunks.skip(declared.map_or(0, |(_, length)| length));
        let head = read_head(chunks)?;
        let separator = declared.map_or_else(|| separator::guess(head, request), |(separator, _)| separator);
        let dialect = Dialect { separator, bed: request.bed };
        let sample = Sample::take(head, dialect, &request.notation, ROWS_SAMPLED);
        if sample.lines.iter().all(|line| line.filled() == 0 || line.marked && line.cells.len() == 1) {
            return Err(match &sample.stop {
                Some(why) => unsplit_error(why, sample.end.1 + 1),
                None if head.is_whole => anyhow::anyhow!("the input is empty: it holds no rows"),
                None => anyhow::anyhow!("no table begins within the first MiB"),
            });
        }

        let top = header::find(&sample, dialect, request);
        let names = top.header.map_or_else(Vec::new, |header| sample.lines[header].cells.clone());
        let width = if names.is_empty() { sample.width() } else { names.len() };
        let is_row =
            |line: &&Line| line.filled() > 0 && (!line.marked || line.cells.len() == width && !request.bed);
        let data: Vec<&Line> = sample.lines[top.first_data..].iter().filter(is_row).collect();
        let is_lone_row =
            names.is_empty() && head.is_whole && sample.stop.is_none() && is_lone_row(&data, request);

        let candidates = Candidates { names: &names, width, data: &data };
        let (columns, choice) = if is_lone_row { Default::default() } else { candidates.choose(request)? };
        let read = if is_lone_row { (0..width).collect() } else { columns.positions().collect::<Vec<_>>() };
        let mut summary = Summary { notation: request.notation.clone(), notes: Vec::new() };
        summary.notation.family = candidates.family(read.iter().copied());
        summary.notation.doubts_points = separator == Separator::Byte(b';');
        learn_notation(&mut summary, &data, &read, columns)?;
        summary.notes.extend(top_notes(
            &sample.lines[..top.header.unwrap_or(top.first_data)],
            &names,
            &sample,
            columns,
        ));
        summary.notes.extend(choice);

        let (offset, lines) =
            sample.lines.get(top.first_data).map_or(sample.end, |l| (l.offset, l.lines_before));
        chunks.skip(offset);
        Ok((Self { dialect, names, width, columns, is_lone_row, first_line: lines + 1 }, summary))
    }
}

pub fn unsplit_error(why: &Unsplit, line: u64) -> anyhow::Error {
    match why {
        Unsplit::Incomplete => {
            anyhow::anyhow!(
                "line {line}: the row is over the limit of 16 MiB; look for an unclosed quote or missing line ends"
            )
        }
        Unsplit::UnclosedQuote => {
            anyhow::anyhow!("line {line}: a quote (\") opens and is not closed; close or remove it")
        }
    }
}

/// The first MiB or, if a row fills half of that, enough for the longest row allowed.
fn read_head(chunks: &mut Chunks) -> Result<Head<'_>> {
    let lines = chunks.peek(HEAD_SIZE)?.0.rsplit(|byte| b"\r\n".contains(byte));
    let has_long_row = lines.take(1).any(|last| last.len() > HEAD_SIZE / 2);
    let (text, is_whole) = chunks.peek(if has_long_row { MAX_ROW + 1 } else { HEAD_SIZE })?;
    if !is_whole && memchr::memchr2(b'\n', b'\r', text).is_none() {
        bail!(unsplit_error(&Unsplit::Incomplete, 1));
    }
    Ok(Head { text, is_whole })
}

fn is_lone_row(data: &[&Line], request: &Request) -> bool {
    let picks_columns = request.spans || request.start.is_some() || request.group.is_some();
    let numbers =
        |line: &Line| line.families.iter().filter(|&&family| family == Some(Family::Number)).count();
    !picks_columns && matches!(data, [only] if numbers(only) > 1)
}

/// Lets the sample settle what it can, so that neither an early odd row nor the fast path has to.
fn learn_notation(summary: &mut Summary, data: &[&Line], read: &[usize], columns: Chosen) -> Result<()> {
    let notation = &mut summary.notation;
    let cells = |extra: Option<usize>| {
        data.iter().flat_map(move |line| {
            read.iter().copied().chain(extra).filter_map(|column| line.cells.get(column))
        })
    };
    for cell in cells(columns.weight) {
        notation.observe(cell);
    }
    for cell in cells(None).take(ROWS_SAMPLED) {
        // Faults are reported when the row is read for good.
        let _ = notation.read(cell);
    }
    let takes_zone =
        matches!(notation.family, None | Some(Family::Calendar)) || notation.time_format.is_some();
    ensure!(
        notation.zone.is_none() || takes_zone,
        "--tz is for times with dates, and this file has none; leave it out, or give --time-format %s for epoch seconds"
    );
    Ok(())
}

/// Notes on lines that are not read as data, where that may be a surprise.
fn top_notes(
    above: &[Line],
    names: &[String],
    sample: &Sample,
    columns: Chosen,
) -> impl Iterator<Item = String> {
    let title = above.iter().rfind(|line| line.filled() > 0 && !line.marked && !line.is_rule());
    let title =
        title.map(|line| format!("the text down to line {} is read as a title", line.lines_before + 1));
    let numeric = |name: &&String| starts_with_number(name);
    let odd_name =
        columns.positions().filter_map(|column| names.get(column)).chain(names).find(numeric).map(|name| {
            let line = sample.lines[above.len()].lines_before + 1;
            format!("line {line} is read as the header, although {} starts with a digit", quoted(name))
        });
    title.into_iter().chain(odd_name)
}
