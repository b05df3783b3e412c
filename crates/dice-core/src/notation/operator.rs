//! What can be done to one number or to two.

use num_integer::Integer;

use super::bounds::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum UnaryOperator {
    Negative,
    Abs,
    Not,
}

/// Both sides are always rolled, the left one first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BinaryOperator {
    Add,
    Subtract,
    Multiply,
    Divide(Rounding),
    Max,
    Min,
    Compare(Comparison),
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Rounding {
    /// A bare `/`, which rounds down.
    Implicit,
    Floor,
    Ceil,
    /// To the nearest, and halves up.
    Round,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Comparison {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl UnaryOperator {
    pub fn apply(self, value: i64) -> i64 {
        match self {
            Self::Negative => -value,
            Self::Abs => value.abs(),
            Self::Not => (value == 0).into(),
        }
    }

    pub fn bounds(self, of: Bounds) -> Bounds {
        let nearest_zero = 0.clamp(of.low, of.high);
        Bounds::of_values(&[of.low, nearest_zero, of.high].map(|value| self.apply(value)))
    }
}

impl BinaryOperator {
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide(rounding) => rounding.divide(left, right),
            Self::Max => left.max(right),
            Self::Min => left.min(right),
            Self::Compare(comparison) => comparison.holds(left, right).into(),
            Self::And => (left != 0 && right != 0).into(),
            Self::Or => (left != 0 || right != 0).into(),
        }
    }

    pub fn bounds(self, left: Bounds, right: Bounds) -> Bounds {
        match self {
            Self::Add => left.plus(right),
            Self::Subtract => left.plus(right.negated()),
            Self::Multiply => left.times(right),
            Self::Divide(rounding) => {
                // Quotients are furthest from zero where the divisor is nearest to it.
                let divisors = [right.low, right.high, -1, 0, 1].into_iter();
                let quotients = divisors
                    .filter(|&divisor| right.contains(divisor))
                    .flat_map(|by| [left.low, left.high].map(|end| rounding.divide(end, by)));
                Bounds::of_values(&quotients.collect::<Vec<_>>())
            }
            Self::Max => left.combine_ends(right, i64::max),
            Self::Min => left.combine_ends(right, i64::min),
            Self::Compare(_) | Self::And | Self::Or => Bounds::BOOLEAN,
        }
    }
}

impl Rounding {
    /// Analysis refuses a divisor that can be zero. Dice rolled without one get 0, not a panic.
    pub fn divide(self, left: i64, right: i64) -> i64 {
        match self {
            _ if right == 0 => 0,
            Self::Implicit | Self::Floor => Integer::div_floor(&left, &right),
            Self::Ceil => Integer::div_ceil(&left, &right),
            Self::Round => Integer::div_floor(&(2 * left + right), &(2 * right)),
        }
    }
}

impl Comparison {
    /// Longer signs come before those that they begin with.
    pub const SIGNS: [(&str, Self); 7] = [
        ("==", Self::Equal),
        ("=", Self::Equal),
        ("!=", Self::NotEqual),
        ("<=", Self::AtMost),
        ("<", Self::Less),
        (">=", Self::AtLeast),
        (">", Self::Greater),
    ];

    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }

    pub fn sign(self) -> &'static str {
        Self::SIGNS.iter().rfind(|(_, meaning)| *meaning == self).map_or("", |(sign, _)| sign)
    }
}
