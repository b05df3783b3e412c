//! The game of Pig: the turns, what a roll does, holding, and who wins.
//!
//! Three plain types come from the library. A `Seat` is the first or the second player, an `Effect`
//! says what a roll did, and a `Scoreboard` holds the scores for the screen.

use dice_core::pig::{Effect, Seat};
use dice_core::screens::pig::{GameScreen, Scoreboard, Stop};
use dice_core::{PairOfDice, Roller};

/// The first player to reach this score wins.
pub const GOAL: u32 = 100;

/// The computer stops as soon as its turn has this many points.
pub const COMPUTER_HOLDS_AT: u32 = 20;

const PERSON: Seat = Seat::First;
const COMPUTER: Seat = Seat::Second;

/// The rules, as the player reads them.
pub fn rules_in_words() -> String {
    format!(
        "\
Pig: the first to {GOAL} wins. Roll 2 dice of 6 sides; you go first.
- exactly two 1s: lose the whole score; the turn ends
- exactly one 1: lose the turn's points; the turn ends
- any other roll: score its sum; roll again, or hold to keep the turn's points"
    )
}

/// Plays one game. It returns early, with a `Stop`, only if the person quits or cannot go on.
pub fn play(roller: &mut dyn Roller, screen: &mut GameScreen) -> Result<(), Stop> {
    let mut game = PigGame::new();
    while game.winner().is_none() {
        take_turn(&mut game, roller, screen)?;
    }
    Ok(())
}

/// The current player rolls until they hold, roll a 1, or win.
fn take_turn(
    game: &mut PigGame,
    roller: &mut dyn Roller,
    screen: &mut GameScreen,
) -> Result<(), Stop> {
    loop {
        let faces = game.roll_dice(roller);
        let effect = game.apply_roll(faces);
        screen.show_roll(&faces, effect, game.scoreboard())?;

        let rolled_a_one = effect == Effect::LoseTurn || effect == Effect::LoseAll;
        if rolled_a_one || game.winner().is_some() {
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

/// The computer always stops at 20 or more in a turn. With less, it stops only when it reaches the
/// goal, which `apply_roll` checks for both players.
fn computer_holds(turn_points: u32) -> bool {
    turn_points >= COMPUTER_HOLDS_AT
}

/// The state of one game.
#[derive(Clone, Copy)]
struct PigGame {
    dice: PairOfDice,
    person_score: u32,
    computer_score: u32,
    /// Who has the dice.
    current_player: Seat,
    /// The points of this turn, which are not yet banked.
    turn_points: u32,
}

impl PigGame {
    /// A game before its first roll.
    fn new() -> Self {
        Self {
            dice: PairOfDice::default(),
            person_score: 0,
            computer_score: 0,
            current_player: PERSON,
            turn_points: 0,
        }
    }

    /// Rolls the pair of dice, and returns the two faces.
    fn roll_dice(&mut self, roller: &mut dyn Roller) -> [u32; 2] {
        self.dice.roll(roller);
        self.dice.faces()
    }

    /// Applies the rules to the current player's roll, and returns what it did. A roll that reaches
    /// the goal also banks the turn's points, and so wins.
    fn apply_roll(&mut self, faces: [u32; 2]) -> Effect {
        let [first_die, second_die] = faces;
        if first_die == 1 && second_die == 1 {
            // Two 1s lose the whole score, and end the turn.
            self.set_current_score(0);
            self.pass_the_dice();
            Effect::LoseAll
        } else if first_die == 1 || second_die == 1 {
            // One 1 loses the turn's points, and ends the turn.
            self.pass_the_dice();
            Effect::LoseTurn
        } else {
            // Any other roll adds its sum to the turn.
            let sum = first_die + second_die;
            self.turn_points += sum;
            // A player who reaches the goal has nothing more to roll for.
            if self.current_score() + self.turn_points >= GOAL {
                self.hold();
            }
            Effect::Score(sum)
        }
    }

    /// Banks the turn's points, and passes the dice.
    fn hold(&mut self) {
        self.set_current_score(self.current_score() + self.turn_points);
        self.pass_the_dice();
    }

    /// Who has reached the goal, if anyone has.
    fn winner(&self) -> Option<Seat> {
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

    /// The person has banked 12, and has 7 more in the turn.
    fn mid_game() -> PigGame {
        PigGame { person_score: 12, computer_score: 30, turn_points: 7, ..PigGame::new() }
    }

    #[test]
    fn the_computer_rolls_at_19_and_holds_from_20() {
        assert!(!computer_holds(19));
        assert!(computer_holds(20));
        assert!(computer_holds(21));
    }

    #[test]
    fn a_roll_adds_its_sum_and_a_hold_banks_the_turn() {
        let mut game = mid_game();
        game.apply_roll([3, 5]);
        assert_eq!(game.scoreboard(), Scoreboard::new([12, 30], PERSON, 15, None));
        game.hold();
        assert_eq!(game.scoreboard(), Scoreboard::new([27, 30], COMPUTER, 0, None));
    }

    #[test]
    fn one_1_on_either_die_loses_the_turn_and_the_dice() {
        for faces in [[1, 5], [5, 1]] {
            let mut game = mid_game();
            game.apply_roll(faces);
            assert_eq!(game.scoreboard(), Scoreboard::new([12, 30], COMPUTER, 0, None));
        }
    }

    #[test]
    fn two_1s_lose_the_whole_score_and_the_dice() {
        let mut game = mid_game();
        game.apply_roll([1, 1]);
        assert_eq!(game.scoreboard(), Scoreboard::new([0, 30], COMPUTER, 0, None));
    }

    #[test]
    fn exactly_100_wins_without_holding_and_99_does_not() {
        for (last_roll, winner) in [([4, 4], None), ([4, 5], Some(PERSON))] {
            let mut game = PigGame { person_score: 84, ..mid_game() };
            game.apply_roll(last_roll);
            assert_eq!(game.winner(), winner);
        }
    }
}
