//! A player's money and bets. Nothing here prints.

use dice_core::PairOfDice;
use dice_core::luck::{Ending, Ledger, Money, Payoff, Position, StakeError};
use dice_core::text::quoted;

use super::bets::Line;
use crate::simulator::CRAPS;

/// Something that the player may do just now.
#[derive(Clone, Copy)]
pub enum Move {
    Line(Line, Money),
    Odds(Money),
    Roll,
    Help,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{} is not a move; type pass 10, dont 10, odds 20, roll, ? or quit", quoted(.0))]
    Unknown(String),
    #[error(transparent)]
    Stake(#[from] StakeError),
    #[error("that is over the odds limit, which is {0} in all on this bet and point")]
    OverOddsLimit(Money),
    #[error("you already have a line bet, and it stands until this game is decided")]
    AlreadyBet,
    #[error("odds go behind a line bet, and only once there is a point")]
    NoPoint,
    #[error("you have no bet on the table; first bet, as in `pass 10` or `dont 10`")]
    NoBet,
}

#[derive(Clone, Copy)]
pub struct Bet {
    pub line: Line,
    pub stake: Money,
    pub odds: Money,
}

/// How a game ended for the player.
pub struct Settlement {
    pub ending: Ending,
    pub payoff: Payoff,
    /// What the line bet and the odds behind it won; negative if they lost.
    pub gain: Money,
}

pub struct Seat {
    /// Its bankroll includes what is on the table.
    pub ledger: Ledger,
    pub bet: Option<Bet>,
    pub last_bet: Option<Bet>,
    pub dice: Option<PairOfDice>,
    position: Position,
}

impl Seat {
    pub fn new(bankroll: Money) -> Self {
        let (ledger, position) = (Ledger::new(bankroll), Position::default());
        Self { ledger, bet: None, last_bet: None, dice: None, position }
    }

    pub fn point(&self) -> Option<u32> {
        self.position.first_roll()
    }

    pub fn on_the_table(&self) -> Money {
        self.bet.map_or(Money::NOTHING, |bet| bet.stake + bet.odds)
    }

    pub fn cash(&self) -> Money {
        self.ledger.bankroll() - self.on_the_table()
    }

    /// The most odds allowed in all, once there is a point.
    fn odds_limit(&self) -> Option<Money> {
        Some(self.bet?.stake.times(&self.bet?.line.most_odds(self.point()?).into()))
    }

    /// The odds that may still be added: within the limit, and within the player's means.
    pub fn room_for_odds(&self) -> Option<Money> {
        let room = (self.odds_limit()? - self.bet?.odds).min(self.cash()).whole_dollars();
        (room > 0).then(|| Money::dollars(room))
    }

    /// Reads an answer, and checks that the move is allowed.
    pub fn read(&self, answer: &str) -> Result<Move, Refusal> {
        let words = answer.to_lowercase().replace(['\'', '’'], "");
        let (word, stake) =
            words.split_at(words.find(|c: char| !c.is_alphabetic()).unwrap_or(words.len()));
        let line_bet = |line, stake: &str| match self.bet {
            None => Ok(Move::Line(line, self.cash().stake(stake)?)),
            Some(_) => Err(Refusal::AlreadyBet),
        };
        match (word, stake.trim()) {
            ("", "?") | ("help", "") => Ok(Move::Help),
            ("roll" | "r" | "", "") => self.bet.map(|_| Move::Roll).ok_or(Refusal::NoBet),
            ("again" | "a", "") => {
                let last = self.bet.or(self.last_bet).ok_or(Refusal::NoBet)?;
                line_bet(last.line, &last.stake.to_string())
            }
            ("pass" | "p", stake) => line_bet(Line::Pass, stake),
            ("dont" | "dontpass" | "d", stake) => {
                line_bet(Line::DontPass, stake.trim_start_matches("pass"))
            }
            ("odds" | "o", stake) => {
                let limit = self.odds_limit().ok_or(Refusal::NoPoint)?;
                let room = self.room_for_odds().unwrap_or_default();
                let is_limited = room.whole_dollars() < self.cash().whole_dollars();
                match if is_limited { room } else { self.cash() }.stake(stake) {
                    Err(StakeError::TooHigh(_)) if is_limited => Err(Refusal::OverOddsLimit(limit)),
                    stake => Ok(Move::Odds(stake?)),
                }
            }
            _ => Err(Refusal::Unknown(answer.into())),
        }
    }

    /// Plays the dice as they lie, and settles the bets if that ends the game.
    pub fn roll(&mut self, dice: PairOfDice) -> Option<Settlement> {
        let point = self.point();
        self.dice = Some(dice);
        let ending = CRAPS.play(&mut self.position, dice)?;
        self.last_bet = self.bet.take();
        let Bet { line, stake, odds } = self.last_bet?;
        let payoff = line.payoff(ending);
        let on_odds = point.map(|point| payoff.gain(odds, &line.odds_terms(point).0));
        let gain = payoff.gain(stake, &1.into()) + on_odds.unwrap_or_default();
        self.ledger.settle(gain, (Money::NOTHING - stake).in_dollars() * line.house_edge());
        Some(Settlement { ending, payoff, gain })
    }
}
