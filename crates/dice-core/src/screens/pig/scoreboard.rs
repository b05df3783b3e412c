//! The state of a game, as a program reports it to the screen.

use crate::pig::{Effect, Game, Rules, Seat};

/// Where a game stands: the scores, whose turn it is, and who has won. It applies no rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scoreboard {
    scores: [u32; 2],
    pub(super) mover: Seat,
    pub(super) turn_points: u32,
    pub(super) winner: Option<Seat>,
    /// Whether the mover may choose between rolling and holding.
    pub(super) can_hold: bool,
    /// In a last turn, the score that the mover needs to win.
    pub(super) last_turn_target: Option<u32>,
}

impl Scoreboard {
    /// A scoreboard on which a player with any turn points may hold. `scores` are the
    /// banked points of the first and the second player, and `mover` has the dice.
    pub fn new(scores: [u32; 2], mover: Seat, turn_points: u32, winner: Option<Seat>) -> Self {
        let can_hold = turn_points > 0 && winner.is_none();
        Self { scores, mover, turn_points, winner, can_hold, last_turn_target: None }
    }

    /// A player's banked points.
    pub(super) fn score(&self, seat: Seat) -> u32 {
        self.scores[seat as usize]
    }

    /// The same position as a [`Game`], which hints need. `None` if the mover has no
    /// choice to make.
    pub(super) fn choice_point(&self, rules: &Rules) -> Option<Game> {
        let own_score = self.score(self.mover);
        let other_score = self.score(self.mover.other());
        let mut game = Game::new(rules).at(self.mover, own_score, other_score);
        game.play(Effect::Score(self.turn_points));
        (self.can_hold && game.can_hold()).then_some(game)
    }
}

impl From<Game> for Scoreboard {
    fn from(game: Game) -> Self {
        Self {
            scores: [game.score(Seat::First), game.score(Seat::Second)],
            mover: game.mover(),
            turn_points: game.turn_points(),
            winner: game.winner(),
            can_hold: game.can_hold(),
            last_turn_target: game.is_last_turn().then(|| game.target()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules() -> Rules {
        Rules::from_toml("dice = 2\nsides = 6\ngoal = 100\nhead_start = 10").unwrap()
    }

    #[test]
    fn a_position_with_a_choice_converts_to_a_game_and_back() {
        for mover in [Seat::First, Seat::Second] {
            let scoreboard = Scoreboard::new([30, 4], mover, 12, None);
            assert_eq!(scoreboard.choice_point(&rules()).map(Scoreboard::from), Some(scoreboard));
        }
    }

    #[test]
    fn there_is_no_choice_before_a_roll_or_at_the_goal() {
        for (scores, turn_points) in [([30, 4], 0), ([95, 4], 5), ([4, 100], 5), ([u32::MAX; 2], 9)]
        {
            let scoreboard = Scoreboard::new(scores, Seat::First, turn_points, None);
            assert_eq!(scoreboard.choice_point(&rules()), None, "{scoreboard:?}");
        }
    }
}
