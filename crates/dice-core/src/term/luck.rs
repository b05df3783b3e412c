//! What can be shown of any game of luck: how its games opened and lasted, and a player's money.

use super::page::Page;
use super::plot::{Plot, Unit};
use super::table::Table;
use crate::luck::{FirstRoll, Ledger, Model, Record};
use crate::simulate::Sampling;
use crate::stats::{Binomial, Confidence, Estimate};
use crate::text::{counted, percent};

impl Page {
    /// Adds a table of how often each first roll came, and how often it then won. The ranges that
    /// chance allows are given for independent games only.
    pub fn first_rolls(&mut self, rows: &[FirstRoll], sampling: Sampling) {
        let columns = if sampling == Sampling::Independent { 3 } else { 2 };
        let header = |what| [what, "exact", "95% range"].into_iter().take(columns);
        let mut table =
            Table::new(["first"].into_iter().chain(header("came")).chain(header("won")));
        for row in rows {
            let came = cells(row.came, row.exact_came.percent(3), row.exact_came.value());
            let won = cells(row.won, row.exact_won.with_percent(3), row.exact_won.value());
            table.row([&[row.total.to_string()], &came[..columns], &won[..columns]].concat());
        }
        self.say("By first roll: how often it came, and how often it then won");
        self.table(&table);
    }

    /// Adds the average length of the games, beside the exact one.
    pub fn game_length(&mut self, model: &Model, record: &Record, sampling: Sampling) {
        let (exact, seen) = (model.rolls_per_game(), record.rolls_per_game());
        let line = format!("Rolls a game: {seen:.4}, beside exact {exact} = {}", exact.decimal(4));
        let games = record.wins().trials() as f64;
        let reach = Confidence::USUAL.z() * model.rolls_deviation() / games.sqrt();
        let (low, high) = ((exact.value() - reach).max(1.0), exact.value() + reach);
        self.say(match sampling {
            Sampling::Independent => format!("{line} (95% range {low:.4}-{high:.4})"),
            Sampling::Stratified => line,
        });
    }

    /// Adds how a player did, beside what was to be expected, with a graph if a game was played.
    pub fn ledger(&mut self, ledger: &Ledger) {
        let games = ledger.history.len() - 1;
        let ((start, _), (end, expected)) = (&ledger.history[0], &ledger.history[games]);
        let played = counted(games as u64, "game");
        self.say(format!("You leave with {end} after {played}, having started with {start}."));
        let expected = format!("${}", (expected.clone() - start.in_dollars()).decimal(2));
        let (result, expected) = (*end - *start, expected.replace("$-", "-$"));
        self.say(format!(
            "Result: {result}. Expected from the house edge on your bets: {expected}."
        ));
        if games > 0 {
            let after_each = || (0..).zip(&ledger.history);
            let expected = after_each().map(|(game, (_, expected))| (game, expected.value()));
            let real = after_each().map(|(game, (money, _))| (game, money.in_dollars().value()));
            let graph = Plot::new("Your bankroll after each game", "game", Unit::Dollars);
            self.gap();
            self.plot(&graph.trail("expected", '-', expected).line("bankroll", real));
        }
    }
}

/// The share seen, the exact one, and the range that chance allows.
fn cells(seen: Estimate, exact: String, chance: f64) -> [String; 3] {
    let likely = Binomial::new(seen.trials(), chance).likely_range();
    let share = |count: &u64| 100.0 * *count as f64 / seen.trials() as f64;
    let range = format!("{:.3}-{:.3}", share(likely.start()), share(likely.end()));
    match seen.trials() {
        0 => ["-".into(), exact, String::new()],
        _ if chance.fract() == 0.0 => [percent(seen.value(), 0), percent(chance, 0), String::new()],
        _ => [percent(seen.value(), 3), exact, range],
    }
}
