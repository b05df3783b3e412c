//! Real games between two strategies, to stand beside the solver's answer.

use std::sync::OnceLock;

use super::{Game, Rules, Seat, Solution};
use crate::simulate::{Experiment, Tally};
use crate::{Roller, Seed, Seeded};

/// Plays whole games with a solution's two strategies. A trial counts 1 when the first player wins.
pub struct Matchup<'a> {
    rules: &'a Rules,
    solution: &'a Solution,
    /// For each seat and pair of scores, filled in when first met: the turn points at which best
    /// play switches between rolling and holding. There is not always just one.
    switches: Vec<OnceLock<Vec<u32>>>,
}

/// The games have exact odds, but last too long to be played out.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "games like these last over a million rolls, too long to play out; ask for the exact odds \
     alone, or lower the goal or the hold threshold"
)]
pub struct TooLongToPlay;

impl<'a> Matchup<'a> {
    /// `solution` must be the one for `rules`.
    ///
    /// A few trial games, which are not counted, check that games end in reasonable time. Counted
    /// games are never cut short, since that would favour whoever wins quickly.
    pub fn new(rules: &'a Rules, solution: &'a Solution) -> Result<Self, TooLongToPlay> {
        let switches = vec![OnceLock::new(); 2 * (rules.goal() as usize).pow(2)];
        let matchup = Self { rules, solution, switches };
        let (mut roller, mut rolls_left) = (Seeded::new(Seed(0)), 4_000_000);
        for _ in 0..4 {
            matchup.play(&mut roller, &mut rolls_left).ok_or(TooLongToPlay)?;
        }
        Ok(matchup)
    }

    fn play(&self, roller: &mut dyn Roller, rolls_left: &mut u64) -> Option<Seat> {
        let mut game = Game::new(self.rules);
        let mut faces = vec![0; self.rules.dice() as usize];
        while game.winner().is_none() {
            *rolls_left = rolls_left.checked_sub(1)?;
            faces.fill_with(|| roller.roll(self.rules.sides()));
            game.apply(self.rules.outcome(&faces));
            if game.can_hold() && self.holds(&game) {
                game.hold();
            }
        }
        game.winner()
    }

    fn holds(&self, game: &Game) -> bool {
        let (seat, points) = (game.mover(), game.turn_points());
        self.solution.strategy(seat).holds(points).unwrap_or_else(|| {
            let goal = self.rules.goal();
            let place = (seat as u32 * goal + game.score(seat)) * goal + game.score(seat.other());
            let switches =
                self.switches[place as usize].get_or_init(|| self.solution.switches(game));
            switches.partition_point(|&switch| switch <= points) % 2 == 1
        })
    }
}

impl Experiment for Matchup<'_> {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        let mut unlimited = u64::MAX;
        tally.record((self.play(roller, &mut unlimited) == Some(Seat::First)).into(), 1);
    }
}
