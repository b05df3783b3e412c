//! The `odds` command: who wins, exactly, and how the hold threshold changes it.

use serde::Serialize;

use super::thresholds::Curve;
use super::{SeatFlags, rounded_percent, solve};
use crate::exact::Event;
use crate::pig::{Matchup, Rules, Solution};
use crate::simulate::Simulation;
use crate::stats::Estimate;
use crate::term::console::Format;
use crate::term::{Console, Failure, parsed};
use crate::text::{commas, counted, percent};
use crate::{Threads, Trials};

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
struct Odds {
    seed: u64,
    first: String,
    second: String,
    first_wins: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Estimate>,
}

impl OddsFlags {
    /// Shows the first player's exact chance under these rules.
    pub fn show_odds(&self, console: &mut Console, rules: &Rules) -> Result<(), Failure> {
        let [first, second] = self.seats.strategies(rules);
        let solution = solve(console, rules, [first, second])?;
        let first_wins = solution.first_wins();
        let estimate =
            self.games.map(|games| play_games(console, rules, &solution, games)).transpose()?;
        let seed = console.seed();
        if console.format == Format::Json {
            let (first, second) = (first.to_string(), second.to_string());
            return console.json(&Odds { seed: seed.0, first, second, first_wins, estimate });
        }
        console.show(|page| {
            page.say(format!(
                "{}: the first player wins {} of games.",
                rules.name(),
                rounded_percent(first_wins, 7)
            ));
            page.say(format!(
                "First plays {first}, second plays {second} from {}.",
                counted(rules.head_start(), "point")
            ));
            if let Some(games) = estimate {
                page.gap();
                let (won, share) = (commas(games.count()), percent(games.value(), 4));
                page.say(format!(
                    "In {} the first player won {won} ({share}).",
                    counted(games.trials(), "real game")
                ));
                page.likely_range(games, first_wins, "wins");
                page.seed(seed);
            }
        })?;
        let curve = Curve::of(console, rules, [first, second]);
        console.show(|page| {
            page.gap();
            match curve {
                Some(curve) => curve.draw(page, [first, second], first_wins),
                None => page.say(
                    "There is no graph, as these rules are too slow to solve for many hold \
                     thresholds. Ask for one at a time with --first hold-at-N.",
                ),
            }
        })
    }
}

fn play_games(
    console: &Console,
    rules: &Rules,
    solution: &Solution,
    games: Trials,
) -> Result<Estimate, Failure> {
    let matchup = Matchup::new(rules, solution).map_err(Failure::usage)?;
    let mut simulation = Simulation::new(matchup, console.seed(), Threads::all_cores());
    Ok(console.watch(games.get(), |progress| {
        simulation.run_to(games, progress).estimate(&Event::exactly(1))
    }))
}
