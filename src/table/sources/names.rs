//! Matches the names of columns.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use crate::text::quoted;

const LISTED: usize = 40;

/// The names of a start and its end differ in just one of these.
pub const COMMON_PAIRS: [(&str, &str); 6] = [
    ("start", "end"),
    ("start", "stop"),
    ("start", "finish"),
    ("begin", "end"),
    ("from", "to"),
    ("checkin", "checkout"),
];
/// These count only where no common pair does.
pub const OTHER_PAIRS: [(&str, &str); 29] = [
    ("started", "completed"),
    ("started", "stopped"),
    ("start", "complete"),
    ("start", "completion"),
    ("begin", "finish"),
    ("began", "ended"),
    ("opened", "closed"),
    ("login", "logout"),
    ("logon", "logoff"),
    ("signon", "signoff"),
    ("signin", "signout"),
    ("clockin", "clockout"),
    ("punchin", "punchout"),
    ("timein", "timeout"),
    ("intime", "outtime"),
    ("edin", "edout"),
    ("connect", "disconnect"),
    ("firstjoin", "lastleave"),
    ("join", "leave"),
    ("joined", "left"),
    ("entry", "exit"),
    ("enter", "exit"),
    ("pickup", "dropoff"),
    ("arrival", "departure"),
    ("arrive", "depart"),
    ("arrived", "departed"),
    ("admitted", "discharged"),
    ("admission", "discharge"),
    ("admit", "discharge"),
];

/// The columns with a name, in any case. A `#` before it, as in a header written as a comment, is no
/// part of it.
pub fn called(names: &[String], asked: &str) -> Vec<usize> {
    let fold = |name: &str| name.trim().to_lowercase().nfc().collect::<String>();
    let asked = fold(asked);
    let is_it =
        |name: &str| fold(name) == asked || name.strip_prefix('#').is_some_and(|name| fold(name) == asked);
    (0..names.len()).filter(|&column| is_it(&names[column])).collect()
}

/// The parts of `A+B`, unless a column is really called so.
pub fn parts<'a>(names: &[String], asked: &'a str) -> Vec<&'a str> {
    if called(names, asked).is_empty() { asked.split('+').collect() } else { vec![asked] }
}

pub fn as_number(asked: &str) -> Option<usize> {
    asked.trim().parse().ok()
}

pub fn letters(name: &str) -> String {
    name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// The starts and ends that are named as one of `words` says, in order.
pub fn pairs(names: &[String], words: &[(&str, &str)]) -> Vec<(usize, usize)> {
    let names: Vec<String> = names.iter().map(|name| letters(name)).collect();
    let mut columns: HashMap<&str, Vec<usize>> = HashMap::new();
    names.iter().enumerate().for_each(|(column, name)| columns.entry(name).or_default().push(column));
    let mut pairs = Vec::new();
    for (start, name) in names.iter().enumerate() {
        for (opening, closing) in words.iter().filter(|(opening, _)| name.contains(opening)) {
            let ends = columns.get(name.replacen(opening, closing, 1).as_str());
            pairs.extend(ends.into_iter().flatten().take(2).map(|&end| (start, end)));
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// Cells with their numbers, for a message.
pub fn list(cells: &[String]) -> String {
    let shown: Vec<String> =
        (1..=LISTED).zip(cells).map(|(n, cell)| format!("{n} {}", quoted(cell))).collect();
    format!("{}{}", shown.join(", "), if cells.len() > LISTED { ", …" } else { "" })
}
