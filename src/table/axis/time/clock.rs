//! The spellings of a clock time. Each is read as nanoseconds from midnight.

use super::cursor::Cursor;
use crate::table::axis::calendar::{HOUR, MINUTE, NANOS};

/// Reads `21:05`, `21:05:30.25`, `9:05 pm` or `9pm`. The hours may run past 24.
pub fn read(cursor: &mut Cursor) -> Option<i64> {
    let written_hour = cursor.take_number(1..=5)?;
    let has_minutes = cursor.eat(b':');
    let past_the_hour = if has_minutes { read_minutes_and_seconds(cursor)? } else { 0 };

    cursor.skip_all(b" ");
    let hour = if cursor.eat_word(&["am", "a.m."]) {
        hour_in_half_day(written_hour)?
    } else if cursor.eat_word(&["pm", "p.m."]) {
        hour_in_half_day(written_hour)? + 12
    } else if has_minutes {
        written_hour
    } else {
        // A bare number is not a time.
        return None;
    };
    Some(i64::from(hour) * HOUR * NANOS + past_the_hour)
}

/// On a 12-hour clock, 12 comes before 1.
fn hour_in_half_day(written_hour: u32) -> Option<u32> {
    match written_hour {
        12 => Some(0),
        1..=11 => Some(written_hour),
        _ => None,
    }
}

/// Reads `05`, `05:30` or `05:30.25`, as nanoseconds.
fn read_minutes_and_seconds(cursor: &mut Cursor) -> Option<i64> {
    let minute = cursor.take_number(2..=2)?;
    if minute >= 60 {
        return None;
    }
    let seconds = if cursor.eat(b':') { read_seconds(cursor)? } else { 0 };
    Some(i64::from(minute) * MINUTE * NANOS + seconds)
}

/// Reads `30` or `30.25`, as nanoseconds.
fn read_seconds(cursor: &mut Cursor) -> Option<i64> {
    let second = match cursor.take_number(2..=2)? {
        second @ 0..60 => second,
        // A leap second counts as the one before it.
        60 => 59,
        _ => return None,
    };
    let has_decimals = cursor.take_one_of(b".,").is_some();
    let fraction = if has_decimals { read_decimals(cursor)? } else { 0 };
    Some(i64::from(second) * NANOS + fraction)
}

/// Reads up to nine decimals of a second, as nanoseconds.
fn read_decimals(cursor: &mut Cursor) -> Option<i64> {
    let places = cursor.digits_ahead();
    let units = cursor.take_number(1..=9)?;
    Some(i64::from(units) * 10_i64.pow(9 - places as u32))
}
