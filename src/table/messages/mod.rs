//! The words of every error and note, one file for each stage of the engine.
//!
//! An error gives the place, the value and the cure. No sentence spells a setting itself: it asks the
//! front end's [`Wording`].

use std::io;

use super::wording::Wording;

pub trait Message {
    /// The sentence, without its place.
    fn words(&self, say: &dyn Wording) -> String;
}

pub fn with_place(place: &str, words: String) -> String {
    if place.is_empty() { words } else { format!("{place}: {words}") }
}

impl Message for io::Error {
    fn words(&self, _: &dyn Wording) -> String {
        self.to_string()
    }
}

impl Message for String {
    fn words(&self, _: &dyn Wording) -> String {
        self.clone()
    }
}

impl super::note::Remark for String {
    fn kind(&self) -> super::note::NoteKind {
        super::note::NoteKind::Information
    }
}

impl Message for &'static str {
    fn words(&self, _: &dyn Wording) -> String {
        self.to_string()
    }
}

impl super::note::Remark for &'static str {
    fn kind(&self) -> super::note::NoteKind {
        super::note::NoteKind::Information
    }
}

impl super::note::Notes {
    pub fn extend(&self, notes: impl IntoIterator<Item = impl Into<super::note::Note>>) {
        for note in notes {
            self.add(note);
        }
    }
}
