//! Names the engine's settings as flags.

use crate::table::{Setting, Wording};
use crate::text::quoted;

pub struct Flags;

impl Wording for Flags {
    fn name(&self, setting: Setting) -> String {
        format!("--{}", setting.name().replace('_', "-"))
    }

    fn with_value(&self, setting: Setting, value: &str) -> String {
        let flag = self.name(setting);
        let is_plain = |character: char| character.is_ascii_alphanumeric() || "%/=_-.:+".contains(character);
        // The value of an open end comes from the input, and so may be anything.
        if setting == Setting::OpenEnd || !value.chars().all(is_plain) {
            format!("{flag} {}", quoted(value))
        } else {
            format!("{flag} {value}")
        }
    }
}
