//! A row is an event that opens or closes something, as a word or a signed amount says.

use anyhow::{Result, bail};

use super::{Batch, Columns, Fault, Field, Filter, Layout, Leg, Row, Scanner, Signal};
use crate::table::axis::Decimal;
use crate::table::bind::Flaw;
use crate::table::bind::filter::{distinct_values, values_in};
use crate::table::bind::scan::{ODD, mark_odd};
use crate::table::count::Ending;

/// So many of the columns with the fewest different words are offered.
const COLUMNS_OFFERED: usize = 3;

struct Event {
    position: Field,
    sign: Sign,
}

enum Sign {
    Words { opens: Filter, closes: Filter, either: Filter },
    Change(Field),
}

pub fn new(column: Option<&String>, signal: &Signal, columns: &mut Columns) -> Result<Box<dyn Layout>> {
    let sign = match signal {
        Signal::Change(column) => Sign::Change(Field::of(columns.reserve(column)?)),
        Signal::Words { opens, .. } if opens.is_empty() => bail!(ask(columns)),
        Signal::Words { opens, closes } => {
            let either = Filter::any_of(&[&opens[..], closes].concat(), columns)?;
            columns.reserved.extend(either.columns());
            Sign::Words {
                opens: Filter::any_of(opens, columns)?,
                closes: Filter::any_of(closes, columns)?,
                either,
            }
        }
    };
    let position =
        columns.field(column)?.map_or_else(|| columns.only_positions(true, "the positions of events"), Ok)?;
    Ok(Box::new(Event { position, sign }))
}

fn ask(columns: &Columns) -> String {
    let times = columns.holding(&columns.free(1), false);
    let mut offered: Vec<usize> =
        columns.free(1).into_iter().filter(|column| !times.contains(column)).collect();
    offered.sort_by_cached_key(|&column| {
        let values = distinct_values(columns.head, column).len();
        (values < 2, columns.look(column).is_some(), values)
    });
    let offered: Vec<_> =
        offered.iter().take(COLUMNS_OFFERED).map(|&column| values_in(columns.head, column)).collect();
    format!(
        "say which rows open and close with --open COLUMN=VALUE and --close COLUMN=VALUE, or name a column of \
         signed amounts with --change; {}",
        if offered.is_empty() { columns.list() } else { offered.join("; ") }
    )
}

impl Layout for Event {
    fn positions(&self) -> Vec<&Field> {
        vec![&self.position]
    }

    fn other_columns(&self) -> Vec<usize> {
        if let Sign::Change(change) = &self.sign { change.columns().collect() } else { Vec::new() }
    }

    fn selection(&self) -> Option<&Filter> {
        if let Sign::Words { either, .. } = &self.sign { Some(either) } else { None }
    }

    fn read(&self, row: &mut Row, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        let position = row.position(&self.position)?.position;
        let change = match &self.sign {
            Sign::Change(change) => row.amount(change)?,
            Sign::Words { opens, closes, .. } => {
                match [opens, closes].map(|filter| filter.passes(row.cells, row.index)) {
                    [true, true] => return Err(row.fault(&Field::default(), Flaw::OpensAndCloses)),
                    [opens, _] => Decimal::whole(if opens { 1 } else { -1 }),
                }
            }
        };
        let (ending, weight) =
            if change.units < 0 { (Ending::Closes, change.negated()) } else { (Ending::Open, change) };
        legs.push(Leg { weight, ..Leg::new(position, position, ending) });
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        (batch.step, batch.ending) = (scanner.positions(&self.position, &mut batch.starts), Ending::Open);
        match &self.sign {
            Sign::Change(change) => {
                batch.weight_places = scanner.numbers(change, &mut batch.weights).places();
                mark_odd(&mut batch.starts, &batch.weights, |_, change| change == ODD);
                batch.closes.extend(batch.weights.iter().map(|&change| change < 0));
                batch.weights.iter_mut().for_each(|change| *change = change.wrapping_abs());
            }
            Sign::Words { opens, closes, .. } => {
                for (row, start) in batch.starts.iter_mut().enumerate() {
                    let closes = closes.passes(scanner.cells, row);
                    batch.closes.push(closes);
                    *start = if closes && opens.passes(scanner.cells, row) { ODD } else { *start };
                }
            }
        }
    }
}
