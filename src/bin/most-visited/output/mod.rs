//! From profiles to rows, explanations and pictures.

pub mod escape;
pub mod format;
pub mod view;
