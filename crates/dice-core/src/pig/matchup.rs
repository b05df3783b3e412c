//! Simulates whole games between two strategies, to compare with the solver's exact answer.

use super::game::{Game, Seat};
use super::rules::Rules;
use super::solver::Solution;
use super::strategy::{HoldRule, Strategy};
use crate::simulate::{Experiment, Tally};
use crate::{Roller, Seed, Seeded};

/// How many trial games check that games end in reasonable time.
const TRIAL_GAMES: u64 = 4;

/// The most rolls that those games may take on average.
const MAX_ROLLS_PER_GAME: u64 = 1_000_000;

/// Plays whole games between two strategies. A trial counts 1 when the first player wins.
///
/// When one is made, a few games that are not counted check that games end in reasonable time.
/// Counted games are never cut short, since that would favour whoever wins quickly.
#[derive(Debug)]
pub struct Matchup<'a> {
    rules: &'a Rules,
    strategies: [Strategy; 2],
    /// Present whenever a strategy is `optimal`.
    solution: Option<&'a Solution>,
}

/// The games last too long to be simulated.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "games like these last over a million rolls, too long to play out; lower the goal or the \
     hold threshold, or leave out the simulation"
)]
pub struct TooLongToPlay;

impl<'a> Matchup<'a> {
    /// Plays with a solution's two strategies.
    ///
    /// # Errors
    ///
    /// If games last over a million rolls.
    ///
    /// # Panics
    ///
    /// If `solution` is of another game; [`Solution::is_for`] tells.
    pub fn new(rules: &'a Rules, solution: &'a Solution) -> Result<Self, TooLongToPlay> {
        assert!(solution.is_for(rules), "the solution is of other rules than the matchup's");
        Self { rules, strategies: solution.strategies(), solution: Some(solution) }.check_length()
    }

    /// Plays the first player's hold rule against the second's, which needs no solution.
    ///
    /// # Errors
    ///
    /// If games last over a million rolls.
    pub fn with_hold_rules(
        rules: &'a Rules,
        hold_rules: [HoldRule; 2],
    ) -> Result<Self, TooLongToPlay> {
        Self { rules, strategies: hold_rules.map(Strategy::Hold), solution: None }.check_length()
    }

    fn check_length(self) -> Result<Self, TooLongToPlay> {
        // A fixed seed, so that the same rules are always accepted or always refused.
        let mut roller = Seeded::new(Seed(0));
        let mut rolls_left = TRIAL_GAMES * MAX_ROLLS_PER_GAME;
        for _ in 0..TRIAL_GAMES {
            self.play(&mut roller, &mut rolls_left).ok_or(TooLongToPlay)?;
        }
        Ok(self)
    }

    /// Plays one game and returns its winner; `None` if the rolls run out first.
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
        let mut unlimited_rolls = u64::MAX;
        let first_won = self.play(roller, &mut unlimited_rolls) == Some(Seat::First);
        tally.record(first_won.into(), 1);
    }
}
