//! The released way to play Pig, in which the library calls the program's turn loop. New code opens
//! a [`GameScreen`] and calls that.
#![allow(deprecated)]

use crate::Roller;
use crate::pig::{Game, Rules, Seat};
use crate::screens::pig::{GameScreen, PlayFlags, Stop};
use crate::term::{Console, Failure};

/// Rolls a game's dice and returns their faces.
type RollDice<'a> = &'a mut dyn FnMut(&mut dyn Roller) -> Vec<u32>;

/// Plays one game from the first roll to the last.
type TurnLoop<'a> = &'a mut dyn FnMut(&Rules, &mut Host) -> Result<(), Stop>;

/// Shows one game for a turn loop: see [`PlayFlags::host`].
#[deprecated(since = "1.1.0", note = "use `screens::pig::GameScreen`")]
pub struct Host<'a> {
    screen: GameScreen<'a>,
    rules: &'a Rules,
}

impl Host<'_> {
    /// Where the next roll comes from: the seed, or `--faces`.
    pub fn roller(&mut self) -> Result<&mut dyn Roller, Stop> {
        self.screen.roller()
    }

    /// Whether the computer has this seat.
    pub fn is_computer(&self, seat: Seat) -> bool {
        self.screen.is_computer(seat)
    }

    /// Whether the computer's strategy holds here.
    pub fn computer_holds(&self, game: &Game) -> bool {
        self.screen.strategy_holds(*game)
    }

    /// Asks the player with the dice to roll or hold, and returns whether they hold.
    pub fn person_holds(&mut self, game: &Game) -> Result<bool, Stop> {
        self.screen.ask_whether_to_hold(*game)
    }

    /// Shows a roll, and the game after it.
    pub fn show_roll(&mut self, faces: &[u32], game: &Game) -> Result<(), Stop> {
        self.screen.show_roll(faces, self.rules.effect(faces), *game)
    }

    /// Shows that the player with the dice has held, and the game after that.
    pub fn show_hold(&mut self, game: &Game) -> Result<(), Stop> {
        self.screen.show_hold(*game)
    }
}

impl PlayFlags {
    /// Refuses the flags that only a game uses.
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `note_no_game`, which accepts them with a note")]
    pub fn require_no_game(&self) -> Result<(), Failure> {
        if self.game_only_flags().iter().any(|&(_, is_given)| is_given) {
            return Err(Failure::usage(
                "--hint and --faces, like --two-players, are for playing a game; leave them out",
            ));
        }
        Ok(())
    }

    /// Plays games until the players have had enough, with a turn loop that serves any rules.
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `open_screen` and a turn loop of your own")]
    pub fn play(
        &self,
        console: &mut Console,
        rules: &Rules,
        roll_dice: RollDice,
    ) -> Result<(), Failure> {
        self.host(console, rules, &mut |rules, host| play_any_rules(rules, host, roll_dice))
    }

    /// As [`play`](Self::play), with the caller's own turn loop.
    #[doc(hidden)]
    #[deprecated(since = "1.1.0", note = "use `open_screen`")]
    pub fn host(
        &self,
        console: &mut Console,
        rules: &Rules,
        play_game: TurnLoop,
    ) -> Result<(), Failure> {
        let mut host = Host { screen: self.open_screen(console, rules)?, rules };
        loop {
            let ending = play_game(rules, &mut host);
            host.screen.show_result(ending)?;
            if !host.screen.offer_rematch()? {
                return Ok(());
            }
        }
    }
}

fn play_any_rules(rules: &Rules, host: &mut Host, roll_dice: RollDice) -> Result<(), Stop> {
    let mut game = Game::new(rules);
    while game.winner().is_none() {
        let faces = roll_dice(host.roller()?);
        game.play(rules.effect(&faces));
        host.show_roll(&faces, &game)?;
        if !game.can_hold() {
            continue;
        }
        let holds = match host.is_computer(game.mover()) {
            true => host.computer_holds(&game),
            false => host.person_holds(&game)?,
        };
        if holds {
            game.hold();
            host.show_hold(&game)?;
        }
    }
    Ok(())
}
