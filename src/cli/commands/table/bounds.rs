//! Reads `--from` and `--to`, as the input's positions are written or as ISO.

use anyhow::{Result, anyhow, ensure};

use crate::cli::options::Options;
use crate::table::axis::{Conventions, Decimal, Domain, ParseError, ParseOptions, Parser, Position, Step};
use crate::table::count::Ends;
use crate::table::read::unread;
use crate::text::quoted;

/// An input with no rows takes its conventions from them.
pub fn read(options: &Options, found: &mut Conventions) -> Result<[Option<Position>; 2]> {
    let given = &options.request.hints.spelling;
    let mut bound = |flag: &str, text: &Option<String>| {
        let read = |text: &String| {
            position(text.trim(), given, found).map_err(|why| anyhow!("{flag}: {} {why}", quoted(text)))
        };
        text.as_ref().map(read).transpose()
    };
    let (from, to) = (bound("--from", &options.from)?, bound("--to", &options.to)?);
    if let (Some(from), Some(to)) = (from, to) {
        let has_room = match (options.ends, to.step) {
            (Ends::Excluded, _) => from.compare(to, given.zone()).is_lt(),
            (Ends::Included, Step::Day) => from.compare(to.next(), given.zone()).is_lt(),
            (Ends::Included, _) => from.compare(to, given.zone()).is_le(),
        };
        ensure!(has_room, "--from must come before --to; swap them, or widen the window");
    }
    Ok([from, to])
}

fn position(text: &str, given: &ParseOptions, found: &mut Conventions) -> Result<Position, &'static str> {
    // Beside times in UTC, one with no offset is in UTC too.
    let has_offsets = found.has_offsets.filter(|&has_offsets| !has_offsets);
    let notation = Parser { given, found: Conventions { has_offsets, ..*found }, doubts_points: false };
    let read = |is_iso: bool| {
        let mut notation = notation;
        notation.position(text, is_iso).map(|reading| (reading.position, notation.found))
    };
    let is_bare = found.domain != Some(Domain::Number) || Decimal::typed(text).is_some();
    let (position, learned) = read(false)
        .or_else(|why| read(true).ok().filter(|_| is_bare).ok_or(why))
        .map_err(|why| match why {
            ParseError::MixedOffsets => {
                "has an offset, but the input's times have none; leave it out, or name their zone with --tz"
            }
            ParseError::TwoWays(_) | ParseError::Contrary(_) => {
                "can be read two ways; write it as in 2024-03-01 or 1234.5"
            }
            _ => unread(why),
        })?;
    (found.domain, found.has_offsets) = (learned.domain, found.has_offsets.or(learned.has_offsets));
    Ok(position)
}
