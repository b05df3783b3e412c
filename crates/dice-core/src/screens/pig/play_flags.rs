//! The flags of a game: `--computer`, `--hint`, `--two-players` and `--faces`.

use super::game_screen::GameScreen;
use super::players::Players;
use super::setup::GameOptions;
use super::solving::SeatFlags;
use crate::pig::{Rules, Strategy};
use crate::term::{Console, FacesFlag, Failure, parsed};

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

    /// Whether `--computer` was given.
    pub fn has_computer(&self) -> bool {
        self.computer.is_some()
    }

    /// As [`GameScreen::open`], for the game that these flags ask for. `rules` should have been
    /// through [`applied_to`](Self::applied_to).
    ///
    /// # Errors
    ///
    /// As `open`; also if `--faces` does not fit the dice, or the rules are too slow for `--hint`.
    pub fn open_screen<'a>(
        &self,
        console: &'a mut Console,
        rules: &'a Rules,
    ) -> Result<GameScreen<'a>, Failure> {
        if self.two_players {
            console.note_unused(&[("--computer", self.has_computer())], "with --two-players");
        }
        if self.faces.is_given() {
            console.note_unused(&[("--seed", console.is_replay())], "with --faces");
        }
        let options = GameOptions {
            players: if self.two_players { Players::TwoPeople } else { Players::PersonAndComputer },
            gives_hints: self.hint,
            faces: self.faces.is_given().then_some(&self.faces),
        };
        GameScreen::open_with(console, rules, options)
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
    pub(crate) fn game_only_flags(&self) -> [(&'static str, bool); 3] {
        [
            ("--hint", self.hint),
            ("--two-players", self.two_players),
            ("--faces", self.faces.is_given()),
        ]
    }
}
