//! Printing the result: the percentage won, beside the exact chance and the rubric's band.

use std::ops::RangeInclusive;

use dice_core::Seed;
use dice_core::stats::Binomial;
use dice_core::term::{Console, Failure, Page, Plot, Style, Text};
use dice_core::text::{commas, counted, decimals_of_share, how_often, percent};

use crate::exact::CRAPS;
use crate::simulator::{GAMES, Results};

/// On a terminal, a menu with this many entries follows the result.
pub const MENU_LENGTH: usize = 3;

/// Prints the result, and leaves room under it for the menu.
pub fn print(console: &mut Console, results: &Results) -> Result<(), Failure> {
    let seed = console.seed();
    let menu_rows = console.menu_rows(MENU_LENGTH);
    console.show_leaving(menu_rows, |page| write(page, results, seed))
}

/// The whole screen: the answer first, and then our additions.
pub fn write(page: &mut Page, results: &Results, seed: Seed) {
    write_win_rate(page, results);
    write_rubric_band(page, results);
    write_likely_range(page, results.games);
    if !rubric_band(results.games).contains(&results.wins) {
        explain_miss(page, results.games);
    }
    page.seed(seed);
    page.below_or_above(|page| page.plot(&graph(results)));
}

/// The percentage won, over the exact chance.
pub fn write_win_rate(page: &mut Page, results: &Results) {
    let decimals = decimals(results.games);
    let win_rate = percent(results.win_rate(), decimals);
    let count = format!(" ({} of {})", commas(results.wins), counted(results.games, "game"));
    let exact = CRAPS.win().with_percent(decimals.max(2));

    page.write(Style::Strong.on("Games won: ") + Style::Simulated.on(win_rate) + count);
    page.write(Text::from("Exact:     ") + Style::Exact.on(exact));
}

/// The numbers of wins that the rubric accepts: 49.2% to 49.4% of the games.
pub fn rubric_band(games: u64) -> RangeInclusive<u64> {
    let fewest = (games * 492).div_ceil(1000);
    let most = games * 494 / 1000;
    fewest..=most
}

/// Whether the rubric accepts the result.
pub fn write_rubric_band(page: &mut Page, results: &Results) {
    let is_inside = rubric_band(results.games).contains(&results.wins);
    let side = if is_inside { "inside" } else { "OUTSIDE" };
    page.say(format!("This run is {side} the rubric's band of 49.2000% to 49.4000%."));
}

/// The percentages that 95% of runs give.
fn write_likely_range(page: &mut Page, games: u64) {
    let wins = Binomial::new(games, CRAPS.win().value()).likely_range();
    let low = percent(*wins.start() as f64 / games as f64, decimals(games));
    let high = percent(*wins.end() as f64 / games as f64, decimals(games));
    let range = Style::Likely.on(format!("{low} to {high}"));
    page.write(Text::from("By chance alone, 95% of runs give ") + range + ".");
}

/// How often a correct program misses the rubric's band.
fn explain_miss(page: &mut Page, games: u64) {
    let chance = Binomial::new(games, CRAPS.win().value()).chance_outside(&rubric_band(games));
    let advice = if games == GAMES {
        "For less variation, use --stratified."
    } else {
        "The band is meant for a million games."
    };
    page.say(format!("A correct program misses the band {}. {advice}", how_often(chance)));
}

/// The decimals of a percentage: four for a million games, as in the rubric, and one for 1,000.
fn decimals(games: u64) -> usize {
    let decimals_of_one_game = games.ilog10().saturating_sub(2) as usize;
    decimals_of_one_game.min(4).max(decimals_of_share(games))
}

/// The graph of the percentage won as the games add up.
pub fn graph(results: &Results) -> Plot {
    let title = "Percentage of games won so far";
    Plot::convergence_in_band(title, "games", &results.history, &CRAPS.win())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_band_includes_both_ends() {
        assert_eq!(rubric_band(GAMES), 492_000..=494_000);
        assert_eq!(rubric_band(1001), 493..=494);
    }

    #[test]
    fn a_short_run_gets_no_useless_zeros() {
        assert_eq!([60, 1000, GAMES, 1_000_000_000_000].map(decimals), [0, 1, 4, 6]);
    }
}
