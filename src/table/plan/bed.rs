//! BED is a preset. No later stage knows its name, only the options that it stands for.

use std::sync::Arc;

use super::{Plan, genome};
use crate::table::bind::{Blocks, Meaning, SpanColumns};
use crate::table::count::Sequences;
use crate::table::error::Result;
use crate::table::input::Input;
use crate::table::query::{Query, Rows};
use crate::table::settings::UsageError;
use crate::table::sources::Syntax;
use crate::table::wording::Setting;

const CHROMOSOME_COLUMN: usize = 0;
const START_COLUMN: usize = 1;
const END_COLUMN: usize = 2;

/// Whether the query or the names of the files say that the input is BED.
pub fn applies(query: &Query, inputs: &[Input]) -> Result<bool> {
    let settings = &query.settings;
    if query.rows != Rows::Spans {
        return Ok(false);
    }
    if settings.has(Setting::Bed) {
        return Ok(true);
    }
    let files: Vec<&Input> = inputs.iter().filter(|input| input.is_path()).collect();
    if files.iter().any(|file| is_named_bed(file)) {
        if !files.iter().all(|file| is_named_bed(file)) {
            return Err(UsageError::SomeNamedBed.into());
        }
        return Ok(true);
    }
    if settings.has(Setting::Split) || settings.has(Setting::Genome) {
        return Err(UsageError::OnlyForBed.into());
    }
    Ok(false)
}

fn is_named_bed(file: &Input) -> bool {
    let name = file.name().to_lowercase();
    name.ends_with(".bed") || name.ends_with(".bed.gz")
}

pub fn apply(query: &Query, plan: &mut Plan) -> Result<()> {
    let settings = &query.settings;
    if settings.has(Setting::OpenEnd) || settings.has(Setting::Overnight) {
        return Err(UsageError::NotForBed.into());
    }
    plan.request.hints.syntax = Syntax::BED;
    plan.request.measures_left_out_rows = false;
    plan.request.leading_group = Some(CHROMOSOME_COLUMN);
    if let Meaning::Spans(spans) = &mut plan.request.meaning
        && spans.duration.is_none()
    {
        let blocks = if settings.has(Setting::Split) { Blocks::EachBlock } else { Blocks::WholeSpan };
        spans.fixed_columns = Some(SpanColumns { start: START_COLUMN, end: END_COLUMN, blocks });
    }
    plan.sequences = Some(match &query.genome {
        Some(sizes) => Sequences { sizes: Arc::new(genome::read(sizes)?) },
        None => Sequences::default(),
    });
    Ok(())
}
