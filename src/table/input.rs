//! Where a table comes from.

use std::fmt;
use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use arrow_array::{RecordBatch, RecordBatchIterator, RecordBatchReader};
use arrow_schema::ArrowError;

use super::error::{Error, Result};
use super::monitor::Monitor;
use super::note::Notes;
use super::sources::{self, Hints, ReadColumns, Table};
use crate::parallel::lock;
use crate::stream::{self, Stream};

/// Where a table comes from: a file, bytes, a reader or Arrow batches.
///
/// The format of bytes is told from their content: separated text, JSON, a workbook or Parquet, any of them
/// perhaps gzipped. Nothing is opened before a count. Clones of a reader or a stream share its one reading.
#[derive(Clone)]
pub struct Input {
    name: String,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Path(PathBuf),
    Bytes(Arc<[u8]>),
    Reader(Arc<Mutex<Option<Stream>>>),
    /// A temporary copy of what a reader or a pipe held. Its handles share a cursor, so it has one reader
    /// at a time.
    Copy {
        file: Arc<File>,
        is_path: bool,
    },
    Batch(RecordBatch),
    Frame {
        head: RecordBatch,
        read: ReadColumns,
    },
    Batches(Arc<Mutex<Option<Box<dyn RecordBatchReader + Send>>>>),
}

#[derive(Debug)]
pub enum InputError {
    UsedUp,
    NotText,
    Folder,
}

impl Input {
    /// A file.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        Self { name: path.display().to_string(), content: Content::Path(path) }
    }

    /// The content of a file, such as a string of CSV.
    pub fn bytes(bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: "bytes".into(), content: Content::Bytes(bytes.into().into()) }
    }

    /// The content of a file, from a reader such as stdin. It can be read once.
    pub fn reader(reader: impl Read + Send + 'static) -> Self {
        Self { name: "reader".into(), content: Content::Reader(Arc::new(Mutex::new(Some(Box::new(reader))))) }
    }

    /// One batch of typed columns.
    pub fn batch(batch: RecordBatch) -> Self {
        Self { name: "batch".into(), content: Content::Batch(batch) }
    }

    /// A stream of batches, which are counted one at a time. It can be read once.
    pub fn batches(reader: impl RecordBatchReader + Send + 'static) -> Self {
        Self {
            name: "batches".into(),
            content: Content::Batches(Arc::new(Mutex::new(Some(Box::new(reader))))),
        }
    }

    /// A table whose columns cost something to fetch, as those of a data frame may.
    ///
    /// `head` has all the columns, and the first rows: a thousand are enough to choose the columns. For each
    /// reading, `read` is then told the indexes of those that are needed, and gives all the rows of just
    /// those.
    pub fn frame<B>(head: RecordBatch, read: impl Fn(&[usize]) -> B + Send + Sync + 'static) -> Self
    where
        B: Iterator<Item = Result<RecordBatch, ArrowError>> + Send + 'static,
    {
        let read: ReadColumns = Arc::new(move |columns| Box::new(read(columns)));
        Self { name: "frame".into(), content: Content::Frame { head, read } }
    }

    /// Sets the name by which messages tell it from other inputs.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Copies a reader or a pipe to a temporary file, so that [`Question::list`](super::Question::list) can
    /// read it again. Any other input stays as it is.
    pub fn rereadable(self) -> Result<Self, Error> {
        let is_once = match &self.content {
            Content::Path(path) => !path.is_file(),
            Content::Reader(_) => true,
            _ => false,
        };
        if !is_once {
            return Ok(self);
        }
        let copy = self.open_bytes().and_then(|(stream, _)| Ok(stream::spool(stream)?));
        let file = copy.map_err(|error| error.in_input(Some(&self.name)))?;
        Ok(Self { content: Content::Copy { file: Arc::new(file), is_path: self.is_path() }, ..self })
    }
}

impl Input {
    pub(super) fn name(&self) -> &str {
        &self.name
    }

    /// The last part of its path, if it has one.
    pub(super) fn file_name(&self) -> Option<&str> {
        if self.is_path() { Path::new(&self.name).file_name()?.to_str() } else { None }
    }

    /// The path without links, if it is that of a file.
    pub(super) fn real_path(&self) -> Option<PathBuf> {
        if let Content::Path(path) = &self.content { path.canonicalize().ok() } else { None }
    }

    pub(super) fn is_path(&self) -> bool {
        matches!(self.content, Content::Path(_) | Content::Copy { is_path: true, .. })
    }

    pub(super) fn open(&self, hints: &Hints, monitor: &Monitor, notes: &Notes) -> Result<Table> {
        let batches: Box<dyn RecordBatchReader + Send> = match &self.content {
            Content::Batch(batch) => Box::new(RecordBatchIterator::new([Ok(batch.clone())], batch.schema())),
            Content::Frame { head, read } => return sources::open_frame(head, read.clone(), hints, notes),
            Content::Batches(reader) => lock(reader).take().ok_or(InputError::UsedUp)?,
            _ => {
                let (stream, file) = self.open_bytes()?;
                let size = file.as_ref().map(File::metadata).transpose()?.map(|metadata| metadata.len());
                // Some files of the system claim to be empty, whatever they hold.
                let size = size.filter(|&size| size > 0);
                let watched = Watched { stream, done: 0, size, monitor: monitor.clone() };
                return sources::open(Box::new(watched), file, hints, monitor, notes);
            }
        };
        sources::open_batches(batches, hints, notes)
    }

    /// For an input that can only be text.
    pub(super) fn text(&self) -> Result<Stream> {
        let (stream, _) = self.open_bytes()?;
        Ok(stream::text(stream)?)
    }

    /// Also gives the file behind the stream, if that can be sought in.
    fn open_bytes(&self) -> Result<(Stream, Option<File>)> {
        let file = match &self.content {
            Content::Path(path) if path.is_dir() => return Err(InputError::Folder.into()),
            Content::Path(path) => File::open(path)?,
            Content::Copy { file, .. } => {
                let mut file = file.try_clone()?;
                file.rewind()?;
                file
            }
            Content::Bytes(bytes) => return Ok((Box::new(Cursor::new(bytes.clone())), None)),
            Content::Reader(reader) => return Ok((lock(reader).take().ok_or(InputError::UsedUp)?, None)),
            Content::Batch(_) | Content::Batches(_) | Content::Frame { .. } => {
                return Err(InputError::NotText.into());
            }
        };
        let seekable = if file.metadata()?.is_file() { Some(file.try_clone()?) } else { None };
        Ok((Box::new(file), seekable))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.name).finish()
    }
}

/// Reports how far a stream has been read.
struct Watched {
    stream: Stream,
    done: u64,
    size: Option<u64>,
    monitor: Monitor,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.done += length as u64;
        self.monitor.report(self.done, self.size);
        Ok(length)
    }
}
