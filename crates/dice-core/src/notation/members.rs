//! What is done with the members of a pool, once they lie in rising order.

use std::ops::Range;

use super::die::Condition;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Highest,
    Lowest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Keep {
    Only(End, u32),
    AllBut(End, u32),
}

/// Which of `len` members in rising order are left by these keeps, each applied in turn.
pub fn kept(keeps: &[Keep], len: usize) -> Range<usize> {
    keeps.iter().fold(0..len, |left, &keep| {
        let (Keep::Only(_, n) | Keep::AllBut(_, n)) = keep;
        let n = left.len().min(n as usize);
        match keep {
            Keep::Only(End::Highest, _) => left.end - n..left.end,
            Keep::Only(End::Lowest, _) => left.start..left.start + n,
            Keep::AllBut(End::Highest, _) => left.start..left.end - n,
            Keep::AllBut(End::Lowest, _) => left.start + n..left.end,
        }
    })
}

/// The end of `len` members that the keeps leave some of, unless they leave a middle or nothing.
pub fn kept_end(keeps: &[Keep], len: usize) -> Option<End> {
    match kept(keeps, len) {
        left if left.is_empty() => None,
        left if left.end == len => Some(End::Highest),
        left => (left.start == 0).then_some(End::Lowest),
    }
}

/// A number that can be asked of a pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fact {
    Total,
    Count(Condition),
    /// The highest is the first.
    Nth(u32),
    Match,
    Distinct,
    Run,
}

impl Fact {
    /// Analysis refuses `nth` of too few members. Dice rolled without one get 0, not a panic.
    pub fn of(self, rising: &[i64]) -> i64 {
        let alike = || rising.chunk_by(|a, b| a == b);
        match self {
            Self::Total | Self::Count(_) => rising.iter().map(|&member| self.score(member)).sum(),
            Self::Nth(k) => rising.len().checked_sub(k as usize).map_or(0, |place| rising[place]),
            Self::Match => alike().map(<[i64]>::len).max().unwrap_or(0) as i64,
            Self::Distinct => alike().count() as i64,
            Self::Run => {
                let runs = rising.chunk_by(|a, b| b - a <= 1);
                runs.map(|run| run[run.len() - 1] - run[0] + 1).max().unwrap_or(0)
            }
        }
    }

    /// Whether it is the sum of its members' scores, in whatever order they come.
    pub fn adds_up(self) -> bool {
        matches!(self, Self::Total | Self::Count(_))
    }

    /// What one member adds to a fact that adds up.
    #[inline]
    pub fn score(self, member: i64) -> i64 {
        match self {
            Self::Total => member,
            Self::Count(condition) => condition.holds(member).into(),
            _ => 0,
        }
    }
}
