//! A row is an event that opens or closes something, as a word or a signed amount says.

use super::{Batch, Columns, Fault, Field, Filter, Layout, Leg, RowReader, Scanner, Signal};
use crate::table::axis::Decimal;
use crate::table::bind::columns::{Holding, PositionRole};
use crate::table::bind::scan::{IRREGULAR, mark_irregular};
use crate::table::bind::{ColumnError, Flaw, ValuesSeen};
use crate::table::count::Ending;
use crate::table::error::Result;

/// So many of the columns with the fewest different words are offered.
const COLUMNS_OFFERED: usize = 3;

struct Event {
    position: Field,
    signal: SignalColumns,
}

/// A `Signal` whose columns have been found.
enum SignalColumns {
    Words { opens: Filter, closes: Filter, either: Filter },
    Change(Field),
}

pub fn new(column: Option<&str>, signal: &Signal, columns: &mut Columns) -> Result<Box<dyn Layout>> {
    let signal = match signal {
        Signal::Change(column) => SignalColumns::Change(Field::of(columns.reserve(column)?)),
        Signal::Words { opens, .. } if opens.is_empty() => {
            return Err(ColumnError::WhichEvents {
                offered: likely_signals(columns),
                columns: columns.list(),
            }
            .into());
        }
        Signal::Words { opens, closes } => {
            let either = Filter::any_of(&[&opens[..], closes].concat(), columns)?;
            columns.reserved.extend(either.columns());
            let opens = Filter::any_of(opens, columns)?;
            let closes = Filter::any_of(closes, columns)?;
            SignalColumns::Words { opens, closes, either }
        }
    };
    let position = match column {
        Some(asked) => columns.field(asked)?,
        None => columns.only_positions(Holding::Times, PositionRole::Events)?,
    };
    Ok(Box::new(Event { position, signal }))
}

/// The columns that look most like `login` and `logout`: words, and few different ones, but at least two.
fn likely_signals(columns: &Columns) -> Vec<ValuesSeen> {
    let mut candidates = columns.free(1);
    let times = columns.holding(&candidates, Holding::Times);
    candidates.retain(|column| !times.contains(column));
    candidates.sort_by_cached_key(|&column| {
        let different = ValuesSeen::in_column(columns.preview, column).values.len();
        let is_constant = different < 2;
        let holds_positions = columns.value_type(column).is_some();
        (is_constant, holds_positions, different)
    });
    candidates.truncate(COLUMNS_OFFERED);
    candidates.into_iter().map(|column| ValuesSeen::in_column(columns.preview, column)).collect()
}

impl Layout for Event {
    fn positions(&self) -> Vec<&Field> {
        vec![&self.position]
    }

    fn other_columns(&self) -> Vec<usize> {
        match &self.signal {
            SignalColumns::Change(change) => change.columns().collect(),
            SignalColumns::Words { .. } => Vec::new(),
        }
    }

    fn selection(&self) -> Option<&Filter> {
        match &self.signal {
            SignalColumns::Change(_) => None,
            SignalColumns::Words { either, .. } => Some(either),
        }
    }

    fn read(&self, row: &mut RowReader, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        let position = row.position(&self.position)?.position;
        let change = match &self.signal {
            SignalColumns::Change(change) => row.amount(change)?,
            SignalColumns::Words { opens, closes, .. } => {
                let mut buffer = Vec::new();
                let does_open = opens.passes(row.cells, row.index, &mut buffer);
                if does_open && closes.passes(row.cells, row.index, &mut buffer) {
                    return Err(row.fault(&Field::default(), Flaw::OpensAndCloses));
                }
                Decimal::whole(if does_open { 1 } else { -1 })
            }
        };
        if change.units < 0 {
            legs.push(Leg { weight: change.negated(), ..Leg::new(position, position, Ending::Closes) });
        } else {
            legs.push(Leg { weight: change, ..Leg::new(position, position, Ending::Open) });
        }
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        batch.step = scanner.positions(&self.position, &mut batch.starts);
        batch.ending = Ending::Open;
        match &self.signal {
            SignalColumns::Change(change) => {
                batch.weight_places = scanner.numbers(change, &mut batch.weights).places();
                mark_irregular(&mut batch.starts, &batch.weights, |_, change| change == IRREGULAR);
                for change in &mut batch.weights {
                    batch.closes.push(*change < 0);
                    *change = change.wrapping_abs();
                }
            }
            SignalColumns::Words { opens, closes, .. } => {
                let mut buffer = Vec::new();
                for (row, start) in batch.starts.iter_mut().enumerate() {
                    let does_close = closes.passes(scanner.cells, row, &mut buffer);
                    batch.closes.push(does_close);
                    if does_close && opens.passes(scanner.cells, row, &mut buffer) {
                        *start = IRREGULAR;
                    }
                }
            }
        }
    }
}
