//! The heat map: the mean of each hour of each weekday, in bands that all panels share.

pub mod svg;
pub mod terminal;

use crate::Histogram;

use super::scale::Scale;
use super::slots::busiest_slot;
use super::subject::Subject;
use crate::table::count::Group;
use crate::table::views::Cycle;

const HOURS: usize = 24;

/// What the terminal and the SVG both draw.
struct HeatMap {
    weeks: Vec<Week>,
    highest: f64,
    bands: Scale,
    /// Where each band begins, and where the last one ends.
    edges: Vec<String>,
    /// What the bands measure.
    measure: String,
}

/// One group's panel.
struct Week {
    name: String,
    caption: String,
    /// From Monday at midnight on. A slot outside the window has none.
    means: Vec<Option<f64>>,
}

impl HeatMap {
    fn new(subject: &Subject, most_bands: usize) -> Self {
        let week = |group: &&Group| {
            let slots = Cycle::WeekdayHour.histograms(&subject.counts.axis, group);
            Week {
                name: group.name.to_string(),
                caption: busiest_slot(subject, Cycle::WeekdayHour, &slots),
                means: slots.iter().map(Histogram::mean).collect(),
            }
        };
        let weeks: Vec<Week> = subject.groups.iter().map(week).collect();
        let means = weeks.iter().flat_map(|week| &week.means).flatten().copied();
        let highest = means.clone().fold(0.0, f64::max);
        let bands = Scale::of_bands(means.fold(highest, f64::min), highest, most_bands);
        let edges = bands.labels(subject.counts.weight_places);
        Self { weeks, highest, bands, edges, measure: format!("mean {}", subject.label) }
    }

    /// A mean on an edge belongs to the band above, if there is one.
    fn band_of(&self, mean: f64) -> usize {
        (self.bands.steps_to(mean) as usize).min(self.bands.steps - 1)
    }

    /// Spreads the bands over the shades, so that the highest always gets the darkest.
    fn shade<T: Copy>(&self, band: usize, shades: &[T]) -> T {
        let (darkest, top) = (shades.len() - 1, self.bands.steps - 1);
        shades[darkest - (top - band) * darkest / top.max(1)]
    }

    fn has_gaps(&self) -> bool {
        self.weeks.iter().any(|week| week.means.contains(&None))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::pictures::Picture;
    use crate::table::pictures::tests::{EARLY_MARCH, counts, group, new_york};

    #[test]
    fn each_mean_lies_between_the_edges_of_its_band() {
        let mut rng = fastrand::Rng::with_seed(9);
        for _ in 0..200 {
            let (window, base) = (EARLY_MARCH..=EARLY_MARCH + 400_000, rng.u64(0..3).pow(9));
            let mut legs = vec![(*window.start(), *window.end(), base)];
            legs.extend((0..5).map(|_| (EARLY_MARCH + 9000, rng.i64(window.clone()), rng.u64(1..50))));
            let counts = counts(new_york(), vec![group("", &legs, window)]);
            let map = HeatMap::new(&Subject::of(&Picture::of(&counts)), rng.usize(5..=8));
            let edge = |index: usize| map.edges[index].parse::<f64>().unwrap();
            for &mean in map.weeks[0].means.iter().flatten() {
                let band = map.band_of(mean);
                assert!((edge(band)..=edge(band + 1)).contains(&mean), "{mean} in {:?}", map.edges);
            }
            assert!(map.has_gaps() && map.band_of(map.highest) == map.bands.steps - 1);
        }
    }
}
