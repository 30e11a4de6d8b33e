//! How much of the window has each count.

use std::io;

use super::{Heading, Take, Value, View, headings};
use crate::table::count::Counts;

pub struct Lengths<'a>(pub &'a Counts);

impl View for Lengths<'_> {
    fn headings(&self) -> Vec<Heading> {
        headings(&["visits", "length", "share", "share_at_least"], self.0)
    }

    fn rows(&self, take: &mut Take) -> io::Result<()> {
        for group in &self.0.groups {
            let histogram = group.profile.histogram(group.window.clone());
            let (whole, mut at_least) = (histogram.length(), histogram.length());
            for (visits, length) in histogram.lengths() {
                let shares = [length, at_least].map(|part| Value::Share(part, whole));
                take(&group.name, &[Value::Visits(visits), Value::Length(length), shares[0], shares[1]])?;
                at_least -= length;
            }
        }
        Ok(())
    }
}
