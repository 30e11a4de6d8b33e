//! From a file or stdin to bytes and text, in chunks.

pub mod chunks;
mod encoding;
mod gzip;
mod open;
mod progress;

use std::io::Read;

pub use open::{Bytes, Input};

pub type Stream = Box<dyn Read + Send>;
