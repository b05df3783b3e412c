//! Who sits in the two seats, and what they are called.

use crate::pig::{Game, Seat};
use crate::term::{Style, Text};

pub const SEATS: [Seat; 2] = [Seat::First, Seat::Second];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Players {
    PersonAndComputer,
    TwoPeople,
}

/// One player, in the forms that sentences need.
pub struct Words {
    pub name: &'static str,
    pub turn: &'static str,
    pub rolls: &'static str,
    pub holds: &'static str,
    pub wins: &'static str,
    pub style: Style,
}

impl Players {
    pub fn is_computer(self, seat: Seat) -> bool {
        self == Self::PersonAndComputer && seat == Seat::Second
    }

    pub fn words(self, seat: Seat) -> Words {
        let [name, turn, rolls, holds, wins] = match (self, seat) {
            (Self::PersonAndComputer, Seat::First) => {
                ["You", "Your turn", "You roll", "You hold", "You win!"]
            }
            (Self::PersonAndComputer, Seat::Second) => {
                ["Computer", "The computer's turn", "It rolls", "It holds", "The computer wins."]
            }
            (Self::TwoPeople, Seat::First) => [
                "Player 1",
                "Player 1's turn",
                "Player 1 rolls",
                "Player 1 holds",
                "Player 1 wins!",
            ],
            (Self::TwoPeople, Seat::Second) => [
                "Player 2",
                "Player 2's turn",
                "Player 2 rolls",
                "Player 2 holds",
                "Player 2 wins!",
            ],
        };
        let style = if seat == Seat::First { Style::You } else { Style::Computer };
        Words { name, turn, rolls, holds, wins, style }
    }

    /// As in `you 18, computer 0`.
    pub fn scores(self, game: &Game) -> Text {
        let has = if self == Self::TwoPeople { " has" } else { "" };
        let [first, second] = SEATS.map(|seat| {
            let Words { name, style, .. } = self.words(seat);
            style.on(format!("{}{has} {}", name.to_lowercase(), game.score(seat)))
        });
        first + ", " + second
    }
}
