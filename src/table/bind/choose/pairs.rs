//! Finds a start and an end by their names.

use super::{Choice, Chooser, Field};
use crate::table::axis::{Conventions, Domain, Parser, ValueType};
use crate::table::sources::names::{self, COMMON_PAIRS, OTHER_PAIRS};

impl Chooser<'_> {
    pub(super) fn by_header(&self) -> Option<Choice> {
        let lasting = self.with_a_duration();
        let pair = |(start, end)| Choice::Pair(Field::of(start), Field::of(end));
        match (&self.likeliest_pairs(lasting.as_ref())[..], &self.free[..]) {
            (&[only], _) => Some(pair(only)),
            (&[first, second], _) => {
                // The ends may all be empty, so their order follows the starts'.
                let start = self.date_and_clock(first.0, second.0)?;
                let ends = if start.0[0] == first.0 { [first.1, second.1] } else { [second.1, first.1] };
                Some(Choice::Pair(start, Field(ends.into())))
            }
            ([], _) if lasting.is_some() => lasting,
            ([], &[first, second]) => {
                [(first, second), (second, first)].into_iter().find(|pair| self.agrees(pair)).map(pair)
            }
            _ => None,
        }
    }

    /// Beside times, `from` and `to` hold towns or telephone numbers, and `start_id` is no start.
    fn likeliest_pairs(&self, lasting: Option<&Choice>) -> Vec<(usize, usize)> {
        let mut pairs = self.named_pairs();
        let is_time = |column: usize| self.columns.look(column).is_some_and(|look| look != ValueType::Number);
        let has_times = pairs.iter().any(|pair| is_time(pair.0))
            || matches!(lasting, Some(Choice::Lasting(_, start, _)) if is_time(start.last()));
        let is_decoy = |&(start, _): &(usize, usize)| match self.columns.look(start) {
            Some(ValueType::Number) => {
                has_times && !["start", "begin"].contains(&&*names::letters(self.columns.name(start)))
            }
            look => {
                look.is_none() && !self.columns.holds_dates(start) && !self.columns.head.sample.is_empty()
            }
        };
        if lasting.is_some() || !pairs.iter().all(is_decoy) {
            pairs.retain(|pair| !is_decoy(pair));
        }
        let common = names::pairs(&self.columns.head.names, &COMMON_PAIRS);
        let is_common = |pair: &(usize, usize)| common.binary_search(pair).is_ok();
        if pairs.iter().any(is_common) {
            pairs.retain(is_common);
        }
        pairs
    }

    pub(super) fn named_pairs(&self) -> Vec<(usize, usize)> {
        let names = &self.columns.head.names;
        let pairs = names::pairs(names, &[&COMMON_PAIRS[..], &OTHER_PAIRS].concat());
        let in_and_out = names::called(names, "in").into_iter().zip(names::called(names, "out")).take(1);
        // A guest arrives and then departs; a flight does it the other way round.
        let in_order = |(start, end): (usize, usize)| {
            let may_turn = names::letters(&names[start]).contains("arriv");
            if may_turn && self.is_backwards(start, end).unwrap_or(end < start) {
                (end, start)
            } else {
                (start, end)
            }
        };
        let is_usable =
            |pair: &(usize, usize)| self.agrees(pair) && self.is_free(pair.0) && self.is_free(pair.1);
        pairs.into_iter().chain(in_and_out).map(in_order).filter(is_usable).collect()
    }

    /// Whether most rows of the sample end before they start, if they can tell.
    pub(super) fn is_backwards(&self, start: usize, end: usize) -> Option<bool> {
        let given = &self.hints.spelling;
        let mut notation = Parser { given, found: Conventions::default(), doubts_points: false };
        let mut order = |cells: &[String]| {
            let [start, end] = [start, end].map(|column| notation.position(cells.get(column)?, false).ok());
            Some(start?.position.compare(end?.position, given.zone()) as i64)
        };
        let balance: i64 = self.columns.head.sample.iter().filter_map(|line| order(&line.cells)).sum();
        (balance != 0 && notation.found.domain != Some(Domain::Clock)).then_some(balance > 0)
    }

    fn agrees(&self, &(start, end): &(usize, usize)) -> bool {
        let is =
            |given: &Option<Field>, column| given.as_ref().is_none_or(|given| given.single() == Some(column));
        is(&self.start, start) && is(&self.end, end)
    }
}
