//! The interview problem: reading it, explaining its answer, and judging a solution.

pub mod explain;
pub mod judge;
pub mod language;
pub mod problem;
mod process;
mod track;
