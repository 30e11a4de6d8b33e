//! The fast path: a stretch of a list that holds only sprints and the gaps between them.

use std::ops::Range;

use super::is_gap;
use crate::input::scan::{self, Wanted};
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
        let gaps = scan::find(text, Wanted::NonDigits, &mut self.offsets);
        self.sprints.resize(gaps.len(), 0);

        let (mut count, mut start, mut done, mut after_comma) = (0, 0, 0, false);
        for &gap in gaps {
            let (gap, byte) = (gap as usize, text[gap as usize]);
            if !is_gap(&byte) {
                break;
            }
            if gap > start {
                let sprint = scan::whole(text, start, gap).and_then(|value| u32::try_from(value).ok());
                let Some(sprint @ 1..) = sprint else { break };
                self.sprints[count] = sprint;
                (count, done, after_comma) = (count + 1, gap, false);
            } else if after_comma && byte == b',' {
                break;
            }
            after_comma |= byte == b',';
            start = gap + 1;
        }

        self.sprints.truncate(count);
        self.bytes = first..first + done;
        self.length = Place::after(&text[..done]);
        self.highest = self.sprints.iter().fold(0, |highest, &sprint| highest.max(sprint));
        self.has_commas = memchr::memchr(b',', &text[..done]).is_some();
    }
}
