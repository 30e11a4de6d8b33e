//! Turns bytes into UTF-8. The encoding is chosen once for a whole stream.
//!
//! encoding_rs_io does the decoding. This file adds what it lacks: it detects UTF-16 that has no
//! byte-order mark, and it puts off the choice until the first byte that is not ASCII.

use std::io::{self, Read};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Notice, OnNotice, Stream, rejoin};

/// After the first byte that is not ASCII, this many more help to choose the encoding.
const EVIDENCE_LENGTH: u64 = 1 << 20;

pub fn to_utf8(start: Vec<u8>, rest: Stream, on_notice: OnNotice) -> Stream {
    let utf16 = detect_utf16(&start);
    let is_chosen = utf16.is_some() || Encoding::for_bom(&start).is_some();
    Box::new(LazyDecoder { stream: decode(rejoin(start, rest), utf16), is_chosen, on_notice })
}

/// UTF-16 shows by its byte-order mark or, without one, by a zero in every other byte.
pub fn detect_utf16(start: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(start)
        && !encoding.is_ascii_compatible()
    {
        return Some(encoding);
    }
    let (pairs, _) = start.as_chunks::<2>();
    let little_endian = pairs.iter().filter(|pair| matches!(pair, [1..=u8::MAX, 0])).count();
    let big_endian = pairs.iter().filter(|pair| matches!(pair, [0, 1..=u8::MAX])).count();
    if 2 * little_endian > pairs.len() {
        Some(UTF_16LE)
    } else if 2 * big_endian > pairs.len() {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// Without an encoding, the bytes pass through as they are, except for a byte-order mark.
fn decode(stream: Stream, encoding: Option<&'static Encoding>) -> Stream {
    let mut builder = DecodeReaderBytesBuilder::new();
    Box::new(builder.encoding(encoding).utf8_passthru(true).strip_bom(true).build(stream))
}

/// Passes ASCII through. At the first other byte, it chooses between UTF-8 and Windows-1252.
struct LazyDecoder {
    stream: Stream,
    is_chosen: bool,
    on_notice: OnNotice,
}

impl LazyDecoder {
    /// `start` has been read from the stream, and is put back.
    fn choose_encoding(&mut self, mut start: Vec<u8>) -> io::Result<()> {
        let mut rest = std::mem::replace(&mut self.stream, Box::new(io::empty()));
        (&mut rest).take(EVIDENCE_LENGTH).read_to_end(&mut start)?;
        let mut encoding = None;
        if !looks_like_utf8(&start) {
            (self.on_notice)(Notice::Windows1252);
            encoding = Some(WINDOWS_1252);
        }
        self.stream = decode(rejoin(start, rest), encoding);
        self.is_chosen = true;
        Ok(())
    }
}

impl Read for LazyDecoder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        if self.is_chosen || is_ascii(&buffer[..length]) {
            return Ok(length);
        }
        self.choose_encoding(buffer[..length].to_vec())?;
        self.stream.read(buffer)
    }
}

/// This has no branch in its loop, so the compiler can vectorise it.
fn is_ascii(bytes: &[u8]) -> bool {
    bytes.iter().fold(0, |all, byte| all | byte).is_ascii()
}

fn looks_like_utf8(bytes: &[u8]) -> bool {
    let Err(error) = str::from_utf8(bytes) else { return true };
    let is_only_cut_short = error.error_len().is_none();
    // Windows-1252 would not spell these letters by chance, so one of them outweighs a stray byte.
    let is_telling = |character: char| matches!(character, 'À'..='ÿ' | 'А'..='я' | '\u{800}'..);
    is_only_cut_short || bytes.utf8_chunks().any(|chunk| chunk.valid().contains(is_telling))
}
