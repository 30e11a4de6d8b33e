//! Chooses the layout and the columns of spans: by the flags, and then by the header and the sample.

mod dates;
mod durations;
mod headings;
mod pairs;

use anyhow::{Context, Result, ensure};

use super::columns::{Columns, Field};
use super::layouts::{Anchor, Feature, Lasting, Layout, Span, SpanRequest};
use crate::table::axis::ValueType;
use crate::table::count::Ends;
use crate::table::sources::Hints;

enum Choice {
    Pair(Field, Field),
    /// A start or an end, and the column of durations.
    Lasting(Anchor, Field, usize),
}

struct Chooser<'a> {
    request: &'a SpanRequest,
    columns: &'a Columns<'a>,
    hints: &'a Hints,
    /// The columns that could hold positions, in order.
    free: Vec<usize>,
    /// As given by flag.
    start: Option<Field>,
    end: Option<Field>,
}

pub fn spans(request: &SpanRequest, columns: &Columns, hints: &Hints) -> Result<Box<dyn Layout>> {
    let (start, end) = (columns.field(request.start.as_ref())?, columns.field(request.end.as_ref())?);
    let duration = request.duration.as_ref().map(|asked| columns.find(asked)).transpose()?;
    if hints.is_bed && duration.is_none() {
        let (start, end) = (start.unwrap_or(Field::of(1)), end.unwrap_or(Field::of(2)));
        let whole = Span { takes_empty_ends: false, ..Span::new(start, end, request) };
        return Ok(Box::new(Feature { whole, has_blocks: columns.head.width >= 12 }));
    }

    let chooser = Chooser { request, columns, hints, free: columns.free(2), start, end };
    let choice = match (&chooser.start, &chooser.end, duration) {
        (Some(start), Some(end), _) => Some(Choice::Pair(start.clone(), end.clone())),
        (.., Some(duration)) => chooser.beside(duration),
        _ => chooser.by_header(),
    };
    let flags = if duration.is_some() { "--start or --end" } else { "--start and --end, or --duration" };
    let choice = choice
        .with_context(|| format!("say which columns hold the spans with {flags}; {}", columns.list()))?;
    Ok(match chooser.with_date(choice) {
        Choice::Pair(start, end) => Box::new(chooser.span(start, end)),
        Choice::Lasting(anchor, position, duration) => Box::new(chooser.lasting(anchor, position, duration)?),
    })
}

impl Chooser<'_> {
    fn span(&self, start: Field, end: Field) -> Span {
        let Columns { head, notes, .. } = self.columns;
        let is_named = self.named_pairs().contains(&(start.last(), end.last()));
        let is_obvious = self.free.len() <= 2 && (is_named || head.names.is_empty());
        if !is_obvious && (self.start.is_none() || self.end.is_none()) {
            notes.add(format!("reading spans from {} to {}", start.show(head), end.show(head)));
        }
        if self.request.unit.is_some() {
            notes.add("--unit is ignored, because the spans have ends; name their lengths with --duration");
        }
        let ends_look_like_lengths = match [&start, &end].map(|field| self.columns.look(field.last())) {
            _ if is_named || start.single().is_none() => false,
            [Some(ValueType::Number), Some(ValueType::Number)] => {
                self.is_backwards(start.last(), end.last()) == Some(true)
            }
            [Some(ValueType::Clock), end] => end == Some(ValueType::Number),
            [_, end] => !matches!(end, Some(ValueType::Date | ValueType::DateAndTime)),
        };
        Span { ends_look_like_lengths, ..Span::new(start, end, self.request) }
    }

    fn lasting(&self, anchor: Anchor, position: Field, duration: usize) -> Result<Lasting> {
        let (Columns { head, notes, .. }, request) = (self.columns, self.request);
        let length = Field::of(duration).show(head);
        let is_numbers = self.hints.spelling.format.is_none()
            && position.single().and_then(|column| self.columns.look(column)) == Some(ValueType::Number);
        ensure!(
            request.ends == Ends::Excluded,
            "{length} looks like a length, which has no use for --inclusive; leave that out, or name the ends with --end"
        );
        ensure!(
            !is_numbers || request.unit.is_none(),
            "--unit is for times, and the positions are numbers; leave it out, or give --time-format %s for epoch seconds"
        );
        if !self.is_given() || request.duration.is_none() {
            let side = if anchor == Anchor::Start { "start" } else { "end" };
            notes.add(format!("reading spans that {side} at {} and last for {length}", position.show(head)));
        }
        let headed = headings::unit_of(self.columns.name(duration)).filter(|_| request.unit.is_none());
        notes.extend(headed.as_ref().map(|(word, _)| match is_numbers {
            true => {
                format!("the positions are numbers, so {length} is added to them as it is, whatever its unit")
            }
            false => format!("the unit of {length} is taken from its header: {word}"),
        }));
        let unit = request.unit.or(headed.map(|headed| headed.1));
        Ok(Lasting { anchor, position, duration: Field::of(duration), unit, request: request.clone() })
    }

    fn is_given(&self) -> bool {
        self.start.is_some() || self.end.is_some()
    }

    fn is_free(&self, column: usize) -> bool {
        self.free.binary_search(&column).is_ok()
    }
}
