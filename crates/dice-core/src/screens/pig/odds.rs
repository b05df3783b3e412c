//! The `odds` command: the first player's exact chance, and a graph of it by hold threshold.

use serde::Serialize;

use super::solving::{SeatFlags, rounded_percent, solve};
use super::threshold_graph::ThresholdGraph;
use crate::exact::Event;
use crate::pig::{Matchup, Rules, Solution, Strategy, Unsolved};
use crate::simulate::Simulation;
use crate::stats::Estimate;
use crate::term::{Console, Failure, Page, Style, Text, parsed};
use crate::text::{commas, counted, decimals_of_share, percent};
use crate::{Seed, Threads, Trials};

/// The flags of the `odds` command.
#[derive(clap::Args, Debug)]
pub struct OddsFlags {
    #[command(flatten)]
    seats: SeatFlags,
    /// Also simulate this many games
    #[arg(long, value_name = "N", value_parser = parsed::<Trials>(), allow_hyphen_values = true)]
    games: Option<Trials>,
}

/// The command's result, which is also its JSON.
#[derive(Serialize)]
struct Odds {
    seed: Seed,
    first: String,
    second: String,
    /// `None` for a game that can only be simulated.
    first_wins: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    estimate: Option<Estimate>,
}

impl OddsFlags {
    /// The flags that give the two players' strategies.
    pub fn seats(&self) -> &SeatFlags {
        &self.seats
    }

    /// Shows the first player's exact chance under these rules, and its graph.
    ///
    /// # Errors
    ///
    /// If the rules can be neither solved nor simulated, or if the output or `--svg` cannot be
    /// written.
    pub fn show_odds(&self, console: &mut Console, rules: &Rules) -> Result<(), Failure> {
        if self.games.is_none() {
            console.note_unused(&[("--seed", console.is_replay())], "without --games");
        }
        let strategies = self.seats.strategies(rules);
        let odds = self.calculate(console, rules, strategies)?;

        // The answer is shown first, because the graph takes longer. A failure to show it is
        // reported only after the picture has been saved.
        let shown = match console.prints_text() {
            true => console.show(|page| odds.write(page, rules)),
            false => console.json(&odds),
        };
        let is_graph_wanted = console.wants_picture() || (console.prints_text() && shown.is_ok());
        let graph = match odds.first_wins {
            Some(chance) if is_graph_wanted => {
                ThresholdGraph::calculate(console, rules, strategies, chance)
            }
            _ => None,
        };
        let shown = shown.and_then(|()| show_graph(console, rules, &odds, graph.as_ref()));
        save_graph(console, rules, graph.as_ref())?;
        shown
    }

    fn calculate(
        &self,
        console: &mut Console,
        rules: &Rules,
        strategies: [Strategy; 2],
    ) -> Result<Odds, Failure> {
        let solution = solve(console, rules, strategies);
        let estimate = match (self.games, &solution) {
            (None, Ok(_)) => None,
            (None, Err(reason)) => return Err(unsolved_failure(reason)),
            (Some(games), _) => {
                let matchup = matchup(console, rules, strategies, &solution)?;
                Some(simulate(console, matchup, games))
            }
        };
        let [first, second] = strategies.map(|strategy| strategy.to_string());
        let first_wins = solution.ok().map(|solution| solution.first_wins());
        Ok(Odds { seed: console.seed(), first, second, first_wins, estimate })
    }
}

fn save_graph(
    console: &mut Console,
    rules: &Rules,
    graph: Option<&ThresholdGraph>,
) -> Result<(), Failure> {
    let conclusion = graph.map(ThresholdGraph::conclusion).unwrap_or_default();
    let caption = format!("{}, exact odds. {conclusion}", rules.name());
    console.save_graphs(|| Vec::from_iter(graph.map(ThresholdGraph::plot)), &caption)
}

/// Shows the graph under the answer, leaving the answer in view.
fn show_graph(
    console: &mut Console,
    rules: &Rules,
    odds: &Odds,
    graph: Option<&ThresholdGraph>,
) -> Result<(), Failure> {
    if !console.prints_text() || odds.first_wins.is_none() {
        return Ok(());
    }
    let answer_rows = console.compose(|page| odds.write(page, rules)).lines().count();
    console.show_leaving(answer_rows, |page| match graph {
        Some(graph) => graph.write(page),
        None => page.say(
            "There is no graph, because these rules are too slow to solve for many hold \
             thresholds. Ask for one at a time with --first hold-at-N.",
        ),
    })
}

/// Sets up simulated games. Only the optimal strategy needs the solution for that.
fn matchup<'a>(
    console: &mut Console,
    rules: &'a Rules,
    [first, second]: [Strategy; 2],
    solution: &'a Result<Solution, Unsolved>,
) -> Result<Matchup<'a>, Failure> {
    let matchup = match solution {
        Ok(solution) => Matchup::new(rules, solution),
        Err(reason) => {
            let (Some(first), Some(second)) = (first.hold_rule(), second.hold_rule()) else {
                return Err(unsolved_failure(reason));
            };
            console.note(format!("warning: there are no exact odds, because {reason}"));
            Matchup::with_hold_rules(rules, [first, second])
        }
    };
    matchup.map_err(Failure::usage)
}

fn unsolved_failure(reason: &Unsolved) -> Failure {
    Failure::usage(format!(
        "{reason}. --games can still simulate games, if neither strategy is optimal"
    ))
}

/// The share of these games that the first player wins.
fn simulate(console: &Console, matchup: Matchup, games: Trials) -> Estimate {
    let first_player_won = Event::exactly(1);
    let mut simulation = Simulation::new(matchup, console.seed(), Threads::all_cores());
    console.with_progress(games.get(), |progress| {
        simulation.run_to(games, progress).estimate(&first_player_won)
    })
}

impl Odds {
    fn write(&self, page: &mut Page, rules: &Rules) {
        let name = Text::from(rules.name());
        page.write(match self.first_wins {
            Some(chance) => {
                let chance = Style::Exact.on(rounded_percent(chance, self.exact_decimals()));
                name + ": the first player wins " + chance + " of games."
            }
            None => name + ": these rules can be simulated, but not solved.",
        });
        page.say(format!("The first player uses {}, and the second {}.", self.first, self.second));
        if rules.head_start() > 0 {
            let head_start = counted(rules.head_start(), "point");
            page.say(format!("The second player starts with {head_start}."));
        }
        if let Some(estimate) = self.estimate {
            self.write_simulation(page, estimate);
        }
    }

    /// Two decimals, or as many as it takes to compare with a long simulation.
    fn exact_decimals(&self) -> usize {
        self.estimate.map_or(0, |estimate| decimals_of_share(estimate.trials())).max(2)
    }

    fn write_simulation(&self, page: &mut Page, estimate: Estimate) {
        let decimals = decimals_of_share(estimate.trials());
        let games = counted(estimate.trials(), "simulated game");
        let wins =
            format!("{} ({})", commas(estimate.count()), percent(estimate.value(), decimals));
        let start = format!("In {games}, the first player won ");
        page.write(Text::from(start) + Style::Simulated.on(wins) + ".");
        match self.first_wins {
            Some(chance) => page.likely_range(estimate, chance, "wins"),
            None => {
                let (low, high) = estimate.interval().into_inner();
                let range = format!("{} to {}", percent(low, decimals), percent(high, decimals));
                let start = Text::from("The 95% confidence interval is ");
                page.write(start + Style::Likely.on(range) + ".");
            }
        }
        page.seed(self.seed);
    }
}
