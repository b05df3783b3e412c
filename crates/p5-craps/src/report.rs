//! Printing the answer: the percentage won, beside the exact chance and the rubric's band.

use std::ops::RangeInclusive;

use dice_core::term::{Page, Style, Text};
use dice_core::text::{commas, counted, decimals_of_share, percent};

use crate::exact::CRAPS;
use crate::simulator::Results;

/// The percentage won, and whether the rubric accepts it.
pub fn write_answer(page: &mut Page, results: &Results) {
    write_win_rate(page, results);
    let is_inside = rubric_band(results.games).contains(&results.wins);
    let side = if is_inside { "inside" } else { "OUTSIDE" };
    page.say(format!("This run is {side} the rubric's band of 49.2000% to 49.4000%."));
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

/// The decimals of a percentage: four for a million games, as in the rubric, and one for 1,000.
pub fn decimals(games: u64) -> usize {
    let decimals_of_one_game = games.ilog10().saturating_sub(2) as usize;
    decimals_of_one_game.min(4).max(decimals_of_share(games))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simulator::GAMES;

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
