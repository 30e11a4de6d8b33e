//! A query, checked and settled once into the plain options that the later stages take.

mod bed;
mod checks;
mod genome;
mod window;

pub use genome::{GenomeError, GenomeFault};
pub use window::Window;

use super::axis::{Epoch, Mark, ParseOptions, TimeFormat, Unit, Zone};
use super::bind::{Meaning, Request, Signal, SpanRequest, Test, Wanted};
use super::count::{Ends, Points, Rule, Sequences};
use super::error::Result;
use super::input::Input;
use super::monitor::Monitor;
use super::query::{Query, Rows};
use super::settings::{Expected, Settings, UsageError};
use super::sources::{Hints, names};
use super::wording::Setting;

pub struct Plan {
    pub query: Query,
    pub inputs: Vec<Input>,
    pub rows: Rows,
    pub request: Request,
    pub ends: Ends,
    pub rule: Rule,
    /// If the rows are a route, which of its points count.
    pub route: Option<Points>,
    pub window: Window,
    pub sequences: Option<Sequences>,
    pub monitor: Monitor,
}

impl Plan {
    pub fn new(query: &Query, inputs: Vec<Input>) -> Result<Self> {
        checks::check(query)?;
        if inputs.is_empty() {
            return Err(UsageError::NoInputs.into());
        }
        let settings = &query.settings;
        let is_route = query.rows == Rows::Route;
        let ends = if is_route || settings.has(Setting::Inclusive) { Ends::Included } else { Ends::Excluded };
        let rule = match query.rows {
            Rows::Events => Rule::Balance,
            Rows::Spans if settings.has(Setting::Distinct) => Rule::Distinct,
            Rows::Spans | Rows::Route => Rule::Sum,
        };
        let points = if settings.has(Setting::Turns) { Points::Turns } else { Points::All };

        let hints = hints(query)?;
        let request = Request {
            meaning: meaning(query, ends, &hints.options)?,
            leading_group: None,
            groups: settings.values(Setting::By),
            member: settings.value(Setting::Distinct).or(settings.value(Setting::Id)),
            weight: settings.value(Setting::Weight),
            tests: tests(query, &[Setting::Where, Setting::Match], &hints.options)?,
            measures_left_out_rows: !settings.has(Setting::From) || !settings.has(Setting::To),
            skips_bad_rows: settings.has(Setting::SkipBad),
            hints,
        };
        let mut plan = Self {
            query: query.clone(),
            inputs,
            rows: query.rows,
            window: Window::new(settings, request.hints.options.clone(), ends)?,
            request,
            ends,
            rule,
            route: is_route.then_some(points),
            sequences: None,
            monitor: query.monitor.clone(),
        };
        if bed::applies(query, &plan.inputs)? {
            bed::apply(query, &mut plan)?;
        }
        Ok(plan)
    }

    pub fn options(&self) -> &ParseOptions {
        &self.request.hints.options
    }

    pub fn zone(&self) -> &Zone {
        self.options().zone()
    }
}

fn tests(query: &Query, settings: &[Setting], options: &ParseOptions) -> Result<Vec<Test>> {
    let mut tests = Vec::new();
    for &setting in settings {
        for condition in query.conditions(setting) {
            tests.push(Test::new(setting, &condition, options)?);
        }
    }
    Ok(tests)
}

fn meaning(query: &Query, ends: Ends, options: &ParseOptions) -> Result<Meaning> {
    let settings = &query.settings;
    let column = settings.value(Setting::Column);
    Ok(match query.rows {
        Rows::Route => Meaning::Route { column },
        Rows::Events => {
            let signal = match settings.value(Setting::Change) {
                Some(change) => Signal::Change(change),
                None => Signal::Words {
                    opens: tests(query, &[Setting::Open], options)?,
                    closes: tests(query, &[Setting::Close], options)?,
                },
            };
            Meaning::Events { column, signal }
        }
        Rows::Spans => Meaning::Spans(SpanRequest {
            start: settings.value(Setting::Start),
            end: settings.value(Setting::End),
            duration: settings.value(Setting::Duration),
            fixed_columns: None,
            unit: settings.parsed(Setting::Unit, Expected::Unit, Unit::named)?,
            ends,
            is_overnight: settings.has(Setting::Overnight),
            open_ends: settings
                .values(Setting::OpenEnd)
                .iter()
                .map(|value| Wanted::value(value, options))
                .collect(),
        }),
    })
}

fn hints(query: &Query) -> Result<Hints> {
    use Setting::{
        By, Change, Close, Column, Distinct, Duration, End, Id, Match, Open, Start, Weight, Where,
    };
    let settings = &query.settings;
    let mut position_columns = Vec::new();
    for setting in [Column, Start, End] {
        position_columns.extend(settings.value(setting));
    }
    let mut other_columns = Vec::new();
    for setting in [By, Change, Distinct, Id, Weight] {
        other_columns.extend(settings.values(setting));
    }
    let options = parse_options(settings)?;
    // A length such as `30m` need not be the name of any column.
    if let Some(duration) = settings.value(Duration)
        && (names::as_number(&duration).is_some() || !options.could_be_length(&duration))
    {
        other_columns.push(duration);
    }
    for setting in [Where, Match, Open, Close] {
        other_columns.extend(query.conditions(setting).into_iter().map(|condition| condition.column));
    }
    Ok(Hints {
        expects_pair: query.rows == Rows::Spans,
        may_be_one_column: query.rows == Rows::Route && other_columns.is_empty(),
        position_columns,
        other_columns,
        sheet: settings.value(Setting::Sheet),
        placeholders: settings.values(Setting::OpenEnd),
        options,
        ..Hints::default()
    })
}

fn parse_options(settings: &Settings) -> Result<ParseOptions> {
    let format = match settings.value(Setting::TimeFormat) {
        Some(value) => Some(TimeFormat::new(&value).map_err(|why| UsageError::BadFormat { value, why })?),
        None => None,
    };
    let mark_named = |name: &str| match name {
        "point" => Some(Mark::Point),
        "comma" => Some(Mark::Comma),
        _ => None,
    };
    Ok(ParseOptions {
        format,
        epoch: settings.parsed(Setting::Epoch, Expected::Epoch, Epoch::named)?,
        zone: settings.parsed(Setting::Tz, Expected::Zone, Zone::named)?,
        mark: settings.parsed(Setting::Decimal, Expected::DecimalMark, mark_named)?,
    })
}
