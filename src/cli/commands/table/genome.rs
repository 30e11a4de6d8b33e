//! Reads the sizes of chromosomes, from a genome file or a FASTA index.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use hashbrown::HashMap;

use crate::stream::Input;
use crate::table::read::Reader;
use crate::text::prose::cut_short;
use crate::text::{decode, quoted};

const MAX_SIZE: u64 = 256 << 20;

pub fn read(path: &Path) -> Result<HashMap<String, i64>> {
    let read = || {
        let mut text = BufReader::new(Input::new(Some(path)).text()?.take(MAX_SIZE));
        let mut sizes = HashMap::new();
        for (number, line) in (1..).zip((&mut text).split(b'\n')) {
            for row in decode(&line?).split('\r') {
                let mut cells = row.split([' ', '\t', ',', ';']).filter(|cell| !cell.is_empty());
                let Some(name) = cells.next().filter(|name| !name.starts_with('#')) else { continue };
                let size = match cells.next().map(|size| (size, size.parse::<i64>())) {
                    Some((_, Ok(size @ 0..))) => size,
                    Some((header, _)) if number == 1 && header.chars().all(char::is_alphabetic) => continue,
                    _ => bail!("line {number}: {} is not a name and a size; mend the row", quoted(row)),
                };
                let earlier = sizes.insert(name.to_owned(), size);
                ensure!(
                    earlier.is_none_or(|earlier| earlier == size),
                    "line {number}: {} has two sizes; remove one",
                    quoted(name)
                );
            }
        }
        ensure!(text.into_inner().limit() > 0, "it is over the limit of 256 MiB");
        ensure!(!sizes.is_empty(), "it is empty; give a name and a size on each row");
        Ok(sizes)
    };
    read().with_context(|| format!("--genome {}", path.display()))
}

/// Makes a group of each chromosome with no rows, and notes those with no size.
pub fn add_chromosomes(sizes: &HashMap<String, i64>, reader: &Reader, group_columns: usize) {
    let groups = reader.group_names();
    let read: std::collections::BTreeSet<&str> = groups.iter().map(|name| name.first()).collect();
    let unsized_names =
        cut_short(read.iter().filter(|&&name| !sizes.contains_key(name)), |name| quoted(name), 3, "other");
    if !unsized_names.is_empty() {
        reader.notes.add(format!("--genome lacks {unsized_names}; the window there ends at the highest end"));
    }
    let mut dictionary = reader.groups.write().expect("no thread panics");
    for name in sizes.keys().filter(|name| !read.contains(name.as_str())) {
        let mut parts = vec![""; group_columns];
        parts[0] = name;
        dictionary.add_name(&parts);
    }
}
