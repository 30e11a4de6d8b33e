//! Collects the lines of a picture for the terminal, from the top down.

use unicode_width::UnicodeWidthStr;

use super::shorten::shortened;
use crate::text::prose::{heading, wrap};

const BETWEEN_LEGEND_ENTRIES: &str = "   ";

pub struct Screen {
    /// In characters.
    pub width: usize,
    text: String,
}

impl Screen {
    pub fn new(width: usize) -> Self {
        Self { width, text: String::new() }
    }

    /// Adds a line that is known to fit.
    pub fn line(&mut self, line: &str) {
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }

    /// Adds a user's text, escaped and cut to a few lines.
    pub fn heading(&mut self, name: &str) {
        for line in heading(name, self.width) {
            self.line(&shortened(&line, self.width));
        }
    }

    /// Adds words that are safe to print, wrapped.
    pub fn paragraph(&mut self, words: &str) {
        for line in wrap(words, self.width) {
            self.line(&shortened(&line, self.width));
        }
    }

    /// Begins a group's panel, set apart from what is above it.
    pub fn begin_panel(&mut self, name: &str, caption: &str) {
        if !self.text.is_empty() {
            self.line("");
        }
        self.heading(name);
        self.paragraph(caption);
    }

    /// Adds a legend, with as many entries on a line as fit.
    pub fn legend(&mut self, entries: impl IntoIterator<Item = String>) {
        let mut line = String::new();
        for entry in entries {
            if line.width() + entry.width() > self.width {
                self.paragraph(&line);
                line.clear();
            }
            line.push_str(&entry);
            line.push_str(BETWEEN_LEGEND_ENTRIES);
        }
        self.paragraph(&line);
    }

    pub fn finish(self) -> String {
        self.text
    }
}
