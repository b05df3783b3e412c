//! Real games between two strategies, to stand beside the solver's answer.

use super::game::{Game, Seat};
use super::rules::Rules;
use super::solver::Solution;
use super::special::{Points, Strategy};
use crate::simulate::{Experiment, Tally};
use crate::{Roller, Seed, Seeded};

/// Plays whole games between two strategies. A trial counts 1 when the first player wins.
pub struct Matchup<'a> {
    rules: &'a Rules,
    strategies: [Strategy; 2],
    solution: Option<&'a Solution>,
}

/// The games last too long to be played out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "games like these last over a million rolls, too long to play out; lower the goal or the \
     hold threshold, or do without real games"
)]
pub struct TooLongToPlay;

impl<'a> Matchup<'a> {
    /// Plays with a solution's two strategies.
    ///
    /// A few trial games, which are not counted, check that games end in reasonable time. Counted
    /// games are never cut short, since that would favour whoever wins quickly.
    ///
    /// # Panics
    ///
    /// If `solution` is of another game; [`Solution::is_for`] tells.
    pub fn new(rules: &'a Rules, solution: &'a Solution) -> Result<Self, TooLongToPlay> {
        assert!(solution.is_for(rules), "the solution is of other rules than the matchup's");
        Self { rules, strategies: solution.strategies(), solution: Some(solution) }.tried()
    }

    /// Plays hold-at-N against hold-at-N, which needs no solution.
    pub fn holding_at(rules: &'a Rules, thresholds: [Points; 2]) -> Result<Self, TooLongToPlay> {
        Self { rules, strategies: thresholds.map(Strategy::HoldAt), solution: None }.tried()
    }

    fn tried(self) -> Result<Self, TooLongToPlay> {
        let (mut roller, mut rolls_left) = (Seeded::new(Seed(0)), 4_000_000);
        for _ in 0..4 {
            self.play(&mut roller, &mut rolls_left).ok_or(TooLongToPlay)?;
        }
        Ok(self)
    }

    fn play(&self, roller: &mut dyn Roller, rolls_left: &mut u64) -> Option<Seat> {
        let mut game = Game::new(self.rules);
        let mut faces = vec![0; self.rules.dice() as usize];
        while game.winner().is_none() {
            *rolls_left = rolls_left.checked_sub(1)?;
            faces.fill_with(|| roller.roll(self.rules.sides()));
            game.play(self.rules.effect(&faces));
            if self.strategies[game.mover() as usize].holds_in(&game, self.solution) {
                game.hold();
            }
        }
        game.winner()
    }
}

impl Experiment for Matchup<'_> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        let mut unlimited = u64::MAX;
        tally.record((self.play(roller, &mut unlimited) == Some(Seat::First)).into(), 1);
    }
}
