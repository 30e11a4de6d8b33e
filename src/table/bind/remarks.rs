//! Notes on what the rows suggest: a count that is right, but perhaps not the one that was meant.

use std::ops::Range;

use arrow_schema::{DataType, FieldRef};

use super::choose::headings;
use super::row::RowReader;
use super::{Binder, ColumnNote, Field, ValuesSeen};
use crate::table::axis::{
    Conventions, DAY, Decimal, Domain, MINUTE, Parser, Position, Step, Zone, epoch_day, names_a_zone,
};
use crate::table::count::{Batch, Ending, Leg};
use crate::table::note::Notes;
use crate::table::sources::Cells;
use crate::vector::{highest, vectorised};

/// An end from this year on is likely to stand for none, as 9999-12-31 does.
const FAR_YEAR: i64 = 2200;
/// Numbers look like times if they would lie between 2001 and 2050.
const LIKELY_SERIALS: Range<f64> = 36_892.0..54_789.0;
const LIKELY_UNIX_SECONDS: Range<f64> = 1e9..2.5e9;
const UNIX_UNITS: [(&str, f64); 4] = [("s", 1.0), ("ms", 1e3), ("us", 1e6), ("ns", 1e9)];

/// Whether a time lies so far ahead that it is unlikely to be meant.
pub fn is_far_off(time: Position) -> bool {
    time.compare(far_off(), &Zone::UTC).is_ge()
}

fn far_off() -> Position {
    Position::new(epoch_day(FAR_YEAR, 1, 1).unwrap_or(0), Step::Day)
}

impl Binder<'_> {
    /// `sample` holds the rows of the sample that are read.
    pub fn remark_on_sample(&self, sample: &Cells, conventions: Conventions, notes: &Notes) {
        let mut legs = Vec::new();
        for row in 0..sample.rows() {
            self.read_row(sample, row, self.parser(conventions), &mut legs);
        }
        let mut found = Vec::new();
        if conventions.domain == Some(Domain::Number) {
            found.extend(self.numbers_like_times(&legs));
        } else {
            found.extend(self.durations_below_resolution(&legs));
        }
        if conventions.domain == Some(Domain::Calendar) {
            found.extend(self.stored_zone_unused());
            if conventions.has_offsets != Some(true) {
                found.extend(self.column_of_zones());
            }
        }
        for note in found {
            notes.add(note);
        }
    }

    /// The column of positions, or of starts, if the source stores its type.
    pub fn position_field(&self) -> Option<&FieldRef> {
        self.preview.schema.as_ref()?.fields().get(self.layout.positions()[0].single()?)
    }

    /// The zone that the source stores with the positions, unless that is UTC.
    pub fn stored_zone(&self) -> Option<&str> {
        let DataType::Timestamp(_, Some(zone)) = self.position_field()?.data_type() else { return None };
        if ["UTC", "Etc/UTC", "+00:00", "Z"].contains(&&**zone) { None } else { Some(zone) }
    }

    fn stored_zone_unused(&self) -> Option<ColumnNote> {
        if self.request.hints.options.zone.is_some() {
            return None;
        }
        Some(ColumnNote::StoredZone { zone: self.stored_zone()?.into() })
    }

    fn numbers_like_times(&self, legs: &[Leg]) -> Option<ColumnNote> {
        if legs.is_empty() || !self.request.meaning.may_be_about_time() {
            return None;
        }
        let starts: Vec<Decimal> = legs.iter().map(|leg| leg.start.decimal(&Zone::UTC)).collect();
        let all_lie_in = |range: &Range<f64>, scale: f64| {
            starts.iter().all(|start| range.contains(&(start.to_float() / scale)))
        };
        let header = self.preview.names.get(self.layout.positions()[0].first());
        let suggests_days = starts.iter().any(|start| start.places > 0)
            || header.is_some_and(|name| headings::says_date(name));
        if suggests_days && all_lie_in(&LIKELY_SERIALS, 1.0) {
            return Some(ColumnNote::NumbersLikeTimes { epoch: "excel" });
        }
        let (epoch, _) =
            UNIX_UNITS.into_iter().find(|&(_, scale)| all_lie_in(&LIKELY_UNIX_SECONDS, scale))?;
        Some(ColumnNote::NumbersLikeTimes { epoch })
    }

    /// Spans that are shorter than a tick of the clock all seem to begin together.
    fn durations_below_resolution(&self, legs: &[Leg]) -> Option<ColumnNote> {
        let anchor = self.layout.anchor()?;
        let zone = self.request.hints.options.zone();
        let mut given = Vec::new();
        let mut lengths = Vec::new();
        for leg in legs.iter().filter(|leg| leg.ending == Ending::Excluded) {
            given.push(anchor.of(leg));
            lengths.push(leg.end.decimal(zone).plus(leg.start.decimal(zone).negated())?.to_float());
        }
        let is_on = |seconds: i64| {
            given
                .iter()
                .all(|time| time.step <= Step::WHOLE && time.decimal(zone).units % i128::from(seconds) == 0)
        };
        let (tick, seconds) = if given.iter().all(|time| time.step == Step::Day) {
            ("day", DAY)
        } else if is_on(MINUTE) && given.iter().any(|time| *time != given[0]) {
            ("minute", MINUTE)
        } else if is_on(1) {
            ("second", 1)
        } else {
            return None;
        };
        let shorter = lengths.iter().filter(|&&length| 0.0 < length && length < seconds as f64).count();
        given.sort_by(|a, b| a.compare(*b, zone));
        let has_shared_ticks = given.windows(2).any(|pair| pair[0] == pair[1]);
        (2 * shorter > lengths.len() && has_shared_ticks).then_some(ColumnNote::ShorterThanTicks { tick })
    }

    fn column_of_zones(&self) -> Option<ColumnNote> {
        let used = self.projection().needed;
        for (column, name) in self.preview.names.iter().enumerate() {
            if used.contains(&column) || !headings::says_zone(name) {
                continue;
            }
            let mut zones = ValuesSeen::in_column(&self.preview, column).values;
            zones.retain(|zone| !zone.is_empty());
            let is_settled_by_user = zones.len() == 1 && self.request.hints.options.zone.is_some();
            if !zones.is_empty() && !is_settled_by_user && zones.iter().all(|zone| names_a_zone(zone)) {
                return Some(ColumnNote::ZonesUnused { zones: Field::of(column).names(&self.preview) });
            }
        }
        None
    }

    /// Finds the first end of a piece that is far off, beside a start that is not.
    pub(super) fn far_end(&self, cells: &Cells, batch: &Batch, parser: Parser) -> Option<ColumnNote> {
        let [_, end_field] = self.layout.positions()[..] else { return None };
        if parser.conventions.domain != Some(Domain::Calendar) {
            return None;
        }
        let latest = Position::new(vectorised!(highest(&batch.ends, 0)), batch.step);
        if !is_far_off(latest) && !batch.irregular.iter().any(|leg| is_far_off(leg.end)) {
            return None;
        }
        let mut first_row = None;
        batch.for_each(|leg| {
            if first_row.is_none() && is_far_off(leg.end) && !is_far_off(leg.start) {
                first_row = Some(leg.row as usize);
            }
        });
        let end = RowReader { cells, index: first_row?, parser }.text(end_field).ok()?;
        Some(ColumnNote::FarEnd { value: end.text.into() })
    }
}
