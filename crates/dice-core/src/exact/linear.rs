//! Solves a square system of linear equations exactly, by Dixon's p-adic lifting.
//!
//! Gaussian elimination in fractions does n³ operations on ever longer numbers. Here the matrix is
//! factored once, modulo a number that fits a machine word. Each use of those factors then gives one
//! more digit of the solution, with the modulus as the base. Once there are enough digits, rational
//! reconstruction turns them into fractions.
//!
//! A triangular matrix, like that of a total that only grows, needs none of this.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use super::cost::{self, Cost};

/// The size of a modulus. A `u128` holds the sum of 65,536 products of two such numbers.
const MODULUS_BITS: u32 = 56;

/// The entries of one row that are not zero, each with its column. Repeated columns add up.
pub(super) type SparseRow<T> = Vec<(usize, T)>;

/// Fractions over one denominator.
#[derive(Clone, Debug)]
pub(super) struct RationalVector {
    pub numerators: Vec<BigInt>,
    pub denominator: BigUint,
}

/// A matrix of whole numbers, ready to solve `matrix · x = b` for any `b`.
pub(super) enum LinearSystem {
    /// No entry lies above the diagonal.
    Triangular(Vec<SparseRow<BigInt>>),
    General(FactoredMatrix),
}

impl LinearSystem {
    /// No leading principal minor of `matrix` may be zero, because rows are never swapped. That
    /// holds for the matrices of an absorbing Markov chain.
    pub(super) fn new(matrix: Vec<SparseRow<BigInt>>) -> Self {
        let mut rows = matrix.iter().enumerate();
        if rows.all(|(diagonal, row)| row.iter().all(|(column, _)| *column <= diagonal)) {
            Self::Triangular(matrix)
        } else {
            Self::General(FactoredMatrix::new(matrix))
        }
    }

    /// The `x` for which `matrix · x = right_side`.
    pub(super) fn solve(&self, right_side: &RationalVector) -> RationalVector {
        match self {
            Self::Triangular(matrix) => by_forward_substitution(matrix, right_side),
            Self::General(matrix) => matrix.solve(right_side),
        }
    }
}

/// By Cramer's rule, each unknown times the determinant is whole, so every division here is exact.
fn by_forward_substitution(
    matrix: &[SparseRow<BigInt>],
    right_side: &RationalVector,
) -> RationalVector {
    let pivot = |diagonal: usize| -> BigInt {
        matrix[diagonal].iter().filter(|it| it.0 == diagonal).map(|(_, entry)| entry).sum()
    };
    let determinant = (0..matrix.len()).map(pivot).product::<BigInt>().abs();
    let mut numerators: Vec<BigInt> = Vec::new();
    for (diagonal, row) in matrix.iter().enumerate() {
        let mut rest = &right_side.numerators[diagonal] * &determinant;
        for (column, entry) in row.iter().filter(|it| it.0 < diagonal) {
            rest -= entry * &numerators[*column];
        }
        numerators.push(rest / pivot(diagonal));
    }
    RationalVector { numerators, denominator: determinant.magnitude() * &right_side.denominator }
}

/// A matrix that is ready for Dixon's lifting.
pub(super) struct FactoredMatrix {
    matrix: Vec<SparseRow<BigInt>>,
    factors: ModularLu,
    /// The determinant is no further from zero than this (Hadamard's inequality).
    determinant_bound: BigUint,
}

impl FactoredMatrix {
    fn new(matrix: Vec<SparseRow<BigInt>>) -> Self {
        let mut column_norms = vec![BigUint::ZERO; matrix.len()];
        for (column, entry) in matrix.iter().flatten() {
            column_norms[*column] += entry.magnitude();
        }
        // The first modulus is a prime. It fails only if it divides one of the minors.
        let mut moduli = (3..=(1 << MODULUS_BITS) - 5).rev().step_by(2);
        let factors = moduli.find_map(|modulus| ModularLu::new(&matrix, modulus));
        let factors = factors.expect("a minor that is not zero has few prime factors");
        Self { matrix, factors, determinant_bound: column_norms.iter().product() }
    }

    fn solve(&self, right_side: &RationalVector) -> RationalVector {
        // By Cramer's rule, each unknown is a ratio of two determinants.
        let norm: BigUint = right_side.numerators.iter().map(BigInt::magnitude).sum();
        let numerator_bound = BigInt::from(norm * &self.determinant_bound);
        let enough = &numerator_bound * BigInt::from(&self.determinant_bound * 2u32);
        let (residues, modulus) = self.lift(right_side.numerators.clone(), &enough);

        // The unknowns share most of their denominator, so few of them add a factor to it.
        let mut denominator = BigInt::one();
        for residue in &residues {
            let scaled = residue * &denominator % &modulus;
            denominator *= reconstruct_denominator(scaled, &modulus, &numerator_bound);
        }
        let numerator = |residue: &BigInt| {
            let scaled = residue * &denominator % &modulus;
            if scaled > numerator_bound { scaled - &modulus } else { scaled }
        };
        RationalVector {
            numerators: residues.iter().map(numerator).collect(),
            denominator: denominator.magnitude() * &right_side.denominator,
        }
    }

    /// The solution modulo a power of the modulus that is above `enough`, and that power.
    fn lift(&self, mut residual: Vec<BigInt>, enough: &BigInt) -> (Vec<BigInt>, BigInt) {
        let base = self.factors.modulus;
        let mut solution = vec![BigInt::ZERO; residual.len()];
        let mut place_value = BigInt::one();
        while place_value <= *enough {
            let digits = self.factors.solve(&residual);
            for (unknown, &digit) in solution.iter_mut().zip(&digits) {
                *unknown += &place_value * digit;
            }
            for (rest, row) in residual.iter_mut().zip(&self.matrix) {
                for (column, entry) in row {
                    *rest -= entry * digits[*column];
                }
                *rest /= base;
            }
            place_value *= base;
        }
        (solution, place_value)
    }
}

/// What the cost of solving a system depends on.
pub(super) struct SystemSize {
    pub unknowns: f64,
    /// How many entries of the matrix are not zero.
    pub entries: f64,
    pub entry_bits: f64,
    /// How far those entries lie from the diagonal, at most: above it, and below it.
    pub bandwidths: [f64; 2],
}

impl SystemSize {
    /// The length of a numerator or a denominator of the solution.
    pub(super) fn words(&self) -> f64 {
        cost::words(self.unknowns * (self.entry_bits + 1.0))
    }

    /// The cost of making a [`LinearSystem`] and solving it once. See [`cost`] for how it was
    /// measured.
    pub(super) fn solving_cost(&self) -> Cost {
        let Self { unknowns, entries, entry_bits, bandwidths: [above, below] } = *self;
        if above == 0.0 {
            let words = self.words();
            let substituting = 2.0 * entries * cost::multiply_nanos(words, cost::words(entry_bits));
            let scaling = 2.0 * unknowns * cost::multiply_nanos(words, words);
            return Cost {
                nanos: substituting + scaling + cost::screen_of_fractions_nanos(64.0 * words),
                bytes: 200.0 * entries + 80.0 * unknowns * words,
            };
        }
        let factor_entries = unknowns * (below + above).min(unknowns);
        let factoring = unknowns * (4000.0 + 2.0 * unknowns + below * above / 3.0);
        let digits = 2.0 * self.words() * 64.0 / f64::from(MODULUS_BITS);
        let residual = entries * cost::multiply_nanos(cost::words(entry_bits), 1.0);
        let solution = unknowns * (200.0 + cost::multiply_nanos(digits / 2.0, 1.0));
        let lifting = digits * (residual + solution + factor_entries);
        let reconstruction = (8.0 * unknowns + 100.0) * cost::multiply_nanos(digits, digits);
        Cost {
            nanos: factoring + lifting + reconstruction,
            bytes: 200.0 * entries + 16.0 * factor_entries + 24.0 * unknowns * digits,
        }
    }
}

/// Rational reconstruction: the denominator of the fraction that equals `residue` modulo `modulus`
/// and has a numerator within the bound. It is the extended Euclidean algorithm, stopped early.
fn reconstruct_denominator(residue: BigInt, modulus: &BigInt, numerator_bound: &BigInt) -> BigInt {
    let (mut last_remainder, mut remainder) = (modulus.clone(), residue);
    let (mut last_coefficient, mut coefficient) = (BigInt::ZERO, BigInt::one());
    while remainder > *numerator_bound {
        let (quotient, next_remainder) = last_remainder.div_rem(&remainder);
        let next_coefficient = last_coefficient - quotient * &coefficient;
        (last_remainder, remainder) = (remainder, next_remainder);
        (last_coefficient, coefficient) = (coefficient, next_coefficient);
    }
    coefficient.abs()
}

/// The LU decomposition of a matrix, modulo a number.
struct ModularLu {
    modulus: u64,
    /// The entries of L below its diagonal, which is all ones.
    lower: Vec<SparseRow<u64>>,
    /// The entries of U above its diagonal.
    upper: Vec<SparseRow<u64>>,
    /// The inverses of U's diagonal entries.
    inverse_pivots: Vec<u64>,
}

impl ModularLu {
    /// Gaussian elimination, one row at a time. `None` if a pivot has no inverse.
    fn new(matrix: &[SparseRow<BigInt>], modulus: u64) -> Option<Self> {
        let mut lu = Self { modulus, lower: vec![], upper: vec![], inverse_pivots: vec![] };
        for (diagonal, entries) in matrix.iter().enumerate() {
            let mut row = vec![0u128; matrix.len()];
            for (column, entry) in entries {
                row[*column] += u128::from(lu.residue(entry));
            }
            let mut multipliers = Vec::new();
            for earlier in 0..diagonal {
                if row[earlier] == 0 {
                    continue;
                }
                let multiplier = lu.multiply(lu.reduce(row[earlier]), lu.inverse_pivots[earlier]);
                if multiplier != 0 {
                    multipliers.push((earlier, multiplier));
                    for &(column, entry) in &lu.upper[earlier] {
                        row[column] += u128::from(modulus - multiplier) * u128::from(entry);
                    }
                }
            }
            let right = (diagonal + 1..row.len()).filter(|&column| row[column] != 0);
            let right = right.map(|column| (column, lu.reduce(row[column]))).collect();
            lu.inverse_pivots.push(lu.inverse(lu.reduce(row[diagonal]))?);
            lu.lower.push(multipliers);
            lu.upper.push(right);
        }
        Some(lu)
    }

    /// Forward substitution and then back substitution.
    fn solve(&self, right_side: &[BigInt]) -> Vec<u64> {
        let mut x: Vec<u64> = right_side.iter().map(|entry| self.residue(entry)).collect();
        for row in 0..x.len() {
            x[row] = self.subtract_dot_product(x[row], &self.lower[row], &x);
        }
        for row in (0..x.len()).rev() {
            let rest = self.subtract_dot_product(x[row], &self.upper[row], &x);
            x[row] = self.multiply(rest, self.inverse_pivots[row]);
        }
        x
    }

    fn subtract_dot_product(&self, from: u64, row: &SparseRow<u64>, x: &[u64]) -> u64 {
        let products = row.iter().map(|&(column, entry)| u128::from(entry) * u128::from(x[column]));
        (from + self.modulus - self.reduce(products.sum())) % self.modulus
    }

    fn residue(&self, number: &BigInt) -> u64 {
        number.mod_floor(&self.modulus.into()).to_u64().expect("a remainder is below its modulus")
    }

    fn reduce(&self, number: u128) -> u64 {
        (number % u128::from(self.modulus)) as u64
    }

    fn multiply(&self, a: u64, b: u64) -> u64 {
        self.reduce(u128::from(a) * u128::from(b))
    }

    fn inverse(&self, number: u64) -> Option<u64> {
        BigUint::from(number).modinv(&self.modulus.into())?.to_u64()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Solves the system, and multiplies the solution back.
    fn assert_solves(matrix: &[Vec<i128>], right_side: &[i128]) {
        let sparse = |row: &Vec<i128>| row.iter().map(|&entry| entry.into()).enumerate().collect();
        let numerators = right_side.iter().map(|&entry| entry.into()).collect();
        let x = LinearSystem::new(matrix.iter().map(sparse).collect())
            .solve(&RationalVector { numerators, denominator: BigUint::one() });
        for (row, &expected) in matrix.iter().zip(right_side) {
            let product: BigInt = row.iter().zip(&x.numerators).map(|(&a, x)| x * a).sum();
            assert_eq!(product, BigInt::from(x.denominator.clone()) * expected);
        }
    }

    #[test]
    fn a_pivot_may_be_a_multiple_of_the_first_modulus() {
        let modulus = (1 << MODULUS_BITS) - 5;
        assert_solves(&[vec![modulus, -1], vec![-2, 15 * modulus]], &[1, 0]);
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(64))]

        #[test]
        fn solves_diagonally_dominant_systems(
            entries in prop::collection::vec(prop_oneof![Just(0), any::<i64>(), -3..3i64], 42),
            size in 1..=6usize,
            is_triangular: bool,
        ) {
            let entries: Vec<i128> = entries.into_iter().map(i128::from).collect();
            let mut matrix: Vec<_> = entries.chunks(size).take(size).map(<[_]>::to_vec).collect();
            for (diagonal, row) in matrix.iter_mut().enumerate() {
                if is_triangular {
                    row[diagonal..].fill(0);
                }
                row[diagonal] = 1 + row.iter().map(|entry| entry.abs()).sum::<i128>();
            }
            assert_solves(&matrix, &entries[36..36 + size]);
        }
    }
}
