//! Settles the line's step, and turns what the workers have taken into one profile a group.

use std::mem::take;
use std::sync::Mutex;

use super::counter::{Counter, Worker};
use super::extent::{Extent, last_covered, place};
use super::queues::{Queues, SHARDS, Shard, shard_of};
use super::rules::PlacedLeg;
use super::tallies::{Class, PackedLeg, scaled};
use super::{Ending, Group, Leg, Name, Profiles, Rule, Scope};
use crate::parallel::{self, lock};
use crate::table::axis::{Axis, Step};
use crate::table::error::Result;
use crate::table::monitor::Monitor;

/// What the count met that deserves a note.
#[derive(Debug, Default)]
pub struct Oddities {
    pub is_rounded: bool,
    pub open_ends: u64,
    pub without_length: u64,
    /// The closes that found too little open.
    pub short_closes: u64,
}

/// All that the workers have taken for one shard.
#[derive(Default)]
struct ShardInput {
    shard: Shard,
    /// The numbers and names of its groups.
    names: Vec<(u32, Name)>,
    queues: Vec<(Class, Vec<PackedLeg>)>,
    oversized: Vec<Leg>,
}

impl Counter {
    /// `names` are the groups', by number. `axis_of` gives the line for the finest step of the input.
    pub fn finish(
        self,
        names: Vec<Name>,
        axis_of: impl Fn(Step) -> Axis,
        scope: Scope,
        monitor: &Monitor,
    ) -> Result<(Profiles, Oddities)> {
        let group_count = names.len();
        let mut inputs = Vec::with_capacity(SHARDS);
        for shard in &self.shards {
            inputs.push(ShardInput { shard: take(&mut lock(shard)), ..ShardInput::default() });
        }
        for (number, name) in (0..).zip(names) {
            inputs[shard_of(number)].names.push((number, name));
        }

        let mut extent = Extent::default();
        let mut oddities = Oddities::default();
        let mut weight_places = 0;
        for worker in &self.workers {
            let worker: Worker = take(&mut lock(worker));
            extent.merge(&worker.extent);
            oddities.open_ends += worker.open_ends;
            oddities.without_length += worker.without_length;
            weight_places = weight_places.max(worker.weight_places);
            inputs[0].shard.group(0).merge(worker.ungrouped);
            for Queues { class, by_shard } in worker.queues {
                for (input, queue) in inputs.iter_mut().zip(by_shard) {
                    input.queues.push((class, queue));
                }
            }
            for leg in worker.oversized {
                inputs[shard_of(leg.group)].oversized.push(leg);
            }
        }
        inputs.retain(|input| !input.names.is_empty());

        let all_positions = scope.bounds.added_to(&extent);
        let mut axis = axis_of(all_positions.finest().unwrap_or(Step::WHOLE));
        let finest = axis.step;
        axis.step = all_positions.fit(finest, axis.zone());
        oddities.is_rounded = axis.step < finest;
        let mut profiles = Profiles::new(axis, extent, scope, weight_places);

        // Each shard hands over its groups at once, so that they are never all held twice.
        let groups = Mutex::new(Vec::with_capacity(group_count));
        let finish_shard = |mut input: ShardInput| -> Result<u64> {
            monitor.check()?;
            let short_closes = input.empty_queues(self.rule, &profiles)?;
            let own = input.into_groups(&profiles)?;
            lock(&groups).extend(own);
            Ok(short_closes)
        };
        for short_closes in parallel::map(monitor.threads(), inputs, finish_shard) {
            oddities.short_closes += short_closes?;
        }
        let mut groups = take(&mut *lock(&groups));
        // Each shard is in order already, and this sort makes use of that.
        groups.sort_by(|a, b| a.name.cmp(&b.name));
        profiles.set_groups(groups, monitor)?;
        Ok((profiles, oddities))
    }
}

impl ShardInput {
    /// Hands every waiting leg to its group. Returns how many closes found too little open.
    fn empty_queues(&mut self, rule: Rule, profiles: &Profiles) -> Result<u64> {
        if rule == Rule::Sum {
            while let Some(&(class, _)) = self.queues.first() {
                let alike: Vec<_> = self.queues.extract_if(.., |(own, _)| *own == class).collect();
                let queues: Vec<&[PackedLeg]> = alike.iter().map(|(_, queue)| &queue[..]).collect();
                self.shard.add(class, &queues);
            }
        }

        let axis = &profiles.axis;
        let weight_places = profiles.weight_places;
        let mut placed = Vec::new();
        for (class, queue) in take(&mut self.queues) {
            for leg in queue {
                let leg = PackedLeg {
                    first: class.first_on(leg.first, axis),
                    last: class.last_on(leg.last, axis),
                    weight: scaled(leg.weight, weight_places - class.weight_places)?,
                    ..leg
                };
                placed.push(placed_leg(leg, class.ending, class.step));
            }
        }
        for Leg { start, end, ending, weight, group, member, .. } in take(&mut self.oversized) {
            let leg = PackedLeg {
                group,
                member,
                first: place(start, axis),
                last: last_covered(end, ending, axis),
                weight: scaled(weight.units as u64, weight_places - weight.places)?,
            };
            placed.push(placed_leg(leg, ending, end.step));
        }
        let short_closes = rule.apply(placed, |PlacedLeg { leg, ending }| {
            self.shard.group(leg.group).add(Class { step: axis.step, ending, weight_places }, &[leg]);
        })?;
        Ok(short_closes)
    }

    /// They come in the order of their names.
    fn into_groups(mut self, profiles: &Profiles) -> Result<Vec<Group>> {
        self.shard.groups.resize_with(self.names.len(), Default::default);
        let mut groups = Vec::with_capacity(self.names.len());
        for ((number, name), tallies) in self.names.into_iter().zip(self.shard.groups) {
            groups.push(profiles.new_group(number, name, tallies)?);
        }
        groups.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok(groups)
    }
}

/// `leg` has been moved onto the axis from `own_step`.
fn placed_leg(mut leg: PackedLeg, mut ending: Ending, own_step: Step) -> PlacedLeg {
    // Rounding can leave a leg no length.
    if leg.first > leg.last {
        leg.first = leg.last;
        leg.weight = 0;
    }
    // An included date reaches up to the next midnight on any axis, as an excluded end does.
    if ending == Ending::Included && own_step == Step::Day {
        ending = Ending::Excluded;
    }
    PlacedLeg { leg, ending }
}
