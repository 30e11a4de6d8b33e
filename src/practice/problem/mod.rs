//! Reads the interview problem, in any form in which it is published, or a whole page about it.
//!
//! The text of a problem has three parts:
//!
//! ```text
//! Example 1: n = 5, sprints = [2, 4, 1, 3], so the answer is 2.
//!            └─── opening ────┘└─ list ─┘└─────── tail ───────┘
//! ```
//!
//! `start` finds where the opening starts, and `opening` and `list` read their parts. `page` looks
//! in the tail for a stated answer and for the next problem.
//!
//! The first list is streamed, because it may be very long: `scanner` runs the fast path in `quick` on
//! its chunks. Its tail is kept in memory.

mod labels;
mod list;
mod opening;
mod page;
mod quick;
mod rest;
mod scanner;
mod start;
mod stated;
mod tail;
#[cfg(test)]
mod tests;
mod track_length;

use anyhow::{Result, bail, ensure};

use crate::stream::Stream;
use crate::stream::chunks::Chunks;
use crate::text::{TextPlace, decode, is_blank};
use list::ListReader;
use opening::Opening;
use rest::Excerpt;
use scanner::{Scanner, last_safe_cut};

/// The first list must begin within this many bytes.
const OPENING_LIMIT: usize = 64 << 10;
/// The text after the first list may be this many bytes long.
const TAIL_LIMIT: usize = 16 << 20;
/// Room for the longest list of the published problem is reserved at once. Unused room costs nothing.
const RESERVED_SPRINTS: usize = 100_000;

/// How many problems the text may hold.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// A second problem is an error.
    One,
    All,
}

/// All that was read from a text.
#[derive(Debug, Default, PartialEq)]
pub struct Page {
    /// There is at least one. They are in the order of the text.
    pub problems: Vec<Problem>,
    /// What was guessed or passed over.
    pub notes: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub struct Problem {
    pub n: u32,
    pub sprints: Vec<u32>,
    pub stated_answers: Vec<StatedAnswer>,
}

/// An answer that the text itself gives, as in `Output: 2`. It may be wrong.
#[derive(Debug, PartialEq)]
pub struct StatedAnswer {
    pub value: i64,
    pub place: TextPlace,
}

pub fn read(stream: Stream, wanted: Wanted) -> Result<Page> {
    let mut chunks = Chunks::new(stream);
    let opening = read_first_opening(&mut chunks, OPENING_LIMIT, wanted)?;
    let (list, tail) = read_first_list(chunks, opening, &Scanner::default())?;
    page::read(list, &tail, wanted)
}

/// Looks for a problem within `limit` bytes, and leaves `chunks` at its first sprint.
fn read_first_opening(chunks: &mut Chunks, limit: usize, wanted: Wanted) -> Result<Opening> {
    let (bytes, is_whole_input) = chunks.peek(limit)?;
    let length = if is_whole_input { bytes.len() } else { last_safe_cut(bytes).unwrap_or(bytes.len()) };
    let text = decode(&bytes[..length]);
    if text.trim_matches(is_blank).is_empty() {
        if is_whole_input {
            bail!("the input is empty; give n and then the sprints, as in `5 2,4,1,3`");
        }
        bail!("no problem begins within the first 64 KiB");
    }

    let Some(start) = start::first(&text) else {
        bail!("the text holds no example; give n and the sprints, as in `n = 5, sprints = [2, 4, 1, 3]`");
    };
    let excerpt = Excerpt { text: &text, place: TextPlace::default() };
    let (opening, rest) = opening::read(excerpt, start.syntax, wanted)?;

    // Input that is not UTF-8 was decoded from one byte for each character.
    let is_utf8 = text.len() == length;
    let unread_bytes = if is_utf8 { rest.len() } else { rest.chars().count() };
    chunks.skip(length - unread_bytes);
    Ok(opening)
}

/// Returns the list and its tail.
fn read_first_list(chunks: Chunks, opening: Opening, scanner: &Scanner) -> Result<(ListReader, String)> {
    let mut list = ListReader::new(opening);
    list.sprints.reserve(RESERVED_SPRINTS);
    let mut tail = String::new();
    scanner.for_each_chunk(chunks, |chunk, scanned| {
        list.read_chunk(chunk, scanned, &mut tail)?;
        ensure!(
            tail.len() <= TAIL_LIMIT,
            "{}: the text after the list is over the limit of 16 MiB",
            list.place
        );
        Ok(())
    })?;
    Ok((list, tail))
}
