//! What one turn is worth to the mover, given what every way of ending it is worth.
//!
//! A *total* is the mover's banked score plus the turn's points. A *bust* is losing the turn.

use super::Choices;
use crate::pig::{Outcome, Rules, Strategy};

/// Rolling must win by more than rounding noise. Ties go to holding, which always makes progress.
const TIE: f64 = 1e-15;

pub fn prefers_rolling(choices: Choices) -> bool {
    choices.roll > choices.hold + TIE
}

/// The chances of one roll.
#[derive(Clone, Debug)]
pub struct Odds {
    pub goal: usize,
    pub lose_all: f64,
    /// Points and their chance, rising. Anything past the goal counts as the goal.
    pub gains: Vec<(usize, f64)>,
}

impl Odds {
    pub fn of(rules: &Rules) -> Self {
        let mut odds = Self { goal: rules.goal() as usize, lose_all: 0.0, gains: Vec::new() };
        for (&outcome, &ways) in &rules.census.by_outcome {
            let chance = rules.census.chance(ways).value();
            match (outcome, odds.gains.last_mut()) {
                (Outcome::LoseAll, _) => odds.lose_all = chance,
                (Outcome::LoseTurn, _) => {}
                (Outcome::Score(_), Some(last)) if last.0 == odds.goal => last.1 += chance,
                (Outcome::Score(points), _) => {
                    odds.gains.push((odds.goal.min(points as usize), chance))
                }
            }
        }
        odds
    }

    /// One past the highest total that a roll can reach.
    pub fn reach(&self) -> usize {
        self.goal + self.gains.last().map_or(0, |&(points, _)| points)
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
}

/// What the mover plays for, against one score of the opponent's.
pub struct Stakes<'a> {
    pub odds: &'a Odds,
    /// The opponent's chance on getting the dice, by the score the mover is left with.
    pub opponent_wins: &'a [f64],
    /// The mover's chance after "lose all".
    pub wiped: f64,
}

impl Stakes<'_> {
    pub fn holding(&self, total: usize) -> f64 {
        1.0 - self.opponent_wins[total]
    }
}

/// Best play at every total, against one score of the opponent's.
///
/// The banked score matters only through what a bust is worth. So each total remembers the range
/// of bust values for which the choices from there up stay the same, and moving to the next lower
/// score reworks only the totals whose range it leaves.
pub struct Line {
    worths: Vec<Worth>,
    ranges: Vec<(f64, f64)>,
    /// The lowest total that has been worked out.
    known: usize,
}

impl Line {
    pub fn new(odds: &Odds) -> Self {
        let worths = vec![Worth::settled(1.0); odds.reach()];
        Self { worths, ranges: vec![(f64::MIN, f64::MAX); odds.goal + 1], known: odds.goal }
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
            if prefers_rolling(Choices { roll: rolling.at(bust), hold }) {
                (self.worths[total], low) = (rolling, low.max(break_even.min(bust)));
            } else {
                (self.worths[total], high) = (Worth::settled(hold), high.min(break_even.max(bust)));
            }
            self.ranges[total] = (low, high);
        }
        self.known = score + 1;
        stale.len()
    }

    /// The worth of one more roll from this total.
    #[inline]
    pub fn rolling(&self, stakes: &Stakes, total: usize) -> Worth {
        let (odds, ahead) = (stakes.odds, &self.worths[total..]);
        let mut worth = Worth { sure: odds.lose_all * stakes.wiped, escape: odds.lose_all };
        // Farthest first: the nearest total was worked out last, and may still be on its way.
        for &(points, chance) in odds.gains.iter().rev() {
            worth.sure += chance * ahead[points].sure;
            worth.escape += chance * ahead[points].escape;
        }
        worth
    }
}

/// How a turn from one score ends for a player who holds at a threshold, whatever the opponent has.
pub struct Endings {
    won: f64,
    wiped: f64,
    /// Totals held at, with their chances.
    held: Vec<(usize, f64)>,
}

impl Endings {
    pub fn of(odds: &Odds, strategy: Strategy, score: usize) -> Self {
        let mut endings = Self { won: 0.0, wiped: 0.0, held: Vec::new() };
        let mut reached = vec![0.0; odds.reach()];
        reached[score] = 1.0;
        for total in score..odds.reach() {
            let here = reached[total];
            if here == 0.0 {
                continue;
            } else if total >= odds.goal {
                endings.won += here;
            } else if strategy.holds((total - score) as u32) == Some(true) {
                endings.held.push((total, here));
            } else {
                endings.wiped += here * odds.lose_all;
                odds.gains
                    .iter()
                    .for_each(|&(points, chance)| reached[total + points] += here * chance);
            }
        }
        endings
    }

    pub fn len(&self) -> usize {
        self.held.len()
    }

    pub fn worth(&self, stakes: &Stakes) -> Worth {
        let mut worth =
            Worth { sure: self.won + self.wiped * stakes.wiped, escape: self.won + self.wiped };
        for &(total, chance) in &self.held {
            worth.sure += chance * stakes.holding(total);
            worth.escape += chance;
        }
        worth
    }
}
