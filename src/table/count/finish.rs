//! Settles the line's step, and turns what the workers have taken into one profile a group.

use std::mem::take;
use std::sync::Mutex;

use crate::Error;

use super::counter::{Counter, SHARDS, Share, deal, group_in};
use super::extent::{Extent, last_covered, place};
use super::tallies::{Class, Item, Tallies, scaled};
use super::{Counts, Ending, Ends, Group, Leg, Name, Oddities, Rule, Scope, Uncountable};
use crate::parallel::{self, lock};
use crate::table::axis::{Axis, Step};

#[derive(Default)]
struct Shard {
    names: Vec<Name>,
    groups: Vec<Tallies>,
    queues: Vec<(Class, Vec<Item>)>,
    misfits: Vec<Leg>,
}

impl Counter {
    /// `names` are the groups', by number. `axis_of` gives the line for the finest step of the input.
    pub fn finish(
        self,
        names: Vec<Name>,
        axis_of: impl Fn(Step) -> Axis,
        scope: &Scope,
    ) -> Result<Counts, Uncountable> {
        let mut shards: Vec<Shard> = self
            .shards
            .iter()
            .map(|groups| Shard { groups: take(&mut lock(groups)), ..Shard::default() })
            .collect();
        names.into_iter().zip((0..SHARDS).cycle()).for_each(|(name, shard)| shards[shard].names.push(name));
        let (mut extent, mut oddities, mut weight_places) = (Extent::default(), Oddities::default(), 0);
        for share in &self.shares {
            let share: Share = take(&mut lock(share));
            extent.merge(&share.extent);
            oddities.open_ends += share.open_ends;
            oddities.without_length += share.without_length;
            weight_places = share.weight_places.max(weight_places);
            group_in(&mut shards[0].groups, 0).merge(share.ungrouped);
            for (class, queues) in share.queues {
                shards.iter_mut().zip(queues).for_each(|(shard, queue)| shard.queues.push((class, queue)));
            }
            share.misfits.into_iter().for_each(|leg| shards[leg.group as usize % SHARDS].misfits.push(leg));
        }

        let mut needed = extent.clone();
        [scope.from, scope.to]
            .into_iter()
            .flatten()
            .for_each(|bound| needed.include(bound, Ending::Excluded));
        let mut axis = axis_of(needed.finest().unwrap_or(Step::WHOLE));
        let finest = axis.step.max(scope.also_exact);
        axis.step = needed.fit(finest, &axis.zone);
        oddities.is_rounded = axis.step < finest;
        let highest = extent.highest(&axis, scope.ends).unwrap_or(0);
        if oddities.open_ends > 0 && scope.ends == Ends::Included && highest == i64::MAX {
            return Err(Uncountable::OpenAtTheEnd);
        }

        shards.retain(|shard| !shard.names.is_empty());
        let all = Mutex::new(Vec::with_capacity(shards.iter().map(|shard| shard.names.len()).sum()));
        // Each shard hands over its groups at once, so that they are never all held twice.
        let finish = |shard: Shard| {
            let (own, short_closes) = shard.finish(self.rule, &axis, weight_places)?;
            lock(&all).extend(own);
            Ok(short_closes)
        };
        oddities.short_closes = parallel::map(shards, finish).into_iter().sum::<Result<_, Error>>()?;
        let groups = take(&mut *lock(&all));
        let read = extent.lowest(&axis).zip(extent.last(&axis, scope.ends));
        let mut counts = Counts {
            axis,
            groups,
            ends: scope.ends,
            highest,
            weight_places,
            from: i64::MIN,
            is_empty: read.is_none(),
            oddities,
        };
        scope.apply(&mut counts, read)?;
        // Each shard is in order already, and this sort makes use of that.
        counts.groups.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(counts)
    }
}

impl Shard {
    /// Also returns how many closes found too little.
    fn finish(mut self, rule: Rule, axis: &Axis, weight_places: u32) -> Result<(Vec<Group>, u64), Error> {
        while let Some(&(class, _)) = self.queues.first().filter(|_| rule == Rule::Sum) {
            let alike: Vec<_> = self.queues.extract_if(.., |queue| queue.0 == class).collect();
            deal(class, &alike.iter().map(|queue| &queue.1).collect::<Vec<_>>(), &mut self.groups);
        }
        let mut placed = Vec::new();
        for (class, queue) in self.queues {
            for item in queue {
                let weight = scaled(item.weight, weight_places - class.weight_places)?;
                let (first, last) = (class.first_on(item.first, axis), class.last_on(item.last, axis));
                placed.push((on_axis(Item { first, last, weight, ..item }), class.ending));
            }
        }
        for Leg { start, end, ending, weight, group, member, .. } in self.misfits {
            let weight = scaled(weight.units as u64, weight_places - weight.places)?;
            let (first, last) = (place(start, axis), last_covered(end, ending, axis));
            placed.push((on_axis(Item { group, member, first, last, weight }), ending));
        }
        let short_closes = rule.apply(placed, |item, ending| {
            let ending = if ending == Ending::Open { ending } else { Ending::Included };
            group_in(&mut self.groups, item.group)
                .add(Class { step: axis.step, ending, weight_places }, &[item]);
        })?;

        self.groups.resize_with(self.names.len(), Tallies::default);
        let finish = |(name, tallies): (Name, Tallies)| {
            let (has_open_end, window) = (tallies.has_open_end(), 0..=tallies.reach(axis));
            Ok(Group {
                name,
                has_open_end,
                window,
                limit: i64::MAX,
                profile: tallies.finish(axis, weight_places)?,
            })
        };
        let mut groups: Vec<Group> =
            self.names.into_iter().zip(self.groups).map(finish).collect::<Result<_, Error>>()?;
        groups.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        Ok((groups, short_closes))
    }
}

/// Rounding can leave a leg no length.
fn on_axis(item: Item) -> Item {
    if item.first > item.last { Item { first: item.last, weight: 0, ..item } } else { item }
}
