//! From bytes to a problem, or to the rows of a table.

mod chunks;
pub mod problem;
mod progress;
mod scan;
pub mod source;
pub mod table;
pub mod text;
