//! The settings of a query or a question, as they were given, and why they may be refused.

use super::axis::{BadFormat, ParseError};
use super::error::Result;
use super::query::Rows;
use super::wording::Setting;

/// Each setting that was given, with its text. That of a switch is empty.
#[derive(Clone, Debug, Default)]
pub struct Settings(Vec<(Setting, String)>);

#[derive(Debug)]
pub enum UsageError {
    NoInputs,
    NoCondition,
    BadValue {
        setting: Setting,
        value: String,
        expected: Expected,
    },
    BadFormat {
        value: String,
        why: BadFormat,
    },
    BadPattern {
        value: String,
        why: regex_lite::Error,
    },
    BadBound {
        setting: Setting,
        value: String,
        why: ParseError,
    },
    EmptyWindow,
    HoursOnNumbers,
    DaysOnClockTimes,
    EdgeWithoutBuckets,
    PositionWithBuckets,
    Conflict(Setting, Setting),
    NotForRows {
        setting: Setting,
        rows: Rows,
    },
    /// `views` are those that would take the setting.
    NotForView {
        setting: Setting,
        view: Setting,
        views: &'static [Setting],
    },
    StartEndAndDuration,
    SomeNamedBed,
    OnlyForBed,
    NotForBed,
}

/// What the value of a setting has to be.
#[derive(Clone, Copy, Debug)]
pub enum Expected {
    Amount,
    AmountOrZero,
    Cycle,
    DecimalMark,
    Epoch,
    Hours,
    Unit,
    Width,
    Zone,
}

impl Settings {
    /// Keeps any earlier values of the setting.
    pub fn add(&mut self, setting: Setting, value: impl Into<String>) {
        self.0.push((setting, value.into()));
    }

    pub fn replace(&mut self, setting: Setting, value: impl Into<String>) {
        self.switch(setting, false);
        self.add(setting, value);
    }

    pub fn switch(&mut self, setting: Setting, is_on: bool) {
        self.0.retain(|(known, _)| *known != setting);
        if is_on {
            self.add(setting, "");
        }
    }

    pub fn given(&self) -> impl Iterator<Item = Setting> {
        self.0.iter().map(|&(setting, _)| setting)
    }

    pub fn has(&self, setting: Setting) -> bool {
        self.given().any(|known| known == setting)
    }

    pub fn values(&self, setting: Setting) -> Vec<String> {
        self.0.iter().filter(|(known, _)| *known == setting).map(|(_, value)| value.clone()).collect()
    }

    pub fn value(&self, setting: Setting) -> Option<String> {
        self.values(setting).pop()
    }

    pub fn parsed<T>(
        &self,
        setting: Setting,
        expected: Expected,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        Ok(self.all_parsed(setting, expected, parse)?.pop())
    }

    pub fn all_parsed<T>(
        &self,
        setting: Setting,
        expected: Expected,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        for value in self.values(setting) {
            match parse(&value) {
                Some(parsed) => all.push(parsed),
                None => return Err(UsageError::BadValue { setting, value, expected }.into()),
            }
        }
        Ok(all)
    }
}
