//! Tables as separated or aligned text, as people and programs save them.
//!
//! Opening a text looks ahead (`lookahead`) to guess its `separator` and find its header. Reading it
//! `cut`s it into pieces between rows, and splits the `rows` of each piece: the ordinary ones by the
//! `quick` path, and any other as a `record`.

mod cut;
mod dialect;
mod lookahead;
mod quick;
mod record;
mod rows;
mod separator;
mod source;

pub use quick::Scratch;
pub use rows::filled_lines;

use super::error::read_error;
use super::header::Division;
use super::sample::MAX_DATA_ROWS;
use super::start::TableStart;
use super::{
    Hints, Preview, SampleRow, SourceError, SourceNote, Table, TableHeader, lone_row, several_tables,
};
use crate::stream::Stream;
use crate::stream::chunks::Chunks;
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::table::note::Notes;
use crate::table::place::Numbering;
use dialect::{Dialect, Separator};
use lookahead::{Lookahead, TextSample};
use rows::Splitter;
use source::TextSource;

/// A piece of this many bytes, and what is made from it, fit the second-level cache.
const PIECE_SIZE: usize = 1 << 18;
/// Short rows make smaller pieces, because their columns take several times the memory of their text.
const MAX_ROWS_IN_PIECE: usize = 1 << 13;

/// Opens the first table that has the columns asked for.
pub fn open(text: Stream, hints: &Hints, monitor: &Monitor, notes: &Notes) -> Result<Table> {
    let mut table = TextTable::find(Chunks::new(text), 1, hints)?;
    let mut passed = Vec::new();
    while !hints.is_met_by(&table.preview.names) {
        passed.push(TableHeader::of(&table.preview));
        let Some(lines) = table.source.skip_table(monitor)? else {
            if passed.len() > 1 {
                return Err(several_tables(&table.preview.numbering, passed, hints));
            }
            // The only table is never read: choosing its columns will fail, and say which is missing.
            return Ok(Table { preview: table.preview, source: Box::new(table.source) });
        };
        table = TextTable::find(table.source.into_chunks(), table.preview.first_line + lines, hints)?;
        table.preview.follows_a_table = true;
    }

    for note in table.notes {
        notes.add(note);
    }
    let opened = Table { preview: table.preview, source: Box::new(table.source) };
    Ok(if table.is_all_sampled { lone_row::transpose(opened, hints) } else { opened })
}

/// A table that has been found in a text. It may not be the one that is read.
struct TextTable {
    preview: Preview,
    /// It stands at the first row of data.
    source: TextSource,
    /// The notes that are due if this table is read.
    notes: Vec<SourceNote>,
    /// Whether the look ahead reached the end of the text, and met no broken row.
    is_all_sampled: bool,
}

impl TextTable {
    /// Finds the next table. `first_line` is the number of the line at which `chunks` stands.
    fn find(mut chunks: Chunks, first_line: u64, hints: &Hints) -> Result<Self> {
        let declared = take_declared_separator(&mut chunks)?;
        let lookahead = Lookahead::read(&mut chunks, first_line)?;
        let separator = declared.unwrap_or_else(|| separator::guess(lookahead, hints));
        let dialect = Dialect { separator, syntax: hints.syntax };
        let sampled = lookahead.sample(dialect, &hints.options, MAX_DATA_ROWS);
        check_has_rows(&sampled, lookahead, hints)?;

        let division = if separator.is_aligned() { Division::AtSpaces } else { Division::Exact };
        let start = TableStart::find(&sampled.sample, division, hints);
        let mut preview = start.preview(&Numbering::default(), sampled.end_line)?;
        preview.doubts_points = separator == Separator::Byte(b';');
        let notes = start.notes(&preview);
        let is_all_sampled = lookahead.is_whole && sampled.error.is_none();

        let data_offset = start.first_data_row().map_or(sampled.end_offset, |row| row.offset);
        let splitter = Splitter::new(dialect, &preview, hints, &lookahead.text[data_offset..]);
        let row_size = ((sampled.end_offset - data_offset) / preview.sample.len().max(1)).max(2);
        let piece_size = hints.tuning.piece_size.unwrap_or(PIECE_SIZE).clamp(1, row_size * MAX_ROWS_IN_PIECE);
        chunks.skip(data_offset);
        Ok(Self { preview, source: TextSource::new(chunks, splitter, piece_size), notes, is_all_sampled })
    }
}

/// Passes a first line such as `sep=;`, and returns the separator that it names.
fn take_declared_separator(chunks: &mut Chunks) -> Result<Option<Separator>> {
    let (text, _) = chunks.peek(lookahead::USUAL_LENGTH).map_err(read_error)?;
    let line = record::first_line(text);
    let Some(separator) = separator::declared_by(line) else { return Ok(None) };
    let length = line.len();
    chunks.skip(length);
    Ok(Some(separator))
}

/// Fails if the sample holds nothing but blank lines and comments.
fn check_has_rows(sampled: &TextSample, lookahead: Lookahead, hints: &Hints) -> Result<()> {
    let is_comment = |row: &SampleRow| {
        // A comment of several cells may be the header. That helps only if no more comments can follow.
        let is_unusable =
            !hints.syntax.data_may_look_like_comments && !row.has_position() && !lookahead.is_whole;
        row.looks_like_comment && (row.width() == 1 || is_unusable)
    };
    if sampled.sample.rows.iter().any(|row| !row.is_blank() && !is_comment(row)) {
        return Ok(());
    }
    Err(match sampled.error {
        Some(error) => error.at_line(sampled.end_line),
        None if lookahead.is_whole => SourceError::NoRows.into(),
        None => SourceError::NoTableNearStart.into(),
    })
}
