//! Chooses the layout and the columns of spans: by the query, and then by the header and the sample.

mod dates;
mod durations;
mod headings;
mod pairs;

use super::columns::{ColumnError, ColumnNote, Columns, Field};
use super::layouts::{
    Anchor, BLOCK_COLUMNS, Blocks, Feature, Lasting, Layout, Span, SpanColumns, SpanRequest,
};
use crate::table::axis::{ParseOptions, ValueType};
use crate::table::count::Ends;
use crate::table::error::Result;
use crate::table::sources::Storage;

enum Choice {
    Pair { start: Field, end: Field },
    Lasting { anchor: Anchor, position: Field, duration: usize },
}

struct Chooser<'a> {
    request: &'a SpanRequest,
    columns: &'a Columns<'a>,
    options: &'a ParseOptions,
    /// The columns that could hold positions, in order.
    free: Vec<usize>,
    /// The fields that the query gives.
    start: Option<Field>,
    end: Option<Field>,
}

pub fn spans(request: &SpanRequest, columns: &Columns, options: &ParseOptions) -> Result<Box<dyn Layout>> {
    let start = request.start.as_deref().map(|asked| columns.field(asked)).transpose()?;
    let end = request.end.as_deref().map(|asked| columns.field(asked)).transpose()?;
    let duration = request.duration.as_deref().map(|asked| columns.find(asked)).transpose()?;
    let chooser = Chooser { request, columns, options, free: columns.free(2), start, end };
    if let Some(fixed) = request.fixed_columns {
        return Ok(chooser.fixed(fixed));
    }

    let choice = if let (Some(start), Some(end)) = (&chooser.start, &chooser.end) {
        Some(Choice::Pair { start: start.clone(), end: end.clone() })
    } else if let Some(duration) = duration {
        chooser.beside_duration(duration)
    } else {
        chooser.by_header()
    };
    let Some(mut choice) = choice else {
        return Err(
            ColumnError::WhichSpans { has_duration: duration.is_some(), columns: columns.list() }.into()
        );
    };
    chooser.add_date(&mut choice);
    Ok(match choice {
        Choice::Pair { start, end } => Box::new(chooser.span(start, end)),
        Choice::Lasting { anchor, position, duration } => {
            Box::new(chooser.lasting(anchor, position, duration)?)
        }
    })
}

impl Chooser<'_> {
    fn fixed(self, fixed: SpanColumns) -> Box<dyn Layout> {
        let whole = Span {
            start: self.start.unwrap_or(Field::of(fixed.start)),
            end: self.end.unwrap_or(Field::of(fixed.end)),
            request: self.request.clone(),
            ends_look_like_lengths: false,
        };
        let has_blocks = BLOCK_COLUMNS.iter().all(|&column| column < self.columns.preview.width);
        if has_blocks || fixed.blocks == Blocks::EachBlock {
            Box::new(Feature { whole, blocks: fixed.blocks })
        } else {
            Box::new(whole)
        }
    }

    fn span(&self, start: Field, end: Field) -> Span {
        let Columns { preview, notes, .. } = self.columns;
        let is_named =
            self.named_pairs().iter().any(|pair| pair.start == start.last() && pair.end == end.last());
        let is_obvious = self.free.len() <= 2 && (is_named || preview.names.is_empty());
        if !is_obvious && (self.start.is_none() || self.end.is_none()) {
            notes.add(ColumnNote::ReadingSpans { start: start.names(preview), end: end.names(preview) });
        }
        if self.request.unit.is_some() {
            notes.add(ColumnNote::UnitIgnored);
        }
        let ends_look_like_lengths = match start.single() {
            Some(start) if !is_named => self.look_like_lengths(start, end.last()),
            _ => false,
        };
        Span { start, end, request: self.request.clone(), ends_look_like_lengths }
    }

    fn look_like_lengths(&self, start: usize, end: usize) -> bool {
        let end_type = self.columns.value_type(end);
        match self.columns.value_type(start) {
            Some(ValueType::Number) if end_type == Some(ValueType::Number) => {
                self.is_backwards(start, end) == Some(true)
            }
            Some(ValueType::Clock) => end_type == Some(ValueType::Number),
            _ => !matches!(end_type, Some(ValueType::Date | ValueType::DateAndTime)),
        }
    }

    fn lasting(&self, anchor: Anchor, position: Field, column: usize) -> Result<Lasting> {
        let Columns { preview, notes, .. } = self.columns;
        let request = self.request;
        let duration = Field::of(column);
        let position_type = position.single().and_then(|column| self.columns.value_type(column));
        let is_on_numbers = self.options.format.is_none() && position_type == Some(ValueType::Number);
        if request.ends == Ends::Included {
            return Err(ColumnError::InclusiveLength { duration: duration.names(preview) }.into());
        }
        if is_on_numbers && request.unit.is_some() {
            return Err(ColumnError::UnitOnNumbers.into());
        }
        if !self.is_given() || request.duration.is_none() {
            let position = position.names(preview);
            notes.add(ColumnNote::ReadingDurations { anchor, position, duration: duration.names(preview) });
        }

        let mut unit = request.unit;
        if unit.is_none()
            && !self.stores_its_unit(column)
            && let Some(named) = headings::unit_of(self.columns.name(column))
        {
            unit = Some(named.unit);
            let duration = duration.names(preview);
            if is_on_numbers {
                notes.add(ColumnNote::AddedAsNumber { duration });
            } else {
                notes.add(ColumnNote::UnitFromHeader { duration, word: named.word });
            }
        }
        Ok(Lasting { anchor, position, duration, unit, request: request.clone() })
    }

    /// Whether the source stores a column as lengths of time, which no header can overrule.
    fn stores_its_unit(&self, column: usize) -> bool {
        let mut rows =
            self.columns.preview.sample.iter().filter(|row| row.value_type(column).is_some()).peekable();
        rows.peek().is_some()
            && rows.all(|row| {
                row.storage(column) == Storage::Typed && row.value_type(column) == Some(ValueType::Clock)
            })
    }

    fn is_given(&self) -> bool {
        self.start.is_some() || self.end.is_some()
    }

    fn is_free(&self, column: usize) -> bool {
        self.free.binary_search(&column).is_ok()
    }
}
