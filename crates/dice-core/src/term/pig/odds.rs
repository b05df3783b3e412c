//! The `odds` command: who wins, exactly, and how the hold threshold changes it.

use rayon::prelude::*;
use serde::Serialize;

use super::{SeatFlags, solve};
use crate::exact::Event;
use crate::pig::{Effort, Matchup, Points, Rules, Solution, Strategy};
use crate::simulate::Simulation;
use crate::stats::Estimate;
use crate::term::console::Format;
use crate::term::plot::round_steps;
use crate::term::{Console, Failure, Page, Plot, Unit, parsed};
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
                "{}: the first player wins {:.7}% of games.",
                rules.name(),
                100.0 * first_wins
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
        // The graph is an extra, so it gets only part of the patience that the answer did.
        let affordable = (0.15 / solution.effort_spent()) as u64;
        let curve = threshold_curve(console, rules, [first, second], affordable);
        console.show(|page| draw(page, &curve, [first, second], first_wins))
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

/// The first player's chance at evenly spaced thresholds; at most `affordable` of them.
fn threshold_curve(
    console: &Console,
    rules: &Rules,
    [first, second]: [Strategy; 2],
    affordable: u64,
) -> Vec<(i64, f64)> {
    let own = if let Strategy::HoldAt(points) = first { points.get() } else { 0 };
    let highest = (2 * own.max(rules.break_even().into())).max(10).min(rules.goal().into());
    let most = affordable.clamp(1, 50);
    let step =
        round_steps().map(|step| step as u64).find(|step| highest / step <= most).unwrap_or(1);
    let thresholds: Vec<Points> =
        (1..=highest / step).filter_map(|n| Points::new(n * step).ok()).collect();
    console.watch(thresholds.len() as u64, |advance| {
        let point = |&threshold: &Points| {
            let solution = Solution::solve(
                rules,
                [Strategy::HoldAt(threshold), second],
                Effort::Full,
                &|_| (),
            );
            advance(1);
            Some((threshold.get() as i64, solution.ok()?.first_wins()))
        };
        if most < 4 { Vec::new() } else { thresholds.par_iter().filter_map(point).collect() }
    })
}

fn draw(page: &mut Page, curve: &[(i64, f64)], [first, second]: [Strategy; 2], first_wins: f64) {
    page.gap();
    let best = curve
        .iter()
        .copied()
        .reduce(|best, next| if next.1 > best.1 + 1e-12 { next } else { best });
    let (Some(&(low, _)), Some(&(high, _)), Some((threshold, chance))) =
        (curve.first(), curve.last(), best)
    else {
        return page
            .say("There is no graph of hold thresholds: these rules take too long to solve.");
    };
    let title = format!("First player's chance by hold threshold, against {second}");
    let plot = Plot::new(title, "hold", Unit::Share)
        .trail(&format!("{first} wins"), '-', [(low, first_wins), (high, first_wins)])
        .line("holding at each threshold", curve.iter().copied());
    page.plot(&plot);
    page.say(format!(
        "The best threshold shown is {threshold}, which wins {}.",
        percent(chance, 4)
    ));
}
