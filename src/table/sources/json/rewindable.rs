//! A stream whose beginning can be read again, even if it is a pipe.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::stream::{Stream, failed_copy};

/// If more than this many bytes are kept, they go to a temporary file.
const MAX_IN_MEMORY: usize = 8 << 20;

pub struct Rewindable {
    /// A copy of all that has been read from `rest`.
    kept: SpooledTempFile,
    rest: Stream,
    has_failed: bool,
}

impl Rewindable {
    pub fn new(stream: Stream) -> Self {
        Self { kept: SpooledTempFile::new(MAX_IN_MEMORY), rest: stream, has_failed: false }
    }

    pub fn rewind(&mut self) -> io::Result<()> {
        self.kept.rewind()
    }

    /// Whether a read has failed. If so, bytes may be lost, and reading again would not give them all.
    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// Gives the whole stream from its beginning, and keeps no more of it.
    pub fn into_stream(mut self) -> io::Result<Stream> {
        self.rewind()?;
        Ok(Box::new(self.kept.chain(self.rest)))
    }

    fn read_and_keep(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.kept.read(buffer)?;
        if length > 0 {
            return Ok(length);
        }
        let length = self.rest.read(buffer)?;
        self.kept.write_all(&buffer[..length]).map_err(failed_copy)?;
        Ok(length)
    }
}

impl Read for Rewindable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let result = self.read_and_keep(buffer);
        if let Err(error) = &result
            && error.kind() != io::ErrorKind::Interrupted
        {
            self.has_failed = true;
        }
        result
    }
}
