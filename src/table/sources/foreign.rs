//! Texts that people take for tables, but that are not read.

use super::SourceError;
use crate::text::{decode, is_blank};

#[derive(Clone, Copy, Debug)]
pub enum ForeignFormat {
    Calendar,
    /// Many programs export one under a name that ends in `.xls`.
    WebPage,
    Xml,
}

/// How each begins, in lower case.
const BEGINNINGS: [(&str, ForeignFormat); 10] = [
    ("begin:vcalendar", ForeignFormat::Calendar),
    ("<!doctype html", ForeignFormat::WebPage),
    ("<html", ForeignFormat::WebPage),
    ("<head>", ForeignFormat::WebPage),
    ("<meta ", ForeignFormat::WebPage),
    ("<style", ForeignFormat::WebPage),
    ("<div", ForeignFormat::WebPage),
    ("<table", ForeignFormat::WebPage),
    ("mime-version:", ForeignFormat::WebPage),
    ("<?xml", ForeignFormat::Xml),
];

pub fn refuse(start: &[u8]) -> Result<(), SourceError> {
    let start = decode(start).trim_start_matches(is_blank).to_ascii_lowercase();
    for (beginning, format) in BEGINNINGS {
        if start.starts_with(beginning) {
            return Err(SourceError::Foreign(format));
        }
    }
    Ok(())
}
