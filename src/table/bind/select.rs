//! Drops the rows that are not to be read, and accounts for each.

use super::filter::Outcome;
use super::scan::{IRREGULAR, Scanner};
use super::wanted::{Search, Wanted};
use super::{Binder, Field, TimeCache};
use crate::table::account::Reason;
use crate::table::axis::{Parser, Position};
use crate::table::count::{Batch, Extent};
use crate::table::place::ColumnNames;
use crate::table::sources::Cells;
use crate::table::wording::Setting;

/// The rows of a piece that are to be read.
#[derive(Default)]
pub struct Selected {
    pub cells: Cells,
    /// The rows that the filter left out. Their cells point into the text of the others.
    left_out: Cells,
    pub filtered_lines: Vec<u32>,
    /// There is one for each value that is sought.
    pub searches: Vec<Search>,
}

/// A value that the user has given, and so expects some row to hold.
#[derive(Clone, Debug)]
pub struct Sought {
    pub setting: Setting,
    pub value: String,
    pub columns: ColumnNames,
    pub search: Search,
}

impl Binder<'_> {
    pub fn select(&self, selected: &mut Selected) {
        let Selected { cells, left_out, filtered_lines, searches } = selected;
        *searches = self.wanted().iter().map(|(_, wanted, field)| wanted.search(cells, field)).collect();

        left_out.lines.clear();
        filtered_lines.clear();
        if !self.filter.is_empty() {
            let outcomes = self.filter.judge(cells);
            for (&outcome, &line) in outcomes.iter().zip(&cells.lines) {
                match outcome {
                    Outcome::Kept => continue,
                    Outcome::Rejected => cells.account.filtered += 1,
                    Outcome::RejectedThoughShort => {
                        cells.account.report(Reason::ShortAndFiltered, 1, || line)
                    }
                }
                filtered_lines.push(line);
            }
            let kept = are_kept(&outcomes);
            if self.request.measures_left_out_rows {
                cells.copy_all_but(&kept, left_out);
            }
            cells.retain(&kept);
        }

        if let Some(selection) = self.layout.selection() {
            let kept = are_kept(&selection.judge(cells));
            if let Some(first) = kept.iter().position(|is_kept| !is_kept) {
                let rows = kept.iter().filter(|is_kept| !**is_kept).count();
                cells.account.report(Reason::NeitherOpenNorClose, rows as u64, || cells.lines[first]);
                cells.retain(&kept);
            }
        }
    }

    /// The rows of the sample that are to be read.
    pub fn selected_sample(&self) -> Cells {
        let cells = Cells::of_sample(&self.preview.sample, &self.projection());
        let mut selected = Selected { cells, ..Selected::default() };
        self.select(&mut selected);
        selected.cells
    }

    /// The values that are sought, before any row has been searched.
    pub fn sought(&self) -> Vec<Sought> {
        let mut sought = Vec::new();
        for (setting, wanted, field) in self.wanted() {
            let columns = field.names(&self.preview);
            sought.push(Sought { setting, value: wanted.text.clone(), columns, search: Search::Nothing });
        }
        sought
    }

    fn wanted(&self) -> Vec<(Setting, &Wanted, Field)> {
        let mut all = Vec::new();
        for filter in self.filters() {
            for own in filter.tests() {
                all.push((own.test.setting, &own.test.wanted, Field::of(own.column)));
            }
        }
        if let Some((field, open_ends)) = self.layout.open_ends() {
            all.extend(open_ends.iter().map(|wanted| (Setting::OpenEnd, wanted, field.clone())));
        }
        all
    }

    /// How far the rows reach that the filter left out. They may be bad, so only the fast path reads them.
    pub fn reach_of_left_out(
        &self,
        selected: &mut Selected,
        parser: Parser,
        cache: &mut TimeCache,
    ) -> Extent {
        let Selected { cells, left_out, .. } = selected;
        let mut extent = Extent::default();
        if left_out.rows() == 0 {
            return extent;
        }
        let mut batch = Batch::default();
        std::mem::swap(&mut cells.text, &mut left_out.text);
        self.layout.scan(&mut Scanner { cells: left_out, parser, cache }, &mut batch);
        std::mem::swap(&mut cells.text, &mut left_out.text);

        let mut lowest = i64::MAX;
        let mut highest = i64::MIN;
        for (row, &start) in batch.starts.iter().enumerate() {
            if start != IRREGULAR {
                lowest = lowest.min(start);
                highest = highest.max(batch.ends.get(row).copied().unwrap_or(start));
            }
        }
        if lowest <= highest {
            extent.include(Position::new(lowest, batch.step), batch.ending);
            extent.include(Position::new(highest, batch.step), batch.ending);
        }
        extent
    }
}

fn are_kept(outcomes: &[Outcome]) -> Vec<bool> {
    outcomes.iter().map(|&outcome| outcome == Outcome::Kept).collect()
}
