//! Very many very long numbers in decimal, quickly.

use num_bigint::BigUint;

/// Numbers are cut into pieces of 56 bits, and written in limbs of 18 digits. A product of the two
/// leaves 12 of 128 bits spare, so thousands can be added up before anything is carried.
const PIECE_BITS: usize = 56;
const LIMB: u64 = 10u64.pow(18);
/// Below the first a table does not pay, and above the second it grows too large.
const PIECES: std::ops::RangeInclusive<usize> = 16..=2048;

/// Writes numbers up to some size by multiplying out a table, which is several times quicker than
/// dividing.
pub struct Digits {
    /// For each limb, lowest first: the first piece that reaches it, and from there on that limb
    /// of each piece's place value.
    limbs: Vec<(usize, Vec<u64>)>,
}

impl Digits {
    pub fn up_to(largest: &BigUint) -> Self {
        let pieces = (largest.bits() as usize).div_ceil(PIECE_BITS);
        let (mut limbs, mut place_value) = (Vec::new(), vec![1]);
        for piece in (0..pieces).filter(|_| PIECES.contains(&pieces)) {
            limbs.resize(place_value.len(), (piece, Vec::new()));
            limbs.iter_mut().zip(&place_value).for_each(|((_, row), &limb)| row.push(limb));
            place_value =
                carried(&mut place_value.iter().map(|&limb| u128::from(limb) << PIECE_BITS));
        }
        Self { limbs }
    }

    pub fn of(&self, number: &BigUint) -> String {
        if self.limbs.is_empty() || number.bits() <= 64 {
            return number.to_string();
        }
        let words = number.to_u64_digits();
        let word = |place: usize| u128::from(words.get(place).copied().unwrap_or(0));
        let piece = |bit: usize| {
            ((word(bit / 64) | word(bit / 64 + 1) << 64) >> (bit % 64)) as u64 % (1 << PIECE_BITS)
        };
        let pieces: Vec<u64> = (0..number.bits() as usize).step_by(PIECE_BITS).map(piece).collect();
        let reached = self.limbs.iter().take_while(|(first, _)| *first < pieces.len());
        let limbs = carried(&mut reached.map(|(first, row)| dot(&pieces[*first..], row)));
        let mut digits = Vec::with_capacity(18 * limbs.len());
        for limb in limbs.iter().rev() {
            for half in [limb / 1_000_000_000, limb % 1_000_000_000] {
                digits.push((half / 100_000_000) as u8 | b'0');
                digits.extend_from_slice(&eight_digits(half % 100_000_000));
            }
        }
        digits.drain(..digits.iter().take_while(|&&digit| digit == b'0').count());
        String::from_utf8(digits).unwrap_or_default()
    }
}

/// Halves the digits three times, with each part in its own lane of one word.
fn eight_digits(number: u64) -> [u8; 8] {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    (tens | ((twos - tens * 10) << 8) | u64::from_le_bytes(*b"00000000")).to_le_bytes()
}

/// Two sums keep the multiplier busy. They cannot overflow; wrapping only spares the checks.
fn dot(left: &[u64], right: &[u64]) -> u128 {
    let length = left.len().min(right.len());
    let ((lefts, odd), (rights, _)) = (left[..length].as_chunks(), right[..length].as_chunks());
    let times = |a: u64, b: u64| u128::from(a).wrapping_mul(b.into());
    let mut sums = (odd.first().map_or(0, |&last| times(last, right[length - 1])), 0u128);
    for (&[a, b], &[c, d]) in lefts.iter().zip(rights) {
        sums = (sums.0.wrapping_add(times(a, c)), sums.1.wrapping_add(times(b, d)));
    }
    sums.0 + sums.1
}

/// Limbs from sums of any size, lowest first.
fn carried(sums: &mut dyn Iterator<Item = u128>) -> Vec<u64> {
    let (mut limbs, mut carry) = (Vec::new(), 0);
    while let Some(sum) = sums.next().or((carry > 0).then_some(0)) {
        let sum = sum + carry;
        carry = sum / u128::from(LIMB);
        limbs.push((sum - carry * u128::from(LIMB)) as u64);
    }
    limbs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_lane_of_eight_digits_is_right() {
        for number in (0..10_000).map(|half| half * 10_000 + (9_999 - half)) {
            assert_eq!(eight_digits(number), format!("{number:08}").as_bytes());
        }
    }

    #[test]
    fn agrees_with_long_division_at_every_size() {
        for bits in [64, 896, 897, 5000, 56 * 2048, 56 * 2048 + 1] {
            let all_ones = (BigUint::from(1u32) << bits) - 1u32;
            let digits = Digits::up_to(&all_ones);
            let round = BigUint::from(10u32).pow(bits / 4);
            let some = [&all_ones / 3u32, &all_ones >> (bits / 2), &round - 1u32, round, all_ones];
            for number in some.into_iter().chain([0u32, 7].map(BigUint::from)) {
                assert_eq!(digits.of(&number), number.to_string(), "{bits} bits");
            }
        }
    }
}
