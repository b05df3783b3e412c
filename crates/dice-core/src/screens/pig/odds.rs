//! The `odds` command: who wins, exactly, and how the hold threshold changes it.

use serde::Serialize;

use super::solving::{SeatFlags, rounded_percent, solve, try_thresholds};
use crate::exact::Event;
use crate::pig::{Effort, Matchup, Rules, Strategy, Thresholds};
use crate::simulate::Simulation;
use crate::stats::Estimate;
use crate::term::page::Charset;
use crate::term::{Console, Failure, Page, Plot, Style, Text, Unit, parsed};
use crate::text::{commas, counted, decimals_of_share, percent};
use crate::{Seed, Threads, Trials};

/// The flags of the `odds` command.
#[derive(clap::Args, Debug)]
pub struct OddsFlags {
    #[command(flatten)]
    seats: SeatFlags,
    /// Also play this many real games
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    games: Option<Trials>,
}

#[derive(Serialize)]
struct Prediction {
    seed: Seed,
    first: String,
    second: String,
    /// `None` for a game that can only be simulated.
    first_wins: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Estimate>,
}

impl OddsFlags {
    /// `--first` and `--second`.
    pub fn seats(&self) -> &SeatFlags {
        &self.seats
    }

    /// Shows the first player's exact chance under these rules.
    pub fn show_odds(&self, console: &mut Console, rules: &Rules) -> Result<(), Failure> {
        console.note_unused(
            &[("--seed", console.is_replay() && self.games.is_none())],
            "without --games",
        );
        let is_ascii_json = console.charset == Charset::Ascii && !console.prints_text();
        console.note_unused(&[("--ascii", is_ascii_json)], "on JSON");
        let [first, second] = self.seats.strategies(rules);
        let prediction = self.predict(console, rules, [first, second])?;
        if !console.prints_text() {
            return console.json(&prediction);
        }
        // The answer need not wait for the graph, which must then leave it in view.
        console.show(|page| prediction.write(page, rules))?;
        let Some(first_wins) = prediction.first_wins else { return Ok(()) };
        let rows = console.compose(|page| prediction.write(page, rules)).lines().count();
        let thresholds = try_thresholds(console, rules, second, Effort::Glance);
        console.show_leaving(rows, |page| match &thresholds {
            Some(thresholds) => draw(page, thresholds, rules, [first, second], first_wins),
            None => page.say(
                "There is no graph, as these rules are too slow to solve for many hold thresholds. \
                 Ask for one at a time with --first hold-at-N.",
            ),
        })
    }

    fn predict(
        &self,
        console: &mut Console,
        rules: &Rules,
        strategies: [Strategy; 2],
    ) -> Result<Prediction, Failure> {
        let solution = solve(console, rules, strategies);
        let matchup = match (&solution, self.games, strategies) {
            (Ok(solution), games, _) => games.map(|_| Matchup::new(rules, solution)),
            (Err(refusal), Some(_), [Strategy::HoldAt(first), Strategy::HoldAt(second)]) => {
                console.note(format!("warning: there are no exact odds, as {refusal}"));
                Some(Matchup::holding_at(rules, [first, second]))
            }
            (Err(refusal), ..) => {
                let way_out = "--games can still try real games, of one hold-at-N against another";
                return Err(Failure::usage(format!("{refusal}. {way_out}")));
            }
        };
        let (matchup, seed) = (matchup.transpose().map_err(Failure::usage)?, console.seed());
        let estimate = matchup.zip(self.games).map(|(matchup, games)| {
            let mut simulation = Simulation::new(matchup, seed, Threads::all_cores());
            console.with_progress(games.get(), |progress| {
                simulation.run_to(games, progress).estimate(&Event::exactly(1))
            })
        });
        let [first, second] = strategies.map(|strategy| strategy.to_string());
        let first_wins = solution.as_ref().ok().map(|solution| solution.first_wins());
        Ok(Prediction { seed, first, second, first_wins, estimate })
    }
}

impl Prediction {
    fn write(&self, page: &mut Page, rules: &Rules) {
        let decimals = self.estimate.map_or(0, |games| decimals_of_share(games.trials()));
        let exact_decimals = if page.rows_left().is_some() { decimals.max(2) } else { 7 };
        let name = Text::from(rules.name());
        page.write(match self.first_wins.map(|chance| rounded_percent(chance, exact_decimals)) {
            Some(chance) => {
                name + ": the first player wins " + Style::Exact.on(chance) + " of games."
            }
            None => name + ": these rules can be simulated, but not solved.",
        });
        let (first, second) = (&self.first, &self.second);
        let head_start = counted(rules.head_start(), "point");
        page.say(format!("First plays {first}, second plays {second} from {head_start}."));
        let Some(games) = self.estimate else { return };
        let won = format!("{} ({})", commas(games.count()), percent(games.value(), decimals));
        let played = format!("In {} the first player won ", counted(games.trials(), "real game"));
        page.write(Text::from(played) + Style::Simulated.on(won) + ".");
        if let Some(chance) = self.first_wins {
            page.likely_range(games, chance, "wins");
        } else {
            let [low, high] = <[f64; 2]>::from(games.interval().into_inner());
            let range = format!("{} to {}", percent(low, decimals), percent(high, decimals));
            page.write(Text::from("The 95% interval is ") + Style::Likely.on(range) + ".");
        }
        page.seed(self.seed);
    }
}

/// The first player's chance against their hold threshold, as far as is of interest.
fn draw(
    page: &mut Page,
    thresholds: &Thresholds,
    rules: &Rules,
    [first, second]: [Strategy; 2],
    first_wins: f64,
) {
    let Some((best, chance)) = thresholds.best() else { return };
    let own = if let Strategy::HoldAt(points) = first { points.get() as u32 } else { 0 };
    let highest = 2 * own.max(best).max(rules.break_even()).max(5);
    let points = thresholds.chances().filter(|&(threshold, _)| threshold <= highest);
    let plot = Plot::new(format!("Wins by hold threshold, against {second}"), "hold", Unit::Share)
        .level(&first.to_string(), first_wins)
        .styled(Style::Exact)
        .line("hold-at-N", points.map(|(threshold, chance)| (threshold.into(), chance)))
        .styled(Style::You);
    let tried = if thresholds.is_complete() { "" } else { " of those tried" };
    let chance = rounded_percent(chance, 2);
    page.with_footer(
        |body| {
            if body.has_room_for_plot() {
                body.plot(&plot);
            }
        },
        |foot| foot.say(format!("The best threshold{tried} is {best}, which wins {chance}.")),
    );
}
