//! What was guessed, ignored or passed over.

use std::fmt;
use std::sync::{Arc, Mutex};

use super::messages::{self, Message};
use super::place::Place;
use super::wording::{Methods, Wording};
use crate::parallel::lock;

/// Something that the reader of an answer should know: a [kind](Self::kind), a [place](Self::place)
/// and a remark. It prints as one sentence.
#[derive(Clone, Debug)]
pub struct Note {
    pub(super) place: Place,
    /// How many inputs besides that of the place gave the same note.
    pub(super) more_inputs: usize,
    remark: Arc<dyn Remark>,
}

/// How much a note matters. Later releases may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NoteKind {
    /// It says what was chosen or found, such as the columns that were read.
    Information,
    /// Part of the input was not counted.
    PassedOver,
    /// The count is right, but may not mean what it seems to.
    MayMislead,
}

/// Each stage of the engine has an enum of what it may remark on. `messages/` has their words.
pub trait Remark: Message + fmt::Debug + Send + Sync + 'static {
    fn kind(&self) -> NoteKind;
}

impl Note {
    /// How much it matters.
    pub fn kind(&self) -> NoteKind {
        self.remark.kind()
    }

    /// Where in the input it arose. It names an input only if there are others that did not give it.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// Its sentence, with the settings named as a front end names them.
    pub fn message(&self, wording: &dyn Wording) -> String {
        let mut place = self.place.clone();
        if let (Some(input), 1..) = (&mut place.input, self.more_inputs) {
            *input += &format!(" and {} more", self.more_inputs);
        }
        messages::with_place(&place.to_string(), self.remark.words(wording))
    }

    pub(super) fn at(self, place: Place) -> Self {
        Self { place, ..self }
    }
}

impl<R: Remark> From<R> for Note {
    fn from(remark: R) -> Self {
        Self { place: Place::default(), more_inputs: 0, remark: Arc::new(remark) }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(&Methods))
    }
}

/// Collects notes from any thread. A note that says the same as an earlier one is dropped.
#[derive(Clone, Default)]
pub struct Notes(Arc<Mutex<Vec<Note>>>);

impl Notes {
    pub fn add(&self, note: impl Into<Note>) {
        let note = note.into();
        let sentence = note.to_string();
        let mut notes = lock(&self.0);
        if notes.iter().all(|known| known.to_string() != sentence) {
            notes.push(note);
        }
    }

    pub fn take(&self) -> Vec<Note> {
        std::mem::take(&mut lock(&self.0))
    }
}
