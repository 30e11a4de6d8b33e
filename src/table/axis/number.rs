//! Reads a number exactly, under a given decimal mark.

/// More digits than this are beyond any step that fits 64 bits.
const FULL: i128 = 10_i128.pow(36);
/// Past the range of a 64-bit float.
const MAX_EXPONENT: i64 = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

/// The number `units / 10^places`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decimal {
    pub units: i128,
    pub places: u32,
}

impl Decimal {
    /// With no zeros at the end of its decimals.
    pub fn new(mut units: i128, mut places: u32) -> Self {
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        Self { units, places }
    }

    pub fn whole(units: i64) -> Self {
        Self { units: units.into(), places: 0 }
    }

    /// As a person types it in a command: with a point, and no thousands.
    pub fn typed(text: &str) -> Option<Self> {
        parse(text.trim(), Mark::Point).filter(|_| !text.contains(','))
    }

    /// The units with so many places, if they fit. A half is rounded away from zero.
    pub fn rounded(self, places: u32) -> Option<i128> {
        match places.checked_sub(self.places) {
            Some(0) => Some(self.units),
            _ if self.units == 0 => Some(0),
            Some(more) => self.units.checked_mul(10_i128.checked_pow(more)?),
            None => match 10_i128.checked_pow(self.places - places) {
                Some(unit) => Some(self.units.checked_add(unit / 2 * self.units.signum())? / unit),
                None => Some(0),
            },
        }
    }

    pub fn plus(self, other: Self) -> Option<Self> {
        let places = self.places.max(other.places);
        Some(Self::new(self.rounded(places)?.checked_add(other.rounded(places)?)?, places))
    }

    pub fn negated(self) -> Self {
        Self { units: -self.units, ..self }
    }
}

pub fn parse(text: &str, mark: Mark) -> Option<Decimal> {
    if !text.is_ascii() {
        let ascii: String = text.chars().map(ascii_form).collect();
        return ascii.is_ascii().then(|| parse(&ascii, mark))?;
    }
    let (mark, other_mark) = match mark {
        Mark::Point => ('.', ','),
        Mark::Comma => (',', '.'),
    };
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let (mantissa, exponent) = match unsigned.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, i64::from(exponent.parse::<i16>().ok()?)),
        None => (unsigned, 0),
    };
    let (whole, fraction) = mantissa.split_once(mark).unwrap_or((mantissa, ""));
    let grouped = [other_mark, ' ', '\'', '_'].into_iter().any(|separator| is_grouped(whole, separator));
    if !(all_digits(whole) || grouped) || !all_digits(fraction) || whole.len() + fraction.len() == 0 {
        return None;
    }

    let fraction = fraction.trim_end_matches('0');
    let (mut units, mut exponent) = (0_i128, exponent - fraction.len() as i64);
    for digit in whole.bytes().chain(fraction.bytes()).filter(u8::is_ascii_digit) {
        if units < FULL {
            units = units * 10 + i128::from(digit - b'0');
        } else {
            exponent += 1;
        }
    }
    if exponent < -MAX_EXPONENT {
        return None;
    }
    units = units.saturating_mul(10_i128.saturating_pow(exponent.max(0) as u32)).min(10 * FULL);
    let units = if text.starts_with('-') { -units } else { units };
    Some(Decimal::new(units, (-exponent).max(0) as u32))
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `1,234,567`, or `12,34,567` as in India.
fn is_grouped(whole: &str, separator: char) -> bool {
    let Some((upper, last)) = whole.rsplit_once(separator) else { return false };
    let fits = |size: usize| {
        let mut groups = upper.split(separator);
        groups.next().is_some_and(|first| (1..=size).contains(&first.len()) && all_digits(first))
            && groups.all(|group| group.len() == size && all_digits(group))
    };
    last.len() == 3 && all_digits(last) && !upper.starts_with('0') && (fits(3) || fits(2))
}

/// Typographic and full-width forms, as ASCII.
pub fn ascii_form(character: char) -> char {
    match character {
        '−' | '–' => '-',
        '’' => '\'',
        '！'..='～' => char::from((character as u32 - 0xFEE0) as u8),
        _ if character.is_whitespace() => ' ',
        _ => character,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn both(text: &str) -> [Option<(i128, u32)>; 2] {
        [Mark::Point, Mark::Comma].map(|mark| parse(text, mark).map(|number| (number.units, number.places)))
    }

    #[test]
    fn spellings_under_each_mark() {
        assert_eq!(both("−１２"), [Some((-12, 0)); 2]);
        assert_eq!(both("1\u{202F}234'"), [None; 2]);
        assert_eq!(both("1\u{202F}234"), [Some((1234, 0)); 2]);
        assert_eq!(both("1,234"), [Some((1234, 0)), Some((1234, 3))]);
        assert_eq!(both("0,234"), [None, Some((234, 3))]);
        assert_eq!(both("1.234,50"), [None, Some((12345, 1))]);
        assert_eq!(both("12,34,567"), [Some((1_234_567, 0)), None]);
        assert_eq!(both("1.5e+03"), [Some((1500, 0)), None]);
        assert_eq!(both("-.5E-2"), [Some((-5, 3)), None]);
        for text in
            ["", "-", ".", "e5", "1e", "1,23,4", "NaN", "inf", "5-", "(5)", "$5", "0x10", "10⁵", "--5"]
        {
            assert_eq!(both(text), [None; 2], "{text}");
        }
    }
}
