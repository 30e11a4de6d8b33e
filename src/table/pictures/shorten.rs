//! Cuts a text to a width.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// A text that is wider than `width` characters is cut, and ends in an ellipsis.
pub fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut kept = String::new();
    let mut used = 0;
    for character in text.chars() {
        used += character.width().unwrap_or(0);
        if used >= width {
            break;
        }
        kept.push(character);
    }
    // Some pairs, such as an emoji and its selector, are wider than the sum of their parts.
    while !kept.is_empty() && kept.width() >= width {
        kept.pop();
    }
    kept + "…"
}
