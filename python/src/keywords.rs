//! Words the engine's errors and notes as Python spells its settings.

use std::io;

use most_visited::table::{self, ErrorKind, Setting, Wording};
use pyo3::PyErr;
use pyo3::exceptions::PyMemoryError;

use crate::Error;

pub struct Keywords;

impl Wording for Keywords {
    fn name(&self, setting: Setting) -> String {
        use Setting::*;
        match setting {
            From => "the start of window=".into(),
            To => "the end of window=".into(),
            Turns | Inclusive | Overnight | Bed | Split | SkipBad | Zeros => {
                format!("{}=True", setting.name())
            }
            Peak | Ties | Runs | AtLeast | AtMost | At | Summary | Cycle | Histogram | VisitsAtStart => {
                format!("{}()", setting.name())
            }
            _ => format!("{}=", setting.name()),
        }
    }

    fn with_value(&self, setting: Setting, value: &str) -> String {
        match setting {
            Setting::Cycle => format!("cycle({value:?})"),
            _ => format!("{}={value:?}", setting.name()),
        }
    }

    fn window(&self, from: Option<&str>, to: Option<&str>) -> String {
        let [from, to] = [from, to].map(|bound| bound.map_or("None".into(), |bound| format!("{bound:?}")));
        format!("window=({from}, {to})")
    }
}

pub fn exception(error: &table::Error) -> PyErr {
    let message = error.message(&Keywords);
    match error.kind() {
        ErrorKind::Io(kind) => io::Error::new(kind, message).into(),
        ErrorKind::OutOfMemory => PyMemoryError::new_err(message),
        _ => Error::new_err(message),
    }
}
