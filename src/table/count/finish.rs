//! Settles the line's step, and turns what the workers have taken into one profile a group.

use std::mem::take;
use std::sync::Mutex;

use super::counter::{Counter, Worker};
use super::extent::{Extent, last_covered, place};
use super::queues::{Queues, SHARDS, Shard, shard_of};
use super::rules::PlacedLeg;
use super::tallies::{Class, MAX_TALLIED_PLACES, PackedLeg, rescaled};
use super::{Bounds, Ending, Group, Leg, Name, Profiles, Rule, Scope};
use crate::parallel::{self, lock};
use crate::table::axis::{Axis, Step};
use crate::table::error::{ErrorKind, Result};
use crate::table::monitor::Monitor;

/// What the count met that deserves a note.
#[derive(Debug, Default)]
pub struct Oddities {
    pub is_rounded: bool,
    pub are_weights_rounded: bool,
    pub open_ends: u64,
    pub without_length: u64,
    /// The closes that found too little open.
    pub short_closes: u64,
}

/// All that the workers have taken for one shard.
#[derive(Clone, Default)]
struct ShardInput {
    shard: Shard,
    /// The numbers and names of its groups.
    names: Vec<(u32, Name)>,
    queues: Vec<(Class, Vec<PackedLeg>)>,
    oversized: Vec<Leg>,
}

impl Counter {
    /// The finest step of the legs and the bounds.
    pub fn finest_step(&self, bounds: Bounds) -> Step {
        let mut extent = Extent::default();
        for worker in &self.workers {
            extent.merge(&lock(worker).extent);
        }
        bounds.added_to(&extent).finest().unwrap_or(Step::WHOLE)
    }

    /// `names` are the groups', by number. `axis` is the line on the finest step.
    pub fn finish(
        self,
        names: Vec<Name>,
        mut axis: Axis,
        scope: Scope,
        monitor: &Monitor,
    ) -> Result<(Profiles, Oddities)> {
        let threads_per_group = (monitor.threads() / names.len().max(1)).max(1);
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
                for (input, queue) in inputs.iter_mut().zip(*by_shard) {
                    input.queues.push((class, queue));
                }
            }
            for leg in worker.oversized {
                inputs[shard_of(leg.group)].oversized.push(leg);
            }
        }
        inputs.retain(|input| !input.names.is_empty());

        let finest = axis.step;
        axis.step = scope.bounds.added_to(&extent).fit(finest, axis.zone());
        oddities.is_rounded = axis.step < finest;
        let mut profiles = Profiles::new(axis, extent, scope, weight_places);
        profiles.threads = monitor.threads();
        profiles.threads_per_group = threads_per_group;

        if weight_places > MAX_TALLIED_PLACES {
            profiles.weight_places = places_that_fit(&inputs, self.rule, &mut profiles, monitor)?;
            oddities.are_weights_rounded = profiles.weight_places < weight_places;
        }

        let (mut groups, short_closes) = finish_shards(inputs, self.rule, &profiles, monitor)?;
        oddities.short_closes = short_closes;
        groups.sort_by_cached_key(|group| group.name.sort_key());
        profiles.set_groups(groups, monitor)?;
        Ok((profiles, oddities))
    }
}

/// Returns the groups, and how many closes found too little open.
fn finish_shards(
    inputs: Vec<ShardInput>,
    rule: Rule,
    profiles: &Profiles,
    monitor: &Monitor,
) -> Result<(Vec<Group>, u64)> {
    // Each shard hands over its groups at once, so that they are never all held twice.
    let groups = Mutex::new(Vec::with_capacity(inputs.iter().map(|input| input.names.len()).sum()));
    let finish_shard = |mut input: ShardInput| -> Result<u64> {
        monitor.check()?;
        let short_closes = input.empty_queues(rule, profiles)?;
        let own = input.into_groups(profiles)?;
        lock(&groups).extend(own);
        Ok(short_closes)
    };
    let short_closes =
        parallel::map(monitor.threads(), inputs, finish_shard).into_iter().sum::<Result<u64>>()?;
    Ok((take(&mut *lock(&groups)), short_closes))
}

/// The most decimals, up to those of the weights, with which the peak fits 64 bits. A trial count with few
/// decimals finds how high that is.
fn places_that_fit(
    inputs: &[ShardInput],
    rule: Rule,
    profiles: &mut Profiles,
    monitor: &Monitor,
) -> Result<u32> {
    let finest = profiles.weight_places;
    profiles.weight_places = MAX_TALLIED_PLACES;
    let (groups, _) = match finish_shards(inputs.to_vec(), rule, profiles, monitor) {
        Err(error) if error.kind() == ErrorKind::Limit => {
            profiles.weight_places = 0;
            finish_shards(inputs.to_vec(), rule, profiles, monitor)?
        }
        outcome => outcome?,
    };
    // The trial may have rounded each waiting leg down by up to one unit.
    let waiting_legs: usize = inputs.iter().map(ShardInput::waiting_legs).sum();
    let peak = groups.iter().map(Group::peak_visits).max().unwrap_or(0);
    let bound = peak.saturating_add(waiting_legs as u64).max(1);
    Ok(finest.min(profiles.weight_places + (u64::MAX / bound).ilog10()))
}

impl ShardInput {
    fn waiting_legs(&self) -> usize {
        self.oversized.len() + self.queues.iter().map(|(_, queue)| queue.len()).sum::<usize>()
    }

    /// Hands every waiting leg to its group. Returns how many closes found too little open.
    fn empty_queues(&mut self, rule: Rule, profiles: &Profiles) -> Result<u64> {
        if rule == Rule::Sum {
            while let Some(&(class, _)) = self.queues.iter().find(|(class, _)| !class.has_fine_weights()) {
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
                    weight: rescaled(leg.weight.into(), class.weight_places, weight_places)?,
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
                weight: rescaled(weight.units, weight.places, weight_places)?,
            };
            placed.push(placed_leg(leg, ending, end.step));
        }
        let short_closes = rule.apply(placed, |PlacedLeg { leg, ending }| {
            self.shard.group(leg.group).add(Class { step: axis.step, ending, weight_places }, &[leg]);
        })?;
        Ok(short_closes)
    }

    fn into_groups(mut self, profiles: &Profiles) -> Result<Vec<Group>> {
        self.shard.groups.resize_with(self.names.len(), Default::default);
        let mut groups = Vec::with_capacity(self.names.len());
        for ((number, name), tallies) in self.names.into_iter().zip(self.shard.groups) {
            groups.push(profiles.new_group(number, name, tallies)?);
        }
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
