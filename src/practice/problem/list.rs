//! Reads the list of sprints, a chunk at a time: the tolerant path, into which the quick one feeds.

use anyhow::{Result, bail, ensure};

use super::opening::{ListEnd, Opening};
use super::quick::Quick;
use super::size::MAX_DIGITS;
use super::tail::{self, ARROWS};
use crate::text::{Place, decode, is_blank, quoted};

const MAX_SPRINTS: usize = 100_000_000;
const TOO_MANY: &str =
    "the list is over the limit of 100,000,000 sprints; `most-visited route` has no such limit";

pub struct List {
    pub opening: Opening,
    pub sprints: Vec<u32>,
    /// Where the next chunk begins or, once the list has ended, the tail.
    pub place: Place,
    has_ended: bool,
    /// Whether a line has ended since the last sprint or comma.
    pub is_on_new_line: bool,
    #[cfg(test)]
    pub read_quickly: usize,
    follows_sprint: bool,
    has_commas: bool,
    /// In `2 → 4 → 1`, what joins the sprints. After any other list, an arrow leads to the answer.
    arrow: Option<&'static str>,
    /// To be checked against an `n` that follows the list.
    highest: (u32, Place),
}

impl List {
    pub fn new(opening: Opening) -> Self {
        Self {
            sprints: Vec::new(),
            place: opening.place,
            has_ended: false,
            is_on_new_line: false,
            #[cfg(test)]
            read_quickly: 0,
            follows_sprint: false,
            has_commas: false,
            arrow: None,
            highest: (1, opening.place),
            opening,
        }
    }

    /// Adds to `tail` what follows the list.
    pub fn feed(&mut self, mut chunk: &[u8], quick: &Quick, tail: &mut String) -> Result<()> {
        let usable = !self.has_ended
            && self.arrow.is_none()
            && matches!(self.opening.ending, ListEnd::Bracket(_) | ListEnd::Text)
            && quick.highest.zip(self.opening.n).is_some_and(|(highest, n)| highest <= n)
            && self.sprints.len() + quick.sprints.len() <= MAX_SPRINTS;
        if usable {
            self.feed_tolerant(&decode(&chunk[..quick.bytes.start]))?;
            self.sprints.extend_from_slice(&quick.sprints);
            #[cfg(test)]
            {
                self.read_quickly += quick.sprints.len();
            }
            self.place = self.place.then(quick.length);
            (self.follows_sprint, self.is_on_new_line) = (true, false);
            self.has_commas |= quick.has_commas;
            chunk = &chunk[quick.bytes.end..];
        }
        tail.push_str(self.feed_tolerant(&decode(chunk))?);
        Ok(())
    }

    /// Returns what follows the list.
    pub fn feed_tolerant<'a>(&mut self, text: &'a str) -> Result<&'a str> {
        let start = self.place;
        let place_of = |rest: &str| start.past(&text[..text.len() - rest.len()]);
        let is_bracketed = matches!(self.opening.ending, ListEnd::Bracket(_));
        let mut rest = text;
        while !self.has_ended {
            // Markdown escapes a bracket, and a shell a line end.
            let next = rest.trim_start_matches(|c| is_blank(c) || c == '\\');
            self.is_on_new_line |=
                self.follows_sprint && rest[..rest.len() - next.len()].contains(['\n', '\r']);
            rest = next;
            let Some(first) = rest.chars().next() else { break };
            let arrow = ARROWS.into_iter().find(|arrow| rest.starts_with(arrow));
            if arrow.is_some() && self.follows_sprint && (self.sprints.len() == 1 || arrow == self.arrow) {
                (self.arrow, self.follows_sprint, self.is_on_new_line) = (arrow, false, false);
                rest = &rest[arrow.map_or(0, str::len)..];
            } else if first == ',' || first == '，' || (first == ';' && is_bracketed) {
                ensure!(
                    self.follows_sprint,
                    "{}: a sprint is missing before this comma; add it",
                    place_of(rest)
                );
                (self.follows_sprint, self.is_on_new_line, self.has_commas) = (false, false, true);
                rest = &rest[first.len_utf8()..];
            } else if self.ends_at(rest) {
                self.has_ended = true;
            } else {
                let word = first_word(rest);
                let is_joined = self.arrow.is_none() || !(self.follows_sprint || self.has_commas);
                self.push(word, || place_of(rest))?;
                ensure!(
                    is_joined,
                    "{}: no arrow leads to {word}; join all the sprints in one way",
                    place_of(rest)
                );
                (self.follows_sprint, self.is_on_new_line, rest) = (true, false, &rest[word.len()..]);
            }
        }
        self.place = place_of(rest);
        Ok(rest)
    }

    fn ends_at(&self, text: &str) -> bool {
        match self.opening.ending {
            ListEnd::Bracket(closer) => text.starts_with(closer),
            ListEnd::LineEnd if self.is_on_new_line => true,
            ListEnd::Length(length) if self.is_on_new_line && self.sprints.len() == length => true,
            _ if text.starts_with(|c: char| c.is_ascii_digit()) => false,
            _ => tail::begins(text) || (self.is_on_new_line && tail::is_prose(text)),
        }
    }

    fn push(&mut self, word: &str, place: impl Fn() -> Place) -> Result<()> {
        let sprint = read_sprint(word, self.opening.n.unwrap_or(u32::MAX), &place)?;
        ensure!(self.sprints.len() < MAX_SPRINTS, "{}: {TOO_MANY}", place());
        if self.opening.n.is_none() && sprint > self.highest.0 {
            self.highest = (sprint, place());
        }
        self.sprints.push(sprint);
        Ok(())
    }

    pub fn ensure_closed(&self) -> Result<()> {
        if let (ListEnd::Bracket(closer), false) = (self.opening.ending, self.has_ended) {
            bail!("{}: the list is cut off before its closing {closer}; paste all of it", self.place);
        }
        Ok(())
    }

    /// Checks the list against `n` and its count, and adds to `notes` what was guessed.
    pub fn finish(mut self, n: u32, notes: &mut Vec<String>) -> Result<Vec<u32>> {
        read_sprint(&self.highest.0.to_string(), n, || self.highest.1)?;
        let (length, place) = (self.sprints.len(), self.opening.place);
        notes.extend(self.opening.note);
        if let Some((second, place)) = &self.opening.count {
            let count = second.parse().unwrap_or(usize::MAX);
            if self.has_commas && !matches!(self.opening.ending, ListEnd::Bracket(_)) {
                self.sprints.insert(0, read_sprint(second, n, || *place)?);
                notes.push(format!(
                    "{place}: {second} is read as a sprint, since a list with commas has no count"
                ));
            } else {
                ensure!(count <= MAX_SPRINTS, "{place}: the count is {}: {TOO_MANY}", quoted(second));
                ensure!(
                    count == length,
                    "{place}: the count is {count}, but the list after it holds {length}; \
                     mend the count or, if {count} is a sprint, put the list on one line"
                );
            }
        } else if self.opening.is_row
            && !self.has_commas
            && length > 2
            && self.sprints[0] as usize == length - 1
        {
            notes.push(format!(
                "{place}: {} is read as a sprint; if it is the count of those after it, leave it out",
                self.sprints[0]
            ));
        }
        ensure!(!self.sprints.is_empty(), "{place}: there are no sprints; give at least one after n");
        Ok(self.sprints)
    }
}

/// Up to what may follow a sprint. A full stop ends the sentence unless a digit follows.
fn first_word(text: &str) -> &str {
    let ends_word = |&(at, c): &(usize, char)| {
        let is_stop = c == '.' && !text[at + 1..].starts_with(|c: char| c.is_ascii_digit());
        let is_arrow = !c.is_ascii_digit() && ARROWS.iter().any(|arrow| text[at..].starts_with(arrow));
        is_blank(c) || ",，;])}\\`".contains(c) || is_stop || is_arrow
    };
    text.char_indices().skip(1).find(ends_word).map_or(text, |(end, _)| &text[..end])
}

fn read_sprint(word: &str, n: u32, place: impl Fn() -> Place) -> Result<u32> {
    let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        bail!("{}: {} is not a whole number; mend or remove it", place(), quoted(word));
    }
    ensure!(word.len() <= MAX_DIGITS, "{}: {} is over the limit of 4,294,967,295", place(), quoted(word));
    match word.parse() {
        Ok(sprint) if (1..=n).contains(&sprint) => Ok(sprint),
        _ => bail!(
            "{}: sprint {word} is off the track, which runs from 1 to {n}; mend it or n, \
             or use `most-visited route`, which takes any positions",
            place()
        ),
    }
}
