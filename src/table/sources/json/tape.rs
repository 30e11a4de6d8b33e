//! A stream whose beginning can be read again, even from a pipe.

use std::io::{self, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::stream::Stream;

/// What is kept beyond this goes to a temporary file.
const IN_MEMORY: usize = 8 << 20;

pub struct Tape {
    kept: SpooledTempFile,
    rest: Stream,
}

impl Tape {
    pub fn new(rest: Stream) -> Self {
        Self { kept: SpooledTempFile::new(IN_MEMORY), rest }
    }

    pub fn rewound(&mut self) -> io::Result<&mut Self> {
        self.kept.rewind().map(|()| self)
    }

    /// From the beginning, for the last time.
    pub fn into_stream(mut self) -> io::Result<Stream> {
        self.rewound()?;
        Ok(Box::new(self.kept.chain(self.rest)))
    }
}

impl Read for Tape {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.kept.read(buffer)?;
        if length == 0 {
            length = self.rest.read(buffer)?;
            self.kept.write_all(&buffer[..length])?;
        }
        Ok(length)
    }
}
