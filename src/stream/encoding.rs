//! Turns bytes into UTF-8, by one decision for a whole file.
//!
//! encoding_rs_io decodes. What no library does is tell UTF-16 that has no byte-order mark, or wait
//! in a stream for the first byte that is not ASCII.

use std::io::{self, Cursor, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Stream;
use crate::table::note::Notes;

const WEIGHED: u64 = 1 << 20;

pub fn to_utf8(start: Vec<u8>, rest: Stream, notes: Notes) -> Stream {
    let encoding = utf16(&start);
    let is_open = encoding.is_none() && Encoding::for_bom(&start).is_none();
    Box::new(Ascii { stream: decoded(start, rest, encoding), is_open, notes })
}

/// UTF-16 shows by its byte-order mark or, without one, by a zero in every other byte.
pub fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    let pairs = start.as_chunks::<2>().0;
    let mostly_zero = |side: usize| {
        2 * pairs.iter().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() > pairs.len()
    };
    let marked = Encoding::for_bom(start).map(|bom| bom.0).filter(|found| !found.is_ascii_compatible());
    marked.or(mostly_zero(1).then_some(UTF_16LE)).or(mostly_zero(0).then_some(UTF_16BE))
}

fn decoded(start: Vec<u8>, rest: Stream, encoding: Option<&'static Encoding>) -> Stream {
    let mut decoder = DecodeReaderBytesBuilder::new();
    Box::new(
        decoder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(Cursor::new(start).chain(rest)),
    )
}

/// Text whose encoding stays open for as long as it is ASCII.
struct Ascii {
    stream: Stream,
    is_open: bool,
    notes: Notes,
}

impl Read for Ascii {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        // With no branch in it, this check vectorises.
        if !self.is_open || buffer[..length].iter().fold(0, |all, byte| all | byte).is_ascii() {
            return Ok(length);
        }
        let (mut start, mut rest) =
            (buffer[..length].to_vec(), std::mem::replace(&mut self.stream, Box::new(io::empty())));
        (&mut rest).take(WEIGHED).read_to_end(&mut start)?;
        let encoding = (!is_utf8(&start)).then_some(WINDOWS_1252);
        encoding.inspect(|_| self.notes.add("the text is not UTF-8, and is read as Windows-1252"));
        (self.stream, self.is_open) = (decoded(start, rest, encoding), false);
        self.stream.read(buffer)
    }
}

/// A stray byte does not outweigh letters that Windows-1252 would not spell by chance.
fn is_utf8(bytes: &[u8]) -> bool {
    let is_letter = |character: char| matches!(character, 'À'..='ÿ' | 'А'..='я' | '\u{800}'..);
    str::from_utf8(bytes).err().is_none_or(|error| error.error_len().is_none())
        || bytes.utf8_chunks().any(|chunk| chunk.valid().contains(is_letter))
}
