//! What can be shown of any game of luck: how its games opened and lasted, and a player's money.

use crate::Trials;
use crate::exact::Fraction;
use crate::luck::{FirstRoll, Ledger, Model, Record};
use crate::simulate::{Experiment, Sampling, Simulation, Trace};
use crate::stats::{Binomial, Confidence, Estimate};
use crate::term::{Console, Failure, Pace, Page, Plot, Style, Table, Text, Unit};
use crate::text::{commas, counted, decimals_for, decimals_of_share, percent};

impl Sampling {
    /// The running share of games won, inside its band if the games are independent.
    pub fn graph(self, trace: &Trace, exact: &Fraction) -> Plot {
        let title = "Running share of games won";
        match self {
            Self::Independent => Plot::convergence_in_band(title, "games", trace, exact),
            Self::Stratified => Plot::convergence(title, "games", trace, exact),
        }
    }

    /// The method's name and [`Estimate::csv_beside`], with the interval blank where it does not hold.
    pub fn csv(self, wins: Estimate, exact: &Fraction) -> Vec<(&'static str, String)> {
        let mut row = [vec![("method", self.name().into())], wins.csv_beside(exact)].concat();
        let intervals = row.iter_mut().filter(|(column, _)| column.starts_with("interval"));
        intervals.filter(|_| self == Self::Stratified).for_each(|(_, cell)| cell.clear());
        row
    }
}

impl Console {
    /// Plays on to so many games, and traces the share won. Watched live, it settles on `exact`.
    pub fn follow_games<E: Experiment<Tally = Record>>(
        &mut self,
        simulation: &mut Simulation<E>,
        games: Trials,
        pace: Pace,
        exact: &Fraction,
    ) -> Result<Trace, Failure> {
        let (sampling, mut trace) = (simulation.sampling(), Trace::default());
        self.run_traced(
            &mut trace,
            games,
            pace,
            &mut |stop, progress| simulation.run_to(stop, progress).wins(),
            &|page, trace| {
                page.games_won(trace.latest(), exact);
                page.keep_in_view(|page| page.plot(&sampling.graph(trace, exact)));
            },
        )?;
        Ok(trace)
    }
}

impl Page {
    /// Adds the share of games won, beside the exact chance.
    pub fn games_won(&mut self, wins: Estimate, exact: &Fraction) {
        let decimals = decimals_for(wins.trials());
        let of = format!(" ({} of {})", commas(wins.count()), counted(wins.trials(), "game"));
        let won =
            Style::Strong.on("Games won: ") + Style::Simulated.on(percent(wins.value(), decimals));
        self.write_briefly(won.clone() + of, won + format!(" of {}", commas(wins.trials())));
        self.write(Text::from("Exact:     ") + Style::Exact.on(exact.with_percent(decimals)));
    }

    /// Says how many wins chance allows, or why that cannot be said.
    pub fn likely_wins(&mut self, wins: Estimate, exact: &Fraction, sampling: Sampling) {
        match sampling {
            Sampling::Independent => self.likely_range(wins, exact.value(), "wins"),
            Sampling::Stratified => self.say(
                "Method: stratified, with rolls dealt from shuffled decks of all 36. Each game is \
                 fair, but the games are not independent, so the usual interval does not apply.",
            ),
        }
    }

    /// Adds a table of how often each first roll came, and how often it then won. The ranges that
    /// chance allows are given for independent games only, and where the window has room.
    pub fn first_rolls(&mut self, rows: &[FirstRoll], sampling: Sampling) {
        let is_judged = sampling == Sampling::Independent;
        let has_ranges = is_judged && (self.width() >= 78 || self.rows_left().is_none());
        let columns = if has_ranges { 3 } else { 2 };
        let header = |what| [what, "exact", "95% range"].into_iter().take(columns);
        let mut table =
            Table::new(["first"].into_iter().chain(header("came ")).chain(header("won ")));
        for row in rows {
            let decimals = decimals_of_share(row.came.trials().min(100_000));
            let exact_won = match row.exact_won.value().fract() {
                0.0 => row.exact_won.percent(0),
                _ if self.width() < 50 => row.exact_won.to_string(),
                _ => row.exact_won.with_percent(2),
            };
            let came =
                cells(row.came, row.exact_came.percent(2), &row.exact_came, decimals, is_judged);
            let won = cells(row.won, exact_won, &row.exact_won, decimals, is_judged);
            table.styled_row(
                [&[row.total.to_string().into()], &came[..columns], &won[..columns]].concat(),
            );
        }
        self.write_briefly(
            "By first roll: how often it came, and how often it then won",
            "How often each first roll came, and won",
        );
        self.table(&table);
        if is_judged {
            self.write_briefly(
                "* marks a share outside its 95% range, as about 1 in 20 should be.",
                "* outside its 95% range, as 1 in 20 is",
            );
        }
    }

    /// Adds the average length of the games, beside the exact one.
    pub fn game_length(&mut self, model: &Model, record: &Record, sampling: Sampling) {
        let (exact, seen) = (model.rolls_per_game(), record.rolls_per_game());
        let line = format!("Rolls a game: {seen:.4}, beside exact {exact} = {}", exact.decimal(4));
        let games = record.wins().trials() as f64;
        let reach = Confidence::USUAL.z() * model.rolls_deviation() / games.sqrt();
        let (low, high) = ((exact.value() - reach).max(1.0), exact.value() + reach);
        let full = match sampling {
            Sampling::Independent => format!("{line} (95% range {low:.4}-{high:.4})"),
            Sampling::Stratified => line,
        };
        self.write_briefly(full, format!("Rolls a game: {seen:.4}, exact {}", exact.decimal(4)));
    }

    /// Adds how a player did, beside what was to be expected, with a graph after a few games.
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
        if games > 2 {
            let after_each = || (0..).zip(&ledger.history);
            let expected = after_each().map(|(game, (_, expected))| (game, expected.value()));
            let real = after_each().map(|(game, (money, _))| (game, money.in_dollars().value()));
            let graph = Plot::new("Your bankroll after each game", "game", Unit::Dollars);
            let graph = graph.dashed("expected", expected).styled(Style::Exact);
            self.keep_in_view(|page| page.plot(&graph.line("bankroll", real).styled(Style::You)));
        }
    }
}

/// The share seen, the exact one as it is `shown`, and the range that chance allows.
fn cells(
    seen: Estimate,
    shown: String,
    exact: &Fraction,
    decimals: usize,
    is_judged: bool,
) -> [Text; 3] {
    let likely = Binomial::new(seen.trials(), exact.value()).likely_range();
    let mark = if is_judged && !likely.contains(&seen.count()) { '*' } else { ' ' };
    let share = |count: &u64| 100.0 * *count as f64 / seen.trials() as f64;
    let range = format!("{:.decimals$}-{:.decimals$}", share(likely.start()), share(likely.end()));
    let (seen, range) = match seen.trials() {
        0 => ("-".into(), String::new()),
        _ if exact.value().fract() == 0.0 => (percent(seen.value(), 0), String::new()),
        _ => (percent(seen.value(), decimals), range),
    };
    [Style::Simulated.on(format!("{seen}{mark}")), Style::Exact.on(shown), Style::Likely.on(range)]
}
