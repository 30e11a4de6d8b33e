//! Tables as text, as people and programs save them.

mod beginning;
mod cut;
mod quick;
mod rows;
mod separator;
mod split;

use std::sync::Arc;

use anyhow::{Result, bail};

use super::header::Top;
use super::sample::ROWS_SAMPLED;
use super::{Cells, Decode, Hints, Preview, Source, Stop, Table, lone_row, several_tables};
use crate::stream::chunks::Chunks;
use crate::table::note::Notes;
use beginning::Beginning;
use rows::Splitter;
use split::{Dialect, Separator, Unsplit};

/// So much text is searched for a table with the names asked for, so that a misspelled name fails soon.
const MAX_SEARCHED: usize = 64 << 20;

/// The columns made from short rows take several times the memory of their text.
const MAX_ROWS_IN_A_PIECE: usize = 1 << 13;

/// The first table that has the columns asked for.
pub fn open(mut chunks: Chunks, hints: &Hints, notes: &Notes) -> Result<Table> {
    let mut passed: Vec<(u64, Vec<String>)> = Vec::new();
    let mut first_line = 1;
    loop {
        let own_notes = Notes::default();
        let (mut head, splitter, is_whole) = settle(&mut chunks, first_line, hints, &own_notes)?;
        head.follows_a_table |= !passed.is_empty();
        let mut text = Text { chunks, splitter: Arc::new(splitter) };
        if hints.is_met_by(&head.names) {
            notes.extend(own_notes.take());
            let lone = is_whole.then(|| lone_row::open(&mut head, hints));
            return Ok(lone.flatten().unwrap_or_else(|| (head, Box::new(text))));
        }
        passed.push((head.top_line(), head.names.clone()));
        match text.skip_table()? {
            Some(lines) => (first_line, chunks) = (head.first_line + lines, text.chunks),
            // Choosing the columns will say which is missing.
            None if passed.len() == 1 => return Ok((head, Box::new(text))),
            None => {
                let tables: Vec<_> = passed.iter().map(|(line, names)| (*line, &names[..])).collect();
                return Err(several_tables(&head, &tables, hints));
            }
        }
    }
}

/// Looks at the first rows, and leaves `chunks` at the first row of data. Also says if it saw all.
fn settle(
    chunks: &mut Chunks,
    first_line: u64,
    hints: &Hints,
    notes: &Notes,
) -> Result<(Preview, Splitter, bool)> {
    let declared = separator::declared(chunks.peek(beginning::SIZE)?.0);
    chunks.skip(declared.map_or(0, |(_, length)| length));
    let beginning = Beginning::read(chunks, first_line)?;
    let separator = declared.map_or_else(|| separator::guess(beginning, hints), |(separator, _)| separator);
    let dialect = Dialect { separator, is_bed: hints.is_bed };
    let (sample, end) = beginning.sample(dialect, &hints.spelling, ROWS_SAMPLED);
    if sample.lines.iter().all(|line| {
        line.filled() == 0
            || line.marked
                && (line.cells.len() == 1 || hints.is_bed && line.positions() == 0 && !beginning.is_whole)
    }) {
        match end.unsplit {
            Some(why) => bail!("line {}: {}", end.line, why.words()),
            None if beginning.is_whole => bail!("the input is empty: it holds no rows"),
            None => bail!("no table begins within the first MiB"),
        }
    }

    let top = Top::find(&sample, separator.is_aligned(), hints);
    let head = Preview { doubts_points: separator == Separator::Byte(b';'), ..top.head("line", end.line) };
    let tables: Vec<_> = top.tables().iter().map(|line| (line.number, &line.cells[..])).collect();
    if tables.len() > 1 && !hints.picks_columns() {
        return Err(several_tables(&head, &tables, hints));
    }
    notes.extend(top.notes(&head));
    let offset = sample.lines.get(top.first_data).map_or(end.offset, |line| line.offset);
    let splitter = Splitter::new(dialect, &head, hints, &beginning.text[offset..]);
    let is_whole = beginning.is_whole && end.unsplit.is_none();
    let row_size = ((end.offset - offset) / head.sample.len().max(1)).max(2);
    chunks.skip(offset);
    chunks.size = chunks.size.min(row_size * MAX_ROWS_IN_A_PIECE);
    Ok((head, splitter, is_whole))
}

struct Text {
    chunks: Chunks,
    splitter: Arc<Splitter>,
}

impl Text {
    /// Goes on to the next table's header, if there is one, and returns the lines passed.
    fn skip_table(&mut self) -> Result<Option<u64>> {
        let (mut cells, mut lines, mut searched) = (Cells::default(), 0, 0);
        while searched < MAX_SEARCHED {
            cells.reset(&[0]);
            let Some(decode) = self.next(&[0], &mut cells)? else { break };
            let length = cells.text.len();
            decode(&mut cells)?;
            match cells.stop {
                None => (lines, searched) = (lines + cells.line_count, searched + length),
                Some(Stop::Broken { .. }) => break,
                Some(Stop::NextTable { line, offset, .. }) => {
                    cells.text.truncate(length);
                    self.chunks.put_back(&mut cells.text, offset);
                    return Ok(Some(lines + u64::from(line)));
                }
            }
        }
        Ok(None)
    }
}

impl Source for Text {
    fn next(&mut self, wanted: &[usize], cells: &mut Cells) -> Result<Option<Decode>> {
        let mut size = self.chunks.size;
        let is_last = loop {
            if !self.chunks.take(&mut cells.text, size)? {
                break true;
            }
            let length = cut::after_last_row(&cells.text, self.splitter.dialect, self.splitter.width);
            self.chunks.put_back(&mut cells.text, length);
            match length {
                1.. => break false,
                0 if size > split::MAX_ROW => {
                    cells.stop = Some(Stop::Broken { line: 0, why: Unsplit::Incomplete.words() });
                    return Ok(Some(Box::new(|_| Ok(()))));
                }
                0 => size = (4 * size).min(split::MAX_ROW + 3),
            }
        };
        let (splitter, wanted) = (self.splitter.clone(), wanted.to_vec());
        let decode = move |cells: &mut Cells| {
            splitter.split(cells, &wanted, is_last);
            Ok(())
        };
        Ok((!cells.text.is_empty()).then(|| Box::new(decode) as Decode))
    }
}
