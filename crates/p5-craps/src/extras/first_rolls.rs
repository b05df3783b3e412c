//! The table of `--table`: how games began and how long they lasted, beside the exact values.

use std::ops::RangeInclusive;

use dice_core::exact::Fraction;
use dice_core::game_of_chance::Record;
use dice_core::simulate::Sampling;
use dice_core::stats::{Binomial, Confidence, Estimate};
use dice_core::term::{Page, Style, Table, Text};
use dice_core::text::{decimals_of_share, percent};
use serde::Serialize;

use crate::exact::CRAPS;

/// The games that opened with one total. The names of the fields are JSON keys.
#[derive(Serialize)]
pub struct FirstRoll {
    total: u32,
    /// The share of all games that opened so.
    came: Estimate,
    exact_came: Fraction,
    /// The share of those games that were won.
    won: Estimate,
    exact_won: Fraction,
}

/// A row for each total, or `None` if the run did not record its first rolls.
pub fn rows(record: &Record) -> Option<Vec<FirstRoll>> {
    let row = |total| {
        let won = record.won_after(total);
        FirstRoll {
            total,
            came: Estimate::new(won.trials(), record.wins().trials()),
            exact_came: CRAPS.chance_of_first_roll(total),
            won,
            exact_won: CRAPS.win_after(total),
        }
    };
    record.knows_every_first_roll().then(|| (2..=12).map(row).collect())
}

/// Writes the table, with 95% ranges if the games are independent and the window is wide enough.
pub fn write(page: &mut Page, record: &Record, sampling: Sampling) {
    const WIDTH_FOR_RANGES: usize = 78;
    let has_ranges = sampling == Sampling::Independent && page.width() >= WIDTH_FOR_RANGES;
    if let Some(rows) = rows(record) {
        write_table(page, &rows, has_ranges);
    }
    write_game_length(page, record, has_ranges);
}

fn write_table(page: &mut Page, rows: &[FirstRoll], has_ranges: bool) {
    const WIDTH_FOR_FRACTIONS: usize = 50;
    // The space leaves room for the star after a percentage.
    let mut table = if has_ranges {
        Table::new(["first", "rolled ", "exact", "95% range", "won ", "exact", "95% range"])
    } else {
        Table::new(["first", "rolled ", "exact", "won ", "exact"])
    };
    let mut has_stars = false;
    for row in rows {
        let decimals = decimals_of_share(row.came.trials()).min(2);
        let exact_won = if is_0_or_1(&row.exact_won) {
            row.exact_won.percent(0)
        } else if page.width() < WIDTH_FOR_FRACTIONS {
            row.exact_won.percent(2)
        } else {
            row.exact_won.with_percent(2)
        };
        let mut cells = vec![Text::from(row.total.to_string())];
        for (observed, exact, exact_text) in [
            (row.came, &row.exact_came, row.exact_came.percent(2)),
            (row.won, &row.exact_won, exact_won),
        ] {
            let likely = Binomial::new(observed.trials(), exact.value()).likely_range();
            let has_star = has_ranges && !likely.contains(&observed.count());
            has_stars |= has_star;
            let star = if has_star { "*" } else { " " };
            cells.push(Style::Simulated.on(observed_text(observed, exact, decimals) + star));
            cells.push(Style::Exact.on(exact_text));
            if has_ranges {
                cells.push(Style::Likely.on(range_text(&likely, observed.trials(), decimals)));
            }
        }
        table.styled_row(cells);
    }

    page.write_briefly(
        "How often each first roll came up, and how often the game was then won",
        "Games and wins by first roll",
    );
    page.table(&table);
    if has_stars {
        page.say("* Outside its 95% range before rounding, as about 1 value in 20 will be.");
    }
}

fn is_0_or_1(chance: &Fraction) -> bool {
    chance.value().fract() == 0.0
}

fn observed_text(observed: Estimate, exact: &Fraction, decimals: usize) -> String {
    if observed.trials() == 0 {
        return "-".into();
    }
    percent(observed.value(), if is_0_or_1(exact) { 0 } else { decimals })
}

/// A range of counts as percentages, or nothing if it holds only one count.
fn range_text(counts: &RangeInclusive<u64>, trials: u64, decimals: usize) -> String {
    if counts.start() == counts.end() {
        return String::new();
    }
    let in_percent = |count: &u64| 100.0 * *count as f64 / trials as f64;
    format!("{:.decimals$}-{:.decimals$}%", in_percent(counts.start()), in_percent(counts.end()))
}

/// Gives the mean number of rolls in a game, beside the exact one.
fn write_game_length(page: &mut Page, record: &Record, has_range: bool) {
    let games = record.wins().trials();
    let decimals = decimals_of_share(games).max(2);
    let exact = CRAPS.rolls_per_game();
    let exact_mean = exact.value();
    let mean = format!("Mean rolls per game: {:.decimals$}", record.rolls_per_game());
    let mut range = String::new();
    if has_range {
        let margin = Confidence::USUAL.z() * CRAPS.rolls_deviation() / (games as f64).sqrt();
        let (low, high) = ((exact_mean - margin).max(1.0), exact_mean + margin);
        range = format!(", 95% range {low:.decimals$}-{high:.decimals$}");
    }
    page.write_briefly(
        format!("{mean} (exact {exact} = {exact_mean:.decimals$}{range})"),
        format!("{mean} (exact {exact_mean:.decimals$})"),
    );
}
