//! Turns flags into the engine's query and question. The engine checks them.

use std::io;
use std::path::Path;

use super::args::table::{Common, Events, Route, Spans};
use crate::table::{Input, Query, Question};

pub fn of_spans(args: &Spans) -> Query {
    let query =
        Query::spans().inclusive(args.inclusive).overnight(args.overnight).bed(args.bed).split(args.split);
    let query = with_each(query, Query::start, &args.start);
    let query = with_each(query, Query::end, &args.end);
    let query = with_each(query, Query::duration, &args.duration);
    let query = with_each(query, Query::unit, &args.unit);
    let query = with_each(query, Query::weight, &args.weight);
    let query = with_each(query, Query::distinct, &args.distinct);
    let query = with_each(query, Query::open_end, &args.open_end);
    let query = with_each(query, Query::genome, args.genome.as_deref().map(input));
    with_common(query, &args.common)
}

pub fn of_events(args: &Events) -> Query {
    let query = with_each(Query::events(), Query::column, &args.column);
    let query = with_each(query, Query::open, args.open.clone());
    let query = with_each(query, Query::close, args.close.clone());
    let query = with_each(query, Query::change, &args.change);
    let query = with_each(query, Query::id, &args.id);
    let query = with_each(query, Query::weight, &args.weight);
    with_common(query, &args.common)
}

pub fn of_route(args: &Route) -> Query {
    let query = with_each(Query::route().turns(args.turns), Query::column, &args.column);
    with_common(query, &args.common)
}

fn with_common(query: Query, args: &Common) -> Query {
    let query = with_each(query, Query::by, &args.by);
    let query = with_each(query, Query::filter, args.conditions.clone());
    let query = with_each(query, Query::filter_by_pattern, args.patterns.clone());
    let query = with_each(query, Query::epoch, &args.epoch);
    let query = with_each(query, Query::from, &args.from);
    let query = with_each(query, Query::to, &args.to);
    let query = with_each(query, Query::sheet, &args.sheet);
    let query = with_each(query, Query::tz, &args.tz);
    let query = with_each(query, Query::time_format, &args.time_format);
    let query = with_each(query, Query::decimal, &args.decimal);
    query.skip_bad(args.skip_bad)
}

pub fn question(args: &Common, is_list: bool) -> Question {
    let question = if is_list {
        Question::list()
    } else if args.summary {
        Question::summary()
    } else if let Some(cycle) = &args.cycle {
        Question::cycle(cycle)
    } else if let Some(least) = &args.at_least {
        Question::at_least(least)
    } else if args.histogram {
        Question::histogram()
    } else if args.ties {
        Question::ties()
    } else if let Some(width) = &args.every {
        Question::buckets(width)
    } else if args.runs {
        Question::runs()
    } else {
        Question::peak()
    };
    with_each(question, Question::every, &args.every).zeros(args.zeros)
}

/// `-` is stdin.
pub fn input(path: &Path) -> Input {
    if is_stdin(path) { Input::reader(io::stdin()).named("stdin") } else { Input::path(path) }
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Calls a builder's method once for each value that a flag was given.
fn with_each<B, V>(mut builder: B, method: fn(B, V) -> B, values: impl IntoIterator<Item = V>) -> B {
    for value in values {
        builder = method(builder, value);
    }
    builder
}
