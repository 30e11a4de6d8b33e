//! The flags of `route`, `spans` and `events`, checked and turned into enums, once.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::cli::args::Pictures;
use crate::cli::args::table::{Common, Events, Route, Spans};
use crate::cli::formats::Format;
use crate::stream::Input;
use crate::table::axis::ParseOptions;
use crate::table::bind::{Meaning, Request, Signal, SpanRequest};
use crate::table::count::{Ends, Points, Rule};
use crate::table::sources::Hints;
use crate::table::views::{Question, Zeros};

pub struct Options {
    pub inputs: Vec<Input>,
    pub request: Request,
    pub ends: Ends,
    pub rule: Rule,
    /// For a route, which of its points count.
    pub points: Option<Points>,
    pub from: Option<String>,
    pub to: Option<String>,
    pub genome: Option<PathBuf>,
    pub question: Question,
    pub format: Format,
    pub pictures: Pictures,
}

impl Options {
    pub fn of_route(Route { column, turns, common }: Route) -> Result<Self> {
        let mut options = Self::new(Meaning::Route { column: column.clone() }, common)?;
        let hints = &mut options.request.hints;
        (hints.is_single, hints.positions) = (hints.others.is_empty(), Vec::from_iter(column));
        Ok(Self {
            ends: Ends::Included,
            points: Some(if turns { Points::Turns } else { Points::All }),
            ..options
        })
    }

    pub fn of_spans(args: Spans) -> Result<Self> {
        let Spans { start, end, duration, weight, distinct, open_end, genome, common, .. } = args;
        ensure!(
            start.is_none() || end.is_none() || duration.is_none(),
            "--duration goes with --start or with --end, not with both"
        );
        ensure!(
            !args.list || common.format != Format::Bedgraph,
            "--format bedgraph cannot hold --list; use --format csv"
        );
        let ends = if args.inclusive { Ends::Included } else { Ends::Excluded };
        let open_ends: Vec<String> = open_end.iter().map(|value| value.trim().into()).collect();
        let positions = start.iter().chain(&end).cloned().collect();
        let others: Vec<String> = duration.iter().chain(&weight).chain(&distinct).cloned().collect();
        let spans = SpanRequest {
            start,
            end,
            duration,
            unit: args.unit,
            ends,
            is_overnight: args.overnight,
            open_ends: open_ends.clone(),
            splits_blocks: args.split,
        };
        let mut options = Self::new(Meaning::Spans(spans), common)?;

        let is_named_bed = |input: &Input| {
            [".bed", ".bed.gz"].iter().any(|suffix| input.name().to_lowercase().ends_with(suffix))
        };
        let is_bed = args.bed || options.inputs.iter().any(is_named_bed);
        let are_alike =
            options.inputs.iter().all(|input| input.path.is_none() || is_named_bed(input) == is_bed);
        ensure!(
            args.bed || are_alike,
            "only some of the files are named like BED; give --bed if all are, or read them apart"
        );
        ensure!(
            is_bed || !args.split && genome.is_none(),
            "--split and --genome are for BED; give --bed if the input is that"
        );
        ensure!(
            !is_bed || open_ends.is_empty() && !args.overnight,
            "BED has no open ends and no nights; leave out --open-end and --overnight"
        );

        let request = &mut options.request;
        request.hints.others.extend(others);
        request.hints =
            Hints { positions, is_pair: true, is_bed, open_ends, ..std::mem::take(&mut request.hints) };
        let rule = if distinct.is_some() { Rule::Distinct } else { Rule::Sum };
        (request.weight, request.member) = (weight, distinct);
        Ok(Self {
            ends,
            rule,
            genome,
            question: if args.list { Question::List } else { options.question },
            ..options
        })
    }

    pub fn of_events(Events { open, close, change, column, id, weight, common }: Events) -> Result<Self> {
        let signal_columns = open.iter().chain(&close).map(|condition| &condition.column);
        let others: Vec<String> = signal_columns.chain(&change).chain(&id).chain(&weight).cloned().collect();
        let signal = change.map_or(Signal::Words { opens: open, closes: close }, Signal::Change);
        let mut options = Self::new(Meaning::Events { column: column.clone(), signal }, common)?;
        let request = &mut options.request;
        request.hints.others.extend(others);
        (request.hints.positions, request.weight, request.member) = (Vec::from_iter(column), weight, id);
        Ok(Self { rule: Rule::Balance, ..options })
    }

    fn new(meaning: Meaning, args: Common) -> Result<Self> {
        let zeros = if args.zeros { Zeros::Shown } else { Zeros::Hidden };
        let question = match (args.every, args.cycle, args.at_least) {
            (width, ..) if args.summary => Question::Summary(width),
            (Some(width), ..) => Question::Every(width, zeros),
            (_, Some(cycle), _) => Question::Cycle(cycle),
            (.., Some(least)) => Question::AtLeast(least),
            _ if args.histogram => Question::Histogram,
            _ if args.runs => Question::Runs(zeros),
            _ if args.ties => Question::Ties,
            _ => Question::Peak,
        };
        ensure!(
            args.format != Format::Bedgraph || question.gives_stretches(),
            "--format bedgraph cannot hold --summary, --cycle or --histogram; use --format csv"
        );
        let mut inputs: Vec<Input> = args.files.iter().map(|path| Input::new(Some(path))).collect();
        inputs.extend(inputs.is_empty().then(|| Input::new(None)));
        ensure!(
            inputs.iter().filter(|input| input.path.is_none()).count() <= 1,
            "stdin can be read only once; give - once"
        );

        let hints = Hints {
            others: args
                .by
                .iter()
                .chain(args.conditions.iter().map(|condition| &condition.column))
                .cloned()
                .collect(),
            sheet: args.sheet,
            spelling: ParseOptions { format: args.time_format, zone: args.tz, mark: args.decimal },
            ..Hints::default()
        };
        let (groups, conditions, skips_bad_rows) = (args.by, args.conditions, args.skip_bad);
        Ok(Self {
            inputs,
            request: Request {
                meaning,
                groups,
                member: None,
                weight: None,
                conditions,
                skips_bad_rows,
                hints,
            },
            ends: Ends::Excluded,
            rule: Rule::Sum,
            points: None,
            from: args.from,
            to: args.to,
            genome: None,
            question,
            format: args.format,
            pictures: args.pictures,
        })
    }
}
