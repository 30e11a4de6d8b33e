//! Splits lines for the fast path, by the offsets of their separators, line ends and quotes.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub text: &'a [u8],
    /// The offsets that are still ahead.
    pub marks: &'a [u32],
    pub separator: u8,
    pub at: usize,
}

impl Lines<'_> {
    /// Splits a line with exactly as many cells as there is room for, and returns the rest.
    #[inline(always)]
    pub fn split(self, cells: &mut [Range<usize>]) -> Option<Self> {
        let Self { text, mut at, .. } = self;
        let mut marks = self.marks.iter();
        let mut columns = cells.iter_mut();
        loop {
            let (cell, mut mark) = (columns.next()?, *marks.next()? as usize);
            *cell = at..mark;
            if text[mark] == b'"' && mark == at {
                let close =
                    *marks.find(|&&mark| matches!(text[mark as usize], b'"' | b'\n' | b'\r'))? as usize;
                mark = *marks.next()? as usize;
                (text[close] == b'"' && mark == close + 1).then_some(())?;
                *cell = at + 1..close;
            }
            at = mark + 1;
            match text[mark] {
                b'\n' => {}
                byte if byte == self.separator => continue,
                b'\r' if text.get(at) == Some(&b'\n') => at = *marks.next()? as usize + 1,
                _ => return None,
            }
            return (columns.len() == 0).then_some(Self { marks: marks.as_slice(), at, ..self });
        }
    }

    /// What follows the first line, whatever that holds.
    pub fn after_line(self) -> Self {
        let end = self.marks.iter().position(|&mark| self.text[mark as usize] == b'\n');
        let end = end.unwrap_or(self.marks.len() - 1);
        Self { at: self.marks[end] as usize + 1, marks: &self.marks[end + 1..], ..self }
    }
}
