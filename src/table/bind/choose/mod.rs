//! Chooses the layout and the columns of spans: by the query, and then by the header and the sample.

mod dates;
mod durations;
pub mod headings;
mod pairs;

use super::columns::{ColumnError, ColumnNote, Columns, Field, PositionRole};
use super::layouts::{
    Anchor, BLOCK_COLUMNS, Blocks, Feature, Lasting, Layout, Length, Span, SpanColumns, SpanRequest,
};
use crate::table::axis::{Conventions, Decimal, ParseOptions, Parser, Unit, ValueType};
use crate::table::count::Ends;
use crate::table::error::Result;
use crate::table::sources::Storage;
use headings::NamedUnit;

enum Choice {
    Pair {
        start: Field,
        end: Field,
    },
    /// The duration has no columns if it is the same for every row.
    Lasting {
        anchor: Anchor,
        position: Field,
        duration: Field,
    },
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
    let mut duration = None;
    if let Some(asked) = &request.duration {
        duration = Some(match columns.sum(asked) {
            Ok(field) => field,
            Err(_) if options.could_be_length(asked) => Field::default(),
            Err(error) => return Err(error),
        });
    }
    let chooser = Chooser { request, columns, options, free: columns.free(2), start, end };
    if let Some(fixed) = request.fixed_columns {
        return Ok(chooser.fixed(fixed));
    }

    let choice = if let (Some(start), Some(end)) = (&chooser.start, &chooser.end) {
        Some(Choice::Pair { start: start.clone(), end: end.clone() })
    } else if let Some(duration) = &duration {
        chooser.beside_duration(duration.clone())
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

    fn lasting(&self, anchor: Anchor, position: Field, duration: Field) -> Result<Lasting> {
        let Columns { preview, notes, .. } = self.columns;
        let request = self.request;
        let is_on_numbers = !self.options.insists_on_times() && self.columns.holds_numbers(&position);
        if request.ends == Ends::Included {
            return Err(ColumnError::InclusiveLength { duration: duration.names(preview) }.into());
        }
        if is_on_numbers && request.unit.is_some() {
            return Err(ColumnError::UnitOnNumbers.into());
        }

        let length = if let (Some(text), None) = (&request.duration, duration.columns().next()) {
            if !self.is_given() {
                notes.add(ColumnNote::ReadingPositions {
                    role: PositionRole::Spans(anchor),
                    position: position.names(preview),
                });
            }
            Length::Constant { text: text.clone(), length: self.constant(text.trim(), is_on_numbers)? }
        } else {
            if !self.is_given() || request.duration.is_none() {
                let position = position.names(preview);
                notes.add(ColumnNote::ReadingDurations {
                    anchor,
                    position,
                    duration: duration.names(preview),
                });
            }
            let units = duration.columns().map(|column| self.unit_of(column, is_on_numbers)).collect();
            Length::Columns { field: duration, units }
        };
        Ok(Lasting { anchor, position, length, request: request.clone() })
    }

    fn constant(&self, text: &str, is_on_numbers: bool) -> Result<Decimal> {
        let mut parser =
            Parser { options: self.options, conventions: Conventions::default(), doubts_points: false };
        let length = match parser.number(text, true) {
            Ok(number) if is_on_numbers || self.columns.preview.sample.is_empty() => Ok(number),
            Err(why) if is_on_numbers => Err(why),
            _ => parser.duration(text, true, self.request.unit),
        };
        length.map_err(|why| ColumnError::BadConstant { text: text.into(), why }.into())
    }

    /// The unit of the bare numbers in a column: the query's, or else the header's.
    fn unit_of(&self, column: usize, is_on_numbers: bool) -> Option<Unit> {
        if self.request.unit.is_some() || self.stores_its_unit(column) {
            return self.request.unit;
        }
        let NamedUnit { word, unit } = headings::unit_of(self.columns.name(column))?;
        let duration = Field::of(column).names(self.columns.preview);
        self.columns.notes.add(if is_on_numbers {
            ColumnNote::AddedAsNumber { duration }
        } else {
            ColumnNote::UnitFromHeader { duration, word }
        });
        Some(unit)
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
