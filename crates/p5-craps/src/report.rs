//! Printing the result: the percentage won beside the exact chance, and then our additions.

use dice_core::screens::craps;
use dice_core::simulate::Sampling;
use dice_core::stats::Binomial;
use dice_core::term::{Console, Failure, Page, Plot, Style, Text};
use dice_core::text::{commas, counted, decimals_for, how_often, percent};

use crate::exact::CRAPS;
use crate::simulator::{GAMES, Results, rubric_band};

/// Prints the result of the assignment's run, and leaves room under it for a menu of this length.
pub fn print(console: &mut Console, results: &Results, menu_length: usize) -> Result<(), Failure> {
    console.show_leaving(console.menu_rows(menu_length), |page| {
        write_answer(page, results);
        write_likely_range(page, results);
        page.seed(results.seed);
        page.below_or_above(|page| page.plot(&graph(results)));

        // A terminal has no room for the table too, so there it is in the menu.
        let is_terminal = page.is_terminal();
        if !is_terminal {
            page.gap();
            write_first_rolls(page, results);
        }
    })
}

/// The percentage won, the exact chance, and whether the rubric accepts the result.
pub fn write_answer(page: &mut Page, results: &Results) {
    write_win_rate(page, results.win_rate(), results.wins, results.games);
    let side = if results.is_in_rubric_band() { "inside" } else { "OUTSIDE" };
    page.write_briefly(
        format!("This run is {side} the rubric's band of 49.2000% to 49.4000%."),
        format!("It is {side} the rubric's 49.2-49.4%."),
    );
}

/// The percentage won, over the exact chance.
pub fn write_win_rate(page: &mut Page, win_rate: f64, wins: u64, games: u64) {
    let decimals = decimals_for(games);
    let won = Style::Strong.on("Games won: ") + Style::Simulated.on(percent(win_rate, decimals));
    // The second form is for a narrow window.
    page.write_briefly(
        won.clone() + format!(" ({} of {})", commas(wins), counted(games, "game")),
        won + format!(" of {}", commas(games)),
    );
    page.write(Text::from("Exact:     ") + Style::Exact.on(CRAPS.win().with_percent(decimals)));
}

/// The wins that 95% of runs give. After a miss, how often a correct program misses the band.
pub fn write_likely_range(page: &mut Page, results: &Results) {
    if results.is_in_rubric_band() || results.sampling == Sampling::Stratified {
        craps::write_likely_wins(page, results.record.wins(), &CRAPS.win(), results.sampling);
        return;
    }
    let wins = Binomial::new(results.games, CRAPS.win().value());
    let missed = how_often(wins.chance_outside(&rubric_band(results.games)));
    if results.games == GAMES {
        page.say(format!(
            "A correct program misses the band {missed}. For less variation, use --stratified."
        ));
    } else {
        let games = counted(results.games, "game");
        page.say(format!(
            "The band is meant for a million games. With {games}, a correct program misses it \
             {missed}."
        ));
    }
}

/// The graph of the percentage won as the games add up.
pub fn graph(results: &Results) -> Plot {
    craps::wins_graph(&results.trace, &CRAPS.win(), results.sampling)
}

/// The table of games by their first roll, and the mean length of a game.
pub fn write_first_rolls(page: &mut Page, results: &Results) {
    match CRAPS.first_rolls(&results.record) {
        Some(rows) => craps::write_first_rolls(page, &rows, results.sampling),
        None => page.say("For the table by first roll in a run this long, add --table."),
    }
    craps::write_game_length(page, &CRAPS, &results.record, results.sampling);
}
