//! Gathers the problems of a text, once its first list has been read.

use anyhow::{Result, anyhow, bail};
use hashbrown::HashMap;

use super::labels::{self, skip_blanks, skip_digits, split_line};
use super::list::List;
use super::opening::{self, ListEnd};
use super::start::{self, Start};
use super::{Problem, Wanted, size, stated, tail};
use crate::text::{Place, is_blank, quoted};

#[derive(Debug, Default, PartialEq)]
pub struct Page {
    /// At least one, in the order of the text.
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

pub fn read(mut list: List, mut text: &str, wanted: Wanted) -> Result<Page> {
    let mut reader = PageReader::default();
    let mut begins = list.opening.place;
    loop {
        let place = list.place;
        let is_further = !reader.page.problems.is_empty();
        let added = reader.add(list, text);
        let is_second = reader.page.problems.len() > 1
            || (is_further && (added.is_err() || !reader.lone_lists.is_empty()));
        if wanted == Wanted::One && is_second {
            return Err(second_problem(begins));
        }
        let Some(next) = added? else { return reader.finish() };
        begins = place.past(&text[..text.len() - next.landmark.len()]);
        (list, text) = read_list(next, begins, wanted).map_err(|error| match wanted {
            Wanted::One => second_problem(begins),
            Wanted::All => error,
        })?;
    }
}

fn read_list(start: Start<'_>, place: Place, wanted: Wanted) -> Result<(List, &str)> {
    let (opening, rest) = opening::read(start.landmark, place, start.form, wanted)?;
    let mut list = List::new(opening);
    let tail = list.feed_tolerant(rest)?;
    Ok((list, tail))
}

fn second_problem(place: Place) -> anyhow::Error {
    anyhow!("{place}: a second problem starts here; give one at a time, or add --all to answer each")
}

#[derive(Default)]
struct PageReader {
    page: Page,
    /// The problems by their first sprints, to find one that is stated again.
    by_beginning: HashMap<Vec<u32>, Vec<usize>>,
    /// The lists that have no `n`, and belong to no problem so far.
    lone_lists: Vec<(Vec<u32>, Place)>,
    has_repeats: bool,
}

impl PageReader {
    /// Takes a list and the text after it, and returns where the next problem starts.
    fn add<'a>(&mut self, list: List, text: &'a str) -> Result<Option<Start<'a>>> {
        list.ensure_closed()?;
        let place = list.place;
        let place_of = |rest: &str| place.past(&text[..text.len() - rest.len()]);
        let is_bracketed = matches!(list.opening.ending, ListEnd::Bracket(_));
        let mut rest = if is_bracketed && list.opening.is_annotated {
            tail::skip_echo(text, &list.sprints)
        } else {
            text
        };
        let mut n = list.opening.n;
        let is_first = self.page.problems.is_empty();
        if let (None, Some(value)) =
            (n, start::n_after_list(rest).or_else(|| distant_n(rest).filter(|_| is_first)))
        {
            let digits = size::labelled(value);
            (n, rest) = (Some(size::read(digits, place_of(value))?), &value[digits.len()..]);
        }

        let next =
            bare_problem_below(rest, list.is_on_new_line && !is_bracketed).or_else(|| start::next(rest));
        let between = &rest[..rest.len() - next.map_or(0, |next| next.landmark.len())];
        let place_within = |part: &str| place_of(&rest[between.len() - part.len()..]);
        let more = match (is_bracketed, &list.opening.count) {
            _ if rest.len() < text.len() || between.is_empty() => None,
            (true, _) => tail::more_after_bracket(between),
            (false, None) => tail::more_after_open_list(between),
            (false, Some(_)) => None,
        };
        if let Some(more) = more {
            let (place, more) = (place_within(more), quoted(split_line(more).0));
            bail!(
                "{place}: {more} could be more of the list; put all the sprints in one pair of \
                 brackets, or remove it"
            );
        }

        let Some(n) = n else {
            if self.alike(&list.sprints).next().is_none() {
                self.lone_lists.push((list.sprints, list.opening.place));
            }
            return Ok(next);
        };
        // Rows of bare numbers get a line of the answer each, even if two are the same.
        let is_row = list.opening.is_row && list.opening.ending == ListEnd::LineEnd;
        let sprints = list.finish(n, &mut self.page.notes)?;
        let earlier = self.alike(&sprints).find(|&index| !is_row && self.page.problems[index].n == n);
        self.has_repeats |= earlier.is_some();
        let index = earlier.unwrap_or_else(|| self.push(n, sprints));
        let stated = stated::find(between).map(|(answer, at)| (answer, place_within(at)));
        self.page.problems[index].stated.extend(stated);
        Ok(next)
    }

    fn push(&mut self, n: u32, sprints: Vec<u32>) -> usize {
        let index = self.page.problems.len();
        self.lone_lists.retain(|(lone, _)| *lone != sprints);
        self.by_beginning.entry(beginning(&sprints).into()).or_default().push(index);
        self.page.problems.push(Problem { n, sprints, stated: Vec::new() });
        index
    }

    /// The problems that have these sprints.
    fn alike(&self, sprints: &[u32]) -> impl Iterator<Item = usize> {
        let candidates = self.by_beginning.get(beginning(sprints)).into_iter().flatten();
        candidates.copied().filter(move |&index| self.page.problems[index].sprints == sprints)
    }

    fn finish(mut self) -> Result<Page> {
        if let ([], [(_, place), ..]) = (&self.page.problems[..], &self.lone_lists[..]) {
            bail!(
                "{place}: these are the sprints, but n is missing; add it, as in `n = 5, sprints = [2, 4]`"
            );
        }
        let passed_over = self
            .lone_lists
            .iter()
            .map(|(_, place)| format!("{place}: this list has no n, and is passed over"));
        self.page.notes.extend(passed_over);
        self.page.notes.dedup();
        if self.has_repeats && self.page.problems.len() > 1 {
            self.page.notes.push("an example that the text repeats is answered once".into());
        }
        Ok(self.page)
    }
}

fn beginning(sprints: &[u32]) -> &[u32] {
    &sprints[..sprints.len().min(16)]
}

/// The value of the first `n` that no other problem has a claim on.
fn distant_n(text: &str) -> Option<&str> {
    let end = text.len() - start::next(text).map_or(0, |next| next.landmark.len());
    let mut candidates = text[..end].match_indices(['n', 'N']).map(|(at, _)| at);
    candidates.find_map(|at| {
        labels::n(&text[at..]).filter(|_| !text[..at].ends_with(|c: char| c.is_alphabetic() || c == '_'))
    })
}

/// Bare numbers are a problem only on the line below another.
fn bare_problem_below(text: &str, is_on_new_line: bool) -> Option<Start<'_>> {
    let (line, below) = if is_on_new_line { ("", text) } else { split_line(text) };
    let below = skip_blanks(below);
    let is_problem =
        start::is_bare_pair(below) && skip_digits(below).starts_with(|c| is_blank(c) || ",[".contains(c));
    (is_problem && !tail::is_about_numbers(below) && !line.contains(char::is_alphabetic))
        .then(|| Start::bare(below))
}
