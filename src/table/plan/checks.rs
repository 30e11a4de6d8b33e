//! Refuses settings that do not go together.

use crate::table::error::Result;
use crate::table::query::{Query, Rows};
use crate::table::settings::UsageError;
use crate::table::wording::Setting::{self, *};

const CONFLICTS: [(Setting, Setting); 8] = [
    (Epoch, TimeFormat),
    (Distinct, Weight),
    (Duration, Inclusive),
    (Duration, Split),
    (Split, Inclusive),
    (Change, Open),
    (Change, Close),
    (Change, Weight),
];

pub fn check(query: &Query) -> Result<()> {
    let settings = &query.settings;
    for setting in settings.given() {
        if !suits(setting, query.rows) {
            return Err(UsageError::NotForRows { setting, rows: query.rows }.into());
        }
    }
    for (first, second) in CONFLICTS {
        if settings.has(first) && settings.has(second) {
            return Err(UsageError::Conflict(first, second).into());
        }
    }
    if settings.has(Start) && settings.has(End) && settings.has(Duration) {
        return Err(UsageError::StartEndAndDuration.into());
    }
    Ok(())
}

fn suits(setting: Setting, rows: Rows) -> bool {
    match setting {
        Start | End | Duration | Unit | Distinct | Inclusive | Overnight | OpenEnd | Bed | Split | Genome => {
            rows == Rows::Spans
        }
        Open | Close | Change | Id => rows == Rows::Events,
        Turns => rows == Rows::Route,
        Column => rows != Rows::Spans,
        Weight => rows != Rows::Route,
        _ => true,
    }
}
