//! Writes positions in the input's own terms.

use super::calendar::date_of;
use super::{Axis, DAY, Kind, Step};

impl Axis {
    pub fn show(&self, position: i128) -> String {
        let mut text = Vec::new();
        self.write(position, &mut text);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// A position is 128 bits wide here, because an excluded end can lie just past `i64::MAX`.
    #[inline(always)]
    pub fn write(&self, position: i128, out: &mut Vec<u8>) {
        let (Kind::Number, Step::Places(places)) = (self.kind, self.step) else {
            return self.write_time(position, out);
        };
        if position < 0 {
            out.push(b'-');
        }
        write_decimal(position.unsigned_abs(), places, out);
    }

    fn write_time(&self, position: i128, out: &mut Vec<u8>) {
        let (moment, fraction) = self.split_seconds(position);
        let offset = if self.kind == Kind::Zoned { self.zone.offset(moment) } else { 0 };
        let mut clock = moment + offset;
        if self.kind != Kind::Clock {
            let (year, month, day) = date_of(clock.div_euclid(DAY));
            out.extend((year < 0).then_some(b'-'));
            write_padded(year.abs() / 100, b"", out);
            write_padded(year.abs() % 100, b"", out);
            write_padded(month.into(), b"-", out);
            write_padded(day.into(), b"-", out);
            clock = clock.rem_euclid(DAY);
        }
        let Step::Places(places) = self.step else { return };
        write_padded(clock / 3600, if self.kind == Kind::Clock { b"" } else { b"T" }, out);
        write_padded(clock / 60 % 60, b":", out);
        write_padded(clock % 60, b":", out);
        write_fraction(fraction as u128, places, out);
        match self.kind {
            Kind::Utc => out.push(b'Z'),
            Kind::Zoned => {
                write_padded(offset.abs() / 3600, if offset < 0 { b"-" } else { b"+" }, out);
                write_padded(offset.abs() / 60 % 60, b":", out);
                if offset % 60 != 0 {
                    write_padded(offset.abs() % 60, b":", out);
                }
            }
            _ => {}
        }
    }
}

/// At least two digits, after a prefix.
#[inline(always)]
fn write_padded(value: i64, prefix: &[u8], out: &mut Vec<u8>) {
    out.extend(prefix);
    match u8::try_from(value) {
        Ok(small @ 0..100) => out.extend([b'0' + small / 10, b'0' + small % 10]),
        _ => write_decimal(value.unsigned_abs().into(), 0, out),
    }
}

/// `units / 10^places`, with no zeros at the end of its decimals.
#[inline(always)]
pub fn write_decimal(units: u128, places: u32, out: &mut Vec<u8>) {
    if let (Ok(whole), 0) = (u64::try_from(units), places) {
        return out.extend_from_slice(itoa::Buffer::new().format(whole).as_bytes());
    }
    let unit = 10_u128.checked_pow(places);
    out.extend_from_slice(itoa::Buffer::new().format(unit.map_or(0, |unit| units / unit)).as_bytes());
    write_fraction(unit.map_or(units, |unit| units % unit), places, out);
}

fn write_fraction(fraction: u128, places: u32, out: &mut Vec<u8>) {
    if fraction > 0 {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(fraction);
        out.push(b'.');
        out.resize(out.len() + places as usize - digits.len(), b'0');
        out.extend_from_slice(digits.trim_end_matches('0').as_bytes());
    }
}
