//! The input rows behind a peak. No count remembers its rows, so they are found by reading again.

use std::ops::ControlFlow;
use std::sync::Mutex;

use hashbrown::HashMap;

use super::count::{Batch, Group, Leg, Profiles, last_covered, place};
use super::counts::Counts;
use super::error::Result;
use super::note::Notes;
use super::read::{self, Origin, Sink};
use super::views::{Datum, DatumType};
use crate::parallel::{lock, read_lock};
use crate::text::decode;

pub struct Listing {
    /// The names of the inputs, if there are several.
    files: Vec<String>,
    header: Header,
    rows: Vec<ListedRow>,
}

/// The columns of all inputs, matched by name. A name that an input repeats stands as often.
#[derive(Default)]
struct Header {
    names: Vec<String>,
    /// For each input, where each of its columns stands among the names.
    places: Vec<Vec<usize>>,
}

struct ListedRow {
    input: usize,
    line: u64,
    cells: Vec<String>,
}

impl Listing {
    pub fn read(counts: &Counts, notes: &Notes) -> Result<Self> {
        let mut header = Header::default();
        for names in &counts.headers {
            header.add_input(names);
        }
        let mut finder = Finder {
            profiles: &counts.profiles,
            is_grouped: !counts.group_columns.is_empty(),
            header: &header,
            rows: Mutex::default(),
        };
        read::read(&counts.plan, Some(counts.conventions), notes, &mut finder)?;
        let rows = std::mem::take(&mut *lock(&finder.rows));

        let mut files = Vec::new();
        if counts.plan.inputs.len() > 1 {
            files.extend(counts.plan.inputs.iter().map(|input| input.name().to_owned()));
        }
        Ok(Self { files, header, rows })
    }

    pub fn columns(&self) -> Vec<(&str, DatumType)> {
        let mut columns = Vec::new();
        if !self.files.is_empty() {
            columns.push(("file", DatumType::Text));
        }
        columns.push(("line", DatumType::Whole));
        for name in &self.header.names {
            columns.push((name, DatumType::Text));
        }
        columns
    }

    pub fn rows(&self, mut take: impl FnMut(&[Datum]) -> ControlFlow<()>) -> ControlFlow<()> {
        for row in &self.rows {
            let mut data = Vec::new();
            if let Some(file) = self.files.get(row.input) {
                data.push(Datum::Text(file));
            }
            data.push(Datum::Whole(row.line));
            data.extend(row.cells.iter().map(|cell| Datum::Text(cell)));
            take(&data)?;
        }
        ControlFlow::Continue(())
    }
}

impl Header {
    fn add_input(&mut self, names: &[String]) {
        let mut free_places: HashMap<String, Vec<usize>> = HashMap::new();
        for (place, name) in self.names.iter().enumerate().rev() {
            free_places.entry(name.to_lowercase()).or_default().push(place);
        }
        let mut places = Vec::new();
        for name in names {
            if let Some(place) = free_places.get_mut(&name.to_lowercase()).and_then(Vec::pop) {
                places.push(place);
            } else {
                places.push(self.names.len());
                self.names.push(name.clone());
            }
        }
        self.places.push(places);
    }
}

struct Finder<'a> {
    profiles: &'a Profiles,
    is_grouped: bool,
    header: &'a Header,
    rows: Mutex<Vec<ListedRow>>,
}

impl Sink for Finder<'_> {
    /// The first position of each group's peak, by the group's number.
    type State = Vec<Option<i64>>;
    const SHOWS_EVERY_COLUMN: bool = true;

    fn take_turn(&self, peaks: &mut Self::State, batch: &mut Batch, origin: Origin) {
        self.add_new_groups(peaks, &origin);
        let mut latest_row = None;
        batch.for_each(|leg| {
            // A row can hold several legs.
            if let Some(peak) = peaks[leg.group as usize]
                && self.covers(leg, peak)
                && latest_row != Some(leg.row)
            {
                latest_row = Some(leg.row);
                lock(&self.rows).push(self.listed(&origin, leg.row as usize));
            }
        });
    }
}

impl Finder<'_> {
    fn add_new_groups(&self, peaks: &mut Vec<Option<i64>>, origin: &Origin) {
        let first_of_peak = |group: &Group| Some(group.profile.peak()?.first());
        if !self.is_grouped {
            *peaks = self.profiles.groups.iter().map(first_of_peak).collect();
            return;
        }
        let names = read_lock(origin.groups);
        for number in peaks.len()..names.len() {
            peaks.push(self.profiles.group_named(&names.name(number)).and_then(first_of_peak));
        }
    }

    fn covers(&self, leg: &Leg, position: i64) -> bool {
        let axis = &self.profiles.axis;
        (place(leg.start, axis)..=last_covered(leg.end, leg.ending, axis)).contains(&position)
    }

    fn listed(&self, origin: &Origin, row: usize) -> ListedRow {
        let Origin { input, cells: source, first_line, .. } = *origin;
        let mut cells = vec![String::new(); self.header.names.len()];
        let mut buffer = Vec::new();
        for (column, &place) in self.header.places[input].iter().enumerate().take(source.columns.len()) {
            cells[place] = decode(source.bytes(column, row, &mut buffer).trim_ascii()).into();
        }
        ListedRow { input, line: first_line + u64::from(source.lines[row]), cells }
    }
}
