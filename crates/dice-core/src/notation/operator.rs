//! The operators on numbers: what each one computes, and the range of its result.
//!
//! The parser keeps every operand and result within 10^18, so none of this arithmetic overflows.

use std::sync::Arc;

use num_integer::Integer;

use super::bounds::Bounds;

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum UnaryOperator {
    Negative,
    Abs,
    Not,
    /// `in {2,3,12}`. The numbers are in rising order, each once.
    In(Arc<[i64]>),
}

/// Both operands are always rolled, the left one first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide(Division),
    Max,
    Min,
    Compare(Comparison),
    And,
    Or,
}

/// Which whole number a division gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Division {
    /// The quotient rounded down, which a bare `/` gives too.
    Floor,
    Ceil,
    /// To the nearest whole number, with halves rounded up.
    Round,
    /// `mod`: what is left over by `Floor`, so it has the sign of the divisor.
    Remainder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl UnaryOperator {
    pub(super) fn apply(&self, value: i64) -> i64 {
        match self {
            Self::Negative => -value,
            Self::Abs => value.abs(),
            Self::Not => (value == 0).into(),
            Self::In(numbers) => numbers.binary_search(&value).is_ok().into(),
        }
    }

    /// The range of the result, for an operand in this range.
    pub(super) fn bounds(&self, operand: Bounds) -> Bounds {
        if let Self::In(numbers) = self {
            let hits = numbers.iter().filter(|&&number| operand.contains(number)).count() as u64;
            let is_certain = hits > operand.high.abs_diff(operand.low);
            return Bounds { low: is_certain.into(), high: (hits > 0).into() };
        }
        let nearest_zero = 0.clamp(operand.low, operand.high);
        Bounds::of_values(&[operand.low, nearest_zero, operand.high].map(|value| self.apply(value)))
    }
}

impl BinaryOperator {
    #[inline]
    pub(super) fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide(division) => division.apply(left, right),
            Self::Max => left.max(right),
            Self::Min => left.min(right),
            Self::Compare(comparison) => comparison.holds(left, right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
        }
    }

    /// The range of the result, for operands in these ranges.
    pub(super) fn bounds(self, left: Bounds, right: Bounds) -> Bounds {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.plus(right.negated()),
            Self::Multiply => left.times(right),
            Self::Divide(Division::Remainder) => remainder_bounds(left, right),
            Self::Divide(division) => division.quotient_bounds(left, right),
            Self::Max => left.combine_ends(right, i64::max),
            Self::Min => left.combine_ends(right, i64::min),
            Self::Compare(_) | Self::And | Self::Or => Bounds::BOOLEAN,
        }
    }
}

impl Division {
    /// Analysis refuses a divisor that can be zero. Dice rolled without analysis get 0, not a panic.
    fn apply(self, dividend: i64, divisor: i64) -> i64 {
        if divisor == 0 {
            return 0;
        }
        match self {
            Self::Floor => Integer::div_floor(&dividend, &divisor),
            Self::Ceil => Integer::div_ceil(&dividend, &divisor),
            // Adding a half and rounding down: a/b + 1/2 = (2a + b) / 2b.
            Self::Round => Integer::div_floor(&(2 * dividend + divisor), &(2 * divisor)),
            Self::Remainder => Integer::mod_floor(&dividend, &divisor),
        }
    }

    /// The extreme quotients come from the ends of the ranges, or from the divisors nearest zero.
    fn quotient_bounds(self, dividend: Bounds, divisor: Bounds) -> Bounds {
        let mut quotients = Vec::new();
        for candidate in [divisor.low, divisor.high, -1, 0, 1] {
            if divisor.contains(candidate) {
                quotients.push(self.apply(dividend.low, candidate));
                quotients.push(self.apply(dividend.high, candidate));
            }
        }
        Bounds::of_values(&quotients)
    }
}

/// A remainder lies from 0 to just short of the divisor. While the quotient stays the same, it
/// rises with the dividend.
fn remainder_bounds(dividend: Bounds, divisor: Bounds) -> Bounds {
    let quotient = Division::Floor.quotient_bounds(dividend, divisor);
    if divisor.low == divisor.high && quotient.low == quotient.high {
        return dividend.combine_ends(divisor, |a, b| Division::Remainder.apply(a, b));
    }
    Bounds { low: (divisor.low + 1).min(0), high: (divisor.high - 1).max(0) }
}

impl Comparison {
    /// The signs that the parser accepts. A sign comes before any shorter one that it begins with.
    pub(super) const SIGNS: [(&str, Self); 7] = [
        ("==", Self::Equal),
        ("=", Self::Equal),
        ("!=", Self::NotEqual),
        ("<=", Self::AtMost),
        ("<", Self::Less),
        (">=", Self::AtLeast),
        (">", Self::Greater),
    ];

    #[inline]
    pub(super) fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    /// The comparison that says the same when its two sides change places.
    pub(super) fn mirrored(self) -> Self {
        match self {
            Self::Equal | Self::NotEqual => self,
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::Greater => Self::Less,
            Self::AtLeast => Self::AtMost,
        }
    }

    /// The sign that is displayed.
    pub(super) fn sign(self) -> &'static str {
        match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::Less => "<",
            Self::AtMost => "<=",
            Self::Greater => ">",
            Self::AtLeast => ">=",
        }
    }
}
