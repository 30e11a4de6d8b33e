//! The input rows that cover the first position of their group's peak, found by reading it again.

use std::io;
use std::sync::Mutex;

use anyhow::Result;
use hashbrown::HashMap;

use super::{Heading, Take, Value, View};
use crate::parallel::lock;
use crate::stream::Input;
use crate::table::count::{Batch, Counts, Name, last_covered, place};
use crate::table::read::{Origin, Reader, Sink};
use crate::text::decode;

pub struct Roster {
    /// Empty unless there are several inputs.
    files: Vec<String>,
    /// The columns of all inputs, by name. A name that an input repeats stands as often.
    columns: Vec<String>,
    rows: Vec<Listed>,
}

struct Listed {
    input: usize,
    line: u64,
    cells: Vec<String>,
}

struct Finder<'a> {
    counts: &'a Counts,
    /// By the number of the group.
    peaks: Vec<Option<i64>>,
    list: Mutex<Roster>,
}

impl Roster {
    /// `reader` has read the inputs once, and gave `counts`.
    pub fn new(reader: &Reader, inputs: &[Input], counts: &Counts) -> Result<Self> {
        let peak_of = |name: &Name| {
            let index = counts.groups.binary_search_by(|group| group.name.cmp(name)).ok()?;
            counts.groups[index].profile.peak().map(|peak| peak.first())
        };
        let files = inputs.iter().filter(|_| inputs.len() > 1).map(Input::name).collect();
        let list = Mutex::new(Roster { files, columns: Vec::new(), rows: Vec::new() });
        let finder = Finder { counts, peaks: reader.group_names().iter().map(peak_of).collect(), list };
        reader.read(inputs, &finder)?;
        let mut list = finder.list.into_inner().expect("no thread panics");
        list.rows.sort_by_key(|row| row.input);
        Ok(list)
    }

    /// Where each of an input's columns stands in the list.
    fn places(&mut self, names: impl Iterator<Item = String>) -> Vec<usize> {
        let mut free: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, name) in self.columns.iter().enumerate().rev() {
            free.entry(name.to_lowercase()).or_default().push(place);
        }
        let place = |name: String| {
            free.get_mut(&name.to_lowercase()).and_then(Vec::pop).unwrap_or_else(|| {
                self.columns.push(name);
                self.columns.len() - 1
            })
        };
        names.map(place).collect()
    }
}

impl Sink for Finder<'_> {
    type State = Vec<usize>;
    const WANTS_EVERY_COLUMN: bool = true;

    fn take_turn(
        &self,
        places: &mut Vec<usize>,
        batch: &mut Batch,
        Origin { input, head, cells, first_line }: Origin,
    ) {
        let (mut list, axis, mut latest) = (lock(&self.list), &self.counts.axis, None);
        if places.is_empty() {
            *places = list.places(
                (0..head.width)
                    .map(|column| head.names.get(column).cloned().unwrap_or((column + 1).to_string())),
            );
        }
        batch.for_each(|leg| {
            let covers = |peak: &i64| {
                (place(leg.start, axis)..=last_covered(leg.end, leg.ending, axis)).contains(peak)
            };
            // A row can hold several legs.
            if self.peaks.get(leg.group as usize).is_some_and(|peak| peak.iter().any(covers))
                && latest.replace(leg.row) != Some(leg.row)
            {
                let (row, mut listed) = (leg.row as usize, vec![String::new(); list.columns.len()]);
                for (column, &place) in places.iter().enumerate() {
                    listed[place] = decode(cells.get(column, row).0.trim_ascii()).into();
                }
                list.rows.push(Listed {
                    input,
                    line: first_line + u64::from(cells.lines[row]),
                    cells: listed,
                });
            }
        });
    }

    fn add(&self, _: usize, _: &Batch) {}

    fn end_input(&self, _: Vec<usize>) {}
}

impl View for Roster {
    fn headings(&self) -> Vec<Heading> {
        let names = (!self.files.is_empty())
            .then_some("file")
            .into_iter()
            .chain(["line"])
            .chain(self.columns.iter().map(String::as_str));
        names.map(|name| Heading { name: name.into(), gloss: "" }).collect()
    }

    fn rows(&self, take: &mut Take) -> io::Result<()> {
        self.rows.iter().try_for_each(|row| {
            let file = self.files.get(row.input).map(|name| Value::Text(name));
            let cells = (0..self.columns.len())
                .map(|place| Value::Text(row.cells.get(place).map_or("", String::as_str)));
            take(
                &Name::default(),
                &file.into_iter().chain([Value::Whole(row.line)]).chain(cells).collect::<Vec<_>>(),
            )
        })
    }
}
