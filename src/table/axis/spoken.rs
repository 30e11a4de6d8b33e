//! Writes positions as people do: `3 Nov 2014, 08:57`.

use super::calendar::date_of;
use super::{Axis, DAY, Domain, Step};

const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

impl Axis {
    pub fn spoken(&self, position: i128) -> String {
        match self.domain {
            Domain::Number => self.show(position),
            Domain::Clock => self.spoken_clock(position),
            Domain::Calendar if self.step == Step::Day => self.spoken_date(position),
            Domain::Calendar => format!("{}, {}", self.spoken_date(position), self.spoken_clock(position)),
        }
    }

    /// A date that both ends share is given once: `3 Nov 2014, 08:57 to 08:58`.
    pub fn spoken_range(&self, start: i128, end: i128) -> String {
        let has_times = self.domain == Domain::Calendar && self.step != Step::Day;
        if has_times && self.spoken_date(start) == self.spoken_date(end) {
            return format!("{} to {}", self.spoken(start), self.spoken_clock(end));
        }
        format!("{} to {}", self.spoken(start), self.spoken(end))
    }

    fn spoken_date(&self, position: i128) -> String {
        let (moment, _) = self.split_seconds(position);
        let date = date_of((moment + self.zone().offset(moment)).div_euclid(DAY));
        format!("{} {} {}", date.day, MONTHS[usize::from(date.month) - 1], date.year)
    }

    /// Seconds are left out if they are zero.
    fn spoken_clock(&self, position: i128) -> String {
        let text = self.show(position);
        let clock = text.split_once('T').map_or(text.as_str(), |(_, clock)| clock);
        let clock = super::ticks::without_offset(clock);
        clock.strip_suffix(":00").unwrap_or(clock).into()
    }
}
