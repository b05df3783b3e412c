//! Truffle Hunt: the handout's five decisions, (a) to (e), and the game that they make.
//!
//! Three plain types come from the library. A `Seat` is the first or the second player, an `Effect`
//! says what a roll did, and a `Scoreboard` holds the scores for the screen.

use dice_core::pig::{Effect, Seat};
use dice_core::screens::pig::{GameScreen, Scoreboard, Stop};
use dice_core::{Die, Roller, Sides};

/// (a) The number of dice.
pub const NUMBER_OF_DICE: usize = 3;

/// (b) The sides of each die.
pub const SIDES: Sides = Sides::SIX;

/// (c) The computer stops as soon as its turn has this many points.
pub const COMPUTER_HOLDS_AT: u32 = 40;

// (d) The special rolls are in `TruffleHunt::apply_roll`, and use these numbers.
pub const WHITE_TRUFFLE_POINTS: u32 = 40;
pub const BARE_GROUND_MAX_SUM: u32 = 8;
pub const BLACK_TRUFFLE_MIN_SUM: u32 = 15;

/// (e) How to win: be the first to reach this score.
pub const GOAL: u32 = 150;

/// The computer goes second, so it starts with these points. That makes the game almost 50-50.
pub const HEAD_START: u32 = 10;

pub const PERSON: Seat = Seat::First;
const COMPUTER: Seat = Seat::Second;

/// Plays one game. It returns early, with a `Stop`, only if the person quits or cannot go on.
pub fn play(roller: &mut dyn Roller, screen: &mut GameScreen) -> Result<(), Stop> {
    let mut game = TruffleHunt::new();
    while game.winner().is_none() {
        take_turn(&mut game, roller, screen)?;
    }
    Ok(())
}

/// The current player rolls until they hold, lose the turn, or win.
fn take_turn(
    game: &mut TruffleHunt,
    roller: &mut dyn Roller,
    screen: &mut GameScreen,
) -> Result<(), Stop> {
    loop {
        let faces = game.roll_dice(roller);
        let effect = game.apply_roll(faces);
        screen.show_roll(&faces, effect, game.scoreboard())?;

        let lost_the_turn = effect == Effect::LoseTurn || effect == Effect::LoseAll;
        if lost_the_turn || game.winner().is_some() {
            return Ok(());
        }

        let holds = match game.current_player {
            PERSON => screen.ask_whether_to_hold(game.scoreboard())?,
            COMPUTER => computer_holds(game.turn_points),
        };
        if holds {
            game.hold();
            return screen.show_hold(game.scoreboard());
        }
    }
}

/// (c) When the computer stops. Like the person, it also stops when it reaches the goal.
pub fn computer_holds(turn_points: u32) -> bool {
    turn_points >= COMPUTER_HOLDS_AT
}

/// The state of one game.
#[derive(Clone, Copy)]
pub struct TruffleHunt {
    dice: [Die; NUMBER_OF_DICE],
    person_score: u32,
    computer_score: u32,
    /// Who has the dice.
    current_player: Seat,
    /// The points of this turn, which are not yet banked.
    pub turn_points: u32,
}

impl TruffleHunt {
    /// A game before its first roll.
    pub fn new() -> Self {
        Self {
            dice: [Die::new(SIDES); NUMBER_OF_DICE],
            person_score: 0,
            computer_score: HEAD_START,
            current_player: PERSON,
            turn_points: 0,
        }
    }

    /// Rolls every die, and returns the faces.
    pub fn roll_dice(&mut self, roller: &mut dyn Roller) -> [u32; NUMBER_OF_DICE] {
        for die in &mut self.dice {
            die.roll(roller);
        }
        self.dice.map(|die| die.face())
    }

    /// (d) The special rolls. The first one that matches the faces decides what they do.
    pub fn apply_roll(&mut self, faces: [u32; NUMBER_OF_DICE]) -> Effect {
        let [first, second, third] = faces;
        let sum = first + second + third;
        let is_triple = first == second && second == third;

        if is_triple && first == 1 {
            // Wild boar: three 1s lose the whole score, and end the turn.
            self.set_current_score(0);
            self.pass_the_dice();
            Effect::LoseAll
        } else if is_triple {
            // White truffle: any other triple scores 40.
            self.add_to_turn(WHITE_TRUFFLE_POINTS)
        } else if sum <= BARE_GROUND_MAX_SUM {
            // Bare ground: a sum of 8 or less loses the turn's points, and ends the turn.
            self.pass_the_dice();
            Effect::LoseTurn
        } else if sum >= BLACK_TRUFFLE_MIN_SUM {
            // Black truffle: a sum of 15 or more counts twice.
            self.add_to_turn(2 * sum)
        } else {
            // Any other roll scores its sum.
            self.add_to_turn(sum)
        }
    }

    /// Scores a roll. (e) A player whose banked and turn points reach the goal holds, and so wins.
    fn add_to_turn(&mut self, points: u32) -> Effect {
        self.turn_points += points;
        if self.current_score() + self.turn_points >= GOAL {
            self.hold();
        }
        Effect::Score(points)
    }

    /// Banks the turn's points, and passes the dice.
    pub fn hold(&mut self) {
        self.set_current_score(self.current_score() + self.turn_points);
        self.pass_the_dice();
    }

    /// (e) Who has reached the goal, if anyone has. `add_to_turn` banks a winning turn at once.
    pub fn winner(&self) -> Option<Seat> {
        if self.person_score >= GOAL {
            Some(PERSON)
        } else if self.computer_score >= GOAL {
            Some(COMPUTER)
        } else {
            None
        }
    }

    /// The state of the game, for the screen to show.
    fn scoreboard(&self) -> Scoreboard {
        let scores = [self.person_score, self.computer_score];
        Scoreboard::new(scores, self.current_player, self.turn_points, self.winner())
    }

    /// The other player's turn begins. Turn points that were not banked are lost.
    fn pass_the_dice(&mut self) {
        self.turn_points = 0;
        self.current_player = self.current_player.other();
    }

    fn current_score(&self) -> u32 {
        match self.current_player {
            PERSON => self.person_score,
            COMPUTER => self.computer_score,
        }
    }

    fn set_current_score(&mut self, score: u32) {
        match self.current_player {
            PERSON => self.person_score = score,
            COMPUTER => self.computer_score = score,
        }
    }
}

#[cfg(test)]
mod solver_tests;

#[cfg(test)]
mod tests {
    use super::*;

    /// The person has banked 12, and has 9 more in the turn.
    fn mid_game() -> TruffleHunt {
        TruffleHunt { person_score: 12, turn_points: 9, ..TruffleHunt::new() }
    }

    #[test]
    fn the_game_is_played_with_three_six_sided_dice() {
        assert_eq!(TruffleHunt::new().dice, [Die::new(Sides::SIX); 3]);
    }

    #[test]
    fn the_computer_rolls_at_39_and_holds_at_40() {
        assert!(!computer_holds(39));
        assert!(computer_holds(40));
    }

    #[test]
    fn each_special_roll_does_what_the_description_says() {
        for (faces, person_score, next_player, turn_points) in [
            ([1, 1, 1], 0, COMPUTER, 0),
            ([2, 2, 2], 12, PERSON, 9 + 40),
            ([6, 6, 6], 12, PERSON, 9 + 40),
            ([1, 3, 4], 12, COMPUTER, 0),
            ([1, 3, 5], 12, PERSON, 9 + 9),
            ([4, 4, 6], 12, PERSON, 9 + 14),
            ([4, 5, 6], 12, PERSON, 9 + 30),
        ] {
            let mut game = mid_game();
            game.apply_roll(faces);
            let expected = Scoreboard::new([person_score, 10], next_player, turn_points, None);
            assert_eq!(game.scoreboard(), expected, "{faces:?}");
        }
    }

    #[test]
    fn exactly_150_wins_and_149_does_not() {
        for (last_roll, winner) in [([3, 3, 4], None), ([3, 4, 4], Some(PERSON))] {
            let mut game = TruffleHunt { person_score: 130, ..mid_game() };
            game.apply_roll(last_roll);
            assert_eq!(game.winner(), winner);
        }
    }
}
