//! A player's bankroll from game to game, beside its expected value.

use dice_core::exact::Fraction;
use dice_core::term::{Page, Plot, Style, Unit};
use dice_core::text::counted;

use super::money::Money;

/// Fewer games than this make no graph worth showing.
const MIN_GAMES_FOR_GRAPH: usize = 3;

#[derive(Clone)]
pub struct Ledger {
    /// At the start, and after each game.
    balances: Vec<Balance>,
}

#[derive(Clone)]
struct Balance {
    bankroll: Money,
    /// What the same bets would leave on average, in dollars.
    expected: Fraction,
}

impl Ledger {
    pub fn new(bankroll: Money) -> Self {
        Self { balances: vec![Balance { bankroll, expected: bankroll.in_dollars() }] }
    }

    /// Records a game: what it gained, and the dollars that it would gain on average.
    pub fn settle(&mut self, gain: Money, expected_gain: Fraction) {
        let Balance { bankroll, expected } = self.latest().clone();
        let expected = expected + expected_gain;
        self.balances.push(Balance { bankroll: bankroll + gain, expected });
    }

    pub fn bankroll(&self) -> Money {
        self.latest().bankroll
    }

    fn games(&self) -> usize {
        self.balances.len() - 1
    }

    fn latest(&self) -> &Balance {
        &self.balances[self.games()]
    }

    /// Says how the player did, beside the expected result.
    pub fn write(&self, page: &mut Page) {
        let (start, end) = (self.balances[0].bankroll, self.bankroll());
        let played = counted(self.games() as u64, "game");
        page.say(format!("You started with {start}, and you leave with {end} after {played}."));

        // No bet favours the player, so the expected result is never a gain.
        let expected_loss = start.in_dollars() - self.latest().expected.clone();
        let sign = if self.games() > 0 { "-" } else { "" };
        let expected = format!("{sign}${}", expected_loss.decimal(2));
        page.say(format!("Result: {}. Expected value of your bets: {expected}.", end - start));
        if self.games() >= MIN_GAMES_FOR_GRAPH {
            page.below_or_above(|page| page.plot(&self.graph()));
        }
    }

    pub fn graph(&self) -> Plot {
        let mut actual = Vec::new();
        let mut expected = Vec::new();
        for (game, balance) in (0..).zip(&self.balances) {
            actual.push((game, balance.bankroll.in_dollars().value()));
            expected.push((game, balance.expected.value()));
        }
        Plot::new("Your bankroll after each game", "game", Unit::Dollars)
            .dashed("expected", expected)
            .styled(Style::Exact)
            .line("bankroll", actual)
            .styled(Style::You)
    }
}
