//! A row is a point. The count joins the points into legs.

use anyhow::Result;

use super::{Batch, Columns, Fault, Field, Hints, Layout, Leg, Row, Scanner};
use crate::table::count::Ending;

struct Point(Field);

pub fn new(column: Option<&String>, columns: &Columns, hints: &Hints) -> Result<Box<dyn Layout>> {
    let found = || columns.only_positions(hints.spelling.format.is_some(), "the route");
    Ok(Box::new(Point(columns.field(column)?.map_or_else(found, Ok)?)))
}

impl Layout for Point {
    fn positions(&self) -> Vec<&Field> {
        vec![&self.0]
    }

    fn read(&self, row: &mut Row, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        let point = row.position(&self.0)?.position;
        legs.push(Leg::new(point, point, Ending::Included));
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        (batch.step, batch.ending) = (scanner.positions(&self.0, &mut batch.starts), Ending::Included);
    }
}
