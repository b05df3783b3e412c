//! Views of a game of [`luck`](crate::luck) such as craps: how its games began, how long they
//! lasted, and a player's bankroll.

use crate::exact::Fraction;
use crate::luck::{FirstRoll, Ledger, Model, Record};
use crate::simulate::{Sampling, Trace};
use crate::stats::{Binomial, Confidence, Estimate};
use crate::term::{Page, Plot, Style, Table, Text, Unit};
use crate::text::{counted, decimals_of_share, percent};

/// The running percentage of games won, inside its 95% band if the games are independent.
pub fn wins_graph(trace: &Trace, exact: &Fraction, sampling: Sampling) -> Plot {
    let title = "Percentage of games won so far";
    match sampling {
        Sampling::Independent => Plot::convergence_in_band(title, "games", trace, exact),
        Sampling::Stratified => Plot::convergence(title, "games", trace, exact),
    }
}

/// The CSV cells of the method and of the games won. The interval is blank for stratified games,
/// to which it does not apply.
pub fn wins_csv(
    wins: Estimate,
    exact: &Fraction,
    sampling: Sampling,
) -> Vec<(&'static str, String)> {
    let mut cells = vec![("method", sampling.name().to_owned())];
    for (column, cell) in wins.csv_beside(exact) {
        let is_blank = sampling == Sampling::Stratified && column.starts_with("interval");
        cells.push((column, if is_blank { String::new() } else { cell }));
    }
    cells
}

/// Gives the 95% range of the number of wins, or says why there is none.
pub fn write_likely_wins(page: &mut Page, wins: Estimate, exact: &Fraction, sampling: Sampling) {
    match sampling {
        Sampling::Independent => page.likely_range(wins, exact.value(), "wins"),
        Sampling::Stratified => page.say(
            "Method: stratified, with rolls dealt from shuffled decks of all 36. Each game is \
             fair, but the games are not independent, so the usual interval does not apply.",
        ),
    }
}

/// Adds a table of how often each first roll came up, and how often the game was then won. It has
/// 95% ranges if the games are independent and the window is wide enough.
pub fn write_first_rolls(page: &mut Page, rows: &[FirstRoll], sampling: Sampling) {
    const WIDTH_FOR_RANGES: usize = 78;
    const WIDTH_FOR_PERCENTAGES: usize = 50;
    let are_independent = sampling == Sampling::Independent;
    let has_room_for_ranges = page.width() >= WIDTH_FOR_RANGES || !page.is_terminal();
    let columns_each = if are_independent && has_room_for_ranges { 3 } else { 2 };

    let mut header = vec!["first"];
    for name in ["rolled ", "won "] {
        header.extend(&[name, "exact", "95% range"][..columns_each]);
    }
    let mut table = Table::new(header);
    for row in rows {
        let decimals = decimals_of_share(row.came.trials().min(100_000));
        let exact_won = if is_0_or_1(&row.exact_won) {
            row.exact_won.percent(0)
        } else if page.width() < WIDTH_FOR_PERCENTAGES {
            row.exact_won.to_string()
        } else {
            row.exact_won.with_percent(2)
        };
        let mut cells = vec![Text::from(row.total.to_string())];
        for (observed, exact, exact_text) in [
            (row.came, &row.exact_came, row.exact_came.percent(2)),
            (row.won, &row.exact_won, exact_won),
        ] {
            let comparison = [
                Style::Simulated.on(observed_text(observed, exact, decimals, sampling)),
                Style::Exact.on(exact_text),
                Style::Likely.on(range_text(observed, exact, decimals)),
            ];
            cells.extend(comparison.into_iter().take(columns_each));
        }
        table.styled_row(cells);
    }

    page.write_briefly(
        "How often each first roll came up, and how often the game was then won",
        "Games and wins by first roll",
    );
    page.table(&table);
    if are_independent {
        page.write_briefly(
            "* is outside its 95% range (before rounding), as about 1 value in 20 will be.",
            "* is outside its 95% range.",
        );
    }
}

fn is_0_or_1(chance: &Fraction) -> bool {
    chance.value().fract() == 0.0
}

/// The observed percentage, and a `*` if it is outside its 95% range.
fn observed_text(
    observed: Estimate,
    exact: &Fraction,
    decimals: usize,
    sampling: Sampling,
) -> String {
    if observed.trials() == 0 {
        return "- ".into();
    }
    let likely = Binomial::new(observed.trials(), exact.value()).likely_range();
    let is_outside = sampling == Sampling::Independent && !likely.contains(&observed.count());
    let decimals = if is_0_or_1(exact) { 0 } else { decimals };
    percent(observed.value(), decimals) + if is_outside { "*" } else { " " }
}

/// The 95% range in percent, or nothing where chance plays no part.
fn range_text(observed: Estimate, exact: &Fraction, decimals: usize) -> String {
    if observed.trials() == 0 || is_0_or_1(exact) {
        return String::new();
    }
    let likely = Binomial::new(observed.trials(), exact.value()).likely_range();
    let in_percent = |count: &u64| 100.0 * *count as f64 / observed.trials() as f64;
    format!("{:.decimals$}-{:.decimals$}", in_percent(likely.start()), in_percent(likely.end()))
}

/// Gives the mean number of rolls in a game, beside the exact one.
pub fn write_game_length(page: &mut Page, model: &Model, record: &Record, sampling: Sampling) {
    let games = record.wins().trials();
    if games == 0 {
        return;
    }
    let exact = model.rolls_per_game();
    let mean = record.rolls_per_game();
    let mut full = format!("Mean rolls per game: {mean:.4} (exact {exact} = {}", exact.decimal(4));
    if sampling == Sampling::Independent {
        let margin = Confidence::USUAL.z() * model.rolls_deviation() / (games as f64).sqrt();
        let low = (exact.value() - margin).max(1.0);
        let high = exact.value() + margin;
        full += &format!(", 95% range {low:.4}-{high:.4}");
    }
    let brief = format!("Rolls per game: {mean:.4} (exact {})", exact.decimal(4));
    page.write_briefly(full + ")", brief);
}

/// Says how a player did, beside the expected result, with a graph after three games or more.
pub fn write_ledger(page: &mut Page, ledger: &Ledger) {
    let games = ledger.history.len() - 1;
    let (start, _) = ledger.history[0];
    let (end, expected_end) = ledger.history[games].clone();
    let played = counted(games as u64, "game");
    page.say(format!("You started with {start}, and you leave with {end} after {played}."));

    let expected_gain = (expected_end - start.in_dollars()).decimal(2);
    let expected_gain = format!("${expected_gain}").replace("$-", "-$");
    page.say(format!("Result: {}. Expected value of your bets: {expected_gain}.", end - start));
    if games >= 3 {
        page.below_or_above(|page| page.plot(&bankroll_graph(ledger)));
    }
}

/// The bankroll after each game, beside its expected value.
pub fn bankroll_graph(ledger: &Ledger) -> Plot {
    let mut actual = Vec::new();
    let mut expected = Vec::new();
    for (game, (bankroll, expected_bankroll)) in (0..).zip(&ledger.history) {
        actual.push((game, bankroll.in_dollars().value()));
        expected.push((game, expected_bankroll.value()));
    }
    Plot::new("Your bankroll after each game", "game", Unit::Dollars)
        .dashed("expected", expected)
        .styled(Style::Exact)
        .line("bankroll", actual)
        .styled(Style::You)
}
