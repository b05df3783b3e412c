//! A player's money and bets, and the state of the game. Nothing here prints.

use dice_core::PairOfDice;
use dice_core::exact::Fraction;
use dice_core::game_of_chance::{Ending, GameState};

use super::bets::{Line, Payoff};
use super::ledger::Ledger;
use super::money::Money;
use crate::exact::CRAPS;

/// A line bet, and the odds bet that was added to it.
#[derive(Clone, Copy)]
pub struct Bet {
    pub line: Line,
    pub stake: Money,
    pub odds: Money,
}

/// How a game ended for the player.
#[derive(Clone, Copy)]
pub struct Settlement {
    pub ending: Ending,
    pub payoff: Payoff,
    /// What the line bet and its odds won. A loss is negative.
    pub gain: Money,
}

pub struct Player {
    ledger: Ledger,
    bet: Option<Bet>,
    /// The bet of the last finished game.
    last_bet: Option<Bet>,
    last_roll: Option<PairOfDice>,
    state: GameState,
}

impl Player {
    pub fn new(bankroll: Money) -> Self {
        let ledger = Ledger::new(bankroll);
        Self { ledger, bet: None, last_bet: None, last_roll: None, state: GameState::default() }
    }

    /// Its bankroll includes what is on the table.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn bet(&self) -> Option<Bet> {
        self.bet
    }

    pub fn last_bet(&self) -> Option<Bet> {
        self.last_bet
    }

    pub fn last_roll(&self) -> Option<PairOfDice> {
        self.last_roll
    }

    pub fn point(&self) -> Option<u32> {
        self.state.first_roll()
    }

    pub fn on_the_table(&self) -> Money {
        self.bet.map_or(Money::NOTHING, |bet| bet.stake + bet.odds)
    }

    /// The money that is not on the table.
    pub fn cash(&self) -> Money {
        self.ledger.bankroll() - self.on_the_table()
    }

    /// The most odds allowed in all, once there is a point.
    pub fn odds_limit(&self) -> Option<Money> {
        let bet = self.bet?;
        let multiple = bet.line.max_odds_multiple(self.point()?);
        Some(bet.stake.times(&Fraction::from(multiple)))
    }

    /// The odds that may still be added, within the limit and the player's cash, if any.
    pub fn room_for_odds(&self) -> Option<Money> {
        let under_limit = self.odds_limit()? - self.bet?.odds;
        let dollars = under_limit.min(self.cash()).whole_dollars();
        (dollars > 0).then(|| Money::dollars(dollars))
    }

    pub fn bet_on_line(&mut self, line: Line, stake: Money) {
        self.bet = Some(Bet { line, stake, odds: Money::NOTHING });
    }

    pub fn add_odds(&mut self, stake: Money) {
        if let Some(bet) = &mut self.bet {
            bet.odds = bet.odds + stake;
        }
    }

    /// Plays the faces that the dice show, and settles the bets if that ends the game.
    pub fn play_roll(&mut self, dice: PairOfDice) -> Option<Settlement> {
        let point = self.point();
        self.last_roll = Some(dice);
        let ending = CRAPS.play(&mut self.state, dice)?;
        let bet = self.bet.take()?;
        self.last_bet = Some(bet);

        let payoff = bet.line.payoff(ending);
        let even_money = Fraction::from(1);
        let mut gain = payoff.gain(bet.stake, &even_money);
        if let Some(point) = point {
            gain = gain + payoff.gain(bet.odds, &bet.line.odds_payout(point));
        }
        // Odds are a fair bet, so only the line bet has an expected loss.
        let expected_gain = (Money::NOTHING - bet.stake).in_dollars() * bet.line.house_edge();
        self.ledger.settle(gain, expected_gain);
        Some(Settlement { ending, payoff, gain })
    }
}
