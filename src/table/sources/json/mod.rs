//! JSON: an array of objects, JSON Lines, or an object that holds an array of objects.
//!
//! A *record* is an object that makes one row. Its keys are the columns, and those of inner objects are
//! joined by dots, as in `trip.start`. A *wrapper* is an object that holds the records, as
//! `{"page": 1, "trips": [{…}, {…}]}` does. There, `trips` is the *path* of their array.
//!
//! The beginning of the input is read more than once: first to `search` for the records and their
//! `schema`, and then to give the rows.

mod cursor;
mod detect;
mod elements;
mod obstacles;
mod record;
mod rewindable;
mod schema;
mod search;
mod source;

pub use detect::{DETECTION_LENGTH, is_json};

use super::{Hints, SourceError, SourceNote, Table};
use crate::stream::{self, Stream};
use crate::table::error::{ErrorKind, Result};
use crate::table::monitor::Monitor;
use crate::table::note::Notes;
use elements::{Elements, TopObject};
use rewindable::Rewindable;
use search::Records;
use source::JsonSource;

/// A line outside all brackets that begins with one of these is passed over. Pasted text often has them.
const COMMENT_PREFIXES: [&str; 3] = ["#", "//", "```"];

/// `start` is what has been read of the text, and `rest` the remainder.
pub fn open(start: Vec<u8>, rest: Stream, hints: &Hints, monitor: &Monitor, notes: &Notes) -> Result<Table> {
    let may_hold_columns = obstacles::begins_with_a_column(&start);
    let mut text = Rewindable::new(stream::rejoin(start, rest));
    let Records { schema, top_object } = match search::find_records(&mut text, hints, monitor) {
        Err(error) if may_hold_columns && error.kind() == ErrorKind::Limit => {
            return Err(SourceError::ColumnsAsObjects.into());
        }
        outcome => outcome?,
    };
    if top_object == TopObject::Wrapper {
        notes.add(SourceNote::ArrayChosen { path: schema.path.clone() });
    }
    let mut preview = schema.preview(&hints.options);
    if may_hold_columns && preview.sample.len() == 1 {
        preview.obstacle = Some(SourceError::ColumnsAsObjects);
    } else {
        preview.obstacle = obstacles::inner_records(&preview, hints, monitor);
    }
    let elements = Elements::new(text.into_stream()?, top_object, monitor);
    let source = JsonSource::new(elements, schema.path, &preview, hints, notes);
    Ok(Table { preview, source: Box::new(source) })
}
