//! The fast path: a stretch of a list that holds only sprints and the gaps between them.

use std::ops::Range;

use super::{GAPS, is_gap};
use crate::input::scan;
use crate::input::text::Place;

#[derive(Default)]
pub struct Plain {
    /// From the first digit of the first sprint to the last digit of the last.
    pub bytes: Range<usize>,
    pub length: Place,
    pub sprints: Vec<u32>,
    pub highest: u32,
    pub has_commas: bool,
    offsets: Vec<u32>,
}

impl Plain {
    /// Scans a chunk up to the first thing that needs the tolerant reader.
    pub fn scan(&mut self, chunk: &[u8]) {
        let first = chunk.iter().take_while(|byte| is_gap(byte)).count();
        let text = &chunk[first..];
        let gaps = scan::find(text, GAPS, &mut self.offsets);
        self.sprints.resize(gaps.len(), 0);

        let (mut count, mut start, mut done, mut highest) = (0, 0, 0, 0);
        let sprints = &mut self.sprints[..];
        for &gap in gaps {
            let gap = gap as usize;
            if let Some(sprint @ 1..) =
                scan::whole(text, start, gap).and_then(|value| u32::try_from(value).ok())
            {
                sprints[count] = sprint;
                (count, done, highest) = (count + 1, gap, sprint.max(highest));
            } else if start < gap || text[gap] == b',' && text[done..gap].contains(&b',') {
                break;
            }
            start = gap + 1;
        }

        self.sprints.truncate(count);
        self.bytes = first..first + done;
        self.length = Place::after(&text[..done]);
        self.highest = highest;
        self.has_commas = memchr::memchr(b',', &text[..done]).is_some();
    }
}
