//! An array of objects, one a line.

use std::io::{self, Write};

use hashbrown::HashSet;

use super::Report;
use crate::table::axis::Kind;
use crate::table::views::{Heading, Value};
use crate::text::escape::json_string;

pub fn write(report: &Report, out: &mut impl Write) -> io::Result<()> {
    let mut taken = HashSet::new();
    // A key that stood twice would lose a cell.
    let key = |Heading { name, .. }: Heading| {
        let mut names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}_{number}")));
        json_string(&names.find(|name| taken.insert(name.clone())).unwrap_or_default())
    };
    let keys: Vec<String> = report.headings().into_iter().map(key).collect();
    let quote = (report.counts.axis.kind != Kind::Number).then_some(b'"');
    let cell = |column: usize, value: Value, text: &mut Vec<u8>| {
        text.extend(if column == 0 { &b",\n  {"[..] } else { b", " });
        text.extend(keys[column].as_bytes());
        text.extend(b": ");
        match value {
            Value::Nothing => text.extend(b"null"),
            Value::Text(name) => text.extend(json_string(name).as_bytes()),
            Value::Position(_) => {
                text.extend(quote);
                value.write(report.counts, text);
                text.extend(quote);
            }
            _ => value.write(report.counts, text),
        }
    };
    let mut array = Array { out, is_open: false };
    report.write_rows(&mut array, cell, |text| text.push(b'}'))?;
    array.out.write_all(if array.is_open { b"\n]\n" } else { b"[]\n" })
}

/// Writes a bracket in place of the comma before the first object.
struct Array<W> {
    out: W,
    is_open: bool,
}

impl<W: Write> Write for Array<W> {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        if std::mem::replace(&mut self.is_open, true) { self.out.write(text) } else { self.out.write(b"[") }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
