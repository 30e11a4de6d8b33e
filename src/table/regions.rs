//! Reads a table of regions, as the input's spans would be read if no column were named.

use std::sync::Mutex;

use super::axis::Domain;
use super::count::Batch;
use super::counts::Counts;
use super::error::{Error, Result};
use super::input::Input;
use super::note::Notes;
use super::plan::Plan;
use super::query::Query;
use super::read::{self, Origin, Sink};
use super::views::{Region, Regions};
use super::wording::Setting;
use crate::parallel::lock;

const BED_NAME_COLUMN: usize = 3;
const SPELLINGS: [Setting; 3] = [Setting::TimeFormat, Setting::Epoch, Setting::Decimal];

#[derive(Debug)]
pub enum RegionsError {
    OtherDomain { own: Domain, input: Domain },
    Offsets,
    OnlyRegionsAreBed,
}

/// Like the ends of a window, regions are written as the input's positions are, or in ISO.
pub fn read(input: &Input, counts: &Counts, notes: &Notes) -> Result<Regions> {
    let plan = &counts.plan;
    let mut plain = Query::spans().inclusive(counts.includes_ends()).bed(plan.sequences.is_some());
    plain.monitor = plan.monitor.clone();
    copy_settings(&[Setting::Tz, Setting::SkipBad], &plan.query, &mut plain);
    let mut as_the_input = plain.clone();
    copy_settings(&SPELLINGS, &plan.query, &mut as_the_input);

    let mut outcome = read_by(&as_the_input, input, counts, notes);
    let has_own_spelling = SPELLINGS.iter().any(|&setting| plan.query.settings.has(setting));
    if outcome.is_err()
        && has_own_spelling
        && let Ok(regions) = read_by(&plain, input, counts, notes)
    {
        outcome = Ok(regions);
    }
    outcome.map_err(|error| error.in_input(Some(input.name())))
}

fn copy_settings(settings: &[Setting], from: &Query, to: &mut Query) {
    for &setting in settings {
        if let Some(value) = from.settings.value(setting) {
            to.settings.add(setting, value);
        }
    }
}

fn read_by(query: &Query, input: &Input, counts: &Counts, notes: &Notes) -> Result<Regions> {
    let plan = Plan::new(query, vec![input.clone()])?;
    let is_bed = plan.sequences.is_some();
    if is_bed && counts.plan.sequences.is_none() {
        return Err(RegionsError::OnlyRegionsAreBed.into());
    }
    let own_notes = Notes::default();
    let mut collector = Collector { is_bed, regions: Mutex::default() };
    let mut findings =
        read::read(&plan, read::open(&plan, 0)?, Some(counts.conventions), &own_notes, &mut collector)?;
    findings.totals.report(&plan.request.meaning, &own_notes)?;

    // With no rows, nothing shows what kind of line the input has, and so no region can be placed on it.
    let input_domain = counts.conventions.domain.or(is_bed.then_some(Domain::Number));
    let (Some(own), Some(input_domain)) = (findings.conventions.domain, input_domain) else {
        return Ok(Regions::default());
    };
    if own != input_domain {
        return Err(Error::from(RegionsError::OtherDomain { own, input: input_domain }));
    }
    if findings.conventions.has_offsets == Some(true) && counts.conventions.has_offsets == Some(false) {
        return Err(RegionsError::Offsets.into());
    }
    for mut note in own_notes.take() {
        note.place.input = Some(input.name().into());
        notes.add(note);
    }
    Ok(Regions { all: std::mem::take(&mut lock(&collector.regions)), sequences: findings.groups.names() })
}

struct Collector {
    is_bed: bool,
    regions: Mutex<Vec<Region>>,
}

impl Sink for Collector {
    type State = ();

    fn shows_every_column(&self) -> bool {
        self.is_bed
    }

    fn take_turn(&self, (): &mut (), batch: &mut Batch, origin: Origin) -> Result<()> {
        let has_names = self.is_bed && origin.cells.columns.len() > BED_NAME_COLUMN;
        let mut regions = lock(&self.regions);
        batch.for_each(|&span| {
            let mut name = String::new();
            if has_names {
                name = origin.cells.trimmed(BED_NAME_COLUMN, span.row as usize).into();
            }
            regions.push(Region { span, name });
        });
        Ok(())
    }
}
