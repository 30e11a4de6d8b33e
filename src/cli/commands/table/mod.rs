//! `route`, `spans` and `events`: read, count, view, write.

mod bounds;
mod genome;
mod remarks;

use std::io::{self, IsTerminal, Write};

use crate::Error;
use anyhow::{Result, anyhow};

use super::{line_width, note, stdout_width};
use crate::cli::file;
use crate::cli::formats::{Format, Report};
use crate::cli::options::Options;
use crate::table::axis::{Conventions, Step, Width};
use crate::table::count::{Counter, Counts, Scope, Uncountable};
use crate::table::pictures::Picture;
use crate::table::read::{Counting, Findings, Reader, naming};
use crate::table::views::{Question, Sources};

pub fn run(mut options: Options) -> Result<()> {
    if let Some(svg) = &options.pictures.svg {
        let paths = options.inputs.iter().map(|input| input.path.as_deref());
        paths
            .chain(options.genome.as_deref().map(Some))
            .try_for_each(|path| file::ensure_apart(svg, path))?;
    }
    let is_list = matches!(options.question, Question::List);
    for input in options.inputs.iter_mut().filter(|_| is_list) {
        naming(Some(input.name()), input.keep())?;
    }
    let reader = Reader::new(&options.request);
    let (counts, findings) = count(&options, &reader)?;
    let notes = &reader.notes;
    let view = options.question.view(&counts, Sources { reader: &reader, inputs: &options.inputs })?;
    let group_columns = if is_list { 0 } else { findings.group_columns };
    let report =
        Report { counts: &counts, view: &*view, group_columns, is_for_terminal: io::stdout().is_terminal() };
    options.format.check(&report, notes)?;
    remarks::add(&options, &counts, &findings, notes);

    let source = match &options.inputs[..] {
        [only] => only.path.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy()),
        _ => None,
    };
    let picture = Picture {
        counts: &counts,
        question: options.question,
        title: options.pictures.title.as_deref(),
        label: options.pictures.label.as_deref().or(findings.weight.as_deref()),
        source: source.as_deref(),
    };
    if let Some(svg) = &options.pictures.svg {
        file::write(svg, &picture.svg())?;
    }
    notes.take().iter().for_each(|text| note(&text.message(&crate::cli::Flags)));
    options.format.write(&report, &mut io::stdout().lock())?;
    match options.format {
        _ if !options.pictures.chart => {}
        Format::Table => write!(io::stdout(), "\n{}", picture.chart(stdout_width()))?,
        _ => {
            let width = line_width(terminal_size::terminal_size_of(io::stderr()));
            io::stderr().write_all(picture.chart(width).as_bytes())?;
        }
    }
    drop(view);
    // Freeing a million groups one by one would only delay the exit.
    std::mem::forget(counts);
    Ok(())
}

fn count(options: &Options, reader: &Reader) -> Result<(Counts, Findings)> {
    let spelling = &options.request.hints.spelling;
    let sizes = options.genome.as_deref().map(genome::read).transpose()?;
    let zone = spelling.zone();
    // Every row of BED counts towards the length of its chromosome.
    let is_bed = options.request.hints.is_bed;
    let window = &|mut found: Conventions| {
        found.domain.filter(|_| !is_bed).and_then(|_| bounds::read(options, &mut found).ok())
    };
    let sink =
        Counting { window, counter: Counter::new(options.rule, zone.clone()), points: options.points, zone };
    let mut findings = reader.read(&options.inputs, &sink)?;
    findings.totals.report(&options.request.meaning, &reader.notes)?;
    sizes.iter().for_each(|sizes| genome::add_chromosomes(sizes, reader, findings.group_columns));

    let [from, to] = match sink.counter.window.get() {
        Some(&window) => window,
        None => bounds::read(options, &mut findings.conventions)?,
    };
    let scope = Scope {
        ends: options.ends,
        from,
        to,
        also_exact: options.question.width().map_or(Step::Day, Width::step),
        chromosomes: is_bed.then(|| sizes.unwrap_or_default()),
    };
    let names = reader.group_names();
    if !matches!(options.question, Question::List) {
        reader.forget_names();
    }
    let counts = sink.counter.finish(names, |step| spelling.axis(findings.conventions, step), &scope);
    let counts = counts.map_err(|why| match why {
        Uncountable::OpenAtTheEnd => anyhow!("{} is too large to be followed by an open end", i64::MAX),
        Uncountable::Tally(Error::OutOfMemory) => anyhow!(crate::cli::OUT_OF_MEMORY),
        Uncountable::Tally(error) => {
            anyhow!("the weights cannot be added up: {error}; give them a larger unit, or fewer decimals")
        }
    })?;
    Ok((counts, findings))
}
