//! `balance`: the head start that comes closest to 50-50.

use dice_core::pig::{Rules, Solution, Strategy};
use dice_core::term::pig::{self, rounded_percent};
use dice_core::term::{Console, Failure, Page, Style, Table, Text};
use dice_core::text::counted;
use serde::Serialize;

/// Our measure of fair: within a quarter of a point of 50%.
const FAIR_WITHIN: f64 = 0.0025;

#[derive(Serialize)]
struct Balance {
    seed: u64,
    head_start: u32,
    first_wins: f64,
    fair: bool,
}

pub fn balance(
    console: &mut Console,
    rules: &Rules,
    strategies: [Strategy; 2],
) -> Result<(), Failure> {
    let solution = pig::solve(console, rules, strategies)?;
    console.show(|page| {
        show_fairest(page, &solution);
        page.say(format!("{}, with {} against {}.", rules.name(), strategies[0], strategies[1]));
    })?;
    let (head_start, first_wins) = fairest(&solution);
    console.json(&Balance {
        seed: console.seed().0,
        head_start,
        first_wins,
        fair: is_fair(first_wins),
    })
}

/// The fairest head start, among its neighbours.
pub fn show_fairest(page: &mut Page, solution: &Solution) {
    let (fairest, first_wins) = fairest(solution);
    let decimals = if page.rows_left().is_some() { 2 } else { 4 };
    let shown = |chance| Style::Exact.on(rounded_percent(chance, decimals));
    let points = counted(fairest, "point");
    let lead = format!("The fairest head start is {points}: the first player then wins ");
    page.write(Text::from(lead) + shown(first_wins) + ".");
    if !is_fair(first_wins) {
        page.say(
            "No head start is close to 50-50 (within 0.25 percentage points). Change the goal or \
             the strategies.",
        );
    }
    let mut table = Table::new(["head start", "first wins", ""]);
    let chances = (0u32..).zip(solution.first_wins_by_head_start());
    for (points, &chance) in chances.filter(|(points, _)| points.abs_diff(fairest) <= 2) {
        let mark = if points == fairest { "<- fairest" } else { "" };
        table.styled_row([points.to_string().into(), shown(chance), mark.into()]);
    }
    page.gap();
    page.table(&table);
    page.gap();
}

fn fairest(solution: &Solution) -> (u32, f64) {
    let head_start = solution.fairest_head_start();
    (head_start, solution.first_wins_by_head_start()[head_start as usize])
}

fn is_fair(first_wins: f64) -> bool {
    (first_wins - 0.5).abs() <= FAIR_WITHIN
}
