//! Looks for a smaller input that fails in the same way.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use fastrand::Rng;

use super::hints::ENOUGH_RUNS;
use super::suite::uniform;
use super::{Case, Rules, Solution, Trial};

const BUDGET: Duration = Duration::from_secs(15);
/// A longer list is cut only at a few places, and its values are not lowered one by one.
const SHORT: usize = 16;
const TINY: u32 = 5;
/// On a shorter track, most mistakes look alike.
const SHORTEST_TELLING_TRACK: u32 = 3;

/// Adds each run that it makes to `trials`.
pub fn shrink(
    solution: &mut Solution,
    rules: Rules,
    seed: u64,
    failing: Trial,
    trials: &mut Vec<Trial>,
) -> Result<Trial> {
    let mut search = Search { solution, rules, deadline: Instant::now() + BUDGET, best: failing, trials };
    search.widen()?;
    search.descend()?;
    let rng = &mut Rng::with_seed(seed);
    let mut probes = 0;
    while probes < search.probes_wanted() {
        if search.keeps(probe(rng, probes))? {
            search.descend()?;
        }
        probes += 1;
    }
    Ok(search.best)
}

/// Most are on a track of one digit. The others have no leg, two digits, or some of each length.
fn probe(rng: &mut Rng, number: u32) -> Case {
    let (n, length) = (rng.u32(3..10), rng.u32(2..=TINY));
    let (offset, length) = match number % 8 {
        0 => (0, 1),
        1 => (10, length),
        2 | 3 => (9 - n / 2, length),
        _ => (0, length),
    };
    Case { n: n + offset, sprints: uniform(rng, n, length).into_iter().map(|at| at + offset).collect() }
}

/// The less, the better to learn from: first an input that every statement allows, with room to see
/// what goes wrong, and only then a small one.
fn obscurity(case: &Case) -> impl Ord + use<> {
    let sum: u64 = case.sprints.iter().map(|&at| u64::from(at)).sum();
    (
        Rules::Marker.objection(case).is_some(),
        case.n < SHORTEST_TELLING_TRACK,
        case.sprints.len(),
        case.n,
        sum,
    )
}

struct Search<'a> {
    solution: &'a mut Solution,
    rules: Rules,
    deadline: Instant,
    best: Trial,
    trials: &'a mut Vec<Trial>,
}

impl Search<'_> {
    /// Random tiny cases give the hints their evidence. More are tried while that is thin, or the
    /// input is not tiny, and hardly any for a solution that never answers.
    fn probes_wanted(&self) -> u32 {
        let has_evidence = self.trials.iter().filter(|trial| trial.fails()).count() >= ENOUGH_RUNS;
        match self.trials.iter().any(|trial| trial.answer().is_some()) {
            false => 3,
            true if has_evidence && self.best.case.sprints.len() <= TINY as usize => 32,
            true => 150,
        }
    }

    fn is_clearer(&self, case: &Case) -> bool {
        // A route that loses its last leg no longer shows what went wrong with it.
        (case.has_legs() || !self.best.case.has_legs()) && obscurity(case) < obscurity(&self.best.case)
    }

    fn improves(&mut self, case: Case) -> Result<bool> {
        self.rules.admit(case).filter(|case| self.is_clearer(case)).map_or(Ok(false), |case| self.keeps(case))
    }

    /// Tries a case, and keeps it if it is clearer and has the same verdict.
    fn keeps(&mut self, case: Case) -> Result<bool> {
        let is_new = |case: &Case| self.trials.iter().all(|trial| trial.case != *case);
        let Some(case) = self.rules.admit(case).filter(|case| Instant::now() < self.deadline && is_new(case))
        else {
            return Ok(false);
        };
        let is_clearer = self.is_clearer(&case);
        let mut trial = self.solution.run_shared(case)?;
        if is_clearer && trial.verdict == self.best.verdict && !trial.ran_alone() {
            trial = self.solution.run_alone(trial.case)?;
        }
        let is_better = is_clearer && trial.verdict == self.best.verdict;
        if is_better {
            self.best = trial.clone();
        }
        self.trials.push(trial);
        Ok(is_better)
    }

    /// Moves a route from too short a track to the end of a longer one.
    fn widen(&mut self) -> Result<()> {
        let Case { n, sprints } = self.best.case.clone();
        let room = SHORTEST_TELLING_TRACK.saturating_sub(n);
        self.improves(Case { n: n + room, sprints: sprints.iter().map(|at| at + room).collect() }).map(drop)
    }

    fn descend(&mut self) -> Result<()> {
        loop {
            let before = self.best.case.clone();
            self.drop_sprints()?;
            self.close_gaps()?;
            self.lower(self.best.case.n, |case, n| Case {
                n,
                sprints: case.sprints.iter().map(|&at| at.min(n)).collect(),
            })?;
            let values = BTreeSet::from_iter(self.best.case.sprints.clone());
            for &value in values.iter().filter(|_| before.sprints.len() <= SHORT) {
                let moved = |case: &Case, to: u32| {
                    case.sprints.iter().map(|&at| if at == value { to } else { at }).collect()
                };
                self.lower(value, |case, to| Case { n: case.n, sprints: moved(case, to) })?;
            }
            if self.best.case == before {
                return Ok(());
            }
        }
    }

    /// Cuts out ever shorter pieces of the list.
    fn drop_sprints(&mut self) -> Result<()> {
        let mut piece = self.best.case.sprints.len().next_power_of_two() / 2;
        while piece > 0 {
            let Case { n, sprints } = self.best.case.clone();
            let last = sprints.len().saturating_sub(piece);
            let stride = if sprints.len() <= SHORT { 1 } else { (last / 4).max(piece) };
            let mut is_cut = false;
            for start in [last].into_iter().chain((0..last).step_by(stride)) {
                let rest = sprints[..start].iter().chain(sprints.iter().skip(start + piece));
                is_cut = is_cut || self.improves(Case { n, sprints: rest.copied().collect() })?;
            }
            piece /= if is_cut { 1 } else { 2 };
        }
        Ok(())
    }

    /// Renumbers the sprints in order, with no position between two of them or else with one.
    fn close_gaps(&mut self) -> Result<()> {
        let Case { n, sprints } = self.best.case.clone();
        let values = Vec::from_iter(BTreeSet::from_iter(sprints.iter().copied()));
        for spacing in [1, 2] {
            let rank = |at: &u32| values.partition_point(|value| value < at) as u32 * spacing + 1;
            let packed = Case { n, sprints: sprints.iter().map(rank).collect() };
            let shortest = packed.highest().max(SHORTEST_TELLING_TRACK);
            if self.improves(Case { n: shortest, ..packed.clone() })? || self.improves(packed)? {
                break;
            }
        }
        Ok(())
    }

    /// Bisects for the lowest number below `from` with which `rewrite` still fails.
    fn lower(&mut self, from: u32, rewrite: impl Fn(&Case, u32) -> Case) -> Result<()> {
        let original = self.best.case.clone();
        let (mut passes, mut fails) = (0, from);
        while passes + 1 < fails {
            let middle = if passes < SHORTEST_TELLING_TRACK { passes + 1 } else { passes.midpoint(fails) };
            *(if self.improves(rewrite(&original, middle))? { &mut fails } else { &mut passes }) = middle;
        }
        Ok(())
    }
}
