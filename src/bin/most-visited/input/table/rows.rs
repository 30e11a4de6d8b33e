//! The tolerant reader: takes any row, and says what is wrong with a bad one.

use anyhow::{Result, anyhow, bail};

use super::columns::show;
use super::shape::{MAX_ROW, Shape, unsplit_error};
use super::split::{Dialect, Row, Separator, Unsplit};
use super::{Columns, Record, Request, Sink, Summary};
use crate::axis::Unread;
use crate::input::text::{decode, is_blank, quoted};

/// How much input may wait for a value that settles how to read it.
const MAX_WAITING: usize = 64 << 20;

pub struct Rows<'a, S> {
    shape: Shape,
    summary: Summary,
    request: &'a Request,
    sink: &'a mut S,
    /// Input that is not yet counted: part of a row, or all the rows that wait.
    pending: Vec<u8>,
    next: Cursor,
    /// The row that can be read two ways, and the error to give if nothing settles it.
    waiting: Option<(Cursor, String)>,
    has_rows: bool,
    /// How many rows were bad, and what was wrong with the first.
    skipped: Option<(u64, String)>,
}

#[derive(Clone, Copy)]
struct Cursor {
    offset: usize,
    line: u64,
}

/// Why a row is not counted: the message, and what is to be done about it.
enum Fault {
    Bad(String),
    TwoWays(String),
    Fatal(String),
}

impl<'a, S: Sink> Rows<'a, S> {
    pub fn new(shape: Shape, summary: Summary, request: &'a Request, sink: &'a mut S) -> Self {
        let next = Cursor { offset: 0, line: shape.first_line };
        Self {
            shape,
            summary,
            request,
            sink,
            pending: Vec::new(),
            next,
            waiting: None,
            has_rows: false,
            skipped: None,
        }
    }

    pub fn is_between_rows(&self) -> bool {
        self.pending.is_empty()
    }

    /// Takes rows that the fast path has read, one to a line.
    pub fn add_all(&mut self, columns: Columns) {
        self.next.line += columns.starts.len() as u64;
        self.has_rows = true;
        self.sink.add_all(columns);
    }

    pub fn feed(&mut self, text: &[u8]) -> Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.pending.extend(text);
        self.read_pending(false)?;
        match &self.waiting {
            Some((_, why)) if self.pending.len() > MAX_WAITING => {
                bail!("{why} (no value within 64 MiB settles it)")
            }
            Some(_) => {}
            None => drop(self.pending.drain(..std::mem::take(&mut self.next.offset))),
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Summary> {
        self.read_pending(true)?;
        if let Some((_, why)) = self.waiting {
            bail!(why);
        }
        if let Some((count, first)) = self.skipped {
            let rows = if count == 1 { "1 bad row".into() } else { format!("{count} bad rows") };
            let joined = if self.request.spans { "" } else { ", and the route joins across the gaps" };
            self.summary.notes.push(format!("skipped {rows}{joined}; the first is {first}"));
        } else if !self.has_rows {
            self.summary.notes.push("the table has a header but no rows".into());
        }
        Ok(self.summary)
    }

    fn read_pending(&mut self, at_end: bool) -> Result<()> {
        let mut row = Row::default();
        while self.next.offset < self.pending.len() {
            let this = self.next;
            match self.split(&mut row, at_end) {
                Ok(()) if row.length <= MAX_ROW + 2 => {}
                Err(Unsplit::Incomplete) if self.pending.len() - this.offset <= MAX_ROW + 1 => break,
                unsplit => {
                    return Err(unsplit_error(&unsplit.err().unwrap_or(Unsplit::Incomplete), this.line));
                }
            }
            self.next = Cursor { offset: this.offset + row.length, line: this.line + row.lines };
            if self.is_filler(&row) {
                continue;
            }
            if self.waiting.is_some() {
                self.look_ahead(&row);
            } else if self.shape.is_lone_row {
                self.read_lone_row(&row, this)?;
            } else {
                let outcome = self.read_row(&row, this.line);
                self.settle(outcome, this)?;
            }
        }
        Ok(())
    }

    fn split(&self, row: &mut Row, at_end: bool) -> Result<(), Unsplit> {
        let (text, dialect) = (&self.pending[self.next.offset..], self.shape.dialect);
        row.split(text, dialect, at_end)?;
        if dialect.separator == Separator::WideSpaces && row.cells().len() < self.shape.width {
            // A wide value has left only one space.
            row.split(text, Dialect { separator: Separator::Spaces, ..dialect }, at_end)?;
        }
        Ok(())
    }

    /// A blank row or a comment. With the table's width, `#1,…` is data, and `#N/A` a bad value.
    fn is_filler(&self, row: &Row) -> bool {
        if !row.marked {
            return row.cells().all(|cell| decode(cell).trim_matches(is_blank).is_empty());
        }
        let first = row.cell(0).unwrap_or_default();
        let is_prose = first == b"#"
            || first.starts_with(b"# ")
            || first.starts_with(b"##")
            || first.starts_with(b"```");
        let separated = matches!(self.shape.dialect.separator, Separator::Byte(_)) && self.shape.width > 1;
        self.shape.dialect.bed || row.cells().len() != self.shape.width || (is_prose && !separated)
    }

    /// Goes back to the waiting row if this one settles anything.
    fn look_ahead(&mut self, row: &Row) {
        for cell in self.shape.columns.values().filter_map(|column| row.cell(column)) {
            if self.summary.notation.observe(decode(cell).trim_matches(is_blank))
                && let Some((cursor, _)) = self.waiting.take()
            {
                self.next = cursor;
            }
        }
    }

    fn settle(&mut self, outcome: Result<(), Fault>, row: Cursor) -> Result<()> {
        match outcome {
            Ok(()) => self.has_rows = true,
            Err(Fault::Bad(why)) if self.request.skip_bad => self.skipped.get_or_insert((0, why)).0 += 1,
            Err(Fault::Bad(why)) => bail!("{why}; mend the row, or pass over such rows with --skip-bad"),
            Err(Fault::TwoWays(why)) => self.waiting = self.waiting.take().or(Some((row, why))),
            Err(Fault::Fatal(why)) => return Err(anyhow!(why)),
        }
        Ok(())
    }

    fn read_lone_row(&mut self, row: &Row, cursor: Cursor) -> Result<()> {
        let filled = row.cells().enumerate().filter(|(_, cell)| !cell.is_empty());
        for (column, _) in filled {
            self.shape.columns.start = column;
            let outcome = self.read_cells(row, cursor.line);
            self.settle(outcome, cursor)?;
        }
        Ok(())
    }

    fn read_row(&mut self, row: &Row, line: u64) -> Result<(), Fault> {
        let (cells, width) = (row.cells().len(), self.shape.width);
        let too_many = !self.shape.dialect.bed && row.cells().skip(width).any(|cell| !cell.is_empty());
        // Between aligned columns, a missing cell shifts the others.
        let aligned = self.shape.dialect.separator.is_aligned();
        let outcome = if too_many || (aligned && cells < width && !self.shape.dialect.bed) {
            let hint = if too_many { " (a cell that holds the separator needs quotes)" } else { "" };
            Err(Fault::Bad(format!(
                "line {line}: the table has {width} columns, but this row has {cells}{hint}"
            )))
        } else {
            self.read_cells(row, line)
        };
        match outcome {
            Err(Fault::Bad(_)) if self.repeats_header(row) => Ok(()),
            outcome => outcome,
        }
    }

    fn repeats_header(&self, row: &Row) -> bool {
        let same = |(cell, name): (&[u8], &String)| {
            decode(cell).trim_matches(|c| is_blank(c) || c == '"').eq_ignore_ascii_case(name)
        };
        row.cells().len() == self.shape.names.len() && row.cells().zip(&self.shape.names).all(same)
    }

    fn read_cells(&mut self, row: &Row, line: u64) -> Result<(), Fault> {
        let Self { shape: Shape { columns, names, .. }, summary: Summary { notation, .. }, sink, .. } = self;
        let place = |column: usize| format!("line {line}, {}", show(names, column));
        let bytes = |column: usize| {
            row.cell(column).ok_or_else(|| Fault::Bad(format!("{}: the cell is missing", place(column))))
        };
        let shown = |column: usize| quoted(&decode(row.cell(column).unwrap_or_default()));
        let fault = |column: usize, unread: Unread| match unread {
            Unread::Bad(_) if row.cell(column) == Some(&[]) => {
                Fault::Bad(format!("{}: the cell is empty", place(column)))
            }
            Unread::Bad(why) => Fault::Bad(format!("{}: {} {why}", place(column), shown(column))),
            Unread::TwoWays(why) => Fault::TwoWays(format!("{}: {} {why}", place(column), shown(column))),
            Unread::Fatal(why) => Fault::Fatal(format!("{}: {} {why}", place(column), shown(column))),
        };

        let group = columns.group.map_or(Ok(&[][..]), bytes)?;
        let mut read =
            |column: usize, text: &str| notation.read(text).map_err(|unread| fault(column, unread));
        let start = read(columns.start, decode(bytes(columns.start)?).trim_matches(is_blank))?;
        let end =
            columns.end.map_or(Ok(None), |column| match decode(bytes(column)?).trim_matches(is_blank) {
                "" => Ok(None),
                text => read(column, text).map(Some),
            })?;
        let weight = columns.weight.map_or(Ok(1), |column| {
            notation
                .read_weight(decode(bytes(column)?).trim_matches(is_blank))
                .map_err(|unread| fault(column, unread))
        })?;
        sink.add(Record { group, start, end, weight }).map_err(|_| {
            let end = columns.end.unwrap_or(columns.start);
            Fault::Bad(format!(
                "{}: the end {} is before the start {}",
                place(end),
                shown(end),
                shown(columns.start)
            ))
        })
    }
}
