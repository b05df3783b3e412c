//! Very many very long numbers in decimal, quickly.

use num_bigint::BigUint;

/// Numbers are cut into pieces of 56 bits, and written in limbs of 18 digits. A product of the two
/// leaves 12 of 128 bits spare, so thousands can be added up before anything is carried.
const PIECE_BYTES: usize = 7;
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
        let pieces = (largest.bits() as usize).div_ceil(8 * PIECE_BYTES);
        let (mut limbs, mut place_value) = (Vec::new(), vec![1]);
        for piece in (0..pieces).filter(|_| PIECES.contains(&pieces)) {
            limbs.resize(place_value.len(), (piece, Vec::new()));
            limbs.iter_mut().zip(&place_value).for_each(|((_, row), &limb)| row.push(limb));
            place_value =
                carried(&mut place_value.iter().map(|&limb| u128::from(limb) << (8 * PIECE_BYTES)));
        }
        Self { limbs }
    }

    pub fn of(&self, number: &BigUint) -> String {
        if self.limbs.is_empty() {
            return number.to_string();
        }
        let piece =
            |bytes: &[u8]| bytes.iter().rev().fold(0, |piece, &byte| piece << 8 | u64::from(byte));
        let bytes: Vec<u8> = number.iter_u64_digits().flat_map(u64::to_le_bytes).collect();
        let pieces: Vec<u64> = bytes.chunks(PIECE_BYTES).map(piece).collect();
        let reached = self.limbs.iter().take_while(|(first, _)| *first < pieces.len());
        let limbs = carried(&mut reached.map(|(first, row)| dot(&pieces[*first..], row)));
        let mut digits = vec![0; 18 * limbs.len()];
        for (digits, &limb) in digits.rchunks_mut(18).zip(&limbs) {
            let (mut high, mut low) =
                ((limb / 1_000_000_000) as u32, (limb % 1_000_000_000) as u32);
            for place in (0..9).rev() {
                (digits[place], digits[place + 9]) =
                    ((high % 10) as u8 | b'0', (low % 10) as u8 | b'0');
                (high, low) = (high / 10, low / 10);
            }
        }
        let Some(start) = digits.iter().position(|&digit| digit != b'0') else { return "0".into() };
        String::from_utf8_lossy(&digits[start..]).into()
    }
}

/// It cannot overflow; wrapping only spares the checks.
fn dot(left: &[u64], right: &[u64]) -> u128 {
    let (mut sum, mut place, length) = (0u128, 0, left.len().min(right.len()));
    while place < length {
        sum = sum.wrapping_add(u128::from(left[place]).wrapping_mul(right[place].into()));
        place += 1;
    }
    sum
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
