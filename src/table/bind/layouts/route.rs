//! A row is a point. The count joins the points into legs.

use super::{Batch, Columns, Fault, Field, Layout, Leg, RowReader, Scanner};
use crate::table::axis::ParseOptions;
use crate::table::bind::columns::{Holding, PositionRole};
use crate::table::count::Ending;
use crate::table::error::Result;

struct Waypoint {
    position: Field,
}

pub fn new(column: Option<&str>, columns: &Columns, options: &ParseOptions) -> Result<Box<dyn Layout>> {
    let preferred = if options.format.is_some() { Holding::Times } else { Holding::Numbers };
    let position = match column {
        Some(asked) => columns.field(asked)?,
        None => columns.only_positions(preferred, PositionRole::Route)?,
    };
    Ok(Box::new(Waypoint { position }))
}

impl Layout for Waypoint {
    fn positions(&self) -> Vec<&Field> {
        vec![&self.position]
    }

    fn read(&self, row: &mut RowReader, legs: &mut Vec<Leg>) -> Result<(), Fault> {
        let point = row.position(&self.position)?.position;
        legs.push(Leg::new(point, point, Ending::Included));
        Ok(())
    }

    fn scan(&self, scanner: &mut Scanner, batch: &mut Batch) {
        batch.step = scanner.positions(&self.position, &mut batch.starts);
        batch.ending = Ending::Included;
    }
}
