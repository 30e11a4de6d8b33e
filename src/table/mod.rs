//! Counts the rows of a table: text, JSON, a workbook, Parquet or Arrow batches.
//!
//! A [`Query`] says what the rows mean. It reads its [`Input`]s once, and gives [`Counts`], which answer
//! any number of [`Question`]s. An [`Answer`] has a typed schema and rows, and can be drawn as a [`Picture`].
//!
//! ```
//! use most_visited::table::{Input, Query, Question};
//!
//! let stays = "\
//! ward,admitted,discharged
//! North,2025-03-03,2025-03-07
//! North,2025-03-05,2025-03-06
//! South,2025-03-04,2025-03-08
//! ";
//! let counts = Query::spans().start("admitted").end("discharged").by("ward").count([Input::bytes(stays)])?;
//!
//! let peaks = counts.answer(&Question::peak())?;
//! assert_eq!(peaks.schema().field(0).name(), "ward");
//! assert_eq!(
//!     peaks.to_strings()?,
//!     [["North", "2025-03-05", "2025-03-06", "2"], ["South", "2025-03-04", "2025-03-08", "1"]]
//! );
//!
//! let batches = counts.answer(&Question::summary())?.to_batches()?;
//! assert_eq!(batches[0].num_rows(), 2);
//! # Ok::<(), most_visited::table::Error>(())
//! ```
//!
//! What was guessed or passed over comes as [`Note`]s, and bad input as an [`Error`]. Both have a kind and a
//! [`Place`], and name the [`Setting`]s that they advise in any [`Wording`].
//!
//! The engine is a good guest: it prints nothing, keeps no global state, and turns a reader's panic on a
//! damaged file into an error. The caller chooses the [threads](Query::threads), can
//! [watch](Query::on_progress) a count, and can [cancel](Query::cancel_if) it.
//!
//! It needs the Cargo feature `table`. The features `parquet` and `workbook` add those formats.

mod account;
mod answer;
mod axis;
mod bind;
mod count;
mod counts;
#[cfg(test)]
mod differential;
mod error;
mod input;
mod listing;
mod messages;
mod monitor;
mod note;
mod pictures;
mod place;
mod plan;
mod query;
mod question;
mod read;
mod regions;
mod remarks;
mod settings;
mod sources;
mod views;
mod wording;

pub use {arrow_array, arrow_schema};

pub use answer::{Answer, Row, Value};
pub use bind::Condition;
pub use counts::Counts;
pub use error::{Error, ErrorKind};
pub use input::Input;
pub use note::{Note, NoteKind};
pub use pictures::Picture;
pub use place::Place;
pub use query::Query;
pub use question::Question;
pub use wording::{Setting, Wording};
