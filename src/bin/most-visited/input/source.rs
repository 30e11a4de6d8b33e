//! Opens a file or stdin as text in which ASCII is ASCII, whatever the compression or encoding.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Result, bail};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use super::progress::Progress;

pub type Source = Box<dyn Read + Send>;

const SNIFFED: u64 = 1024;
const NOT_TEXT: [(&[u8], &str); 13] = [
    (b"PK\x03\x04", "a workbook (xlsx, ods) or another zip archive; save the sheet as CSV"),
    (b"\xD0\xCF\x11\xE0", "an Excel workbook (xls); save the sheet as CSV"),
    (b"%PDF-", "a PDF document; export the table as CSV"),
    (b"PAR1\x15", "a Parquet file; export it as CSV"),
    (b"ARROW1\0", "an Arrow file; export it as CSV"),
    (b"SQLite format 3\0", "an SQLite database; export the table as CSV"),
    (b"BAM\x01", "a BAM file; convert it to BED"),
    (b"\x89PNG", "a PNG image, not text"),
    (b"\x28\xB5\x2F\xFD", "compressed with zstd; pipe it through `zstd -dc`"),
    (b"\xFD7zXZ\0", "compressed with xz; pipe it through `xz -dc`"),
    (b"BZh91AY", "compressed with bzip2; pipe it through `bzip2 -dc`"),
    (b"\xFF\xFE\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32 text; save it as UTF-8"),
];

/// Opens the file, or stdin if there is none.
pub fn open(path: Option<&Path>) -> Result<Source> {
    let Some(path) = path else {
        return as_text(Box::new(Progress::new(io::stdin(), None)));
    };
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    as_text(Box::new(Progress::new(file, (size > 0).then_some(size))))
}

fn as_text(mut source: Source) -> Result<Source> {
    let mut start = sniff(&mut source)?;
    if start.starts_with(b"\x1F\x8B") {
        source = Box::new(Gunzip(MultiGzDecoder::new(Cursor::new(start).chain(source))));
        start = sniff(&mut source)?;
    }
    if let Some((_, kind)) = NOT_TEXT.iter().find(|(magic, _)| start.starts_with(magic)) {
        bail!("this is {kind}");
    }
    if let Some(encoding) = utf16(&start) {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(encoding)).strip_bom(true);
        return Ok(Box::new(decoder.build(Cursor::new(start).chain(source))));
    }
    if looks_binary(&start) {
        bail!("this is a binary file, not text; save it as CSV or plain text");
    }
    let text = start.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&start).to_vec();
    Ok(Box::new(Cursor::new(text).chain(source)))
}

fn sniff(source: &mut Source) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    source.take(SNIFFED).read_to_end(&mut start)?;
    Ok(start)
}

/// UTF-16 shows by its byte-order mark or, without one, by a zero in every other byte.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    let pairs = start.as_chunks::<2>().0;
    let mostly_zero = |side: usize| {
        2 * pairs.iter().filter(|pair| pair[side] == 0 && pair[1 - side] != 0).count() > pairs.len()
    };
    match start {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ => mostly_zero(1).then_some(UTF_16LE).or(mostly_zero(0).then_some(UTF_16BE)),
    }
}

/// A stray control character is still text. Nothing but zeros runs into the limit on a row.
fn looks_binary(start: &[u8]) -> bool {
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    controls > 3 + start.len() / 20 && (start.len() < SNIFFED as usize || start.iter().any(|&byte| byte != 0))
}

/// Says that an error comes from the compression.
struct Gunzip<R>(MultiGzDecoder<R>);

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("the gzip data is cut off or damaged ({error}); fetch it again"),
            )
        })
    }
}
