//! Reads an ASCII text from left to right.

use std::ops::RangeInclusive;

/// A place in an ASCII text. After a failed read it may be anywhere, so try a spelling on a copy.
#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text }
    }

    /// What has not been read yet.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    /// How many digits come next.
    pub fn digits_ahead(&self) -> usize {
        self.rest.bytes().take_while(u8::is_ascii_digit).count()
    }

    pub fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a str {
        let length = self.rest.bytes().take_while(test).count();
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    /// Takes the next byte if it is one of `bytes`.
    pub fn take_one_of(&mut self, bytes: &[u8]) -> Option<u8> {
        let byte = self.rest.bytes().next()?;
        if !bytes.contains(&byte) {
            return None;
        }
        self.rest = &self.rest[1..];
        Some(byte)
    }

    /// Takes all the digits that come next, as a number. It fails if they are too few or too many.
    pub fn take_number(&mut self, lengths: RangeInclusive<usize>) -> Option<u32> {
        let digits = self.take_while(u8::is_ascii_digit);
        if !lengths.contains(&digits.len()) {
            return None;
        }
        digits.parse().ok()
    }

    /// Moves past any run of `bytes`.
    pub fn skip_all(&mut self, bytes: &[u8]) {
        self.take_while(|byte| bytes.contains(byte));
    }

    /// Moves past `byte` if it comes next, and says whether it did.
    pub fn eat(&mut self, byte: u8) -> bool {
        self.take_one_of(&[byte]).is_some()
    }

    /// Moves past one of `words` if it comes next, in upper or lower case, and says whether it did.
    pub fn eat_word(&mut self, words: &[&str]) -> bool {
        for word in words {
            if starts_with_ignoring_case(self.rest, word) {
                self.rest = &self.rest[word.len()..];
                return true;
            }
        }
        false
    }
}

pub fn starts_with_ignoring_case(text: &str, prefix: &str) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}
