//! Reads the list of sprints, a chunk at a time.
//!
//! This is the tolerant path, which understands every form of list and reports the errors. It takes
//! over what the fast path in `quick` has read, whenever it would have read the same.

use anyhow::{Result, anyhow, bail, ensure};

use super::opening::{Count, ListEnd, Opening};
use super::quick::QuickScan;
use super::rest::{Excerpt, LINE_ENDS, before, starts_with_digit};
use super::tail::{self, leading_arrow};
use super::track_length::MAX_DIGITS;
use crate::text::{TextPlace, decode, is_blank, quoted};

const MAX_SPRINTS: usize = 100_000_000;
const TOO_MANY: &str =
    "the list is over the limit of 100,000,000 sprints; `most-visited route` has no such limit";

pub struct ListReader {
    pub opening: Opening,
    pub sprints: Vec<u32>,
    /// Where the next chunk starts or, once the list has ended, where the tail does.
    pub place: TextPlace,
    pub last_token: Token,
    has_ended: bool,
    has_commas: bool,
    /// The arrow that joins the sprints, as in `2 → 4 → 1`. After any other list, an arrow leads to
    /// the answer.
    arrow: Option<&'static str>,
    /// If `n` follows the list, the highest sprint is kept to be checked against it.
    highest: u32,
    highest_place: TextPlace,
    #[cfg(test)]
    pub read_quickly: usize,
}

/// What was read last.
#[derive(Clone, Copy, PartialEq)]
pub enum Token {
    /// The opening, a comma or an arrow.
    Punctuation,
    Sprint,
    /// A line end after a sprint. One after punctuation is only a blank.
    LineEnd,
}

impl ListReader {
    pub fn new(opening: Opening) -> Self {
        Self {
            sprints: Vec::new(),
            place: opening.list_place,
            last_token: Token::Punctuation,
            has_ended: false,
            has_commas: false,
            arrow: None,
            highest: 1,
            highest_place: opening.list_place,
            #[cfg(test)]
            read_quickly: 0,
            opening,
        }
    }

    /// Reads a chunk that the fast path has scanned, and adds whatever follows the list to `tail`.
    pub fn read_chunk(&mut self, chunk: &[u8], scanned: &QuickScan, tail: &mut String) -> Result<()> {
        let mut unread = chunk;
        if self.can_accept(scanned) {
            self.read_text(&decode(&chunk[..scanned.bytes.start]))?;
            self.accept(scanned);
            unread = &chunk[scanned.bytes.end..];
        }
        tail.push_str(self.read_text(&decode(unread))?);
        Ok(())
    }

    /// The fast path knows nothing of `n`, of arrows, or of lists that end with a line.
    fn can_accept(&self, scanned: &QuickScan) -> bool {
        let (Some(highest), Some(n)) = (scanned.highest, self.opening.n) else {
            return false;
        };
        highest <= n
            && !self.has_ended
            && self.arrow.is_none()
            && matches!(self.opening.list_end, ListEnd::Bracket(_) | ListEnd::Text)
            && self.sprints.len() + scanned.sprints.len() <= MAX_SPRINTS
    }

    fn accept(&mut self, scanned: &QuickScan) {
        self.sprints.extend_from_slice(&scanned.sprints);
        self.place = self.place.then(scanned.extent);
        self.last_token = Token::Sprint;
        self.has_commas |= scanned.has_commas;
        #[cfg(test)]
        {
            self.read_quickly += scanned.sprints.len();
        }
    }

    /// Reads on the tolerant path, and returns whatever follows the list.
    pub fn read_text<'a>(&mut self, text: &'a str) -> Result<&'a str> {
        let excerpt = Excerpt { text, place: self.place };
        let mut rest = text;
        while !self.has_ended {
            rest = self.skip_blanks(rest);
            if rest.is_empty() {
                break;
            }
            if let Some(arrow) = self.joining_arrow(rest) {
                self.arrow = Some(arrow);
                self.last_token = Token::Punctuation;
                rest = &rest[arrow.len()..];
            } else if let Some(after_comma) = self.strip_comma(rest) {
                if !self.follows_sprint() {
                    bail!("{}: a sprint is missing before this comma; add it", excerpt.place_of(rest));
                }
                self.has_commas = true;
                self.last_token = Token::Punctuation;
                rest = after_comma;
            } else if self.ends_at(rest) {
                self.has_ended = true;
            } else {
                let word = first_word(rest);
                self.add_sprint(word, || excerpt.place_of(rest))?;
                self.last_token = Token::Sprint;
                rest = &rest[word.len()..];
            }
        }
        self.place = excerpt.place_of(rest);
        Ok(rest)
    }

    fn follows_sprint(&self) -> bool {
        self.last_token != Token::Punctuation
    }

    fn skip_blanks<'a>(&mut self, text: &'a str) -> &'a str {
        // Markdown puts a backslash before a bracket, and a shell puts one before a line end.
        let rest = text.trim_start_matches(|c| is_blank(c) || c == '\\');
        if self.last_token == Token::Sprint && before(text, rest).contains(LINE_ENDS) {
            self.last_token = Token::LineEnd;
        }
        rest
    }

    /// An arrow joins sprints if it follows the first one, or if the same arrow did.
    fn joining_arrow(&self, text: &str) -> Option<&'static str> {
        let arrow = leading_arrow(text)?;
        let joins = self.follows_sprint() && (self.sprints.len() == 1 || self.arrow == Some(arrow));
        if joins { Some(arrow) } else { None }
    }

    /// Within brackets, a semicolon counts as a comma.
    fn strip_comma<'a>(&self, text: &'a str) -> Option<&'a str> {
        if self.opening.is_bracketed() {
            text.strip_prefix([',', '，', ';'])
        } else {
            text.strip_prefix([',', '，'])
        }
    }

    fn ends_at(&self, text: &str) -> bool {
        let is_on_new_line = self.last_token == Token::LineEnd;
        let is_complete = match self.opening.list_end {
            ListEnd::Bracket(closer) => return text.starts_with(closer),
            ListEnd::LineEnd => is_on_new_line,
            ListEnd::Length(length) => is_on_new_line && self.sprints.len() == length,
            ListEnd::Text => false,
        };
        if is_complete {
            return true;
        }
        if starts_with_digit(text) {
            return false;
        }
        tail::ends_list(text) || (is_on_new_line && tail::is_prose(text))
    }

    /// `place` is a function because it is slow to work out, and is seldom needed.
    fn add_sprint(&mut self, word: &str, place: impl Fn() -> TextPlace) -> Result<()> {
        let sprint = parse_sprint(word, self.opening.n.unwrap_or(u32::MAX), &place)?;
        ensure!(self.sprints.len() < MAX_SPRINTS, "{}: {TOO_MANY}", place());
        if self.arrow.is_some() && (self.follows_sprint() || self.has_commas) {
            bail!("{}: no arrow leads to {word}; join all the sprints in one way", place());
        }
        if self.opening.n.is_none() && sprint > self.highest {
            self.highest = sprint;
            self.highest_place = place();
        }
        self.sprints.push(sprint);
        Ok(())
    }

    pub fn ensure_closed(&self) -> Result<()> {
        if let ListEnd::Bracket(closer) = self.opening.list_end
            && !self.has_ended
        {
            bail!("{}: the list is cut off before its closing {closer}; paste all of it", self.place);
        }
        Ok(())
    }

    /// Checks the list against `n` and its count, and adds what was guessed to `notes`.
    pub fn finish(mut self, n: u32, notes: &mut Vec<String>) -> Result<Vec<u32>> {
        if self.highest > n {
            return Err(off_track(&self.highest.to_string(), n, self.highest_place));
        }
        if let Some(note) = self.opening.note {
            notes.push(note.into());
        }
        let place = self.opening.list_place;
        if let Some(count) = &self.opening.count {
            if self.has_commas && !self.opening.is_bracketed() {
                let Count { digits, place } = count;
                self.sprints.insert(0, parse_sprint(digits, n, || *place)?);
                notes.push(format!(
                    "{place}: {digits} is read as a sprint, since a list with commas has no count"
                ));
            } else {
                check_count(count, self.sprints.len())?;
            }
        } else if self.first_sprint_could_be_count() {
            notes.push(format!(
                "{place}: {} is read as a sprint; if it is the count of those after it, leave it out",
                self.sprints[0]
            ));
        }
        ensure!(!self.sprints.is_empty(), "{place}: there are no sprints; give at least one after n");
        Ok(self.sprints)
    }

    /// In `9 4 9 7 3 1`, the 4 is followed by four numbers.
    fn first_sprint_could_be_count(&self) -> bool {
        let length = self.sprints.len();
        self.opening.is_row && !self.has_commas && length > 2 && self.sprints[0] as usize == length - 1
    }
}

fn check_count(count: &Count, length: usize) -> Result<()> {
    let place = count.place;
    let value = count.value();
    ensure!(value <= MAX_SPRINTS, "{place}: the count is {}: {TOO_MANY}", quoted(&count.digits));
    ensure!(
        value == length,
        "{place}: the count is {value}, but the list after it holds {length}; \
         mend the count or, if {value} is a sprint, put the list on one line"
    );
    Ok(())
}

/// The text up to the first thing that may follow a sprint. It has at least one character.
fn first_word(text: &str) -> &str {
    for (at, character) in text.char_indices().skip(1) {
        let ends_word = match character {
            '0'..='9' => false,
            ',' | '，' | ';' | ']' | ')' | '}' | '\\' | '`' => true,
            // A point ends a sentence, unless it is a decimal point.
            '.' => !starts_with_digit(&text[at + 1..]),
            _ => is_blank(character) || leading_arrow(&text[at..]).is_some(),
        };
        if ends_word {
            return &text[..at];
        }
    }
    text
}

fn parse_sprint(word: &str, n: u32, place: impl Fn() -> TextPlace) -> Result<u32> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        bail!("{}: {} is not a whole number; mend or remove it", place(), quoted(word));
    }
    ensure!(word.len() <= MAX_DIGITS, "{}: {} is over the limit of 4,294,967,295", place(), quoted(word));
    match word.parse() {
        Ok(sprint) if (1..=n).contains(&sprint) => Ok(sprint),
        _ => Err(off_track(word, n, place())),
    }
}

fn off_track(sprint: &str, n: u32, place: TextPlace) -> anyhow::Error {
    anyhow!(
        "{place}: sprint {sprint} is off the track, which runs from 1 to {n}; mend it or n, \
         or use `most-visited route`, which takes any positions"
    )
}
