//! The engine.

pub(crate) mod axis;
pub(crate) mod bind;
pub(crate) mod count;
pub(crate) mod error;
mod messages;
pub(crate) mod monitor;
pub(crate) mod note;
pub(crate) mod pictures;
mod place;
pub(crate) mod read;
pub(crate) mod sources;
pub(crate) mod views;
pub(crate) mod wording;
