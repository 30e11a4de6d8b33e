//! Reads the interview problem, in any form in which it is published, or a whole page about it.
//!
//! A problem has an opening up to its first sprint, a list, and a tail. The first list is streamed,
//! since it may be long. The text after it is kept, and searched for further problems.

mod labels;
mod list;
mod opening;
mod page;
mod quick;
mod size;
mod start;
mod stated;
mod tail;
#[cfg(test)]
mod tests;

use anyhow::{Result, bail, ensure};

use crate::stream::Stream;
use crate::stream::chunks::Chunks;
use crate::text::{Place, decode, is_blank};
use list::List;
pub use page::Page;
use quick::Quick;

/// What stands between two sprints.
const GAPS: [u8; 5] = *b" ,\n\r\t";
/// The first list must begin within this many bytes.
const OPENING_LIMIT: usize = 64 << 10;
const TAIL_LIMIT: usize = 16 << 20;
/// The most that the published problem has. Room that stays unused costs nothing.
const USUAL_SPRINTS: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    /// A second problem is an error.
    One,
    All,
}

#[derive(Debug, PartialEq)]
pub struct Problem {
    pub n: u32,
    pub sprints: Vec<u32>,
    /// The answers that the text gives for it.
    pub stated: Vec<(i64, Place)>,
}

pub fn read(stream: Stream, wanted: Wanted) -> Result<Page> {
    let (list, tail) = first_list(Chunks::new(stream), OPENING_LIMIT, Quick::scan, wanted)?;
    page::read(list, &tail, wanted)
}

/// The first list, and all the text after it.
fn first_list(
    mut chunks: Chunks,
    opening_limit: usize,
    scan: fn(&mut Quick, &[u8]),
    wanted: Wanted,
) -> Result<(List, String)> {
    let (head, ended) = chunks.peek(opening_limit)?;
    let length = before_last_gap(head).filter(|_| !ended).unwrap_or(head.len());
    let head = decode(&head[..length]);
    if head.trim_matches(is_blank).is_empty() {
        bail!(if ended {
            "the input is empty; give n and then the sprints, as in `5 2,4,1,3`"
        } else {
            "no problem begins within the first 64 KiB"
        });
    }

    let Some(first) = start::first(&head) else {
        bail!("the text holds no example; give n and the sprints, as in `n = 5, sprints = [2, 4, 1, 3]`");
    };
    let (opening, rest) = opening::read(&head, Place::default(), first.form, wanted)?;
    // Text that is not UTF-8 has one byte for each character.
    let list_bytes = if head.len() == length { rest.len() } else { rest.chars().count() };
    chunks.skip(length - list_bytes);
    let (mut list, mut tail) = (List::new(opening), String::new());
    list.sprints.reserve(USUAL_SPRINTS);
    chunks.for_each(
        before_last_gap,
        |chunk, quick| scan(quick, chunk),
        |chunk, quick| {
            list.feed(chunk, quick, &mut tail)?;
            ensure!(
                tail.len() <= TAIL_LIMIT,
                "{}: the text after the list is over the limit of 16 MiB",
                list.place
            );
            Ok(())
        },
    )?;
    Ok((list, tail))
}

fn is_gap(byte: &u8) -> bool {
    GAPS.contains(byte)
}

/// A cut here splits neither a number nor a CRLF.
fn before_last_gap(text: &[u8]) -> Option<usize> {
    let gap = text.iter().rposition(is_gap)?;
    Some(gap - usize::from(text[..=gap].ends_with(b"\r\n")))
}
