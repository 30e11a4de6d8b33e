//! Bit packing. A *column* is a list of numbers, its *fields*, that all take the same number of bits.
//!
//! The fields 5, 0 and 7 need three bits each, and so take nine bits, or two bytes.

/// Fields are read and written as whole words, so a column needs this many bytes after it.
pub const PADDING: usize = WORD;

const WORD: usize = size_of::<u64>();
/// A field of up to this many bits lies within one word, at whichever bit of a byte it begins.
const MAX_UNALIGNED_BITS: u32 = 56;
/// A longer column is shortened before it is written, by joining its fields in pairs.
const SHORT_COLUMN: usize = 16;

/// How many bits each field takes, given the largest field or the bitwise or of them all.
#[inline(always)]
pub fn bits_for(largest: u64) -> u8 {
    let bits = u64::BITS - largest.leading_zeros();
    if bits <= MAX_UNALIGNED_BITS { bits as u8 } else { u64::BITS as u8 }
}

#[inline(always)]
pub fn size_in_bytes(length: u8, bits: u8) -> usize {
    (usize::from(length) * usize::from(bits)).div_ceil(8)
}

/// Writes the first `length` fields at the beginning of `bytes`. Any further fields must be zero.
/// `bits` must be at least 1, and `fields` is used as scratch space.
#[inline(always)]
pub fn write<const N: usize>(fields: &mut [u64; N], mut length: usize, bits: u8, bytes: &mut [u8]) {
    let mut bits = u32::from(bits);
    // Each write below waits for the one before. Joining neighbours halves the writes, and is vectorised.
    while 2 * bits <= MAX_UNALIGNED_BITS && length > SHORT_COLUMN {
        for index in 0..N / 2 {
            fields[index] = fields[2 * index] | (fields[2 * index + 1] << bits);
        }
        length = length.div_ceil(2);
        bits *= 2;
    }

    // `word` holds the bits from the byte `offset` on, of which `used` are taken.
    let mut word = 0;
    let mut used = 0;
    let mut offset = 0;
    for field in &fields[..length] {
        word |= field << used;
        used += bits;
        bytes[offset..offset + WORD].copy_from_slice(&word.to_le_bytes());
        let full_bytes = used / 8;
        offset += full_bytes as usize;
        word = word.unbounded_shr(full_bytes * 8);
        used %= 8;
    }
}

#[derive(Clone, Copy, Default)]
pub struct ColumnReader<'a> {
    bytes: &'a [u8],
    bits: usize,
    mask: u64,
}

impl<'a> ColumnReader<'a> {
    /// Reads the column at the beginning of `bytes`.
    #[inline(always)]
    pub fn new(bytes: &'a [u8], bits: u8) -> Self {
        let mask = u64::MAX.unbounded_shr(u64::BITS - u32::from(bits));
        Self { bytes, bits: bits.into(), mask }
    }

    #[inline(always)]
    pub fn is_all_zero(&self) -> bool {
        self.bits == 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> u64 {
        let first_bit = index * self.bits;
        let first_byte = first_bit / 8;
        let mut word = [0; WORD];
        word.copy_from_slice(&self.bytes[first_byte..first_byte + WORD]);
        (u64::from_le_bytes(word) >> (first_bit % 8)) & self.mask
    }
}
