//! Steps through the arrays and objects that hold the records, and hands out one item at a time.
//!
//! serde_json reads every key and value. It streams values in a row, but not those of an array, so the
//! brackets and commas around the items are followed here.

use std::io::Read;
use std::ops::Range;

use anyhow::{Result, anyhow, bail, ensure};
use serde_core::de::IgnoredAny;

use super::record::{is_deeper, unquoted};
use crate::table::sources::MAX_DEPTH;
use crate::text::{Place, decode};

const MAX_RECORD: usize = 16 << 20;
const TOO_DEEP: &str = "the JSON is over the limit of 128 levels of nesting";
const READ_AHEAD: usize = 1 << 17;
/// What begins a line that is passed over.
pub const ASIDES: [&str; 3] = ["#", "//", "```"];
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// An element of an array, or a value that stands by itself.
pub struct Element<'a> {
    pub text: &'a [u8],
    /// The keys that lead to its array, joined by dots.
    pub holder: &'a str,
    pub line: u64,
    pub is_in_array: bool,
}

impl Element<'_> {
    pub fn is_object(&self) -> bool {
        self.text.starts_with(b"{")
    }
}

/// An array or an object that has been entered.
struct Level {
    closer: u8,
    is_empty: bool,
    /// The length of the path that leads to it.
    path: usize,
}

pub struct Items<R> {
    reader: R,
    /// Whether an object outside any array holds records, rather than being one.
    is_wrapped: bool,
    buffer: Vec<u8>,
    at: usize,
    has_ended: bool,
    /// Where the buffer begins, and the line at `at`.
    place: Place,
    line: u64,
    levels: Vec<Level>,
    path: String,
}

impl<R: Read> Items<R> {
    pub fn new(reader: R, is_wrapped: bool) -> Self {
        let (buffer, levels, path, place) = Default::default();
        Self { reader, is_wrapped, buffer, at: 0, has_ended: false, place, line: 1, levels, path }
    }

    pub fn next(&mut self) -> Result<Option<Element<'_>>> {
        while let Some(first) = self.next_value()? {
            let is_in_array = self.levels.last().is_some_and(|level| level.closer == b']');
            if first == b'[' || first == b'{' && self.is_wrapped && !is_in_array {
                ensure!(self.levels.len() < MAX_DEPTH, "{}: {TOO_DEEP}", self.place_of(self.at));
                let closer = if first == b'[' { b']' } else { b'}' };
                self.levels.push(Level { closer, is_empty: true, path: self.path.len() });
                self.at += 1;
                continue;
            }
            let (line, value) = (self.line, self.take_value()?);
            if is_in_array || self.levels.is_empty() {
                let text = &self.buffer[value.clone()];
                ensure!(
                    !is_deeper(text, MAX_DEPTH - self.levels.len()),
                    "{}: {TOO_DEEP}",
                    self.place_of(value.start)
                );
                return Ok(Some(Element { text, holder: &self.path, line, is_in_array }));
            }
        }
        Ok(None)
    }

    /// The first byte of the next value outside all brackets, where a paste may have comments and fences.
    pub fn peek_outermost(&mut self) -> Result<Option<u8>> {
        loop {
            let first = self.peek()?;
            if !ASIDES.iter().any(|mark| self.buffer[self.at..].starts_with(mark.as_bytes())) {
                return Ok(first);
            }
            let line = self.line;
            while self.peek()?.is_some() && self.line == line {
                self.at += 1;
            }
        }
    }

    /// The next byte that is not blank.
    fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match &self.buffer[self.at..] {
                rest if rest.len() < BYTE_ORDER_MARK.len() && !self.has_ended => self.read_on()?,
                &[blank @ (b' ' | b'\t' | b'\r' | b'\n'), ..] => {
                    (self.at, self.line) = (self.at + 1, self.line + u64::from(blank == b'\n'));
                }
                // Joining files leaves their marks between records.
                rest if rest.starts_with(BYTE_ORDER_MARK) => self.at += BYTE_ORDER_MARK.len(),
                rest => return Ok(rest.first().copied()),
            }
        }
    }

    /// Passes closing brackets, a comma and a key. Returns the first byte of the value after them.
    fn next_value(&mut self) -> Result<Option<u8>> {
        while let Some(Level { closer, is_empty, path }) = self.levels.pop() {
            self.path.truncate(path);
            if self.peek()? == Some(closer) {
                self.at += 1;
                continue;
            }
            self.levels.push(Level { closer, is_empty: false, path });
            if !is_empty {
                self.expect(b',')?;
                self.at += 1;
            }
            if closer == b'}' {
                self.expect(b'"')?;
                let key = self.take_value()?;
                self.path.extend((path > 0).then_some('.'));
                self.path += &unquoted(&decode(&self.buffer[key]));
                self.expect(b':')?;
                self.at += 1;
            }
            return self.peek()?.map(Some).ok_or_else(|| self.cut_off());
        }
        self.peek_outermost()
    }

    fn expect(&mut self, byte: u8) -> Result<()> {
        let found = self.peek()?.ok_or_else(|| self.cut_off())?;
        ensure!(found == byte, self.invalid(self.at, &format!("expected `{}`", char::from(byte))));
        Ok(())
    }

    fn take_value(&mut self) -> Result<Range<usize>> {
        loop {
            let rest = &self.buffer[self.at..];
            let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<IgnoredAny>();
            let error = values.next().and_then(Result::err);
            let length = error.as_ref().map_or(values.byte_offset(), |error| offset_of(error, rest));
            ensure!(
                length <= MAX_RECORD,
                "{}: a JSON record is over the limit of 16 MiB",
                self.place_of(self.at)
            );
            match error {
                // A number that the buffer cuts short may pass for a whole one, or for a wrong one.
                _ if length == rest.len() && !self.has_ended => self.read_on()?,
                Some(error) if error.is_eof() => return Err(self.cut_off()),
                Some(error) => {
                    let words = error.to_string();
                    let why = words.split(" at line ").next().unwrap_or_default();
                    bail!(self.invalid(self.at + length.saturating_sub(1), why));
                }
                None => {
                    self.line += memchr::memchr_iter(b'\n', &rest[..length]).count() as u64;
                    self.at += length;
                    return Ok(self.at - length..self.at);
                }
            }
        }
    }

    /// Drops what is behind, and doubles what is ahead so that a long record takes few tries.
    fn read_on(&mut self) -> Result<()> {
        let behind = self.at - usize::from(self.buffer[..self.at].ends_with(b"\r"));
        self.place = self.place_of(behind);
        self.buffer.drain(..behind);
        self.at -= behind;
        let more = self.buffer.len().clamp(READ_AHEAD, MAX_RECORD / 2);
        self.buffer.reserve(more);
        self.has_ended = (&mut self.reader).take(more as u64).read_to_end(&mut self.buffer)? < more;
        Ok(())
    }

    fn place_of(&self, offset: usize) -> Place {
        self.place.then(Place::after(&self.buffer[..offset]))
    }

    fn invalid(&self, offset: usize, why: &str) -> anyhow::Error {
        anyhow!("{}: this is not valid JSON ({why}); mend it there", self.place_of(offset))
    }

    fn cut_off(&self) -> anyhow::Error {
        let end = self.place_of(self.buffer.trim_ascii_end().len());
        anyhow!("{end}: the JSON is cut off; fetch or save it again")
    }
}

/// How much of `text` had been read at an error.
fn offset_of(error: &serde_json::Error, text: &[u8]) -> usize {
    let above = text.split_inclusive(|&byte| byte == b'\n').take(error.line() - 1);
    if error.is_eof() { text.len() } else { above.map(<[u8]>::len).sum::<usize>() + error.column() }
}
