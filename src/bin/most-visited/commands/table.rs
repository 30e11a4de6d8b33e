//! `route` and `spans`.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::Result;

use super::{line_width, naming, note, stdout_width};
use crate::args::{Route, Spans, Table};
use crate::axis::{Buckets, Notation, Width, Zone};
use crate::count::{self, Counts};
use crate::input::source;
use crate::input::table::{self, Request, Sink, Summary};
use crate::output::format::{Format, Report};
use crate::output::view::View;
use crate::output::{chart, file, picture};

pub fn route(args: &Route) -> Result<()> {
    let request = Request { start: args.column.clone(), ..request(&args.table) };
    let mut routes = count::Routes::new(args.turns, zone(&args.table));
    let summary = read(&args.table, &request, &mut routes)?;
    write(&args.table, &request, routes.finish(summary, args.table.every.map(Width::step))?)
}

pub fn spans(args: &Spans) -> Result<()> {
    let name = path(&args.table).map(|path| path.to_string_lossy().to_lowercase()).unwrap_or_default();
    let request = Request {
        spans: true,
        start: args.start.clone(),
        end: args.end.clone(),
        weight: args.weight.clone(),
        bed: args.bed || name.ends_with(".bed") || name.ends_with(".bed.gz"),
        ..request(&args.table)
    };
    let mut spans = count::Spans::new(args.inclusive, zone(&args.table));
    let summary = read(&args.table, &request, &mut spans)?;
    write(&args.table, &request, spans.finish(summary, args.table.every.map(Width::step))?)
}

fn path(args: &Table) -> Option<&Path> {
    args.file.as_deref().filter(|&path| path != "-")
}

fn zone(args: &Table) -> Zone {
    args.tz.clone().unwrap_or(Zone::UTC)
}

fn request(args: &Table) -> Request {
    let notation = Notation {
        time_format: args.time_format.clone(),
        zone: args.tz.clone(),
        mark: args.decimal,
        ..Notation::default()
    };
    Request { group: args.by.clone(), skip_bad: args.skip_bad, notation, ..Request::default() }
}

fn read(args: &Table, request: &Request, sink: &mut impl Sink) -> Result<Summary> {
    args.pictures.svg.as_ref().map_or(Ok(()), |svg| file::ensure_apart(svg, path(args)))?;
    naming(path(args), source::open(path(args)).and_then(|source| table::read(source, request, sink)))
}

fn write(args: &Table, request: &Request, counts: Counts) -> Result<()> {
    let view = match (args.at_least, args.every) {
        (Some(least), _) => View::AtLeast(least),
        (_, Some(width)) if !counts.groups.is_empty() => View::Every(Buckets::new(&counts.axis, width)?),
        _ if args.runs => View::Runs,
        _ => View::Peak,
    };
    let grouped = request.bed || request.group.is_some();
    let report = Report {
        counts: &counts,
        view: &view,
        format: args.format,
        grouped,
        to_terminal: io::stdout().is_terminal(),
    };
    report.check()?;
    if let Some(svg) = &args.pictures.svg {
        let name = path(args).and_then(Path::file_name).map(|name| name.to_string_lossy());
        file::write(svg, &picture::draw(&counts, name.as_deref(), args.at_least))?;
    }
    counts.notes.iter().for_each(|text| note(text));
    report.write(&mut io::stdout().lock())?;
    match args.format {
        _ if !args.pictures.chart => {}
        Format::Table => write!(io::stdout(), "\n{}", chart::draw(&counts, stdout_width()))?,
        _ => {
            let width = line_width(terminal_size::terminal_size_of(io::stderr()));
            io::stderr().write_all(chart::draw(&counts, width).as_bytes())?;
        }
    }
    Ok(())
}
