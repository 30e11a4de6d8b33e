//! Finds a start and an end by their names.

use super::{Choice, Chooser, Field};
use crate::table::axis::{Conventions, Domain, Parser, ValueType};
use crate::table::sources::names::{self, COMMON_PAIRS};

/// A column of starts and a column of ends.
#[derive(Clone, Copy)]
pub struct Pair {
    pub start: usize,
    pub end: usize,
}

impl Pair {
    fn reversed(self) -> Self {
        Self { start: self.end, end: self.start }
    }

    fn choice(self) -> Choice {
        Choice::Pair { start: Field::of(self.start), end: Field::of(self.end) }
    }
}

impl Chooser<'_> {
    pub(super) fn by_header(&self) -> Option<Choice> {
        let lasting = self.with_a_duration();
        match self.likeliest_pairs(lasting.as_ref())[..] {
            [] => lasting.or_else(|| self.only_two_columns()),
            [only] => Some(only.choice()),
            [first, second] => self.dates_and_clocks(first, second),
            _ => None,
        }
    }

    fn only_two_columns(&self) -> Option<Choice> {
        let [start, end] = self.free[..] else { return None };
        let pair = Pair { start, end };
        [pair, pair.reversed()].into_iter().find(|&pair| self.agrees_with_query(pair)).map(Pair::choice)
    }

    /// Joins a pair of dates with a pair of clock times.
    fn dates_and_clocks(&self, first: Pair, second: Pair) -> Option<Choice> {
        let start = self.date_and_clock(first.start, second.start)?;
        // The ends may all be empty, so their order follows that of the starts.
        let end = if start.first() == first.start {
            Field::joined(first.end, second.end)
        } else {
            Field::joined(second.end, first.end)
        };
        Some(Choice::Pair { start, end })
    }

    fn likeliest_pairs(&self, lasting: Option<&Choice>) -> Vec<Pair> {
        let mut pairs = self.named_pairs();
        let holds_times =
            |column| self.columns.value_type(column).is_some_and(|own| own != ValueType::Number);
        let mut has_times = pairs.iter().any(|pair| holds_times(pair.start));
        if let Some(Choice::Lasting { position, .. }) = lasting {
            has_times |= holds_times(position.last());
        }

        let is_plausible = |pair: &Pair| self.could_hold_starts(pair.start, has_times);
        if lasting.is_some() || pairs.iter().any(is_plausible) {
            pairs.retain(is_plausible);
        }
        let common = names::pairs(&self.columns.preview.names, &COMMON_PAIRS);
        let is_common = |pair: &Pair| common.binary_search(&(pair.start, pair.end)).is_ok();
        if pairs.iter().any(is_common) {
            pairs.retain(is_common);
        }
        pairs
    }

    /// Beside times, `from` and `to` hold towns or telephone numbers, and `start_id` is no start.
    fn could_hold_starts(&self, column: usize, has_times: bool) -> bool {
        match self.columns.value_type(column) {
            Some(ValueType::Number) => {
                !has_times || ["start", "begin"].contains(&names::letters(self.columns.name(column)).as_str())
            }
            Some(_) => true,
            None => self.columns.holds_dates(column) || self.columns.preview.sample.is_empty(),
        }
    }

    pub(super) fn named_pairs(&self) -> Vec<Pair> {
        let header = &self.columns.preview.names;
        let mut named = names::all_pairs(header);
        if let ([start, ..], [end, ..]) =
            (&names::called(header, "in")[..], &names::called(header, "out")[..])
        {
            named.push((*start, *end));
        }

        let mut pairs = Vec::new();
        for (start, end) in named {
            let mut pair = Pair { start, end };
            // A guest arrives and then departs; a flight does it the other way round.
            let may_be_reversed = names::letters(&header[start]).contains("arriv");
            if may_be_reversed && self.is_backwards(start, end).unwrap_or(end < start) {
                pair = pair.reversed();
            }
            if self.agrees_with_query(pair) && self.is_free(start) && self.is_free(end) {
                pairs.push(pair);
            }
        }
        pairs
    }

    /// Whether most rows of the sample end before they start, if they can tell.
    pub(super) fn is_backwards(&self, start: usize, end: usize) -> Option<bool> {
        let mut parser =
            Parser { options: self.options, conventions: Conventions::default(), doubts_points: false };
        let mut balance = 0;
        for row in &self.columns.preview.sample {
            let mut parse = |column: usize| parser.position(row.cells.get(column)?, false).ok();
            if let (Some(start), Some(end)) = (parse(start), parse(end)) {
                balance += start.position.compare(end.position, self.options.zone()) as i64;
            }
        }
        // Clock times may well pass midnight.
        if balance == 0 || parser.conventions.domain == Some(Domain::Clock) {
            return None;
        }
        Some(balance > 0)
    }

    fn agrees_with_query(&self, pair: Pair) -> bool {
        let agrees =
            |given: &Option<Field>, column| given.as_ref().is_none_or(|given| given.single() == Some(column));
        agrees(&self.start, pair.start) && agrees(&self.end, pair.end)
    }
}
