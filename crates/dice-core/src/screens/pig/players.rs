//! Who the two players are, and what the screen calls them.

use super::scoreboard::Scoreboard;
use crate::pig::Seat;
use crate::term::{Style, Text};

/// Both seats, in the order of play.
pub(super) const SEATS: [Seat; 2] = [Seat::First, Seat::Second];

/// Who is playing. A person always goes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Players {
    PersonAndComputer,
    TwoPeople,
}

/// The phrases and the colour that stand for one player.
pub(super) struct PlayerLabels {
    pub name: &'static str,
    pub turn: &'static str,
    pub rolls: &'static str,
    pub holds: &'static str,
    pub wins: &'static str,
    pub style: Style,
}

const YOU: PlayerLabels = PlayerLabels {
    name: "You",
    turn: "Your turn",
    rolls: "You roll",
    holds: "You hold",
    wins: "You win!",
    style: Style::You,
};

const COMPUTER: PlayerLabels = PlayerLabels {
    name: "Computer",
    turn: "The computer's turn",
    rolls: "It rolls",
    holds: "It holds",
    wins: "The computer wins.",
    style: Style::Computer,
};

const PLAYER_1: PlayerLabels = PlayerLabels {
    name: "Player 1",
    turn: "Player 1's turn",
    rolls: "Player 1 rolls",
    holds: "Player 1 holds",
    wins: "Player 1 wins!",
    style: Style::You,
};

const PLAYER_2: PlayerLabels = PlayerLabels {
    name: "Player 2",
    turn: "Player 2's turn",
    rolls: "Player 2 rolls",
    holds: "Player 2 holds",
    wins: "Player 2 wins!",
    style: Style::Computer,
};

impl Players {
    pub(super) fn is_computer(self, seat: Seat) -> bool {
        self == Self::PersonAndComputer && seat == Seat::Second
    }

    pub(super) fn labels(self, seat: Seat) -> PlayerLabels {
        match (self, seat) {
            (Self::PersonAndComputer, Seat::First) => YOU,
            (Self::PersonAndComputer, Seat::Second) => COMPUTER,
            (Self::TwoPeople, Seat::First) => PLAYER_1,
            (Self::TwoPeople, Seat::Second) => PLAYER_2,
        }
    }

    /// Both banked scores, as in `you 18, computer 0`.
    pub(super) fn scores(self, scoreboard: &Scoreboard) -> Text {
        // Without the verb, "player 1 18" would be hard to read.
        let verb = if self == Self::TwoPeople { " has" } else { "" };
        let [first, second] = SEATS.map(|seat| {
            let labels = self.labels(seat);
            let name = labels.name.to_lowercase();
            labels.style.on(format!("{name}{verb} {}", scoreboard.score(seat)))
        });
        first + ", " + second
    }
}
