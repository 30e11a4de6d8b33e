//! The start of a text, from which its separator and its header are found.

use memchr::{memchr2, memrchr2};

use super::dialect::Dialect;
use super::record::{MAX_ROW_LENGTH, Record, SplitError, TextEnd};
use crate::stream::chunks::Chunks;
use crate::table::axis::ParseOptions;
use crate::table::error::Result;
use crate::table::sources::error::read_error;
use crate::table::sources::sample::Sample;

pub const USUAL_LENGTH: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Lookahead<'a> {
    pub text: &'a [u8],
    /// Whether the input ends where `text` does.
    pub is_whole: bool,
    pub first_line: u64,
}

/// A sample, and the place of the first row that it did not take.
pub struct TextSample {
    pub sample: Sample,
    pub end_offset: usize,
    pub end_line: u64,
    /// Why that row could not be taken, if it could not.
    pub error: Option<SplitError>,
}

impl<'a> Lookahead<'a> {
    /// Looks at the next MiB or, if its last line fills half of that, at enough for the longest row allowed.
    pub fn read(chunks: &'a mut Chunks, first_line: u64) -> Result<Self> {
        let (text, _) = chunks.peek(USUAL_LENGTH).map_err(read_error)?;
        let last_line_length = text.len() - memrchr2(b'\n', b'\r', text).unwrap_or(0);
        let length = if last_line_length > USUAL_LENGTH / 2 { MAX_ROW_LENGTH + 1 } else { USUAL_LENGTH };
        let (text, is_whole) = chunks.peek(length).map_err(read_error)?;
        if !is_whole && memchr2(b'\n', b'\r', text).is_none() {
            return Err(SplitError::Incomplete.at_line(first_line));
        }
        Ok(Self { text, is_whole, first_line })
    }

    /// Splits rows until `data_rows` of them are data.
    pub fn sample(self, dialect: Dialect, options: &ParseOptions, data_rows: usize) -> TextSample {
        let mut sample = Sample::default();
        let mut record = Record::default();
        let mut offset = 0;
        let mut line = self.first_line;
        while sample.data_count < data_rows && offset < self.text.len() {
            if let Err(error) = record.split(&self.text[offset..], dialect, self.text_end()) {
                return TextSample { sample, end_offset: offset, end_line: line, error: Some(error) };
            }
            let mut row = record.to_sample_row(options);
            row.number = line;
            row.offset = offset;
            sample.push(row);
            offset += record.length;
            line += record.line_count;
        }
        TextSample { sample, end_offset: offset, end_line: line, error: None }
    }

    fn text_end(self) -> TextEnd {
        if self.is_whole { TextEnd::EndsRow } else { TextEnd::MayCutRow }
    }
}
