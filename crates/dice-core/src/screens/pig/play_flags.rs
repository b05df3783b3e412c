//! The flags of a game: `--computer`, `--hint`, `--two-players` and `--faces`.

use super::game_screen::GameScreen;
use super::introduction::rules_in_words;
use super::play::{PlayGame, play_by_rules};
use super::players::Players;
use super::setup::{GameOptions, Script};
use super::solving::SeatFlags;
use crate::pig::{Rules, Strategy};
use crate::term::{Console, FacesFlag, Failure, parsed};
use crate::{Roller, Sides};

/// The flags that choose the opponent, the hints and the dice of a game.
#[derive(clap::Args, Debug)]
pub struct PlayFlags {
    /// The computer's strategy, such as hold-at-25, hold-at-21+pace-8+race-71 or optimal
    #[arg(long, global = true, value_name = "STRATEGY", value_parser = parsed::<Strategy>())]
    computer: Option<Strategy>,
    /// Say whether rolling or holding wins more often, and review your choices
    #[arg(long, global = true)]
    hint: bool,
    /// Two people at one keyboard, and no computer
    #[arg(long, global = true)]
    two_players: bool,
    #[command(flatten)]
    faces: FacesFlag,
}

impl PlayFlags {
    /// The rules, with the computer that `--computer` asks for.
    pub fn applied_to(&self, rules: Rules) -> Rules {
        match self.computer {
            Some(computer) => rules.with_computer(computer),
            None => rules,
        }
    }

    /// Whether any of these flags was given.
    pub fn has_any(&self) -> bool {
        self.has_computer() || self.two_players || self.hint || self.faces.is_given()
    }

    fn has_computer(&self) -> bool {
        self.computer.is_some()
    }

    /// Plays the games that these flags ask for. `rules` should have been through
    /// [`applied_to`](Self::applied_to). `play` knows only the rules' own computer, so against any
    /// other opponent [`play_by_rules`] takes its place.
    ///
    /// # Errors
    ///
    /// As [`GameScreen::open`] and [`GameScreen::show_result`]; also if `--faces` does not fit the dice, or the
    /// rules are too slow for `--hint`.
    pub fn play(
        &self,
        console: &mut Console,
        rules: &Rules,
        play: PlayGame,
    ) -> Result<(), Failure> {
        if self.two_players {
            console.note_unused(&[("--computer", self.has_computer())], "with --two-players");
        }
        if self.faces.is_given() {
            console.note_unused(&[("--seed", console.is_replay())], "with --faces");
        }
        let roller = self.faces.roller(console.seed(), rules.sides())?;
        let script = self.faces.is_given().then(|| {
            let dice = rules.dice() as usize;
            let rolls = (1..).take_while(|rolls| roller.can_roll(rolls * dice)).count();
            Script { flag: &self.faces, rolls }
        });
        let players =
            if self.two_players { Players::TwoPeople } else { Players::PersonAndComputer };
        let options = GameOptions { players, gives_hints: self.hint, script };
        let mut screen =
            GameScreen::open_with(console, rules_in_words(rules, players), rules, options)?;
        let has_other_opponent = self.has_computer() || self.two_players;
        let play = if has_other_opponent { play_by_rules } else { play };
        let mut roller = EndlessRoller(roller);
        while screen.ask_to_play()? {
            let ending = play(&mut roller, &mut screen);
            screen.show_result(ending)?;
        }
        Ok(())
    }

    /// For a command that plays no game: notes each of these flags that has no effect. `seats` are
    /// that command's `--first` and `--second`, if it has them.
    pub fn note_no_game(&self, console: &mut Console, seats: Option<&SeatFlags>) {
        console.note_unused(&self.game_only_flags(), "unless a game is played");
        if seats.is_some_and(SeatFlags::has_both) {
            let when = "with both --first and --second";
            console.note_unused(&[("--computer", self.has_computer())], when);
        }
    }

    /// For a command that plays no game and has no computer: notes each of these flags that was given.
    pub fn note_all_unused(&self, console: &mut Console) {
        self.note_no_game(console, None);
        console.note_unused(&[("--computer", self.has_computer())], "on this command");
    }

    /// The flags that only a game uses, each with whether it was given.
    fn game_only_flags(&self) -> [(&'static str, bool); 3] {
        [
            ("--hint", self.hint),
            ("--two-players", self.two_players),
            ("--faces", self.faces.is_given()),
        ]
    }
}

/// Gives 1s once `--faces` has run out, so that a turn loop needs no check of its own. The screen
/// stops the game without showing that roll.
struct EndlessRoller(Box<dyn Roller>);

impl Roller for EndlessRoller {
    fn roll(&mut self, sides: Sides) -> u32 {
        if self.0.can_roll(1) { self.0.roll(sides) } else { 1 }
    }
}
