//! Writes whole numbers eight digits at a time, for views with millions of rows.

const EIGHT_DIGITS: u64 = 100_000_000;

#[inline(always)]
pub fn write_whole(value: u64, out: &mut Vec<u8>) {
    if value >= EIGHT_DIGITS {
        return write_long(value, out);
    }
    let zeros = 7 - (value as u32 | 1).ilog10();
    // A copy of a fixed length is one instruction, and any other is a call.
    let end = out.len() + 8 - zeros as usize;
    out.extend_from_slice(&(eight_digits(value) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

fn write_long(value: u64, out: &mut Vec<u8>) {
    write_whole(value / EIGHT_DIGITS, out);
    out.extend_from_slice(&eight_digits(value % EIGHT_DIGITS).to_le_bytes());
}

/// One digit a byte, the highest first: splits into fours, then pairs, then digits, all at once.
#[inline(always)]
fn eight_digits(value: u64) -> u64 {
    let fours = (value / 10_000) | (value % 10_000) << 32;
    let hundreds = (fours * 10_486) >> 20 & 0x7F_0000_007F;
    let pairs = hundreds | (fours - 100 * hundreds) << 16;
    let tens = (pairs * 103) >> 10 & 0x000F_000F_000F_000F;
    tens | (pairs - 10 * tens) << 8 | u64::from_le_bytes([b'0'; 8])
}

#[cfg(test)]
mod tests {
    #[test]
    fn agrees_with_to_string() {
        let mut rng = fastrand::Rng::with_seed(9);
        let round = (0..20).flat_map(|power| [10_u64.pow(power) - 1, 10_u64.pow(power)]);
        let fours = (0..10_000).map(|four| four * 10_001);
        for value in round.chain(fours).chain((0..10_000).map(|_| rng.u64(..) >> rng.u32(..64))) {
            let mut text = b"x".to_vec();
            super::write_whole(value, &mut text);
            assert_eq!(text, format!("x{value}").into_bytes());
        }
    }
}
