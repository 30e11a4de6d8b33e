//! Writes positions as text: numbers as plain decimals, and times in ISO 8601.

use super::calendar::{DAY, HOUR, MINUTE, date_of};
use super::{Axis, Domain, Step, Zoning};

impl Axis {
    /// What [`write`](Self::write) writes, as a string.
    pub fn show(&self, position: i128) -> String {
        let mut text = Vec::new();
        self.write(position, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// A position is 128 bits wide here, because an excluded end can lie just past `i64::MAX`.
    #[inline(always)]
    pub fn write(&self, position: i128, out: &mut Vec<u8>) {
        match self.step {
            Step::Places(places) if self.domain == Domain::Number => {
                if position < 0 {
                    out.push(b'-');
                }
                write_decimal(position.unsigned_abs(), places, out);
            }
            _ => self.write_time(position, out),
        }
    }

    fn write_time(&self, position: i128, out: &mut Vec<u8>) {
        let (moment, fraction) = self.split_seconds(position);
        let Step::Places(places) = self.step else {
            return write_date(moment.div_euclid(DAY), out);
        };
        if self.domain == Domain::Clock {
            write_clock(moment, out);
            write_fraction(fraction as u128, places, out);
            return;
        }

        let offset = match &self.zoning {
            Zoning::Named(zone) => zone.offset(moment),
            Zoning::Local | Zoning::Utc => 0,
        };
        let local = moment + offset;
        write_date(local.div_euclid(DAY), out);
        out.push(b'T');
        write_clock(local.rem_euclid(DAY), out);
        write_fraction(fraction as u128, places, out);
        match self.zoning {
            Zoning::Local => {}
            Zoning::Utc => out.push(b'Z'),
            Zoning::Named(_) => write_offset(offset, out),
        }
    }
}

/// Writes `2024-03-01`.
#[inline(always)]
fn write_date(day: i64, out: &mut Vec<u8>) {
    let date = date_of(day);
    if date.year < 0 {
        out.push(b'-');
    }
    write_padded(date.year.abs() / 100, out);
    write_padded(date.year.abs() % 100, out);
    out.push(b'-');
    write_padded(date.month.into(), out);
    out.push(b'-');
    write_padded(date.day.into(), out);
}

/// Writes `09:30:00`. The hours may run past 24.
#[inline(always)]
fn write_clock(seconds: i64, out: &mut Vec<u8>) {
    write_padded(seconds / HOUR, out);
    out.push(b':');
    write_padded(seconds / MINUTE % 60, out);
    out.push(b':');
    write_padded(seconds % MINUTE, out);
}

/// Writes `+05:30`, and the seconds too if there are any, as in some zones' early history.
fn write_offset(offset: i64, out: &mut Vec<u8>) {
    out.push(if offset < 0 { b'-' } else { b'+' });
    let seconds = offset.abs();
    write_padded(seconds / HOUR, out);
    out.push(b':');
    write_padded(seconds / MINUTE % 60, out);
    if seconds % MINUTE != 0 {
        out.push(b':');
        write_padded(seconds % MINUTE, out);
    }
}

/// Writes at least two digits.
#[inline(always)]
fn write_padded(value: i64, out: &mut Vec<u8>) {
    match u8::try_from(value) {
        Ok(small @ 0..100) => out.extend([b'0' + small / 10, b'0' + small % 10]),
        _ => write_decimal(value.unsigned_abs().into(), 0, out),
    }
}

/// Writes `units / 10^places`, with no zeros at the end of its decimals.
#[inline(always)]
pub fn write_decimal(units: u128, places: u32, out: &mut Vec<u8>) {
    // Most numbers are whole and small, and need none of the slow 128-bit division.
    if places == 0
        && let Ok(whole) = u64::try_from(units)
    {
        out.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes());
        return;
    }
    let (whole, fraction) = match 10_u128.checked_pow(places) {
        Some(one) => (units / one, units % one),
        None => (0, units),
    };
    out.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes());
    write_fraction(fraction, places, out);
}

/// Writes the point and the decimals of `fraction / 10^places`, unless that is zero.
fn write_fraction(fraction: u128, places: u32, out: &mut Vec<u8>) {
    if fraction == 0 {
        return;
    }
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(fraction);
    let leading_zeros = places as usize - digits.len();
    out.push(b'.');
    out.resize(out.len() + leading_zeros, b'0');
    out.extend_from_slice(digits.trim_end_matches('0').as_bytes());
}
