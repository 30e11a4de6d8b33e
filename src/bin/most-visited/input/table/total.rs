//! Notices a spreadsheet's closing row of sums, which would otherwise count without a word.

use memchr::memrchr2;

use crate::input::text::{decode, quoted};

const LABELS: [&str; 6] = ["total", "totals", "grand total", "subtotal", "sum", "average"];

/// Follows the last line that is not blank.
#[derive(Default)]
pub struct LastLine(Vec<u8>);

impl LastLine {
    pub fn follow(&mut self, chunk: &[u8]) {
        if let Some(last) = chunk.iter().rposition(u8::is_ascii_alphanumeric) {
            self.0 = chunk[memrchr2(b'\n', b'\r', &chunk[..last]).map_or(0, |end| end + 1)..=last].to_vec();
        }
    }

    pub fn note(&self) -> Option<String> {
        let line = decode(&self.0);
        let label = line
            .split(|c: char| !c.is_alphabetic() && c != ' ')
            .map(str::trim)
            .find(|word| !word.is_empty())?;
        let is_sum =
            LABELS.contains(&label.to_lowercase().as_str()) && line.contains(|c: char| c.is_ascii_digit());
        is_sum.then(|| {
            format!(
                "the last row says {}, but is read like any other; remove it if it is a sum",
                quoted(label)
            )
        })
    }
}
