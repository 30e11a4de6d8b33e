//! Reads times quickly, in any spelling, by remembering what stands around their clocks.
//!
//! Rows differ mostly in the digits of the clock. The rest, a date and perhaps an offset or `PM`, is
//! the *surround*. The tolerant reader reads each surround once, and shows what its clock is added to.

use hashbrown::HashMap;

use crate::table::axis::{Conventions, DAY, NANOS, Parser, Step};
use crate::table::sources::Cell;
use crate::text::scan::{self, Word};

/// Some centuries of days.
const MAX_SURROUNDS: usize = 1 << 17;
/// Longer than any time whose surround fits.
const MAX_LENGTH: usize = 48;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Surround {
    /// Up to 16 bytes before the clock.
    before: u128,
    /// Up to 7 bytes after it, and a byte for the sort of clock.
    after: u64,
}

/// Where the parts of a time stand. It is tried on the next cell of the same length.
#[derive(Clone, Copy, Default, PartialEq)]
struct Stencil {
    /// Ones in the bytes that are no part of the surround.
    blanks: Surround,
    /// Missing for a date alone.
    colon: Option<u8>,
    /// The bytes of `00:00:00` that are not written.
    unwritten: u64,
    places: u8,
    clock_end: u8,
}

/// A time, taken apart.
struct Parts {
    surround: Surround,
    seconds: i64,
    fraction: i64,
}

#[derive(Default)]
pub struct Memo {
    conventions: Conventions,
    /// By the length of the cell.
    stencils: Vec<Stencil>,
    /// The day of a surround with no clock, or else the second at which its clock would be 0:00.
    origins: HashMap<Surround, Option<i64>>,
    latest: (Surround, Option<i64>),
}

impl Memo {
    /// Forgets what was read under other conventions. Says whether surrounds suit the notation.
    pub fn prepare(&mut self, notation: Parser) -> bool {
        if self.conventions != notation.found || self.origins.len() > MAX_SURROUNDS {
            *self = Self { conventions: notation.found, ..Self::default() };
        }
        self.stencils.resize(MAX_LENGTH, Stencil::default());
        notation.given.format.as_ref().is_none_or(|format| format.has_usual_clock())
    }

    /// `text` must go on for 64 bytes past the cell's start.
    #[inline(always)]
    pub fn read(&mut self, text: &[u8], cell: Cell, notation: &Parser) -> Option<(i64, Step)> {
        let (bytes, length) = (text[cell.start as usize..].first_chunk()?, cell.bytes().len());
        // Only surrounds that were cut by their own stencil are known, so finding one proves the guess.
        let stencil = self.stencils.get(length)?;
        if let Some(parts) = stencil.cut(bytes) {
            if self.latest.0 == parts.surround {
                return stencil.value(&parts, self.latest.1?);
            }
            if let Some(&origin) = self.origins.get(&parts.surround) {
                self.latest = (parts.surround, origin);
                return stencil.value(&parts, origin?);
            }
        }
        self.read_anew(bytes, length, notation)
    }

    #[inline(never)]
    fn read_anew(&mut self, bytes: &[u8; 64], length: usize, notation: &Parser) -> Option<(i64, Step)> {
        let stencil = Stencil::of(&bytes[..length])?;
        self.stencils[length] = stencil;
        let parts = stencil.cut(bytes)?;
        let origin = self
            .origins
            .entry(parts.surround)
            .or_insert_with(|| learn(&bytes[..length], stencil, &parts, notation));
        stencil.value(&parts, (*origin)?)
    }
}

impl Stencil {
    fn of(text: &[u8]) -> Option<Self> {
        let before =
            |length: usize| (length <= 16).then(|| u128::MAX.checked_shl(8 * length as u32).unwrap_or(0));
        let Some(colon) = text.iter().position(|&byte| byte == b':') else {
            return Some(Self {
                blanks: Surround { before: before(text.len())?, after: u64::MAX },
                ..Self::default()
            });
        };
        let is_padded = colon >= 2 && text[colon - 2].is_ascii_digit();
        let has_seconds = text.get(colon + 3) == Some(&b':');
        let places = match text.get(colon + 6..) {
            Some([b'.', rest @ ..]) if has_seconds => {
                rest.iter().take_while(|byte| byte.is_ascii_digit()).count()
            }
            _ => 0,
        };
        let clock_end = colon + if has_seconds { 6 } else { 3 } + if places > 0 { 1 + places } else { 0 };
        let rest = text.len().checked_sub(clock_end).filter(|&rest| rest < 8 && places <= 9)?;
        let sort = u64::from(has_seconds) << 2 | u64::from(places > 0) << 3 | u64::from(is_padded) << 4;
        Some(Self {
            blanks: Surround {
                before: before(colon.checked_sub(1 + usize::from(is_padded))?)?,
                after: u64::MAX << (8 * rest) << 8 | sort,
            },
            colon: Some(colon as u8),
            unwritten: if is_padded { 0 } else { 0xFF } | if has_seconds { 0 } else { u64::MAX << 40 },
            places: places as u8,
            clock_end: clock_end as u8,
        })
    }

    #[inline(always)]
    fn cut(&self, bytes: &[u8; 64]) -> Option<Parts> {
        let word = |at: u8| bytes.get(usize::from(at)..)?.first_chunk().map(|&word| u64::from_le_bytes(word));
        let before = u128::from_le_bytes(*bytes.first_chunk()?) | self.blanks.before;
        let Some(colon) = self.colon else {
            let surround = Surround { before, after: self.blanks.after };
            return (surround.after == u64::MAX).then_some(Parts { surround, seconds: 0, fraction: 0 });
        };
        let written = if colon < 2 { word(0)? << 8 } else { word(colon - 2)? };
        let [hour, minute, second] =
            scan::clock(written & !self.unwritten | u64::from_le_bytes(*b"00:00:00") & self.unwritten)?;
        (hour < 24 && minute < 60 && second < 60).then_some(())?;

        let (point, places) = (usize::from(colon) + 6, usize::from(self.places));
        let fraction = match places {
            0 => 0,
            1..=8 => Some(Word::at(bytes, point + 1, places))
                .filter(|word| word.is_digits() && bytes[point] == b'.')?
                .value(),
            _ => scan::whole(bytes, point + 1, point + 1 + places).filter(|_| bytes[point] == b'.')?,
        };
        let mut after = word(self.clock_end)? << 8 | self.blanks.after;
        if self.blanks.after & 0xFF00 == 0 {
            // `AM` and `PM` treat 12, and the hours that they lack, in their own ways.
            after |= u64::from(hour > 0) + u64::from(hour > 11) + u64::from(hour > 12);
        }
        Some(Parts {
            surround: Surround { before, after },
            seconds: hour * 3600 + minute * 60 + second,
            fraction: fraction as i64,
        })
    }

    #[inline(always)]
    fn value(&self, parts: &Parts, origin: i64) -> Option<(i64, Step)> {
        let units = (origin + parts.seconds)
            .checked_mul(POWERS[usize::from(self.places)])?
            .checked_add(parts.fraction)?;
        Some((units, if self.colon.is_some() { Step::Places(self.places.into()) } else { Step::Day }))
    }
}

const POWERS: [i64; 10] = [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, NANOS];

/// A surround has no origin if its clock was misjudged, or if the clocks of the zone change near it.
fn learn(text: &[u8], stencil: Stencil, parts: &Parts, notation: &Parser) -> Option<i64> {
    let mut trial = *notation;
    let reading = trial.position(str::from_utf8(text).ok()?.trim(), false).ok()?;
    let (time, position) = (reading.time.filter(|_| trial.found == notation.found)?, reading.position);
    if stencil.colon.is_none() {
        return (position.step == Step::Day).then_some(position.units as i64);
    }
    let nanos = parts.seconds * NANOS + parts.fraction * POWERS[9 - usize::from(stencil.places)];
    ((time.clock? - nanos) % (DAY / 2 * NANOS) == 0).then_some(())?;
    let moment = position.units.div_euclid(10_i128.pow(position.step.places())) as i64;
    let change = notation.given.zone().next_change(moment - 2 * DAY).filter(|_| time.offset.is_none());
    change.is_none_or(|change| change > moment + 2 * DAY).then_some(moment - parts.seconds)
}

#[cfg(test)]
mod tests {
    use jiff::SignedDuration;

    use super::*;
    use crate::table::axis::{ParseOptions, Position, TimeFormat, Zone};
    use crate::table::sources::Storage;

    #[test]
    fn a_remembered_surround_reads_as_the_tolerant_reader_does() {
        let rng = &mut fastrand::Rng::with_seed(11);
        for pattern in [
            "%F",
            "%FT%T",
            "%F %T%.f",
            "%F %T.%3fZ",
            "%FT%R+05:30",
            "%-m/%-d/%Y %-I:%M:%S %p",
            "%d.%m.%Y %-H:%M",
            "%d %b %Y %T",
            "%-I:%M %p",
            "%T",
            "%F %T CET",
        ] {
            for (has_format, has_zone) in [(false, false), (false, true), (true, false), (true, true)] {
                let format = TimeFormat::new(pattern).ok().filter(|_| has_format);
                let zone = Zone::named("Europe/Paris").filter(|_| has_zone || pattern.ends_with("CET"));
                let given = ParseOptions { format, zone, mark: None };
                let mut notation =
                    Parser { given: &given, found: Conventions::default(), doubts_points: false };
                let (mut memo, mut quick) = (Memo::default(), 0);
                for _ in 0..2000 {
                    let later = SignedDuration::from_nanos(rng.i64(0..9 * DAY * NANOS));
                    let time = jiff::civil::datetime(2024, 3, 24, 0, 0, 0, 0) + later;
                    let mut text = time.strftime(pattern).to_string().into_bytes();
                    if rng.u8(..4) == 0 && quick > 0 {
                        let at = rng.usize(..text.len());
                        text.splice(at..at + rng.usize(..2), rng.choice(*b"0123459:. Z-"));
                    }
                    let cell = Cell { start: 0, end: text.len() as u32, form: Storage::Text };
                    let padded = [&text[..], &[*rng.choice(b"0:.").unwrap(); 64]].concat();
                    let read = memo.prepare(notation).then(|| memo.read(&padded, cell, &notation)).flatten();
                    let text = String::from_utf8(text).unwrap();
                    let expected = notation.position(text.trim(), false);
                    if let Some((units, step)) = read {
                        let expected = expected.ok().filter(|reading| reading.repeat.is_none()).expect(&text);
                        assert!(
                            expected.position.compare(Position::new(units, step), given.zone()).is_eq(),
                            "{text}"
                        );
                        quick += 1;
                    }
                }
                assert!(quick > 600, "{pattern}: {quick}");
            }
        }
    }
}
