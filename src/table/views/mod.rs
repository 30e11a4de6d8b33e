//! Each view turns the profiles into a schema and rows, which any format can write.

mod at_least;
mod buckets;
mod cycle;
mod histogram;
mod list;
mod peak;
mod runs;
mod summary;
mod value;

use std::io;

use anyhow::Result;

use crate::stream::Input;
use crate::table::axis::{Decimal, Width};
use crate::table::count::{Counts, Ends, Group, Name};
use crate::table::read::Reader;
pub use cycle::{Cycle, WEEKDAYS};
pub use value::Value;

pub trait View {
    /// The columns after the groups.
    fn headings(&self) -> Vec<Heading>;
    /// It may be asked twice.
    fn rows(&self, take: &mut Take) -> io::Result<()>;
}

/// Takes a row: its group, and its other values.
pub type Take<'a> = dyn FnMut(&Name, &[Value]) -> io::Result<()> + 'a;

pub struct Heading {
    pub name: String,
    /// What a table for people adds to the name.
    pub gloss: &'static str,
}

/// Which view the user has asked for.
#[derive(Clone, Copy)]
pub enum Question {
    Peak,
    Ties,
    Runs(Zeros),
    AtLeast(Decimal),
    Every(Width, Zeros),
    Summary(Option<Width>),
    Cycle(Cycle),
    Histogram,
    List,
}

/// Where the counts came from.
pub struct Sources<'a> {
    pub reader: &'a Reader<'a>,
    pub inputs: &'a [Input],
}

/// Whether what has no visits gets a row.
#[derive(Clone, Copy, PartialEq)]
pub enum Zeros {
    Hidden,
    Shown,
}

impl Question {
    /// Refuses what cannot be answered, before anything is printed.
    pub fn view<'a>(
        self,
        counts: &'a Counts,
        Sources { reader, inputs }: Sources,
    ) -> Result<Box<dyn View + 'a>> {
        let notes = &reader.notes;
        Ok(match self {
            Self::Peak => Box::new(peak::Highest::lowest(counts, notes)),
            Self::Ties => Box::new(peak::Highest::with_ties(counts)),
            Self::Runs(zeros) => Box::new(runs::Runs { counts, zeros }),
            Self::AtLeast(least) => Box::new(at_least::AtLeast::new(counts, least, notes)),
            Self::Every(width, zeros) => Box::new(buckets::Every::new(counts, width, zeros)?),
            Self::Summary(width) => Box::new(summary::Summary::new(counts, width)?),
            Self::Cycle(cycle) => Box::new(cycle::Slots::new(counts, cycle)?),
            Self::Histogram => Box::new(histogram::Lengths(counts)),
            Self::List => Box::new(list::Roster::new(reader, inputs, counts)?),
        })
    }

    pub fn width(self) -> Option<Width> {
        match self {
            Self::Every(width, _) | Self::Summary(Some(width)) => Some(width),
            _ => None,
        }
    }

    /// Whether its rows are a start, an end and a count.
    pub fn gives_stretches(self) -> bool {
        !matches!(self, Self::Summary(_) | Self::Cycle(_) | Self::Histogram)
    }
}

fn headings(names: &[&str], counts: &Counts) -> Vec<Heading> {
    let end = if counts.ends == Ends::Included { " (included)" } else { " (excluded)" };
    names
        .iter()
        .map(|&name| Heading { name: name.into(), gloss: if name == "end" { end } else { "" } })
        .collect()
}

const STRETCH: [&str; 3] = ["start", "end", "visits"];

/// The row of a stretch of positions.
#[inline]
fn stretch(counts: &Counts, group: &Group, first: i64, last: i64, visits: u64) -> [Value<'static>; 3] {
    let end =
        if group.is_open_at(last) { Value::Nothing } else { Value::Position(counts.end_after(last.into())) };
    [Value::Position(first.into()), end, Value::Visits(visits)]
}
