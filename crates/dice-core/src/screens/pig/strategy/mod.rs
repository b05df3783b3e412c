//! The `strategy` command: a map of where a strategy holds, over both players' scores.
//!
//! `map` computes it, `summary` says what to notice in it, and `grid` and `heat_map` draw it as
//! text and as SVG.

mod grid;
mod heat_map;
mod map;
mod summary;

use serde::Serialize;

use super::solving::solve;
use crate::Seed;
use crate::pig::{Rules, Strategy};
use crate::term::{Console, Failure, Style, parsed};
use map::HoldMap;

/// The arguments of the `strategy` command.
#[derive(clap::Args, Debug)]
pub struct StrategyFlags {
    /// The strategy to map: optimal, or hold-at-N[+pace-D][+race-R]
    #[arg(value_name = "STRATEGY", default_value = "optimal", value_parser = parsed::<Strategy>())]
    strategy: Strategy,
}

/// The JSON document.
#[derive(Serialize)]
struct StrategyJson<'a> {
    seed: Seed,
    strategy: String,
    hold_at: &'a [Vec<Option<u32>>],
}

impl StrategyFlags {
    /// Shows where the strategy holds under these rules, when it plays against itself.
    ///
    /// # Errors
    ///
    /// If the strategy is `optimal` and the rules cannot be solved, or the output cannot be written.
    pub fn show(&self, console: &mut Console, rules: &Rules) -> Result<(), Failure> {
        console.note_unused(&[("--seed", console.is_replay())], "when no dice are rolled");

        let map = self.map(console, rules)?;
        let default_title = format!("{}: where {} holds", rules.name(), self.strategy);
        let title = console.title.clone().unwrap_or(default_title);
        let summary = summary::what_to_notice(&map, rules);

        // The map is printed even if the picture cannot be saved.
        let saved = console.save_picture(|_| Some(heat_map::draw(&map, &title, &summary)));
        if console.prints_text() {
            console.show(|page| {
                page.write(Style::Strong.on(&title));
                page.with_footer(|body| grid::draw(body, &map), |footer| footer.say(&summary));
            })?;
        }
        let strategy = self.strategy.to_string();
        console.json(&StrategyJson { seed: console.seed(), strategy, hold_at: map.rows() })?;
        saved
    }

    fn map(&self, console: &Console, rules: &Rules) -> Result<HoldMap, Failure> {
        if let Some(rule) = self.strategy.hold_rule() {
            return Ok(HoldMap::new(
                rules.goal(),
                |own, other| rule.threshold(own, other),
                &|_| (),
            ));
        }
        let solution = solve(console, rules, [Strategy::Optimal; 2])?;
        let threshold = |own, other| solution.optimal_threshold(own, other);
        Ok(console.with_progress(rules.goal().into(), |progress| {
            HoldMap::new(rules.goal(), threshold, progress)
        }))
    }
}
