//! The words of every error and note, one file for each stage of the engine.
//!
//! An error gives the place, the value and the cure. No sentence spells a setting itself: it asks the
//! front end's [`Wording`].

mod columns;
mod counting;
mod rows;
mod sources;
mod typed;
mod usage;
mod values;
mod views;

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
