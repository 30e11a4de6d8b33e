//! The lines of a picture in the terminal, from the top down.

use unicode_width::UnicodeWidthStr;

use super::subject::shortened;
use crate::text::prose::{heading, wrap};

pub struct Screen {
    pub width: usize,
    text: String,
}

impl Screen {
    pub fn new(width: usize) -> Self {
        Self { width, text: String::new() }
    }

    pub fn line(&mut self, line: &str) {
        self.text.extend([line.trim_end(), "\n"]);
    }

    /// A user's text.
    pub fn heading(&mut self, name: &str) {
        heading(name, self.width).iter().for_each(|line| self.line(&shortened(line, self.width)));
    }

    pub fn paragraph(&mut self, words: &str) {
        wrap(words, self.width).for_each(|line| self.line(&shortened(&line, self.width)));
    }

    /// Begins a group's panel, set apart from what is above.
    pub fn panel(&mut self, name: &str, caption: &str) {
        if !self.text.is_empty() {
            self.line("");
        }
        self.heading(name);
        self.paragraph(caption);
    }

    /// Puts as many entries on a line as fit.
    pub fn key(&mut self, entries: impl IntoIterator<Item = String>) {
        let mut line = String::new();
        for entry in entries {
            if line.width() + entry.width() > self.width {
                self.paragraph(&std::mem::take(&mut line));
            }
            line += &format!("{entry}   ");
        }
        self.paragraph(&line);
    }

    pub fn finish(self) -> String {
        self.text
    }
}
