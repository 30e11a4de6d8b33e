//! How far the positions of a file reach, and so how fine a step they can share.

use crate::axis::{Position, Reading, Step, Zone};

#[derive(Default)]
pub struct Extent {
    /// The lowest and highest units seen on each step.
    seen: Vec<(Step, i64, i64)>,
    pub rounded: bool,
}

impl Extent {
    pub fn include(&mut self, Position { units, step }: Position) {
        match self.seen.iter_mut().find(|seen| seen.0 == step) {
            Some((_, lowest, highest)) => (*lowest, *highest) = (units.min(*lowest), units.max(*highest)),
            None => self.seen.push((step, units, units)),
        }
    }

    pub fn include_reading(&mut self, reading: Reading) {
        self.include(reading.position);
        self.rounded |= reading.rounded;
    }

    pub fn finest(&self) -> Option<Step> {
        self.seen.iter().map(|seen| seen.0).max()
    }

    /// The finest step up to `finest` on which every position fits, and the highest on that step.
    pub fn fit(&self, finest: Step, zone: &Zone) -> (Step, i64) {
        let on = |target: Step| {
            let ends = self
                .seen
                .iter()
                .flat_map(|&(step, lowest, highest)| [lowest, highest].map(|units| Position { units, step }));
            let ends: Vec<i64> = ends.map(|end| end.on(target, zone)).collect::<Option<_>>()?;
            Some((target, *ends.iter().max()?))
        };
        finest.and_coarser().find_map(on).unwrap_or((finest, 0))
    }
}
