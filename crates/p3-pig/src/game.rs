//! The game of Pig: the turns, what a roll does, holding, and who wins.
//!
//! Three plain types come from the library. A `Seat` is the first or the second player, an `Outcome`
//! says what a roll did, and a `Position` holds the scores for the screen.

use dice_core::PairOfDice;
use dice_core::pig::{Outcome, Seat};
use dice_core::screens::pig::{GameScreen, Position, Stop};

use crate::players::Player;

/// The first player to reach this score wins.
pub const GOAL: u32 = 100;

/// Plays one game. It returns early, with a `Stop`, only if a player quits or cannot go on.
pub fn play(first: &dyn Player, second: &dyn Player, screen: &mut GameScreen) -> Result<(), Stop> {
    let mut game = PigGame::new();
    let mut dice = PairOfDice::default();
    while game.winner().is_none() {
        let player = if game.current_player == Seat::First { first } else { second };
        take_turn(player, &mut game, &mut dice, screen)?;
    }
    Ok(())
}

/// The player rolls until they hold, roll a 1, or win.
fn take_turn(
    player: &dyn Player,
    game: &mut PigGame,
    dice: &mut PairOfDice,
    screen: &mut GameScreen,
) -> Result<(), Stop> {
    loop {
        // The screen keeps the seed's random faces. They run out only under --faces.
        dice.roll(screen.roller()?);
        let outcome = game.apply_roll(dice.faces());
        screen.show_roll(&dice.faces(), outcome, game.position())?;

        let rolled_a_one = outcome == Outcome::LoseTurn || outcome == Outcome::LoseAll;
        if rolled_a_one || game.winner().is_some() {
            return Ok(());
        }
        if player.holds(game, screen)? {
            game.hold();
            return screen.show_hold(game.position());
        }
    }
}

/// The state of one game.
#[derive(Clone, Copy)]
pub struct PigGame {
    first_score: u32,
    second_score: u32,
    /// Who has the dice.
    current_player: Seat,
    /// The points of this turn, which are not yet banked.
    turn_points: u32,
}

impl PigGame {
    /// A game before its first roll.
    pub fn new() -> Self {
        Self { first_score: 0, second_score: 0, current_player: Seat::First, turn_points: 0 }
    }

    /// Applies the rules to the current player's roll, and returns what it did.
    pub fn apply_roll(&mut self, faces: [u32; 2]) -> Outcome {
        let [first_die, second_die] = faces;
        if first_die == 1 && second_die == 1 {
            // Two 1s lose the whole score, and end the turn.
            self.set_current_score(0);
            self.pass_the_dice();
            Outcome::LoseAll
        } else if first_die == 1 || second_die == 1 {
            // One 1 loses the turn's points, and ends the turn.
            self.pass_the_dice();
            Outcome::LoseTurn
        } else {
            // Any other roll adds its sum to the turn.
            let sum = first_die + second_die;
            self.turn_points += sum;
            // A player who reaches the goal has nothing more to roll for.
            if self.current_score() + self.turn_points >= GOAL {
                self.hold();
            }
            Outcome::Score(sum)
        }
    }

    /// Banks the turn's points, and passes the dice.
    pub fn hold(&mut self) {
        self.set_current_score(self.current_score() + self.turn_points);
        self.pass_the_dice();
    }

    /// Who has reached the goal, if anyone has.
    pub fn winner(&self) -> Option<Seat> {
        if self.first_score >= GOAL {
            Some(Seat::First)
        } else if self.second_score >= GOAL {
            Some(Seat::Second)
        } else {
            None
        }
    }

    /// The points of this turn so far.
    pub fn turn_points(&self) -> u32 {
        self.turn_points
    }

    /// The state of the game, for the screen to show.
    pub fn position(&self) -> Position {
        let scores = [self.first_score, self.second_score];
        Position::new(scores, self.current_player, self.turn_points, self.winner())
    }

    /// The other player's turn begins. Turn points that were not banked are lost.
    fn pass_the_dice(&mut self) {
        self.turn_points = 0;
        self.current_player = self.current_player.other();
    }

    fn current_score(&self) -> u32 {
        match self.current_player {
            Seat::First => self.first_score,
            Seat::Second => self.second_score,
        }
    }

    fn set_current_score(&mut self, score: u32) {
        match self.current_player {
            Seat::First => self.first_score = score,
            Seat::Second => self.second_score = score,
        }
    }
}

#[cfg(test)]
mod tests {
    use dice_core::pig::{Effect, Game, Rules};

    use super::*;
    use crate::players::computer_holds;
    use crate::rules::two_dice_pig;

    /// The first player has banked 12, and has 7 more in the turn.
    const MID_GAME: PigGame =
        PigGame { first_score: 12, second_score: 30, current_player: Seat::First, turn_points: 7 };

    #[test]
    fn a_roll_adds_its_sum_and_a_hold_banks_the_turn() {
        let mut game = MID_GAME;
        game.apply_roll([3, 5]);
        assert_eq!(game.position(), Position::new([12, 30], Seat::First, 15, None));
        game.hold();
        assert_eq!(game.position(), Position::new([27, 30], Seat::Second, 0, None));
    }

    #[test]
    fn one_1_on_either_die_loses_the_turn_and_the_dice() {
        for faces in [[1, 5], [5, 1]] {
            let mut game = MID_GAME;
            game.apply_roll(faces);
            assert_eq!(game.position(), Position::new([12, 30], Seat::Second, 0, None));
        }
    }

    #[test]
    fn two_1s_lose_the_whole_score_and_the_dice() {
        let mut game = MID_GAME;
        game.apply_roll([1, 1]);
        assert_eq!(game.position(), Position::new([0, 30], Seat::Second, 0, None));
    }

    #[test]
    fn exactly_100_wins_without_holding_and_99_does_not() {
        for (last_roll, winner) in [([4, 4], None), ([4, 5], Some(Seat::First))] {
            let mut game = PigGame { first_score: 84, ..MID_GAME };
            game.apply_roll(last_roll);
            assert_eq!(game.winner(), winner);
        }
    }

    /// The exact odds and the hints come from the library's `Game`, played by the `Rules` in
    /// `rules.rs`. They are true of this game only if the two always agree.
    #[test]
    fn the_game_matches_the_solvers_rules_on_every_roll_from_every_position() {
        let rules = two_dice_pig();
        let mut rolls = Vec::new();
        for first_die in 1..=6 {
            for second_die in 1..=6 {
                let faces = [first_die, second_die];
                let effect = rules.effect(&faces);
                assert_eq!(Effect::from(PigGame::new().apply_roll(faces)), effect);
                rolls.push((faces, effect));
            }
        }
        assert_eq!(PigGame::new().position(), Game::new(&rules).into());

        for current_player in [Seat::First, Seat::Second] {
            for first_score in 0..GOAL {
                for second_score in 0..GOAL {
                    let mut game =
                        PigGame { first_score, second_score, current_player, turn_points: 0 };
                    while game.current_score() + game.turn_points < GOAL {
                        compare_every_move(game, &rules, &rolls);
                        game.turn_points += 1;
                    }
                }
            }
        }
    }

    fn compare_every_move(game: PigGame, rules: &Rules, rolls: &[([u32; 2], Effect)]) {
        let solvers_game = solvers_game_at(game, rules);
        for &(faces, effect) in rolls {
            let (mut ours, mut solvers) = (game, solvers_game);
            ours.apply_roll(faces);
            solvers.play(effect);
            assert_eq!(ours.position(), solvers.into(), "{faces:?} at {:?}", game.position());
        }
        if game.turn_points > 0 {
            let (mut ours, mut solvers) = (game, solvers_game);
            ours.hold();
            solvers.hold();
            assert_eq!(ours.position(), solvers.into(), "a hold at {:?}", game.position());
            let solvers_computer_holds = rules.computer().holds(game.turn_points);
            assert_eq!(Some(computer_holds(game.turn_points)), solvers_computer_holds);
        }
    }

    /// The library's game, brought to the same position.
    fn solvers_game_at(game: PigGame, rules: &Rules) -> Game {
        let mut solvers_game = Game::new(rules);
        solvers_game.play(Effect::EndTurn(game.first_score));
        solvers_game.play(Effect::EndTurn(game.second_score));
        if game.current_player == Seat::Second {
            solvers_game.play(Effect::LoseTurn);
        }
        solvers_game.play(Effect::Score(game.turn_points));
        assert_eq!(game.position(), solvers_game.into());
        solvers_game
    }
}
