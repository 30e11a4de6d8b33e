//! Unpacks gzip, and says when it is not whole.

use std::io::{self, Cursor, Read};

use flate2::read::MultiGzDecoder;

use super::Stream;
use crate::table::note::Notes;

pub const MAGIC: &[u8] = b"\x1F\x8B";
/// The empty block that closes a BGZF file ends in these bytes.
const BGZF_END: &[u8] = b"BC\x02\0\x1B\0\x03\0\0\0\0\0\0\0\0\0";

pub fn unpack(start: Vec<u8>, rest: Stream, notes: Notes) -> Stream {
    let is_bgzf = start.get(12..16) == Some(&BGZF_END[..4]);
    let packed = Tail { stream: Box::new(Cursor::new(start).chain(rest)), last: Vec::new() };
    Box::new(Gunzip { decoder: MultiGzDecoder::new(packed), is_bgzf, notes })
}

struct Gunzip {
    decoder: MultiGzDecoder<Tail>,
    is_bgzf: bool,
    notes: Notes,
}

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.decoder.read(buffer).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("the gzip data is cut off or damaged ({error}); fetch it again"),
            )
        })?;
        // Cut between two of its blocks, BGZF is still valid gzip.
        if length == 0 && !buffer.is_empty() && self.is_bgzf && self.decoder.get_ref().last != BGZF_END {
            self.notes.add("the BGZF file lacks its end marker, so it may be cut off");
        }
        Ok(length)
    }
}

/// Remembers the last bytes read.
struct Tail {
    stream: Stream,
    last: Vec<u8>,
}

impl Read for Tail {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.last.extend(&buffer[length.saturating_sub(BGZF_END.len())..length]);
        self.last.drain(..self.last.len().saturating_sub(BGZF_END.len()));
        Ok(length)
    }
}
