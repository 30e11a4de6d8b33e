//! Reads the sizes of chromosomes, from a genome file or a FASTA index.

use std::io::{BufRead, BufReader, Read};

use hashbrown::HashMap;

use crate::table::error::{Error, Result};
use crate::table::input::Input;
use crate::text::decode;

const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug)]
pub struct GenomeError {
    pub file: String,
    pub fault: GenomeFault,
}

#[derive(Debug)]
pub enum GenomeFault {
    Unreadable(Error),
    NoSize { line: u64, row: String },
    TwoSizes { line: u64, name: String },
    Region { line: u64, row: String },
    TooLarge,
    Empty,
}

pub fn read(input: &Input) -> Result<HashMap<String, i64>> {
    read_sizes(input).map_err(|fault| GenomeError { file: input.name().into(), fault }.into())
}

fn read_sizes(input: &Input) -> Result<HashMap<String, i64>, GenomeFault> {
    let text = input.text().map_err(GenomeFault::Unreadable)?;
    let mut text = BufReader::new(text.take(MAX_BYTES));
    let mut sizes = HashMap::new();
    for (line, bytes) in (1..).zip((&mut text).split(b'\n')) {
        let bytes = bytes.map_err(|error| GenomeFault::Unreadable(error.into()))?;
        for row in decode(&bytes).split('\r') {
            add_row(row, line, &mut sizes)?;
        }
    }
    if text.into_inner().limit() == 0 {
        return Err(GenomeFault::TooLarge);
    }
    if sizes.is_empty() {
        return Err(GenomeFault::Empty);
    }
    Ok(sizes)
}

fn add_row(row: &str, line: u64, sizes: &mut HashMap<String, i64>) -> Result<(), GenomeFault> {
    let cells: Vec<&str> = row.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty()).collect();
    let no_size = || GenomeFault::NoSize { line, row: row.into() };
    let (name, size) = match cells[..] {
        [] => return Ok(()),
        [comment, ..] if comment.starts_with('#') => return Ok(()),
        [_, heading, ..] if line == 1 && heading.chars().all(char::is_alphabetic) => return Ok(()),
        [name, size, ..] => (name, size),
        [_] => return Err(no_size()),
    };
    let Ok(size @ 0..) = size.parse::<i64>() else { return Err(no_size()) };
    if is_region(&cells) {
        return Err(GenomeFault::Region { line, row: row.into() });
    }
    if sizes.insert(name.to_owned(), size).is_some_and(|earlier| earlier != size) {
        return Err(GenomeFault::TwoSizes { line, name: name.into() });
    }
    Ok(())
}

/// Whether a row has a start and an end, as in BED. A row of a FASTA index has an offset in the place of
/// the end, and then the bases and the bytes in a line.
fn is_region(cells: &[&str]) -> bool {
    let numbers: Vec<u64> = cells[1..].iter().map_while(|cell| cell.parse().ok()).collect();
    match numbers[..] {
        [_, _, bases, bytes, ..] if bytes.checked_sub(bases).is_some_and(|line_end| line_end <= 2) => false,
        [start, end, ..] => start <= end,
        _ => false,
    }
}
