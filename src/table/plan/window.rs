//! The hours of the window, and its ends, which are written as the input's positions are, or in ISO.

use crate::table::axis::{
    Conventions, Decimal, Domain, Hours, HoursRule, ParseError, ParseOptions, Parser, Position, Step,
};
use crate::table::count::{Bounds, Ends};
use crate::table::error::Result;
use crate::table::settings::{Expected, Settings, UsageError};
use crate::table::wording::Setting;

pub struct Window {
    from: Option<String>,
    to: Option<String>,
    pub hours: Vec<HoursRule>,
    options: ParseOptions,
    ends: Ends,
}

impl Window {
    pub fn new(settings: &Settings, options: ParseOptions, ends: Ends) -> Result<Self> {
        Ok(Self {
            from: settings.value(Setting::From),
            to: settings.value(Setting::To),
            hours: settings.all_parsed(Setting::Hours, Expected::Hours, HoursRule::parse)?,
            options,
            ends,
        })
    }

    /// The hours as they apply to a line. One with no rows has no domain.
    pub fn hours_on(&self, domain: Option<Domain>, step: Step) -> Result<Option<Hours>> {
        if self.hours.is_empty() {
            return Ok(None);
        }
        match domain {
            None => Ok(None),
            Some(Domain::Number) => Err(UsageError::HoursOnNumbers.into()),
            Some(Domain::Clock) if self.hours.iter().any(HoursRule::has_days) => {
                Err(UsageError::DaysOnClockTimes.into())
            }
            Some(_) if step == Step::Day => {
                let days: Vec<HoursRule> = self.hours.iter().map(HoursRule::without_times).collect();
                Ok(Some(Hours::of(&days)))
            }
            Some(_) => Ok(Some(Hours::of(&self.hours))),
        }
    }

    pub fn is_given(&self) -> bool {
        self.from.is_some() || self.to.is_some()
    }

    /// If the input has not shown what its positions are, the bounds add that to `conventions`.
    pub fn parse(&self, conventions: &mut Conventions) -> Result<Bounds> {
        let from = self.parse_bound(Setting::From, self.from.as_deref(), conventions)?;
        let to = self.parse_bound(Setting::To, self.to.as_deref(), conventions)?;
        if let (Some(from), Some(to)) = (from, to)
            && !self.holds_a_position(from, to)
        {
            return Err(UsageError::EmptyWindow.into());
        }
        Ok(Bounds { from, to })
    }

    pub fn parse_bound(
        &self,
        setting: Setting,
        text: Option<&str>,
        conventions: &mut Conventions,
    ) -> Result<Option<Position>> {
        let Some(text) = text else { return Ok(None) };
        match parse_position(text.trim(), &self.options, conventions) {
            Ok(position) => Ok(Some(position)),
            Err(why) => Err(UsageError::BadBound { setting, value: text.into(), why }.into()),
        }
    }

    fn holds_a_position(&self, from: Position, to: Position) -> bool {
        let zone = self.options.zone();
        match self.ends {
            Ends::Excluded => from.compare(to, zone).is_lt(),
            Ends::Included if to.step == Step::Day => from.compare(to.next(), zone).is_lt(),
            Ends::Included => from.compare(to, zone).is_le(),
        }
    }
}

fn parse_position(
    text: &str,
    options: &ParseOptions,
    conventions: &mut Conventions,
) -> Result<Position, ParseError> {
    let mut as_in_the_input = Parser { options, conventions: *conventions, doubts_points: false };
    // Beside times in UTC, one with no offset is in UTC too.
    if conventions.has_offsets == Some(true) {
        as_in_the_input.conventions.has_offsets = None;
    }
    let mut as_typed = as_in_the_input;
    let is_plain = conventions.domain != Some(Domain::Number) || Decimal::parse_plain(text).is_some();

    let (parsed, parser) = match as_in_the_input.position(text, false) {
        Ok(parsed) => (parsed, as_in_the_input),
        Err(why) if is_plain => (as_typed.position(text, true).map_err(|_| why)?, as_typed),
        Err(why) => return Err(why),
    };
    conventions.domain = parser.conventions.domain;
    conventions.has_offsets = conventions.has_offsets.or(parser.conventions.has_offsets);
    Ok(parsed.position)
}
