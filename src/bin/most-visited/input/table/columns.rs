//! Chooses the columns to read.

use anyhow::{Result, anyhow, bail, ensure};
use unicode_normalization::UnicodeNormalization;

use super::Request;
use super::sample::{Line, commonest};
use crate::axis::Family;
use crate::input::text::quoted;

/// A pair of names differs in just one of these.
const PAIRS: [(&str, &str); 6] = [
    ("start", "end"),
    ("start", "stop"),
    ("start", "finish"),
    ("begin", "end"),
    ("from", "to"),
    ("checkin", "checkout"),
];
const LENGTH_PARTS: [&str; 8] =
    ["duration", "length", "elapsed", "seconds", "minutes", "hours", "days", "nights"];
const LENGTH_WORDS: [&str; 11] =
    ["dur", "len", "size", "width", "span", "ms", "sec", "secs", "mins", "hrs", "delta"];

/// Indexes from 0.
#[derive(Clone, Copy, Default)]
pub struct Chosen {
    pub start: usize,
    pub end: Option<usize>,
    pub weight: Option<usize>,
    pub group: Option<usize>,
}

impl Chosen {
    pub fn positions(self) -> impl Iterator<Item = usize> + Clone {
        [self.start].into_iter().chain(self.end)
    }

    /// The columns that hold numbers or times.
    pub fn values(self) -> impl Iterator<Item = usize> {
        self.positions().chain(self.weight)
    }
}

/// A table's columns, with a sample of their cells.
pub struct Candidates<'a> {
    /// Empty if there is no header.
    pub names: &'a [String],
    pub width: usize,
    pub data: &'a [&'a Line],
}

impl Candidates<'_> {
    /// The columns, and a note if there was a choice.
    pub fn choose(&self, request: &Request) -> Result<(Chosen, Option<String>)> {
        let find = |asked: &Option<String>, bed_column: usize| match asked {
            Some(asked) => self.find(asked).map(Some),
            None => Ok(request.bed.then_some(bed_column)),
        };
        let (start, end) = (find(&request.start, 1)?, find(&request.end, 2)?);
        let (group, weight) =
            (find(&request.group, 0)?, request.weight.as_ref().map(|w| self.find(w)).transpose()?);
        let in_use = |&column: &usize| {
            let filled = |cells: &[String]| cells.get(column).is_some_and(|cell| !cell.is_empty());
            filled(self.names) || self.data.iter().any(|line| filled(&line.cells))
        };
        let mut free: Vec<usize> = (0..self.width).filter(|&c| ![group, weight].contains(&Some(c))).collect();
        if free.len() > 1 + usize::from(request.spans) {
            free.retain(in_use);
        }

        let (chosen, note) = match (start, end) {
            (Some(start), Some(_)) => ((start, end), None),
            (Some(start), None) if !request.spans => ((start, None), None),
            _ if request.spans => {
                let (start, end) = self.pair(&free, start, end)?;
                let note = format!("reading spans from {} to {}", self.show(start), self.show(end));
                ((start, Some(end)), (free.len() > 2).then_some(note))
            }
            _ => {
                let column = self.route(&free, request)?;
                (
                    (column, None),
                    (free.len() > 1).then(|| format!("reading the route from {}", self.show(column))),
                )
            }
        };
        Ok((Chosen { start: chosen.0, end: chosen.1, weight, group }, note))
    }

    /// The family of most of the positions in some columns.
    pub fn family(&self, columns: impl Iterator<Item = usize> + Clone) -> Option<Family> {
        commonest(
            self.data
                .iter()
                .flat_map(|line| columns.clone().filter_map(|column| *line.families.get(column)?)),
        )
    }

    fn find(&self, asked: &str) -> Result<usize> {
        let named: Vec<usize> =
            (0..self.names.len()).filter(|&column| is_named(&self.names[column], asked)).collect();
        match (&named[..], asked.trim().parse::<usize>()) {
            (&[column], _) => Ok(column),
            ([], Ok(number)) if (1..=self.width).contains(&number) => Ok(number - 1),
            ([], _) => bail!("there is no column {}; {}", quoted(asked), self.list()),
            _ => bail!("several columns are named {}, so give a number; {}", quoted(asked), self.list()),
        }
    }

    fn route(&self, free: &[usize], request: &Request) -> Result<usize> {
        let holding = |numbers: bool| -> Vec<usize> {
            let holds = |&&column: &&usize| {
                let cells = self.data.iter().filter_map(|line| *line.families.get(column)?);
                // A column of text may hold the odd number.
                10 * cells.filter(|&family| (family == Family::Number) == numbers).count() > self.data.len()
            };
            free.iter().filter(holds).copied().collect()
        };
        let wants_times = request.notation.time_format.is_some();
        match (free, &holding(!wants_times)[..], &holding(wants_times)[..]) {
            (&[only], ..) | (_, &[only], _) | (_, [], &[only]) => Ok(only),
            ([first, ..], ..) if self.data.is_empty() => Ok(*first),
            _ => bail!("say which column holds the route with --column; {}", self.list()),
        }
    }

    fn pair(&self, free: &[usize], start: Option<usize>, end: Option<usize>) -> Result<(usize, usize)> {
        let agrees =
            |pair: &(usize, usize)| start.is_none_or(|c| c == pair.0) && end.is_none_or(|c| c == pair.1);
        let mut pairs: Vec<_> = named_pairs(self.names).filter(agrees).collect();
        pairs.retain(|(start, end)| free.contains(start) && free.contains(end));
        if pairs.len() > 1 {
            pairs.retain(|&(start, _)| self.family([start].into_iter()).is_some());
        }
        let unsure = || anyhow!("say which columns hold the spans with --start and --end; {}", self.list());
        match (&pairs[..], free) {
            (&[only], _) => Ok(only),
            ([], &[first, second]) => {
                let (start, end) =
                    [(first, second), (second, first)].into_iter().find(agrees).ok_or_else(unsure)?;
                ensure!(
                    !self.names.get(end).is_some_and(|name| is_length(name)),
                    "{} looks like a length, not an end; add a column of ends, or give --end {} if it is one",
                    self.show(end),
                    end + 1
                );
                Ok((start, end))
            }
            _ => Err(unsure()),
        }
    }

    fn show(&self, column: usize) -> String {
        show(self.names, column)
    }

    fn list(&self) -> String {
        const LISTED: usize = 40;
        let (intro, cells) = match self.data.first() {
            Some(line) if self.names.is_empty() => ("with no header, the first row is", &line.cells[..]),
            _ => ("the columns are", self.names),
        };
        let shown: Vec<String> =
            (1..=LISTED).zip(cells).map(|(n, cell)| format!("{n} {}", quoted(cell))).collect();
        format!("{intro} {}{}", shown.join(", "), if cells.len() > LISTED { ", …" } else { "" })
    }
}

/// A column for a message.
pub fn show(names: &[String], column: usize) -> String {
    match names.get(column).filter(|name| !name.is_empty()) {
        Some(name) => format!("column {}", quoted(name)),
        None => format!("column {}", column + 1),
    }
}

/// If a row holds every name asked for, or a pair of names for spans: the columns of positions.
pub fn named_in(cells: &[String], request: &Request) -> Option<Vec<usize>> {
    let mut found = Vec::new();
    for asked in [&request.start, &request.end, &request.weight, &request.group] {
        let name = asked.as_ref().filter(|asked| asked.trim().parse::<usize>().is_err());
        found.push(match name {
            Some(name) => Some(cells.iter().position(|cell| is_named(cell, name))?),
            None => None,
        });
    }
    let positions: Vec<usize> = found[..2].iter().flatten().copied().collect();
    if positions.is_empty() && request.spans {
        return named_pairs(cells).next().map(|(start, end)| vec![start, end]);
    }
    found.iter().any(Option::is_some).then_some(positions)
}

/// A header may be written as a comment, so a `#` before a name is not part of it.
fn is_named(cell: &str, asked: &str) -> bool {
    let fold = |name: &str| name.trim().to_lowercase().nfc().collect::<String>();
    fold(cell) == fold(asked) || cell.strip_prefix('#').is_some_and(|name| fold(name) == fold(asked))
}

fn named_pairs(names: &[String]) -> impl Iterator<Item = (usize, usize)> {
    let letters = |name: &String| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let names: Vec<String> = names.iter().map(letters).collect();
    let mut pairs = Vec::new();
    for (start, name) in names.iter().enumerate() {
        for (opening, closing) in PAIRS.iter().filter(|(opening, _)| name.contains(opening)) {
            let partner = name.replacen(opening, closing, 1);
            pairs.extend(
                (0..names.len()).filter(|&end| names[end] == partner).map(|end| (start, end)).take(2),
            );
        }
    }
    pairs.into_iter()
}

fn is_length(name: &str) -> bool {
    let name = name.to_lowercase();
    let says_end =
        name.split(|c: char| !c.is_alphabetic()).any(|word| PAIRS.iter().any(|pair| pair.1 == word));
    let mut words = name.split(|c: char| !c.is_alphabetic());
    !says_end
        && (LENGTH_PARTS.iter().any(|part| name.contains(part))
            || words.any(|word| LENGTH_WORDS.contains(&word)))
}
