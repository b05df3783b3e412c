//! What one turn is worth to the mover, given what every way of ending it is worth.

use super::moves::Moves;

/// Rolling must win by more than rounding noise. Ties go to holding, which always makes progress.
const TIE: f64 = 1e-15;

/// The mover's chance of winning after each choice, playing best from then on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choices {
    /// After rolling again.
    pub roll: f64,
    /// After holding.
    pub hold: f64,
}

impl Choices {
    pub(crate) fn favour_rolling(self) -> bool {
        self.roll > self.hold + TIE
    }
}

/// A chance of winning, as a function of the chance after a bust.
#[derive(Clone, Copy, Debug)]
pub struct Worth {
    /// The chance of winning without busting in this turn.
    pub sure: f64,
    /// The chance of not busting. Kept in place of its complement, as it can be tiny.
    pub escape: f64,
}

impl Worth {
    const fn settled(chance: f64) -> Self {
        Self { sure: chance, escape: 1.0 }
    }

    pub fn at(self, bust: f64) -> f64 {
        self.sure + (1.0 - self.escape) * bust
    }

    /// This worth, where a bust is itself worth `bust`.
    pub fn or(self, bust: Self) -> Self {
        Self { sure: self.at(bust.sure), escape: self.escape + (1.0 - self.escape) * bust.escape }
    }
}

/// What the mover plays for, against one score of the opponent's.
pub struct Stakes<'a> {
    pub moves: &'a Moves,
    /// The opponent's chance on getting the dice, by the score the mover is left with.
    pub opponent_wins: &'a [f64],
    /// [`Moves::banking`] at each total; may be empty if no roll banks the turn.
    pub banking: &'a [f64],
}

impl Stakes<'_> {
    pub fn holding(&self, total: usize) -> f64 {
        1.0 - self.opponent_wins[total]
    }

    /// What a bust is worth, as a function of the chance after one that leaves the score as it is.
    pub fn busting(&self, score: usize) -> Worth {
        let mut worth = Worth { sure: 0.0, escape: 0.0 };
        for &(left, share) in &self.moves.falls[score] {
            worth.sure += share * self.holding(left);
            worth.escape += share;
        }
        worth
    }
}

/// Best play at every total, against one score of the opponent's.
///
/// The banked score matters only through what a bust is worth. So each total remembers the range
/// of bust values for which the choices from there up stay the same, and moving to the next lower
/// score reworks only the totals whose range it leaves.
pub struct Line {
    /// Laid out as [`Moves::gains`] expects.
    worths: Vec<Worth>,
    ranges: Vec<(f64, f64)>,
    /// The lowest total that has been worked out.
    known: usize,
}

impl Line {
    pub fn new(moves: &Moves, opponent_wins: &[f64]) -> Self {
        let halves = 1 + usize::from(moves.gains.iter().any(|gain| gain.0 >= moves.reach));
        let worths = Vec::from_iter(opponent_wins.iter().map(|wins| Worth::settled(1.0 - wins)));
        let ranges = vec![(f64::MIN, f64::MAX); moves.goal + 1];
        Self { worths: worths.repeat(halves), ranges, known: moves.goal }
    }

    pub fn forget(&mut self) {
        self.known = self.ranges.len() - 1;
    }

    /// Whether the choices already made are still the best when a bust is worth this.
    pub fn stands_at(&self, bust: f64) -> bool {
        let (low, high) = self.ranges[self.known];
        !(bust < low || bust > high)
    }

    /// Makes the best choice at every total above `score`, which must not have risen since the
    /// last call. Returns how many totals that took.
    pub fn settle(&mut self, stakes: &Stakes, score: usize, bust: f64) -> usize {
        while !self.stands_at(bust) {
            self.known += 1;
        }
        let stale = score + 1..self.known;
        let (mut low, mut high) = self.ranges[self.known];
        for total in stale.clone().rev() {
            let (rolling, hold) = (self.rolling(stakes, total), stakes.holding(total));
            let break_even = (hold + TIE - rolling.sure) / (1.0 - rolling.escape).max(1e-300);
            if (Choices { roll: rolling.at(bust), hold }).favour_rolling() {
                (self.worths[total], low) = (rolling, low.max(break_even.min(bust)));
            } else {
                (self.worths[total], high) = (Worth::settled(hold), high.min(break_even.max(bust)));
            }
            if let Some(must_roll) = self.worths.get_mut(stakes.moves.reach + total) {
                *must_roll = rolling;
            }
            self.ranges[total] = (low, high);
        }
        self.known = score + 1;
        stale.len()
    }

    /// The worth of one more roll from this total.
    #[inline]
    pub fn rolling(&self, stakes: &Stakes, total: usize) -> Worth {
        let (moves, ahead) = (stakes.moves, &self.worths[total..]);
        let banking = stakes.banking.get(total).copied().unwrap_or(0.0);
        let mut worth = Worth { sure: banking, escape: moves.bank_chance };
        // Farthest first: the nearest total was worked out last, and may still be on its way.
        for &(distance, chance) in moves.gains.iter().rev() {
            worth.sure += chance * ahead[distance].sure;
            worth.escape += chance * ahead[distance].escape;
        }
        worth
    }
}

/// How a turn from one score ends for a player whose choices are already made.
#[derive(Default)]
pub struct Endings {
    /// Totals held at or past the goal, with their chances.
    pub held: Vec<(usize, f64)>,
    /// Totals rolled from, with their chances; left empty if no roll can bank the turn.
    pub rolled: Vec<(usize, f64)>,
    /// The chance of not busting.
    pub escape: f64,
}

impl Endings {
    /// `holds` is asked about turn points, from 1 up.
    pub fn of(moves: &Moves, score: usize, holds: &dyn Fn(u32) -> bool) -> Self {
        let mut endings = Self::default();
        let mut reached = vec![0.0; 2 * moves.reach];
        reached[moves.reach + score] = 1.0;
        for total in score..moves.reach {
            let (free, bound) = (reached[total], reached[moves.reach + total]);
            if free + bound == 0.0 {
                continue;
            }
            let (held, rolled) = match total < moves.goal {
                false => (free + bound, 0.0),
                true if free > 0.0 && holds((total - score) as u32) => (free, bound),
                true => (0.0, free + bound),
            };
            match endings.held.last_mut() {
                Some(won) if won.0 >= moves.goal && !moves.has_last_turn() => won.1 += held,
                _ => endings.held.extend((held > 0.0).then_some((total, held))),
            }
            endings.escape += held + rolled * moves.bank_chance;
            if rolled > 0.0 {
                endings.rolled.extend((moves.bank_chance > 0.0).then_some((total, rolled)));
                for &(distance, chance) in &moves.gains {
                    reached[total + distance] += rolled * chance;
                }
            }
        }
        endings
    }

    pub fn len(&self) -> usize {
        self.held.len() + self.rolled.len()
    }

    pub fn worth(&self, stakes: &Stakes) -> Worth {
        let held = self.held.iter().map(|&(total, chance)| chance * stakes.holding(total));
        let banked = self.rolled.iter().map(|&(total, chance)| chance * stakes.banking[total]);
        Worth { sure: held.sum::<f64>() + banked.sum::<f64>(), escape: self.escape }
    }
}
