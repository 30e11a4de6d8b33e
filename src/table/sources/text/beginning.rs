//! The start of a text, from which its table is settled.

use anyhow::{Result, ensure};

use super::split::{Dialect, MAX_ROW, Record, Unsplit};
use crate::stream::chunks::Chunks;
use crate::table::axis::ParseOptions;
use crate::table::sources::Line;
use crate::table::sources::sample::Sample;

pub const SIZE: usize = 1 << 20;

#[derive(Clone, Copy)]
pub struct Beginning<'a> {
    pub text: &'a [u8],
    pub is_whole: bool,
    pub first_line: u64,
}

/// The first row that a sample did not take.
pub struct Untaken {
    pub offset: usize,
    pub line: u64,
    /// Why it could not be taken, if it could not.
    pub unsplit: Option<Unsplit>,
}

impl<'a> Beginning<'a> {
    /// The first MiB or, if a row fills half of that, enough for the longest row allowed.
    pub fn read(chunks: &'a mut Chunks, first_line: u64) -> Result<Self> {
        let text = chunks.peek(SIZE)?.0;
        let last_line = text.len() - memchr::memrchr2(b'\n', b'\r', text).unwrap_or(0);
        let (text, is_whole) = chunks.peek(if last_line > SIZE / 2 { MAX_ROW + 1 } else { SIZE })?;
        let has_a_row = is_whole || memchr::memchr2(b'\n', b'\r', text).is_some();
        ensure!(has_a_row, "line {first_line}: {}", Unsplit::Incomplete.words());
        Ok(Self { text, is_whole, first_line })
    }

    /// Takes lines until `rows` of them hold a position.
    pub fn sample(self, dialect: Dialect, spelling: &ParseOptions, rows: usize) -> (Sample, Untaken) {
        let (mut sample, mut record) = (Sample::default(), Record::default());
        let mut next = Untaken { offset: 0, line: self.first_line, unsplit: None };
        while sample.rows < rows && next.offset < self.text.len() {
            next.unsplit = record.split(&self.text[next.offset..], dialect, self.is_whole).err();
            if next.unsplit.is_some() {
                break;
            }
            sample.push(Line { offset: next.offset, ..record.line(next.line, spelling) });
            (next.offset, next.line) = (next.offset + record.length, next.line + record.lines);
        }
        (sample, next)
    }
}
