//! A player's money and bets. Nothing here prints.

use dice_core::exact::Fraction;
use dice_core::text::quoted;
use dice_core::{CountError, Roller, Trials};

use super::bets::{Line, Verdict};
use super::money::Money;
use crate::exact::Odds;
use crate::position::Position;
use crate::record::Ending;

/// Something that the player may do just now.
#[derive(Clone, Copy)]
pub enum Move {
    Line(Line, Money),
    Odds(Money),
    Roll,
    Quit,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{} is not a move; type pass 10, dont 10, odds 20, roll or quit", quoted(.0))]
    Unknown(String),
    #[error("a bet needs a stake in whole dollars, as in `{0} 10`")]
    NoStake(&'static str),
    #[error("stakes are whole dollars, and {0}")]
    BadStake(CountError),
    #[error("that is more than your bankroll: you have {0} to bet")]
    OverBankroll(Money),
    #[error("that is over the odds limit, which is {0} in all on this bet and point")]
    OverOddsLimit(Money),
    #[error("you already have a line bet, and it stands until this game is decided")]
    AlreadyBet,
    #[error("odds go behind a line bet, and only once there is a point")]
    NoPoint,
    #[error("there is nothing to roll for yet; first bet, as in `pass 10` or `dont 10`")]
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
    pub verdict: Verdict,
    /// What the line bet and the odds behind it won; negative if they lost.
    pub gain: Money,
}

pub struct Seat<'a> {
    pub odds: &'a Odds,
    /// Not counting what is on the table.
    pub cash: Money,
    pub bet: Option<Bet>,
    position: Position,
    /// At the start and after each game: the bankroll, and in dollars what it was expected to be.
    pub history: Vec<(Money, Fraction)>,
}

impl<'a> Seat<'a> {
    pub fn new(odds: &'a Odds, cash: Money) -> Self {
        Self {
            odds,
            cash,
            bet: None,
            position: Position::default(),
            history: vec![(cash, cash.in_dollars())],
        }
    }

    pub fn point(&self) -> Option<u32> {
        self.position.point()
    }

    /// Stakes on the table included.
    pub fn bankroll(&self) -> Money {
        self.bet.map_or(self.cash, |bet| self.cash + bet.stake + bet.odds)
    }

    pub fn is_broke(&self) -> bool {
        self.bankroll() < Money::dollars(1)
    }

    /// The most odds allowed in all, once there is a point.
    fn odds_limit(&self) -> Option<Money> {
        Some(self.bet?.stake.times(&self.bet?.line.most_odds(self.point()?).into()))
    }

    /// The odds that may still be added: within the limit, and within the player's means.
    pub fn room_for_odds(&self) -> Option<Money> {
        let room = (self.odds_limit()? - self.bet?.odds).min(self.cash).whole_dollars();
        (room > 0).then(|| Money::dollars(room as u64))
    }

    /// Reads an answer, and checks that the move is allowed.
    pub fn read(&self, answer: &str) -> Result<Move, Refusal> {
        let words = answer.to_lowercase().replace(['\'', '’'], "");
        let after = |word| words.strip_prefix(word).map(str::trim_start);
        if matches!(words.as_str(), "quit" | "q") {
            Ok(Move::Quit)
        } else if matches!(words.as_str(), "roll" | "r" | "") {
            self.bet.map(|_| Move::Roll).ok_or(Refusal::NoBet)
        } else if let Some(stake) = after("pass") {
            self.line_bet(Line::Pass, self.stake("pass", stake))
        } else if let Some(stake) = after("dont") {
            self.line_bet(Line::DontPass, self.stake("dont", stake.trim_start_matches("pass")))
        } else if let Some(stake) = after("odds") {
            let limit = self.odds_limit().ok_or(Refusal::NoPoint)?;
            let stake = self.stake("odds", stake)?;
            let is_within = self.bet.is_some_and(|bet| bet.odds + stake <= limit);
            is_within.then_some(Move::Odds(stake)).ok_or(Refusal::OverOddsLimit(limit))
        } else {
            Err(Refusal::Unknown(answer.into()))
        }
    }

    fn line_bet(&self, line: Line, stake: Result<Money, Refusal>) -> Result<Move, Refusal> {
        if self.bet.is_some() { Err(Refusal::AlreadyBet) } else { Ok(Move::Line(line, stake?)) }
    }

    fn stake(&self, bet: &'static str, text: &str) -> Result<Money, Refusal> {
        let text = text.trim().trim_start_matches('$');
        let most = self.cash.whole_dollars().min(1_000_000_000_000) as u64;
        match text.parse::<Trials>() {
            _ if text.is_empty() => Err(Refusal::NoStake(bet)),
            Ok(dollars) if dollars.get() <= most => Ok(Money::dollars(dollars.get())),
            Err(error) if most > 0 => Err(Refusal::BadStake(error.up_to(most))),
            _ => Err(Refusal::OverBankroll(self.cash)),
        }
    }

    pub fn bet_on(&mut self, line: Line, stake: Money) {
        self.cash = self.cash - stake;
        self.bet = Some(Bet { line, stake, odds: Money::NOTHING });
    }

    pub fn add_odds(&mut self, stake: Money) {
        self.cash = self.cash - stake;
        self.bet = self.bet.map(|bet| Bet { odds: bet.odds + stake, ..bet });
    }

    /// Rolls once, and settles the bets if that ends the game.
    pub fn roll(&mut self, roller: &mut dyn Roller) -> Option<Settlement> {
        let (point, before) = (self.point(), self.bankroll());
        let ending = self.position.roll(roller)?;
        let Bet { line, stake, odds } = self.bet.take()?;
        let verdict = line.verdict(ending);
        let gain = match (verdict, point) {
            (Verdict::Win, Some(point)) => stake + odds.times(&line.odds_pay(self.odds, point)),
            (Verdict::Win, None) => stake,
            (Verdict::Push, _) => Money::NOTHING,
            (Verdict::Lose, _) => Money::NOTHING - stake - odds,
        };
        self.cash = before + gain;
        let expected =
            self.history.last()?.1.clone() - stake.in_dollars() * line.house_edge(self.odds);
        self.history.push((self.cash, expected));
        Some(Settlement { ending, verdict, gain })
    }
}
