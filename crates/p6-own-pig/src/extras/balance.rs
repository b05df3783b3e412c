//! The `balance` command: the head start for the second player that comes closest to 50-50.

use dice_core::pig::{Rules, Solution, Strategy};
use dice_core::screens::pig::{rounded_percent, solve};
use dice_core::term::{Console, Failure, Page, Style, Table, Text};
use dice_core::text::counted;
use serde::Serialize;

/// We call a game fair if the first player's chance is within 0.25 percentage points of 50%.
const FAIRNESS_TOLERANCE: f64 = 0.0025;

/// The table shows this many head starts on each side of the fairest.
const NEIGHBOURS_SHOWN: u32 = 2;

#[derive(Serialize)]
struct BalanceJson {
    seed: u64,
    head_start: u32,
    first_wins: f64,
    fair: bool,
}

pub fn run(console: &mut Console, rules: &Rules, strategies: [Strategy; 2]) -> Result<(), Failure> {
    let solution = solve(console, rules, strategies)?;
    console.show(|page| {
        write_fairest_head_start(page, &solution);
        let [first, second] = strategies;
        let name = rules.name();
        page.say(format!("{name}: the first player uses {first}, and the second {second}."));
    })?;
    let head_start = solution.fairest_head_start();
    let first_wins = first_wins_with(head_start, &solution);
    let seed = console.seed().0;
    console.json(&BalanceJson { seed, head_start, first_wins, fair: is_fair(first_wins) })
}

/// Writes the fairest head start, and a table of it and its neighbours.
pub fn write_fairest_head_start(page: &mut Page, solution: &Solution) {
    let percent = |chance| Style::Exact.on(rounded_percent(chance, 2));

    let fairest = solution.fairest_head_start();
    let first_wins = first_wins_with(fairest, solution);
    let points = counted(fairest, "point");
    let start = format!("The fairest head start is {points}: the first player then wins ");
    page.write(Text::from(start) + percent(first_wins) + ".");
    if !is_fair(first_wins) {
        page.say(
            "No head start is close to 50-50 (within 0.25 percentage points). Change the goal or \
             the strategies.",
        );
    }

    let mut table = Table::new(["head start", "first player wins", ""]);
    for (head_start, &chance) in (0u32..).zip(solution.first_wins_by_head_start()) {
        if head_start.abs_diff(fairest) <= NEIGHBOURS_SHOWN {
            let marker = if head_start == fairest { "<- fairest" } else { "" };
            table.styled_row([head_start.to_string().into(), percent(chance), marker.into()]);
        }
    }
    page.gap();
    page.table(&table);
    page.gap();
}

fn first_wins_with(head_start: u32, solution: &Solution) -> f64 {
    solution.first_wins_by_head_start()[head_start as usize]
}

fn is_fair(first_wins: f64) -> bool {
    (first_wins - 0.5).abs() <= FAIRNESS_TOLERANCE
}
