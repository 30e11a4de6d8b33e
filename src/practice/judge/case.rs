//! One input for a solution, and the limits that it keeps to.

use std::ops::RangeInclusive;

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub n: u32,
    pub sprints: Vec<u32>,
}

impl Case {
    pub fn answer(&self) -> u32 {
        crate::most_visited(self.n, &self.sprints).expect("every case keeps to its rules")
    }

    /// As a program reads it: `n`, the count, and one sprint a line.
    pub fn input(&self) -> String {
        let numbers = [self.n, self.sprints.len() as u32].into_iter().chain(self.sprints.iter().copied());
        numbers.map(|number| format!("{number}\n")).collect()
    }

    /// Where each leg comes from and goes to.
    pub fn legs(&self) -> impl DoubleEndedIterator<Item = (u32, u32)> {
        self.sprints.windows(2).map(|leg| (leg[0], leg[1]))
    }

    pub fn has_legs(&self) -> bool {
        self.sprints.len() > 1
    }

    pub fn highest(&self) -> u32 {
        self.sprints.iter().copied().max().unwrap_or(1)
    }

    pub fn lowest(&self) -> u32 {
        self.sprints.iter().copied().min().unwrap_or(1)
    }

    /// The visits of all the legs together.
    pub fn distance(&self) -> u64 {
        self.legs().map(|(from, to)| u64::from(from.abs_diff(to)) + 1).sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Rules {
    /// mostVisited: n up to 1,000,000 and 1 to 100,000 sprints
    Track,
    /// getMostVisited: n from 2 to 100,000 and 2 to 20,000 sprints, no equal neighbours
    Marker,
}

impl Rules {
    pub fn name(self) -> &'static str {
        match self {
            Self::Track => "track",
            Self::Marker => "marker",
        }
    }

    /// What the statement with these rules calls the function.
    pub fn function(self) -> &'static str {
        match self {
            Self::Track => "mostVisited",
            Self::Marker => "getMostVisited",
        }
    }

    /// What these rules have against a case, if anything.
    pub fn objection(self, case: &Case) -> Option<String> {
        let outside = |what: &str, limits: RangeInclusive<u32>, size: u32| {
            (!limits.contains(&size))
                .then(|| format!("{what} is from {} to {}", limits.start(), limits.end()))
        };
        let stays_put = self == Self::Marker && case.legs().any(|(from, to)| from == to);
        outside("the number of sprints", self.sprints(), case.sprints.len() as u32)
            .or_else(|| stays_put.then(|| "no leg stays put".into()))
            .or_else(|| outside("n", self.n(), case.n))
    }

    pub fn n(self) -> RangeInclusive<u32> {
        match self {
            Self::Track => 1..=1_000_000,
            Self::Marker => 2..=100_000,
        }
    }

    pub fn sprints(self) -> RangeInclusive<u32> {
        match self {
            Self::Track => 1..=100_000,
            Self::Marker => 2..=20_000,
        }
    }

    /// The case without the equal neighbours that these rules forbid, if it is then within them.
    pub fn admit(self, mut case: Case) -> Option<Case> {
        if self == Self::Marker {
            case.sprints.dedup();
        }
        let on_track = case.sprints.iter().all(|sprint| (1..=case.n).contains(sprint));
        (on_track && self.objection(&case).is_none()).then_some(case)
    }
}
