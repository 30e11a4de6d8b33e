//! The scanners of the fast paths. They find delimiters 64 bytes at a time, and read digits 8 at a
//! time by treating a `u64` as eight bytes.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

/// Multiplying by this makes room for eight more digits.
pub const EIGHT_DIGITS: u64 = 100_000_000;

/// How many bytes are compared at once.
const BLOCK: usize = 64;
/// A buffer of offsets grows in steps of this length, so that texts of similar lengths can share it.
const BUFFER_STEP: usize = 1 << 16;

const ASCII_ZEROS: u64 = u64::from_le_bytes(*b"00000000");
const HIGH_BITS: u64 = u64::from_le_bytes([0x80; 8]);

/// Returns the offsets of the wanted bytes, in a buffer that the caller keeps between calls.
///
/// The digit `0` must not be wanted, because it pads the last block.
pub fn find<'a, const N: usize>(text: &[u8], wanted: [u8; N], buffer: &'a mut Vec<u32>) -> &'a [u32] {
    let needed = text.len() + BLOCK;
    if buffer.len() < needed {
        // The system maps zeroed memory lazily, so only the part that is used costs anything.
        *buffer = vec![0; needed.next_multiple_of(BUFFER_STEP)];
    }
    let found = dispatch!(Level::new(), simd => find_with(simd, text, wanted, buffer));
    &buffer[..found]
}

/// Writes the offsets of the wanted bytes, and returns how many there are.
#[inline(always)]
fn find_with<S: Simd, const N: usize>(simd: S, text: &[u8], wanted: [u8; N], offsets: &mut [u32]) -> usize {
    let (blocks, rest) = text.as_chunks::<BLOCK>();
    let mut padded_rest = [b'0'; BLOCK];
    padded_rest[..rest.len()].copy_from_slice(rest);

    let mut found = 0;
    for index in 0..=blocks.len() {
        let block = u8x64::from_slice(simd, blocks.get(index).unwrap_or(&padded_rest));
        let mut matches = block.simd_eq(wanted[0]);
        for byte in wanted {
            matches |= block.simd_eq(byte);
        }
        let mut bits = matches.to_bitmask();
        let count = bits.count_ones() as usize;

        // Offsets are written four at a time, because a few too many cost less than a mispredicted
        // end of the loop. The next block overwrites the extra ones.
        let (groups_of_four, _) = offsets[found..].as_chunks_mut::<4>();
        for group in groups_of_four {
            for offset in group {
                *offset = index as u32 * BLOCK as u32 + bits.trailing_zeros();
                // This clears the lowest bit that is set.
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
        found += count;
    }
    found
}

/// Returns the value of `text[start..end]`, if that is 1 to 19 ASCII digits.
#[inline(always)]
pub fn whole(text: &[u8], start: usize, end: usize) -> Option<u64> {
    let length = end.wrapping_sub(start);
    // Most numbers are short, so they are tested for first.
    if (1..=8).contains(&length) {
        return digits(text, start, length);
    }
    match length {
        9..=16 => {
            let high = digits(text, start, length - 8)?;
            let low = digits(text, end - 8, 8)?;
            Some(high * EIGHT_DIGITS + low)
        }
        17..=19 => {
            let high = digits(text, start, length - 16)?;
            let middle = digits(text, end - 16, 8)?;
            let low = digits(text, end - 8, 8)?;
            Some((high * EIGHT_DIGITS + middle) * EIGHT_DIGITS + low)
        }
        _ => None,
    }
}

/// Returns the value of 1 to 8 characters, if they are all digits.
#[inline(always)]
fn digits(text: &[u8], start: usize, length: usize) -> Option<u64> {
    let word = Word::at(text, start, length);
    if word.is_digits() { Some(word.value()) } else { None }
}

/// Up to eight characters in a `u64`, padded with leading zeros.
///
/// The byte of a digit holds its value, and any other byte holds more than 9. From the lowest byte
/// to the highest, `"2014"` is `[0, 0, 0, 0, 2, 0, 1, 4]`.
#[derive(Clone, Copy, Default)]
pub struct Word(u64);

impl Word {
    /// A word for which `is_digits` is false.
    pub const NO_DIGITS: Word = Word(u64::MAX);

    /// Takes 1 to 8 characters of the text.
    #[inline(always)]
    pub fn at(text: &[u8], start: usize, length: usize) -> Self {
        let bytes = match text.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(&eight) => u64::from_le_bytes(eight),
            None => last_bytes(text, start),
        };
        // The shift drops the bytes after the number and brings in leading zeros.
        Self((bytes ^ ASCII_ZEROS) << (64 - 8 * length))
    }

    /// Whether every character is a digit.
    #[inline(always)]
    pub fn is_digits(self) -> bool {
        each_byte_is_at_most(self.0, u64::from_le_bytes([9; 8]))
    }

    /// The number that the digits spell. It means nothing unless `is_digits` holds.
    #[inline(always)]
    pub fn value(self) -> u64 {
        const EVERY_OTHER_BYTE: u64 = 0x00FF_00FF_00FF_00FF;
        const EVERY_OTHER_PAIR: u64 = 0x0000_FFFF_0000_FFFF;

        // Each multiplication joins neighbours: digits into pairs, pairs into fours, and then the fours.
        let pairs = (self.0.wrapping_mul((10 << 8) + 1) >> 8) & EVERY_OTHER_BYTE;
        let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & EVERY_OTHER_PAIR;
        fours.wrapping_mul((10_000 << 32) + 1) >> 32
    }
}

/// Eight characters that may be a time of day, like `23:59:07`.
pub struct Clock {
    /// If not, the other fields mean nothing. Unlike an `Option`, this needs no branch.
    pub is_valid: bool,
    pub hour: i64,
    minute: i64,
    second: i64,
}

impl Clock {
    #[inline(always)]
    pub fn of(characters: u64) -> Self {
        const MIDNIGHT: u64 = u64::from_le_bytes(*b"00:00:00");
        const LIMITS: u64 = u64::from_le_bytes([2, 9, 0, 5, 9, 0, 5, 9]);

        // This turns each digit into its value, and each colon into 0.
        let digits = characters ^ MIDNIGHT;
        // Each byte becomes ten times itself plus the next, so the fields are in bytes 0, 3 and 6.
        let pairs = digits.wrapping_mul(10).wrapping_add(digits >> 8) as i64;
        let hour = pairs & 0xFF;
        let is_valid = each_byte_is_at_most(digits, LIMITS) & (hour < 24);
        Self { is_valid, hour, minute: pairs >> 24 & 0xFF, second: pairs >> 48 & 0xFF }
    }

    /// From midnight.
    #[inline(always)]
    pub fn seconds(&self) -> i64 {
        self.hour * 3600 + self.minute * 60 + self.second
    }
}

/// Compares eight bytes with eight limits, which must be below 128.
#[inline(always)]
fn each_byte_is_at_most(bytes: u64, limits: u64) -> bool {
    // Adding 127 − limit sets the high bit of a byte that is over its limit, unless it was set before.
    let headroom = !HIGH_BITS - limits;
    (bytes | bytes.wrapping_add(headroom)) & HIGH_BITS == 0
}

/// Loads the end of a text, where fewer than eight bytes are left.
#[cold]
fn last_bytes(text: &[u8], start: usize) -> u64 {
    let mut bytes = 0;
    for &byte in text[start..].iter().rev() {
        bytes = (bytes << 8) | u64::from(byte);
    }
    bytes
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// Digits, with a random byte in about one place of `rarity`.
    fn mostly_digits(rng: &mut Rng, rarity: u8) -> Vec<u8> {
        let mut text = Vec::new();
        for _ in 0..usize::from(rarity) * 8 {
            let byte = if rng.u8(..rarity) == 0 { rng.u8(..) } else { rng.u8(b'0'..=b'9') };
            text.push(byte);
        }
        text
    }

    fn parse_digits(bytes: &[u8]) -> Option<u64> {
        if bytes.starts_with(b"+") {
            return None;
        }
        str::from_utf8(bytes).ok()?.parse().ok()
    }

    #[test]
    fn agrees_with_str_parse_and_a_plain_search() {
        let wanted = *b"1,\n7";
        let mut rng = Rng::with_seed(1);
        let mut buffer = Vec::new();
        for _ in 0..400 {
            let rarity = rng.u8(1..30);
            let text = mostly_digits(&mut rng, rarity);

            let offsets: Vec<u32> =
                (0..text.len() as u32).filter(|&offset| wanted.contains(&text[offset as usize])).collect();
            assert_eq!(find(&text, wanted, &mut buffer), offsets);

            for start in 0..text.len() {
                for end in start..=text.len().min(start + 19) {
                    assert_eq!(whole(&text, start, end), parse_digits(&text[start..end]));
                }
            }
        }
    }
}
