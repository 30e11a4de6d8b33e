//! Takes a text from its stream, a piece of whole rows at a time.

use std::sync::Arc;

use super::cut;
use super::record::MAX_ROW_LENGTH;
use super::rows::{LENGTH_BELOW, Splitter};
use crate::stream::chunks::Chunks;
use crate::table::error::Result;
use crate::table::monitor::Monitor;
use crate::table::sources::error::read_error;
use crate::table::sources::{Cells, Decode, Projection, Source, SourceError, Stop};

/// Only this many bytes are searched for the next table, so that a misspelled column fails soon.
const MAX_SEARCHED: usize = 64 << 20;

pub struct TextSource {
    chunks: Chunks,
    splitter: Arc<Splitter>,
    /// The bytes to take for a piece, unless its first row is longer.
    piece_size: usize,
}

enum Taken {
    /// Some whole rows, with more text after them.
    Rows,
    /// All the text that was left, which may be none.
    Rest,
    /// Nothing, because the next row is over the limit.
    RowTooLong,
}

impl TextSource {
    pub fn new(chunks: Chunks, splitter: Splitter, piece_size: usize) -> Self {
        Self { chunks, splitter: Arc::new(splitter), piece_size }
    }

    /// The text that has not been read.
    pub fn into_chunks(self) -> Chunks {
        self.chunks
    }

    /// Goes on to the next table's header, if there is one, and returns the number of lines passed.
    pub fn skip_table(&mut self, monitor: &Monitor) -> Result<Option<u64>> {
        let projection = Projection::first_column();
        let mut cells = Cells::default();
        let mut lines = 0;
        let mut searched = 0;
        while searched < MAX_SEARCHED {
            monitor.check()?;
            cells.reset(&projection);
            let Some(decode) = self.next(&projection, &mut cells)? else { break };
            decode(&mut cells)?;
            match cells.stop {
                None => {
                    lines += cells.line_count;
                    searched += cells.input_length;
                }
                Some(Stop::Broken { .. }) => break,
                Some(Stop::NextTable { line, offset, .. }) => {
                    // Splitting has added copies of some cells to the text.
                    cells.text.truncate(cells.input_length);
                    self.chunks.put_back(&mut cells.text, offset);
                    return Ok(Some(lines + u64::from(line)));
                }
            }
        }
        Ok(None)
    }

    /// Fills `text` with the next piece.
    fn fetch(&mut self, text: &mut Vec<u8>) -> Result<Taken> {
        let mut size = self.piece_size;
        while self.chunks.take(text, size).map_err(read_error)? {
            let length = cut::whole_rows_length(text, self.splitter.dialect, self.splitter.width);
            self.chunks.put_back(text, length);
            if length > 0 {
                return Ok(Taken::Rows);
            }
            if size > MAX_ROW_LENGTH {
                return Ok(Taken::RowTooLong);
            }
            // The largest size has room for the longest row, its CRLF and one byte more.
            size = (4 * size).min(MAX_ROW_LENGTH + 3);
        }
        Ok(Taken::Rest)
    }
}

impl Source for TextSource {
    fn next(&mut self, projection: &Projection, cells: &mut Cells) -> Result<Option<Decode>> {
        match self.fetch(&mut cells.text)? {
            Taken::Rest if cells.text.is_empty() => return Ok(None),
            Taken::Rows | Taken::Rest => {}
            Taken::RowTooLong => {
                cells.stop = Some(Stop::Broken { line: 0, cause: SourceError::RowTooLong });
                return Ok(Some(Box::new(|_| Ok(()))));
            }
        }
        let (ahead, _) = self.chunks.peek(LENGTH_BELOW).map_err(read_error)?;
        let text_below = ahead[..ahead.len().min(LENGTH_BELOW)].to_vec();
        let splitter = self.splitter.clone();
        let projection = projection.clone();
        Ok(Some(Box::new(move |cells| {
            splitter.split(cells, &projection, &text_below);
            Ok(())
        })))
    }
}
