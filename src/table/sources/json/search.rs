//! Looks ahead to find where the records are, and which keys they have.

use std::io::Read;

use super::elements::{Elements, TopObject};
use super::rewindable::Rewindable;
use super::schema::{MIN_SCANNED, Schema};
use crate::table::error::{ErrorKind, Result};
use crate::table::monitor::Monitor;
use crate::table::sources::names::{self, COMMON_PAIRS, OTHER_PAIRS};
use crate::table::sources::{Hints, SourceError};

/// If the records have a start but no end, this many bytes of them are scanned for one.
const MAX_SCANNED_FOR_END: usize = 64 << 20;

/// The records that are to be read.
pub struct Records {
    pub schema: Schema,
    pub top_object: TopObject,
}

pub fn find_records(text: &mut Rewindable, hints: &Hints, monitor: &Monitor) -> Result<Records> {
    let (top_object, error_as_record) = match classify_top_object(text, hints, monitor) {
        Ok(top_object) => (top_object, None),
        Err(error) if text.has_failed() || error.kind() == ErrorKind::Cancelled => return Err(error),
        // An object that is too long to be a record may still be a wrapper.
        Err(error) => (TopObject::Wrapper, Some(error)),
    };
    text.rewind()?;
    if let Some(schema) = choose_array(Elements::new(text, top_object, monitor), hints)? {
        if schema.keys.is_empty() {
            return Err(SourceError::RecordsWithoutValues.into());
        }
        return Ok(Records { schema, top_object });
    }
    match error_as_record {
        Some(error) => Err(error),
        None => Ok(Records { schema: Schema::of_no_records(hints), top_object: TopObject::Record }),
    }
}

/// An object that holds an array of objects may be a wrapper or a record. The keys of the positions, in all
/// the first objects, tell which. If they do not, an object that stands alone is a wrapper, and one of
/// several is a record.
fn classify_top_object(text: &mut Rewindable, hints: &Hints, monitor: &Monitor) -> Result<TopObject> {
    let mut elements = Elements::new(&mut *text, TopObject::Record, monitor);
    let mut outer = Schema::default();
    let mut objects = Vec::new();
    let mut stands_alone = true;
    let mut scan_objects = || -> Result<()> {
        while let Some(first_byte) = elements.peek_outermost()? {
            stands_alone = objects.is_empty();
            if first_byte != b'{' || objects.len() > MIN_SCANNED {
                break;
            }
            let Some(object) = elements.next()? else { break };
            outer.add(&object)?;
            objects.extend(object.text);
        }
        Ok(())
    };
    // A fault in a later object is met again when the records are read.
    if let Err(error) = scan_objects()
        && (objects.is_empty() || text.has_failed())
    {
        return Err(error);
    }

    let Some(inner) = choose_array(Elements::new(&objects[..], TopObject::Wrapper, monitor), hints)? else {
        return Ok(TopObject::Record);
    };
    let inner_has_positions = has_positions(&inner.keys, hints);
    let is_wrapper = if inner_has_positions == has_positions(&outer.keys, hints) {
        stands_alone
    } else {
        inner_has_positions
    };
    Ok(if is_wrapper { TopObject::Wrapper } else { TopObject::Record })
}

/// Scans the first array whose keys fit, or else the longest. Gives none if there is no record at all.
pub fn choose_array(mut elements: Elements<impl Read>, hints: &Hints) -> Result<Option<Schema>> {
    let mut current = Schema::default();
    let mut longest = Schema::default();
    let mut limit = MIN_SCANNED;
    while let Some(element) = elements.next()? {
        if !element.is_object() {
            continue;
        }
        if current.has_records() && current.path != element.path {
            if fits(&current.keys, hints) {
                return Ok(Some(current));
            }
            if current.bytes_scanned >= longest.bytes_scanned {
                longest = current;
            }
            current = Schema::default();
        }

        let had_minimum = current.bytes_scanned > MIN_SCANNED;
        let known_keys = current.keys.len();
        current.add(&element)?;
        if current.bytes_scanned <= MIN_SCANNED {
            continue;
        }
        // With many keys the limit is slow to work out, so that is done only when it may have changed.
        if !had_minimum || current.keys.len() > known_keys {
            limit = scan_limit(&current.keys, hints);
        }
        if current.bytes_scanned > limit {
            break;
        }
    }
    let is_current_best = fits(&current.keys, hints) || current.bytes_scanned > longest.bytes_scanned;
    let best = if is_current_best { current } else { longest };
    Ok(if best.has_records() { Some(best) } else { None })
}

/// How many bytes of records are worth scanning for what the keys so far lack.
fn scan_limit(keys: &[String], hints: &Hints) -> usize {
    if !hints.is_met_by(keys) {
        return usize::MAX;
    }
    let is_pair_unnamed = hints.expects_pair && hints.position_columns.len() < 2;
    if is_pair_unnamed && has_start_without_end(keys) { MAX_SCANNED_FOR_END } else { MIN_SCANNED }
}

fn has_start_without_end(keys: &[String]) -> bool {
    let mut has_start = false;
    for key in keys {
        let key = names::letters(key);
        if key.contains("duration") {
            return false;
        }
        has_start |= COMMON_PAIRS.iter().chain(&OTHER_PAIRS).any(|(start_word, _)| key.contains(start_word));
    }
    has_start && !has_pair(keys)
}

/// Whether the keys hold all the columns that were named or, if none were, a start and an end.
fn fits(keys: &[String], hints: &Hints) -> bool {
    if hints.names_columns() { hints.is_met_by(keys) } else { has_pair(keys) }
}

/// Whether the keys hold all the columns that were named, and columns of positions among them or besides.
pub fn has_positions(keys: &[String], hints: &Hints) -> bool {
    hints.is_met_by(keys) && (!hints.position_columns.is_empty() || has_pair(keys))
}

fn has_pair(keys: &[String]) -> bool {
    !names::all_pairs(keys).is_empty()
}
