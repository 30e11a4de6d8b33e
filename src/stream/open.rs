//! Opens a file or stdin, and unpacks it.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::progress::Progress;
use super::{Stream, encoding, gzip};
use crate::table::note::Notes;

const SNIFFED: usize = 1024;
const ZIP: &[u8] = b"PK\x03\x04";
const OFFICE: &[u8] = b"\xD0\xCF\x11\xE0";
const NOT_TEXT: [(&[u8], &str); 14] = [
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

pub struct Input {
    /// Missing for stdin.
    pub path: Option<PathBuf>,
    /// What a pipe held, if it is to be read twice.
    copy: Option<File>,
}

impl Input {
    /// With no path, or `-`, it is stdin.
    pub fn new(path: Option<&Path>) -> Self {
        Self { path: path.filter(|&path| path != Path::new("-")).map(Into::into), copy: None }
    }

    pub fn name(&self) -> String {
        self.path.as_ref().map_or("stdin".into(), |path| path.display().to_string())
    }

    /// Makes sure that it can be opened again.
    pub fn keep(&mut self) -> Result<()> {
        if !self.path.as_ref().is_some_and(|path| path.is_file()) {
            self.copy = Some(spool(self.stream()?.0)?);
        }
        Ok(())
    }

    pub fn open(&self, notes: &Notes) -> Result<Bytes> {
        let (stream, file) = self.stream()?;
        let bytes = Bytes::sniff(stream, file, notes)?;
        if !bytes.start.starts_with(gzip::MAGIC) {
            return Ok(bytes);
        }
        Bytes::sniff(gzip::unpack(bytes.start, bytes.rest, notes.clone()), None, notes)
    }

    /// For input that can only be text, and that takes no notes.
    pub fn text(&self) -> Result<Stream> {
        self.open(&Notes::default())?.into_text()
    }

    /// Also the file behind the stream, if it is one that can be sought in.
    fn stream(&self) -> io::Result<(Stream, Option<File>)> {
        let file = match (&self.copy, &self.path) {
            (Some(copy), _) => copy.try_clone().and_then(|mut copy| copy.rewind().map(|()| copy))?,
            (None, Some(path)) => File::open(path)?,
            (None, None) => return Ok((Box::new(Progress::new(io::stdin(), None)), None)),
        };
        let size = Some(file.metadata()?).filter(|about| about.is_file()).map(|about| about.len());
        let handle = size.map(|_| file.try_clone()).transpose()?;
        Ok((Box::new(Progress::new(file, size.filter(|&size| size > 0))), handle))
    }
}

/// An input, unpacked.
pub struct Bytes {
    /// The first KiB, which tells its kind.
    pub start: Vec<u8>,
    rest: Stream,
    #[cfg_attr(not(any(feature = "parquet", feature = "workbook")), expect(dead_code))]
    file: Option<File>,
    notes: Notes,
}

impl Bytes {
    fn sniff(mut rest: Stream, file: Option<File>, notes: &Notes) -> Result<Self> {
        let mut start = Vec::new();
        (&mut rest).take(SNIFFED as u64).read_to_end(&mut start)?;
        Ok(Self { start, rest, file, notes: notes.clone() })
    }

    /// Or another file in the same wrapping.
    pub fn is_workbook(&self) -> bool {
        self.start.starts_with(ZIP) || self.start.starts_with(OFFICE)
    }

    pub fn is_parquet(&self) -> bool {
        self.is_binary_after(b"PAR1")
    }

    /// A text may begin with the same letters.
    fn is_binary_after(&self, letters: &[u8]) -> bool {
        let is_control = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        self.start.strip_prefix(letters).is_some_and(|rest| rest.iter().take(16).any(is_control))
    }

    /// For formats that are read from their end. A pipe is copied to a temporary file.
    #[cfg(any(feature = "parquet", feature = "workbook"))]
    pub fn into_file(self) -> Result<File> {
        let mut file = self.file.map_or_else(|| spool(io::Cursor::new(self.start).chain(self.rest)), Ok)?;
        file.rewind()?;
        Ok(file)
    }

    pub fn into_text(self) -> Result<Stream> {
        let start = &self.start;
        ensure!(
            !self.is_binary_after(b"PARE"),
            "this is an encrypted Parquet file; write it without encryption"
        );
        if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| start.starts_with(magic)) {
            bail!("this is {kind}");
        }
        // A stray control character is still text. Nothing but zeros runs into the limit on a row.
        let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
        let is_zeros = start.len() == SNIFFED && start.iter().all(|&byte| byte == 0);
        ensure!(
            controls <= 3 + start.len() / 20 || is_zeros || encoding::utf16(start).is_some(),
            "this is a binary file, not text; save it as CSV or plain text"
        );
        Ok(encoding::to_utf8(self.start, self.rest, self.notes))
    }
}

fn spool(mut stream: impl Read) -> Result<File> {
    let mut file = tempfile::tempfile().context("cannot make a temporary copy of the input")?;
    io::copy(&mut stream, &mut file)?;
    Ok(file)
}
