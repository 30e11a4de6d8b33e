//! Takes batches on every thread at once.
//!
//! Without groups, each worker has tallies of its own. With groups, it sorts its legs into queues by
//! shard. A full queue is sorted by group within the cache, and each group then takes its legs at once.

use std::ops::RangeInclusive;
use std::sync::{Mutex, OnceLock};

use crate::Tally;
use fearless_simd::{Level, dispatch};

use super::extent::Extent;
use super::tallies::{Class, Item, Tallies};
use super::{Batch, Ending, Leg, Rule};
use crate::parallel::{WORKERS, lock};
use crate::table::axis::{Position, Step, Zone};

pub const SHARDS: usize = 64;
/// A queue is full once it has this many legs, and this many for each group of its shard.
const QUEUE_LENGTH: usize = 1 << 12;
const LEGS_PER_GROUP: usize = 32;

pub struct Counter {
    pub(super) rule: Rule,
    zone: Zone,
    /// Once it is known, legs that lie outside this window take no memory.
    pub window: OnceLock<[Option<Position>; 2]>,
    pub(super) shares: Vec<Mutex<Share>>,
    /// A group's number, divided by `SHARDS`, gives its shard and its place there.
    pub(super) shards: Vec<Mutex<Vec<Tallies>>>,
}

/// What one worker has taken.
#[derive(Default)]
pub struct Share {
    pub extent: Extent,
    pub ungrouped: Tallies,
    pub queues: Vec<(Class, Vec<Vec<Item>>)>,
    /// The highest number of a group.
    groups: usize,
    /// Legs whose ends share no step that fits 64 bits. They wait, so that they are rounded only once.
    pub misfits: Vec<Leg>,
    pub weight_places: u32,
    pub open_ends: u64,
    pub without_length: u64,
}

impl Counter {
    pub fn new(rule: Rule, zone: Zone) -> Self {
        let shares = (0..*WORKERS).map(|_| Mutex::default()).collect();
        Self {
            rule,
            zone,
            window: OnceLock::new(),
            shares,
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
        }
    }

    pub fn add(&self, worker: usize, batch: &Batch) {
        let share = &mut *lock(&self.shares[worker]);
        batch.odd.iter().for_each(|leg| self.add_odd(share, *leg));
        if batch.starts.is_empty() {
            return;
        }
        let class = Class { step: batch.step, ending: batch.ending, weight_places: batch.weight_places };
        let (starts, ends) = match &batch.ends[..] {
            _ if batch.is_chain => (&batch.starts[..batch.starts.len() - 1], &batch.starts[1..]),
            [] => (&batch.starts[..], &batch.starts[..]),
            ends => (&batch.starts[..], ends),
        };
        let (lowest, highest, equal) = dispatch!(Level::new(), _ => survey(starts, ends));
        let without_length = if class.ending == Ending::Excluded { equal } else { 0 };
        for units in [lowest, highest] {
            share.extent.include(Position::new(units, class.step), class.ending);
        }
        share.without_length += without_length;
        share.weight_places = share.weight_places.max(class.weight_places);

        let legs = starts.iter().zip(ends).map(|(&start, &end)| (start, end));
        let is_grouped = !batch.groups.is_empty();
        let kept = self.kept(class);
        if self.rule == Rule::Sum
            && kept == (i64::MIN..=i64::MAX)
            && !is_grouped
            && class.ending != Ending::Open
        {
            let tally = share.ungrouped.tally(class);
            return add_ungrouped(tally, legs, &batch.weights, class.ending, without_length);
        }
        let usual = share.queues_of(class);
        let closing = if batch.closes.is_empty() {
            usual
        } else {
            share.queues_of(Class { ending: Ending::Closes, ..class })
        };
        for (index, (start, end)) in legs.enumerate() {
            if start.max(end) < *kept.start() || start.min(end) > *kept.end() {
                continue;
            }
            let [group, member] =
                [&batch.groups, &batch.members].map(|keys| keys.get(index).copied().unwrap_or(0));
            let weight = batch.weights.get(index).map_or(1, |&weight| weight as u64);
            let queues = if batch.closes.get(index) == Some(&true) { closing } else { usual };
            self.queue(share, queues, item(class, start, end, weight, group, member));
        }
    }

    /// A little more than the window, on the step of a class.
    fn kept(&self, class: Class) -> RangeInclusive<i64> {
        let is_closed = matches!(class.ending, Ending::Excluded | Ending::Included);
        let bounds = self.window.get().filter(|_| is_closed).copied().unwrap_or_default();
        // An included date reaches to the end of its day.
        let [from, to] =
            [bounds[0], bounds[1].map(Position::next)].map(|bound| bound?.on(class.step, &self.zone));
        from.map_or(i64::MIN, |from| from.saturating_sub(1))..=to.map_or(i64::MAX, |to| to.saturating_add(1))
    }

    fn add_odd(&self, share: &mut Share, mut leg: Leg) {
        if leg.ending == Ending::Included && leg.end.step == Step::Day && leg.start.step != Step::Day {
            (leg.end, leg.ending) = (leg.end.next(), Ending::Excluded);
        }
        // As an excluded end, a start covers nothing by itself.
        share.extent.include(leg.start, Ending::Excluded);
        share.extent.include(leg.end, leg.ending);
        share.weight_places = share.weight_places.max(leg.weight.places);
        share.open_ends += u64::from(leg.ending == Ending::Open && self.rule != Rule::Balance);
        share.without_length +=
            u64::from(leg.ending == Ending::Excluded && leg.start.compare(leg.end, &self.zone).is_eq());

        let class = Class {
            step: leg.start.step.max(leg.end.step),
            ending: leg.ending,
            weight_places: leg.weight.places,
        };
        match [leg.start, leg.end].map(|position| position.on(class.step, &self.zone)) {
            [Some(start), Some(end)] => {
                let queues = share.queues_of(class);
                self.queue(
                    share,
                    queues,
                    item(class, start, end, leg.weight.units as u64, leg.group, leg.member),
                );
            }
            _ => share.misfits.push(leg),
        }
    }

    #[inline(always)]
    fn queue(&self, share: &mut Share, queues: usize, item: Item) {
        let ((class, queues), shard) = (&mut share.queues[queues], item.group as usize % SHARDS);
        let queue = &mut queues[shard];
        queue.push(item);
        share.groups = share.groups.max(item.group as usize);
        // The other rules need all the legs in order, so theirs stay in the queue.
        if queue.len() >= QUEUE_LENGTH.max(share.groups / SHARDS * LEGS_PER_GROUP) && self.rule == Rule::Sum {
            deal(*class, &[queue], &mut lock(&self.shards[shard]));
            queue.clear();
        }
    }
}

#[inline(always)]
fn add_ungrouped(
    tally: &mut Tally,
    legs: impl Iterator<Item = (i64, i64)>,
    weights: &[i64],
    ending: Ending,
    without_length: u64,
) {
    let excluded = i64::from(ending == Ending::Excluded);
    let has_length = |&(start, end): &(i64, i64)| start != end || excluded == 0;
    let covered = |(start, end): (i64, i64)| (start, end - excluded);
    match weights {
        [] if without_length == 0 => tally.extend(legs.map(covered)),
        [] => tally.extend(legs.filter(has_length).map(covered)),
        _ => {
            for (leg, &weight) in legs.zip(weights).filter(|(leg, _)| has_length(leg)) {
                let (first, last) = covered(leg);
                tally.add_weighted_leg(first, last, weight as u64);
            }
        }
    }
}

/// Hands the legs in some queues of one shard to their groups.
#[inline(never)]
pub fn deal(class: Class, queues: &[&Vec<Item>], groups: &mut Vec<Tallies>) {
    let items = || queues.iter().copied().flatten();
    let Some(highest) = items().map(|item| item.group).max() else { return };
    let mut next = vec![0; highest as usize / SHARDS + 2];
    items().for_each(|item| next[item.group as usize / SHARDS + 1] += 1);
    (1..next.len()).for_each(|place| next[place] += next[place - 1]);
    let mut sorted = vec![Item::default(); next[next.len() - 1]];
    items().for_each(|item| {
        let slot = &mut next[item.group as usize / SHARDS];
        (sorted[*slot], *slot) = (*item, *slot + 1);
    });
    sorted.chunk_by(|a, b| a.group == b.group).for_each(|own| group_in(groups, own[0].group).add(class, own));
}

impl Share {
    fn queues_of(&mut self, class: Class) -> usize {
        self.queues.iter().position(|queues| queues.0 == class).unwrap_or_else(|| {
            self.queues.push((class, vec![Vec::new(); SHARDS]));
            self.queues.len() - 1
        })
    }
}

#[inline(always)]
fn item(class: Class, start: i64, end: i64, weight: u64, group: u32, member: u32) -> Item {
    let last = class.last(end);
    let (first, weight) =
        if class.ending == Ending::Excluded && start == end { (last, 0) } else { (start, weight) };
    Item { group, member, first, last, weight }
}

#[inline]
pub fn group_in(shard: &mut Vec<Tallies>, group: u32) -> &mut Tallies {
    let place = group as usize / SHARDS;
    if shard.len() <= place {
        shard.resize_with(place + 1, Tallies::default);
    }
    &mut shard[place]
}

/// The lowest and the highest position, and how many legs end where they start.
#[inline(always)]
fn survey(starts: &[i64], ends: &[i64]) -> (i64, i64, u64) {
    let (mut lowest, mut highest, mut equal) = (i64::MAX, i64::MIN, 0);
    for (&start, &end) in starts.iter().zip(ends) {
        (lowest, highest) = (lowest.min(start.min(end)), highest.max(start.max(end)));
        equal += u64::from(start == end);
    }
    (lowest, highest, equal)
}
