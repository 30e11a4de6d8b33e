//! The usual sink: the count.

use super::{Origin, Sink};
use crate::table::axis::Conventions;
use crate::table::count::{Batch, Bounds, Counter, Routes};
use crate::table::error::{ErrorKind, Result};
use crate::table::plan::Plan;

pub struct Counting<'a> {
    plan: &'a Plan,
    counter: Counter,
    /// They are written as the input's positions are, so they wait for the first table that shows how.
    bounds: Option<Bounds>,
}

impl<'a> Counting<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let counter = Counter::new(plan.rule, plan.zone().clone(), plan.monitor.threads());
        Self { plan, counter, bounds: None }
    }

    /// If no table has shown how positions are written, the bounds add that to `conventions`.
    pub fn finish(self, conventions: &mut Conventions) -> Result<(Counter, Bounds)> {
        let bounds = match self.bounds {
            Some(bounds) => bounds,
            None => self.plan.window.parse(conventions)?,
        };
        Ok((self.counter, bounds))
    }
}

impl Sink for Counting<'_> {
    type State = Routes;

    fn begin_table(&mut self, mut conventions: Conventions) -> Result<()> {
        if self.bounds.is_some() || conventions.domain.is_none() {
            return Ok(());
        }
        let bounds = match self.plan.window.parse(&mut conventions) {
            Ok(bounds) => bounds,
            // A later row may yet show how to read a bound such as `3/4/2024`.
            Err(error) if error.kind() == ErrorKind::Ambiguous => return Ok(()),
            Err(error) => return Err(error),
        };
        self.bounds = Some(bounds);
        // Every leg counts towards the length of its sequence.
        if self.plan.sequences.is_none() {
            self.counter.keep_only(bounds);
        }
        Ok(())
    }

    fn take_turn(&self, routes: &mut Routes, batch: &mut Batch, _: Origin) -> Result<()> {
        if let Some(points) = self.plan.route {
            routes.join(batch, points, self.plan.zone());
        }
        Ok(())
    }

    fn add(&self, thread: usize, batch: &Batch) {
        self.counter.add(thread, batch);
    }

    fn end_table(&self, routes: Routes) {
        self.counter.add(0, &routes.finish(self.plan.zone()));
    }
}
