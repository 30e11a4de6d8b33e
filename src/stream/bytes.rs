//! Unpacks a stream, and tells its format from its first bytes.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;

use super::{Error, Notice, OnNotice, Stream, encoding, gzip, rejoin, spool};

/// This many bytes are enough to tell the format.
const START_LENGTH: usize = 1024;
const ZIP: &[u8] = b"PK\x03\x04";
const OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";
/// The first bytes of each format that is not text, and what to say about it.
const OTHER_FORMATS: [(&[u8], &str); 14] = [
    (ZIP, "a workbook or another zip archive, not text"),
    (b"PK\x05\x06", "an empty zip archive"),
    (OFFICE, "a workbook or another Office file, not text"),
    (b"PAR1\x15", "a Parquet file, not text"),
    (b"%PDF-", "a PDF document; export the table as CSV"),
    (b"ARROW1\0", "an Arrow file; export it as Parquet or CSV"),
    (b"SQLite format 3\0", "an SQLite database; export the table as CSV"),
    (b"BAM\x01", "a BAM file; convert it to BED"),
    (b"\x89PNG", "a PNG image, not text"),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; pipe it through `zstd -dc`"),
    (b"\xFD7zXZ\0", "compressed with xz; pipe it through `xz -dc`"),
    (b"BZh91AY", "compressed with bzip2; pipe it through `bzip2 -dc`"),
    (b"\xFF\xFE\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32 text; save it as UTF-8"),
];

/// A stream that has been unpacked, and whose first bytes have been read.
pub struct Bytes {
    start: Vec<u8>,
    rest: Stream,
    /// A file that holds the same bytes, if there is one.
    file: Option<File>,
    on_notice: OnNotice,
}

impl Bytes {
    /// `file` is the seekable file behind the stream, if there is one.
    pub fn new(
        mut stream: Stream,
        file: Option<File>,
        on_notice: impl Fn(Notice) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let on_notice: OnNotice = Arc::new(on_notice);
        let start = read_start(&mut stream)?;
        if !start.starts_with(gzip::MAGIC) {
            return Ok(Self { start, rest: stream, file, on_notice });
        }
        let mut unpacked = gzip::unpack(start, stream, on_notice.clone());
        let start = read_start(&mut unpacked)?;
        Ok(Self { start, rest: unpacked, file: None, on_notice })
    }

    /// Any zip archive or Office file counts, because only opening it tells whether it is a workbook.
    pub fn is_workbook(&self) -> bool {
        self.start.starts_with(ZIP) || self.start.starts_with(OFFICE)
    }

    pub fn is_parquet(&self) -> bool {
        self.has_signature(b"PAR1")
    }

    /// Gives a file, for formats that are read from their end. A pipe is copied to a temporary one.
    #[cfg_attr(not(any(feature = "parquet", feature = "workbook")), allow(dead_code))]
    pub fn into_file(self) -> io::Result<File> {
        let Some(mut file) = self.file else {
            return spool(rejoin(self.start, self.rest));
        };
        file.rewind()?;
        Ok(file)
    }

    /// Gives UTF-8, unless the bytes are not text at all.
    pub fn into_text(self) -> Result<Stream, Error> {
        if self.has_signature(b"PARE") {
            return Err(Error::OtherFormat("an encrypted Parquet file; write it without encryption"));
        }
        for (magic, format) in OTHER_FORMATS {
            if self.start.starts_with(magic) {
                return Err(Error::OtherFormat(format));
            }
        }
        if self.is_binary() {
            return Err(Error::Binary);
        }
        Ok(encoding::to_utf8(self.start, self.rest, self.on_notice))
    }

    /// Whether it begins with these letters and then binary data. A text may begin with the letters too.
    fn has_signature(&self, letters: &[u8]) -> bool {
        let Some(rest) = self.start.strip_prefix(letters) else { return false };
        rest.iter().take(16).any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
    }

    fn is_binary(&self) -> bool {
        // A stream of nothing but zeros is refused later, by the limit on the length of a row.
        let is_all_zeros = self.start.len() == START_LENGTH && self.start.iter().all(|&byte| byte == 0);
        if is_all_zeros || encoding::detect_utf16(&self.start).is_some() {
            return false;
        }
        // Text may hold a few stray control characters.
        let controls = self.start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
        controls > 3 + self.start.len() / 20
    }
}

fn read_start(stream: &mut Stream) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    stream.take(START_LENGTH as u64).read_to_end(&mut start)?;
    Ok(start)
}
