//! The usual sink: the count.

use super::{Origin, Sink};
use crate::table::axis::{Conventions, Position, Zone};
use crate::table::count::{Batch, Counter, Points, Routes};

pub struct Counting<'a> {
    pub counter: Counter,
    /// For a route, which of its points count.
    pub points: Option<Points>,
    pub zone: &'a Zone,
    /// Reads the window under an input's conventions, if it can.
    pub window: &'a (dyn Fn(Conventions) -> Option<[Option<Position>; 2]> + Sync),
}

impl Sink for Counting<'_> {
    type State = Routes;

    fn begin_input(&self, conventions: Conventions) {
        if let Some(window) = (self.window)(conventions) {
            self.counter.window.get_or_init(|| window);
        }
    }

    fn take_turn(&self, routes: &mut Routes, batch: &mut Batch, _: Origin) {
        self.points.inspect(|&points| routes.join(batch, points, self.zone));
    }

    fn add(&self, worker: usize, batch: &Batch) {
        self.counter.add(worker, batch);
    }

    fn end_input(&self, routes: Routes) {
        self.counter.add(0, &routes.finish(self.zone));
    }
}
