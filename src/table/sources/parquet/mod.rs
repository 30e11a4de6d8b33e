//! Parquet files, a row group at a time.

mod chunk;
mod content;
mod file;

use std::fs::File;
use std::sync::Arc;
use std::thread;

use anyhow::{Result, anyhow, bail, ensure};
use parquet::file::reader::{ChunkReader, FileReader, Length, SerializedFileReader};

use super::guard::Guard;
use super::{
    Cells, Decode, Hints, Line, MAX_DEPTH, Preview, Source, Storage, Table, check_width, names, rows_sampled,
};
use crate::parallel;
use crate::table::axis::{Kind, Step, ValueType};
use crate::table::note::Notes;
use crate::text::{quoted, trimmed};
use chunk::Chunk;
use content::Content;
use file::SharedFile;

pub fn open(file: File, name: &str, hints: &Hints, notes: &Notes) -> Result<Table> {
    let (guard, file) = (Guard::new(name, "Parquet file"), SharedFile::new(file)?);
    let reader = read_footer(file, &guard)?;
    let schema = reader.metadata().file_metadata().schema_descr();
    let mut leaves: Vec<usize> = (0..schema.num_columns()).collect();
    leaves.dedup_by_key(|leaf| schema.get_column_root_idx(*leaf));
    ensure!(!leaves.is_empty(), "the input is empty: it holds no columns");
    check_width(leaves.len())?;
    let names: Vec<String> =
        leaves.iter().map(|&leaf| schema.get_column_root(leaf).name().trim().into()).collect();
    let columns = leaves.iter().map(|&leaf| (leaf, Content::of(&schema.column(leaf)))).collect();
    let mut groups = RowGroups { reader, guard, names, columns };

    let asked =
        hints.positions.iter().chain(&hints.others).flat_map(|asked| names::parts(&groups.names, asked));
    for asked in asked {
        let numbered = names::as_number(asked).and_then(|number| number.checked_sub(1));
        let column = names::called(&groups.names, asked).first().copied().or(numbered);
        column.filter(|&column| column < leaves.len()).map(|column| groups.content(column)).transpose()?;
    }
    let mut head = groups.head(hints, notes);
    if groups.find_dates(&head.sample) {
        head = groups.head(hints, notes);
    }
    Ok((head, Box::new(Parquet { groups: Arc::new(groups), next: 0, notes: notes.clone() })))
}

/// The library recurses through the schema with no limit, so it gets a stack that suits the footer's size.
fn read_footer(file: SharedFile, guard: &Guard) -> Result<SerializedFileReader<SharedFile>> {
    let tail = guard.call(|| file.get_bytes(file.len().saturating_sub(8), 4))?;
    let size = u64::from(u32::from_le_bytes(tail[..].try_into()?)).min(file.len());
    let read = || {
        let reader = guard.call(|| SerializedFileReader::new(file))?;
        let leaves = reader.metadata().file_metadata().schema_descr().columns();
        let is_shallow = leaves.iter().all(|leaf| leaf.path().parts().len() <= MAX_DEPTH);
        ensure!(is_shallow, "a column is over the limit of 128 levels of nesting");
        Ok(reader)
    };
    let thread = thread::Builder::new().stack_size((size << 10).clamp(2 << 20, 256 << 20) as usize);
    thread::scope(|scope| thread.spawn_scoped(scope, read)?.join().expect("no thread panics"))
}

struct RowGroups {
    reader: SerializedFileReader<SharedFile>,
    guard: Guard,
    names: Vec<String>,
    /// The first leaf of each column, and what it holds or why it cannot be read.
    columns: Vec<(usize, Result<Content, &'static str>)>,
}

impl RowGroups {
    fn content(&self, column: usize) -> Result<Content> {
        let name = || quoted(&self.names[column]);
        self.columns[column].1.map_err(|why| {
            anyhow!("column {} {why}, which cannot be read; write its values as a plain column", name())
        })
    }

    fn head(&self, hints: &Hints, notes: &Notes) -> Preview {
        let width = self.names.len();
        let mut samples = Vec::new();
        for (column, sample) in
            parallel::map((0..width).collect(), |column| self.sample(column)).into_iter().enumerate()
        {
            if sample.is_err() && self.content(column).is_ok() {
                notes.add(format!("column {} is damaged, and is passed over", quoted(&self.names[column])));
            }
            samples.push(sample.unwrap_or_default().into_iter());
        }
        let rows = samples.iter().map(ExactSizeIterator::len).max().unwrap_or(0);
        let row = |_| {
            samples.iter_mut().map(|sample| sample.next().unwrap_or((String::new(), Storage::Text))).collect()
        };
        Preview::of_records(self.names.clone(), (0..rows).map(row), "row", hints)
    }

    /// Beside clock times, a column of midnights holds their dates. Says whether there is one.
    fn find_dates(&mut self, sample: &[Line]) -> bool {
        if !sample.iter().any(|line| line.types.contains(&Some(ValueType::Clock))) {
            return false;
        }
        let mut is_found = false;
        for (column, (_, content)) in self.columns.iter_mut().enumerate() {
            let is_midnight =
                |line: &Line| line.cells[column].is_empty() || line.cells[column].ends_with("T00:00:00");
            if let Ok(Content::Steps(Kind::Local, step @ Step::Places(_))) = *content
                && sample.iter().all(is_midnight)
            {
                (*content, is_found) = (Ok(Content::Midnights(step)), true);
            }
        }
        is_found
    }

    /// The first cells of a column, which cost no more than its first page.
    fn sample(&self, column: usize) -> Result<Vec<(String, Storage)>> {
        let (mut sample, mut cells) = (Vec::new(), Cells::default());
        for group in 0..self.reader.num_row_groups() {
            let most @ 1.. = rows_sampled(self.names.len()) - sample.len() else { break };
            cells.reset(&[0]);
            let rows = self.decode(group, column, most, &mut cells, 0)?;
            sample.extend(
                (0..rows).map(|row| cells.get(0, row)).map(|(text, form)| (trimmed(&text).into(), form)),
            );
        }
        Ok(sample)
    }

    /// Puts at `most` so many rows of a column at `place` in `cells`, and says how many.
    fn decode(
        &self,
        group: usize,
        column: usize,
        most: usize,
        cells: &mut Cells,
        place: usize,
    ) -> Result<usize> {
        let (guard, content) = (&self.guard, self.content(column)?);
        let Ok(all) = u32::try_from(self.reader.metadata().row_group(group).num_rows()) else {
            bail!(guard.damage("a row group has an impossible number of rows"));
        };
        let (rows, is_whole) = (most.min(all as usize), all as usize <= most);
        let reader =
            guard.call(|| self.reader.get_row_group(group)?.get_column_reader(self.columns[column].0))?;
        Chunk { guard, content, rows, is_whole, cells, column: place, nulls: Vec::new() }.decode(reader)?;
        Ok(rows)
    }
}

struct Parquet {
    groups: Arc<RowGroups>,
    next: usize,
    notes: Notes,
}

impl Source for Parquet {
    fn next(&mut self, wanted: &[usize], _: &mut Cells) -> Result<Option<Decode>> {
        let (groups, group) = (self.groups.clone(), self.next);
        let (readable, unreadable): (Vec<usize>, Vec<usize>) =
            wanted.iter().partition(|&&column| groups.columns[column].1.is_ok());
        for &column in &unreadable {
            // Columns that are only listed come after those of a span, and make up the whole table.
            let is_only_listed =
                wanted.len() == groups.names.len() && !wanted.iter().take(2).any(|&needed| needed == column);
            if !is_only_listed {
                groups.content(column)?;
            }
            self.notes
                .add(format!("column {} cannot be read, and is left empty", quoted(&groups.names[column])));
        }
        if group == groups.reader.num_row_groups() {
            return Ok(None);
        }
        self.next += 1;
        Ok(Some(Box::new(move |cells| {
            cells.text.clear();
            let mut rows = 0;
            for column in readable {
                rows = groups.decode(group, column, usize::MAX, cells, column)?;
            }
            for column in unreadable {
                (0..rows).for_each(|_| cells.push(column, b"", Storage::Text));
            }
            cells.lines.extend(0..rows as u32);
            cells.line_count = rows as u64;
            Ok(())
        })))
    }
}
