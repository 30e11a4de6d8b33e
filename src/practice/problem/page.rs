//! Gathers the problems of a text, once its first list has been read.

use anyhow::{Result, anyhow, bail};
use hashbrown::HashMap;

use super::list::{ListReader, Token};
use super::opening::{self, ListEnd, Opening};
use super::rest::{
    Excerpt, after_first_line, before, ends_within_name, first_line, skip_blanks, skip_digits,
};
use super::start::{self, Start};
use super::{Page, Problem, Wanted, labels, stated, tail, track_length};
use crate::text::{TextPlace, is_blank, quoted};

/// Problems are indexed by this many of their first sprints, so that a long list is never hashed.
const KEY_LENGTH: usize = 16;

/// Takes the first list and its tail, and reads each further problem from that tail.
pub fn read(mut list: ListReader, mut tail: &str, wanted: Wanted) -> Result<Page> {
    let mut builder = PageBuilder::default();
    let mut problem_place = list.opening.list_place;
    loop {
        let excerpt = Excerpt { text: tail, place: list.place };
        let had_problem = !builder.page.problems.is_empty();
        let added = builder.add(list, excerpt);

        // If one problem is wanted, a further list may only repeat it.
        if wanted == Wanted::One && had_problem && (added.is_err() || builder.has_different_lists()) {
            return Err(second_problem(problem_place));
        }
        let Some(next) = added? else {
            return builder.finish();
        };

        problem_place = excerpt.place_of(next.text);
        (list, tail) = match read_list(next, problem_place, wanted) {
            Ok(list_and_tail) => list_and_tail,
            Err(_) if wanted == Wanted::One => return Err(second_problem(problem_place)),
            Err(error) => return Err(error),
        };
    }
}

/// Returns the list of the problem at `start`, and its tail.
fn read_list(start: Start<'_>, place: TextPlace, wanted: Wanted) -> Result<(ListReader, &str)> {
    let (opening, rest) = opening::read(Excerpt { text: start.text, place }, start.syntax, wanted)?;
    let mut list = ListReader::new(opening);
    let tail = list.read_text(rest)?;
    Ok((list, tail))
}

fn second_problem(place: TextPlace) -> anyhow::Error {
    anyhow!("{place}: a second problem starts here; give one at a time, or add --all to answer each")
}

#[derive(Default)]
struct PageBuilder {
    page: Page,
    /// The indices of the problems by their first sprints, to find one that is stated again.
    by_first_sprints: HashMap<Vec<u32>, Vec<usize>>,
    lists_without_n: Vec<ListWithoutN>,
    has_repeats: bool,
}

/// A list that has no `n`, and is not the list of any problem so far.
struct ListWithoutN {
    sprints: Vec<u32>,
    place: TextPlace,
}

impl PageBuilder {
    /// Adds a list with what its tail says about it, and returns where the next problem starts.
    fn add<'a>(&mut self, list: ListReader, tail: Excerpt<'a>) -> Result<Option<Start<'a>>> {
        list.ensure_closed()?;
        let mut rest = tail.text;
        if list.opening.is_bracketed() && list.opening.is_beside_stdin {
            rest = tail::skip_stdin_column(rest, &list.sprints);
        }
        let mut n = list.opening.n;
        if n.is_none()
            && let Some(value) = self.find_n_in_tail(rest)
        {
            let spelling = track_length::labelled_spelling(value);
            n = Some(track_length::parse(spelling, tail.place_of(value))?);
            rest = &value[spelling.len()..];
        }

        let next = bare_problem_below(&list, rest).or_else(|| start::next(rest));
        let remarks = Excerpt { text: up_to(rest, next), place: tail.place_of(rest) };
        let remarks_follow_list = rest.len() == tail.text.len();
        if remarks_follow_list {
            ensure_list_is_whole(&list.opening, remarks)?;
        }

        match n {
            Some(n) => self.add_problem(n, list, remarks)?,
            None => self.add_list_without_n(list),
        }
        Ok(next)
    }

    /// `n` must follow its list directly, except in the first problem, where it may come later.
    fn find_n_in_tail<'a>(&self, tail: &'a str) -> Option<&'a str> {
        if let Some(value) = start::n_after_list(tail) {
            return Some(value);
        }
        if self.page.problems.is_empty() { n_before_next_problem(tail) } else { None }
    }

    /// `remarks` is the text between this problem and the next.
    fn add_problem(&mut self, n: u32, list: ListReader, remarks: Excerpt<'_>) -> Result<()> {
        // Each row of bare numbers gets its own line of the answer, even if two are the same.
        let is_row = list.opening.is_row && list.opening.list_end == ListEnd::LineEnd;
        let sprints = list.finish(n, &mut self.page.notes)?;

        let index = if !is_row && let Some(earlier) = self.find_problem(n, &sprints) {
            self.has_repeats = true;
            earlier
        } else {
            self.push_problem(n, sprints)
        };
        if let Some(answer) = stated::find(remarks) {
            self.page.problems[index].stated_answers.push(answer);
        }
        Ok(())
    }

    /// Returns the index of the new problem.
    fn push_problem(&mut self, n: u32, sprints: Vec<u32>) -> usize {
        let index = self.page.problems.len();
        self.lists_without_n.retain(|list| list.sprints != sprints);
        self.by_first_sprints.entry(first_sprints(&sprints).into()).or_default().push(index);
        self.page.problems.push(Problem { n, sprints, stated_answers: Vec::new() });
        index
    }

    fn add_list_without_n(&mut self, list: ListReader) {
        let is_known = self.problems_with(&list.sprints).next().is_some();
        if !is_known {
            self.lists_without_n.push(ListWithoutN { sprints: list.sprints, place: list.opening.list_place });
        }
    }

    fn find_problem(&self, n: u32, sprints: &[u32]) -> Option<usize> {
        self.problems_with(sprints).find(|&index| self.page.problems[index].n == n)
    }

    /// The indices of the problems that have these sprints.
    fn problems_with(&self, sprints: &[u32]) -> impl Iterator<Item = usize> {
        let candidates = self.by_first_sprints.get(first_sprints(sprints)).into_iter().flatten();
        candidates.copied().filter(move |&index| self.page.problems[index].sprints == sprints)
    }

    fn has_different_lists(&self) -> bool {
        self.page.problems.len() + self.lists_without_n.len() > 1
    }

    fn finish(mut self) -> Result<Page> {
        if self.page.problems.is_empty()
            && let Some(ListWithoutN { place, .. }) = self.lists_without_n.first()
        {
            bail!(
                "{place}: these are the sprints, but n is missing; add it, as in `n = 5, sprints = [2, 4]`"
            );
        }
        for list in &self.lists_without_n {
            self.page.notes.push(format!("{}: this list has no n, and is passed over", list.place));
        }
        self.page.notes.dedup();
        if self.has_repeats && self.page.problems.len() > 1 {
            self.page.notes.push("an example that the text repeats is answered once".into());
        }
        Ok(self.page)
    }
}

fn first_sprints(sprints: &[u32]) -> &[u32] {
    &sprints[..sprints.len().min(KEY_LENGTH)]
}

/// The text before the next problem, or all of it if there is none.
fn up_to<'a>(text: &'a str, next: Option<Start<'_>>) -> &'a str {
    match next {
        Some(next) => before(text, next.text),
        None => text,
    }
}

/// Refuses text after a list that could be more of it, rather than answer half of a problem.
fn ensure_list_is_whole(opening: &Opening, after_list: Excerpt<'_>) -> Result<()> {
    if after_list.text.is_empty() {
        return Ok(());
    }
    let more = if opening.is_bracketed() {
        tail::more_after_bracket(after_list.text)
    } else if opening.count.is_none() {
        tail::more_after_open_list(after_list.text)
    } else {
        // The count will show whether sprints are missing.
        None
    };
    if let Some(more) = more {
        bail!(
            "{}: {} could be more of the list; put all the sprints in one pair of brackets, or remove it",
            after_list.place_of(more),
            quoted(first_line(more))
        );
    }
    Ok(())
}

/// Finds the value of the first `n =` that comes before any further problem.
fn n_before_next_problem(text: &str) -> Option<&str> {
    for (at, _) in up_to(text, start::next(text)).match_indices(['n', 'N']) {
        if !ends_within_name(&text[..at])
            && let Some(value) = labels::n(&text[at..])
        {
            return Some(value);
        }
    }
    None
}

/// Any bare numbers are a problem if they are on the line below a list, and no word comes between.
fn bare_problem_below<'a>(list: &ListReader, tail: &'a str) -> Option<Start<'a>> {
    let tail_starts_on_new_line = list.last_token == Token::LineEnd && !list.opening.is_bracketed();
    let below = if tail_starts_on_new_line {
        skip_blanks(tail)
    } else if first_line(tail).contains(char::is_alphabetic) {
        return None;
    } else {
        skip_blanks(after_first_line(tail))
    };
    let has_plain_n = skip_digits(below).starts_with(|c| is_blank(c) || c == ',' || c == '[');
    if has_plain_n && start::is_bare_problem(below) && !tail::is_about_numbers(below) {
        return Some(Start::bare(below));
    }
    None
}
