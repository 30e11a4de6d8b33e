//! The fast path: a stretch of a list that holds only sprints and the gaps between them.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::{GAPS, is_gap};
use crate::text::Place;
use crate::text::scan::{self, EIGHT_DIGITS, Word};

#[derive(Default)]
pub struct Quick {
    /// From the first digit of the first sprint to the last digit of the last.
    pub bytes: Range<usize>,
    pub length: Place,
    pub sprints: Vec<u32>,
    /// Missing unless there are sprints and all are valid. The other fields mean nothing then.
    pub highest: Option<u32>,
    pub has_commas: bool,
    offsets: Vec<u32>,
    words: Vec<Word>,
}

impl Quick {
    pub fn scan(&mut self, chunk: &[u8]) {
        let first = chunk.iter().take_while(|byte| is_gap(byte)).count();
        let text = &chunk[first..];
        let done = self.split(text);
        self.highest = dispatch!(Level::new(), _ => add_up(&self.words, &mut self.sprints));
        self.bytes = first..first + done;
        self.length = Place::after(&text[..done]);
        self.has_commas = memchr::memchr(b',', &text[..done]).is_some();
    }

    /// Puts the last eight characters of each sprint in `words`, and the value of any before them
    /// in `sprints`. Returns where the last sprint ends.
    fn split(&mut self, text: &[u8]) -> usize {
        let gaps = scan::find(text, GAPS, &mut self.offsets);
        self.sprints.clear();
        self.sprints.resize(gaps.len(), 0);
        self.words.resize(gaps.len(), Word::default());

        let words = &mut self.words[..];
        let (mut count, mut start, mut done) = (0, 0, 0);
        for &gap in gaps {
            let (gap, length) = (gap as usize, gap as usize - start);
            if (1..=8).contains(&length) {
                (words[count], count, done) = (Word::at(text, start, length), count + 1, gap);
            } else if length > 8 {
                let Some(high @ ..100) = scan::whole(text, start, gap - 8) else { break };
                self.sprints[count] = high as u32;
                (words[count], count, done) = (Word::at(text, gap - 8, 8), count + 1, gap);
            } else if text[gap] == b',' && text[done..gap].contains(&b',') {
                break;
            }
            start = gap + 1;
        }
        self.sprints.truncate(count);
        done
    }
}

/// Completes the sprints, and returns the highest if all are valid. With no branch, it vectorises.
#[inline(always)]
fn add_up(words: &[Word], sprints: &mut [u32]) -> Option<u32> {
    let (mut lowest, mut highest) = (u64::MAX, 0);
    for (sprint, word) in sprints.iter_mut().zip(words) {
        let value = if word.is_digits() { u64::from(*sprint) * EIGHT_DIGITS + word.value() } else { 0 };
        (*sprint, lowest, highest) = (value as u32, lowest.min(value), highest.max(value));
    }
    u32::try_from(highest).ok().filter(|_| (1..=highest).contains(&lowest))
}
