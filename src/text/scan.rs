//! The integer scanner: finds delimiters 64 bytes at a time, and reads digits 8 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

pub const EIGHT_DIGITS: u64 = 100_000_000;
const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);

/// The offsets of the wanted bytes, which must not include `0`, in a buffer that is kept between calls.
pub fn find<'a, const N: usize>(text: &[u8], wanted: [u8; N], buffer: &'a mut Vec<u32>) -> &'a [u32] {
    if buffer.len() < text.len() + 64 {
        // The system hands out a large buffer untouched, so only the part in use costs anything.
        *buffer = vec![0; (text.len() + 64).next_multiple_of(1 << 16)];
    }
    let found = dispatch!(Level::new(), simd => find_with(simd, text, wanted, buffer));
    &buffer[..found]
}

#[inline(always)]
fn find_with<S: Simd, const N: usize>(simd: S, text: &[u8], wanted: [u8; N], offsets: &mut [u32]) -> usize {
    let (blocks, rest) = text.as_chunks::<64>();
    let mut last = [b'0'; 64];
    last[..rest.len()].copy_from_slice(rest);
    let mut found = 0;
    for index in 0..=blocks.len() {
        let bytes = u8x64::from_slice(simd, blocks.get(index).unwrap_or(&last));
        let mut matches = bytes.simd_eq(wanted[0]);
        for byte in wanted {
            matches |= bytes.simd_eq(byte);
        }
        let mut bits = matches.to_bitmask();
        let count = bits.count_ones() as usize;
        // Writing a few too many is cheaper than a mispredicted end of the loop.
        for four in offsets[found..].as_chunks_mut::<4>().0 {
            for offset in four {
                *offset = index as u32 * 64 + bits.trailing_zeros();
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

/// The value of `text[start..end]`, if that is 1 to 19 ASCII digits.
#[inline(always)]
pub fn whole(text: &[u8], start: usize, end: usize) -> Option<u64> {
    let length = end.wrapping_sub(start);
    if (1..=8).contains(&length) {
        return digits(text, start, length);
    }
    match length {
        9..=16 => Some(digits(text, start, length - 8)? * EIGHT_DIGITS + digits(text, end - 8, 8)?),
        17..=19 => {
            let high = digits(text, start, length - 16)? * EIGHT_DIGITS + digits(text, end - 16, 8)?;
            Some(high * EIGHT_DIGITS + digits(text, end - 8, 8)?)
        }
        _ => None,
    }
}

#[inline(always)]
fn digits(text: &[u8], start: usize, length: usize) -> Option<u64> {
    let word = Word::at(text, start, length);
    word.is_digits().then(|| word.value())
}

/// Up to eight characters, one a byte, each as its distance from `0`.
#[derive(Clone, Copy, Default)]
pub struct Word(u64);

impl Word {
    pub const NO_DIGITS: Word = Word(u64::MAX);

    /// Takes 1 to 8 characters.
    #[inline(always)]
    pub fn at(text: &[u8], start: usize, length: usize) -> Self {
        let bytes = match text.get(start..start + 8).and_then(<[u8]>::first_chunk) {
            Some(&eight) => u64::from_le_bytes(eight),
            None => last_bytes(text, start),
        };
        // The shift drops the bytes after the number and brings in leading zeros.
        Self((bytes ^ (0x30 * EACH_BYTE)) << (64 - 8 * length))
    }

    #[inline(always)]
    pub fn is_digits(self) -> bool {
        (self.0 | self.0.wrapping_add(0x76 * EACH_BYTE)) & (0x80 * EACH_BYTE) == 0
    }

    /// Joins neighbouring digits into pairs, then fours, then all eight.
    #[inline(always)]
    pub fn value(self) -> u64 {
        let pairs = self.0.wrapping_mul(10 << 8 | 1) >> 8 & 0x00FF_00FF_00FF_00FF;
        let fours = pairs.wrapping_mul(100 << 16 | 1) >> 16 & 0x0000_FFFF_0000_FFFF;
        fours.wrapping_mul(10_000 << 32 | 1) >> 32
    }
}

/// The hours, minutes and seconds of eight characters, if they are written `00:00:00`.
#[inline(always)]
pub fn clock(characters: u64) -> Option<[i64; 3]> {
    const HEADROOM: u64 = u64::from_le_bytes([0x76, 0x76, 0x7F, 0x76, 0x76, 0x7F, 0x76, 0x76]);
    let ones = characters ^ u64::from_le_bytes(*b"00:00:00");
    ((ones | ones.wrapping_add(HEADROOM)) & (0x80 * EACH_BYTE) == 0).then_some(())?;
    let pairs = (ones * 10 + (ones >> 8)) as i64;
    Some([pairs & 0xFF, pairs >> 24 & 0xFF, pairs >> 48 & 0xFF])
}

#[cold]
fn last_bytes(text: &[u8], start: usize) -> u64 {
    text[start..].iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_str_parse_and_a_plain_search() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut buffer = Vec::new();
        for _ in 0..400 {
            let rarity = rng.u8(1..30);
            let byte = |_| if rng.u8(..rarity) == 0 { rng.u8(..) } else { rng.u8(b'0'..=b'9') };
            let text: Vec<u8> = (0..usize::from(rarity) * 8).map(byte).collect();

            let marks =
                (0..).zip(&text).filter(|(_, byte)| b"1,\n7".contains(byte)).map(|(offset, _)| offset);
            assert_eq!(find(&text, *b"1,\n7", &mut buffer), marks.collect::<Vec<u32>>());

            for start in 0..text.len() {
                for end in start..=text.len().min(start + 19) {
                    let piece =
                        str::from_utf8(&text[start..end]).ok().filter(|piece| !piece.starts_with('+'));
                    assert_eq!(whole(&text, start, end), piece.and_then(|piece| piece.parse().ok()));
                }
            }
        }
    }
}
