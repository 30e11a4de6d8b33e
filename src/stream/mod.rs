//! Turns any stream of bytes into UTF-8 text, and cuts that into chunks.
//!
//! [`Bytes`] unpacks a stream and tells its format, and [`chunks::Chunks`] looks ahead in it.

mod bytes;
pub mod chunks;
mod encoding;
mod error;
mod gzip;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::sync::Arc;

pub use bytes::Bytes;
pub use error::Error;

pub type Stream = Box<dyn Read + Send>;

/// Something that does not stop the reading, but that a user may want to know. It can come to light
/// at any point of a stream.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    /// The text is not UTF-8, and is read as Windows-1252.
    Windows1252,
    /// A BGZF file lacks its end marker, so it may be cut off.
    BgzfWithoutEnd,
}

type OnNotice = Arc<dyn Fn(Notice) + Send + Sync>;

/// Unpacks and decodes a stream that can only be text. Any [`Notice`] is dropped.
pub fn text(stream: Stream) -> io::Result<Stream> {
    let bytes = Bytes::new(stream, None, |_| {})?;
    bytes.into_text().map_err(|error| io::Error::new(io::ErrorKind::InvalidData, error))
}

/// Copies a stream to a temporary file, which is ready to be read from its start.
pub fn spool(stream: impl Read) -> io::Result<File> {
    let mut file = tempfile::tempfile().map_err(failed_copy)?;
    let mut stream = BufReader::with_capacity(1 << 16, stream);
    // `io::copy` would not tell a failed read from a full disk.
    while let bytes @ [_, ..] = stream.fill_buf()? {
        file.write_all(bytes).map_err(failed_copy)?;
        let length = bytes.len();
        stream.consume(length);
    }
    file.rewind()?;
    Ok(file)
}

/// Says where a temporary file could not be written.
pub fn failed_copy(error: io::Error) -> io::Error {
    io::Error::other(format!(
        "cannot make a temporary copy of the input in {}: {error}; name another folder in TMPDIR",
        tempfile::env::temp_dir().display()
    ))
}

/// Joins the bytes that were read from a stream to the rest of it.
pub fn rejoin(start: Vec<u8>, rest: Stream) -> Stream {
    Box::new(io::Cursor::new(start).chain(rest))
}
