//! What stands under the answer: how much runs vary, and how this one converged.

use dice_core::Seed;
use dice_core::stats::Binomial;
use dice_core::term::{Page, Plot, Style, Text};
use dice_core::text::{how_often, percent};

use crate::exact::CRAPS;
use crate::report::{decimals, rubric_band};
use crate::simulator::{GAMES, Results};

/// Writes the 95% range, the seed, and the graph if the window has room for it.
pub fn write(page: &mut Page, results: &Results, seed: Seed) {
    write_likely_range(page, results.games);
    if !rubric_band(results.games).contains(&results.wins) {
        explain_miss(page, results.games);
    }
    page.seed(seed);
    if page.has_room_for_plot() {
        page.plot(&graph(results));
    }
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

/// The graph of the percentage won as the games add up.
pub fn graph(results: &Results) -> Plot {
    let title = "Percentage of games won so far";
    Plot::convergence_in_band(title, "games", &results.history, &CRAPS.win())
}
