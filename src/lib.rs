//! Where along a line do visits pile up?
//!
//! A runner goes through a list of positions in order. Each adjacent pair is a *leg*, in either
//! direction, and a leg visits every position between its ends once, both ends included.
//! [`most_visited`] gives the lowest position with the most visits:
//!
//! ```
//! assert_eq!(most_visited::most_visited(5, &[2, 4, 1, 3]), Ok(2));
//! ```
//!
//! For the whole picture, on any `i64` positions, collect legs in a [`Tally`] and read its
//! [`Profile`]:
//!
//! ```
//! let mut tally = most_visited::Tally::new();
//! tally.add_route([2, 4, 1, 3]);
//! let profile = tally.finish()?;
//!
//! let peak = profile.peak().unwrap();
//! assert_eq!((peak.first(), peak.last(), peak.visits()), (2, 3, 3));
//! assert_eq!(profile.visits_at(4), 2);
//! # Ok::<(), most_visited::Error>(())
//! ```
//!
//! The module `table`, behind the feature of that name, counts the rows of files and Arrow batches. Without
//! default features, the library has neither that nor the command, and a single dependency.

#![deny(missing_docs)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod error;
mod memory;
mod parallel;
#[cfg(feature = "cli")]
mod practice;
#[cfg(feature = "table")]
mod stream;
#[cfg(feature = "table")]
pub mod table;
mod tally;
#[cfg(feature = "table")]
mod text;
mod track;
mod vector;

pub use error::Error;
pub use tally::{Histogram, Profile, Run, Tally};
pub use track::most_visited;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
