//! Shapes of JSON that hold a table, but not as records. Each is refused by its name.

use super::elements::{Elements, TopObject};
use super::search::{choose_array, has_positions};
use crate::table::monitor::Monitor;
use crate::table::sources::{Hints, Preview, SourceError};

/// Whether JSON begins as pandas writes a frame by default: `{"start": {"0": 5, "1": 7`.
pub fn begins_with_a_column(start: &[u8]) -> bool {
    let mut start = start.to_vec();
    start.retain(|byte| !byte.is_ascii_whitespace());
    let parts: Vec<&[u8]> = start.splitn(5, |&byte| byte == b'"').collect();
    matches!(parts[..], [b"{", _, b":{", index, _] if index.first().is_some_and(u8::is_ascii_digit))
}

/// Finds a column whose cells are arrays of objects that have the positions.
pub fn inner_records(preview: &Preview, hints: &Hints, monitor: &Monitor) -> Option<SourceError> {
    for (column, name) in preview.names.iter().enumerate() {
        let mut cells = preview.sample.iter().map(|row| &row.cells[column]);
        if let Some(array) = cells.find(|cell| cell.starts_with('[') && cell.contains('{'))
            && let Ok(Some(inner)) =
                choose_array(Elements::new(array.as_bytes(), TopObject::Record, monitor), hints)
            && has_positions(&inner.keys, hints)
        {
            return Some(SourceError::RecordsInInnerArrays { key: name.clone() });
        }
    }
    None
}
