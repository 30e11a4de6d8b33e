//! Finds out how a table writes its values, before they are counted.
//!
//! The sample settles most conventions. If it holds a value that reads two ways, such as `3/4/2024`, the
//! pieces ahead are searched for one that does not, such as `3/25/2024`. A convention that no value has
//! needed stays open, and is settled in the same way if a later value needs it.

use super::ReadError;
use crate::table::axis::{Ambiguity, Conventions, Domain, Parser};
use crate::table::bind::{Binder, TimeCache, Verdict};
use crate::table::error::Result;
use crate::table::sources::Cells;

pub struct Settler {
    pub conventions: Conventions,
    /// What some value depends on, and no value has settled.
    doubts: Vec<Ambiguity>,
    /// There is one for each way of settling a doubt.
    caches: [TimeCache; 2],
}

impl Settler {
    /// `earlier` is what the inputs before this one have settled for the whole line.
    pub fn of_sample(binder: &Binder, sample: &Cells, earlier: Conventions) -> Result<Self> {
        let options = &binder.request.hints.options;
        let own_domain = match &options.format {
            Some(format) => Some(format.domain()),
            None => binder.commonest_domain(sample),
        };
        if let (Some(own), Some(earlier)) = (own_domain, earlier.domain)
            && own != earlier
        {
            return Err(ReadError::OtherDomain { own, earlier }.into());
        }
        let domain = own_domain.or(earlier.domain);
        let has_no_dates = matches!(domain, Some(Domain::Number | Domain::Clock));
        if options.zone.is_some() && options.format.is_none() && has_no_dates {
            return Err(ReadError::ZoneWithoutDates.into());
        }

        let conventions = Conventions { domain, mark: options.mark, date_order: None, ..earlier };
        let mut settler = Self { conventions, doubts: Vec::new(), caches: Default::default() };
        // `1,5` proves the comma, while `1.234` only suggests the point. So proof is sought first.
        for row in 0..sample.rows() {
            settler.examine_row(binder, sample, row, true);
        }
        if !binder.preview.doubts_points && settler.doubts.contains(&Ambiguity::DecimalMark) {
            settler.doubts.clear();
            for row in 0..sample.rows() {
                settler.examine_row(binder, sample, row, false);
            }
        }
        Ok(settler)
    }

    pub fn can_read_any(&self, binder: &Binder, cells: &Cells) -> bool {
        let parser = binder.parser(self.conventions);
        (0..cells.rows())
            .any(|row| !matches!(binder.read_row(cells, row, parser, &mut Vec::new()), Verdict::Bad(_)))
    }

    pub fn has_doubts(&self) -> bool {
        !self.doubts.is_empty()
    }

    /// Takes what is still open from other inputs.
    pub fn adopt(&mut self, others: Conventions) {
        let own = self.conventions;
        self.learn(Conventions {
            domain: own.domain,
            has_offsets: own.has_offsets.or(others.has_offsets),
            mark: own.mark.or(others.mark),
            date_order: own.date_order.or(others.date_order),
            has_serial_times: own.has_serial_times || others.has_serial_times,
        });
    }

    /// Looks through a piece until it has shown something that leaves no doubt.
    pub fn examine(&mut self, binder: &Binder, cells: &Cells) {
        let before = self.conventions;
        for (row, shows_nothing) in self.rows_that_show_nothing(binder, cells).into_iter().enumerate() {
            if !shows_nothing {
                self.examine_row(binder, cells, row, binder.preview.doubts_points);
            }
            if self.conventions != before && !self.has_doubts() {
                return;
            }
        }
    }

    /// The fast path finds them: a row that it reads whichever way a doubt is settled cannot settle it.
    fn rows_that_show_nothing(&mut self, binder: &Binder, cells: &Cells) -> Vec<bool> {
        let [first_cache, second_cache] = &mut self.caches;
        let Some(&doubt) = self.doubts.first() else {
            return binder.regular_rows(cells, binder.parser(self.conventions), first_cache);
        };
        // The fast path reads no time until it knows about offsets, which a time in doubt cannot show.
        let has_offsets = self.conventions.has_offsets.or(Some(false));
        let [first_way, second_way] = Conventions { has_offsets, ..self.conventions }.either_way(doubt);
        let first = binder.regular_rows(cells, binder.parser(first_way), first_cache);
        let second = binder.regular_rows(cells, binder.parser(second_way), second_cache);
        first.into_iter().zip(second).map(|(first, second)| first && second).collect()
    }

    fn examine_row(&mut self, binder: &Binder, cells: &Cells, row: usize, doubts_points: bool) {
        // Once a row has settled one convention, it may settle or need another.
        loop {
            let parser = Parser { doubts_points, ..binder.parser(self.conventions) };
            match binder.read_row(cells, row, parser, &mut Vec::new()) {
                Verdict::Shows(conventions) => self.learn(conventions),
                Verdict::Ambiguous(doubt, _) if !self.doubts.contains(&doubt) => {
                    self.doubts.push(doubt);
                    return;
                }
                Verdict::Ambiguous(..) | Verdict::Read | Verdict::Bad(_) => return,
            }
        }
    }

    fn learn(&mut self, conventions: Conventions) {
        self.conventions = conventions;
        self.doubts.retain(|doubt| match doubt {
            Ambiguity::DecimalMark => conventions.mark.is_none(),
            Ambiguity::DateOrder => conventions.date_order.is_none(),
        });
    }
}
