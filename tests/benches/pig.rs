//! Two-dice Pig to 100, optimal against optimal: our solver beside whole-table value iteration.
#![allow(clippy::print_stdout)]

mod stopwatch;

use dice_core::pig::{Effort, Rules, Solution, Strategy};

const GOAL: usize = 100;

/// Every (score, opponent, turn points) in one table, updated in place from the goal downward until
/// a sweep changes nothing by 1e-9.
fn value_iteration() -> f64 {
    let scoring: [(usize, f64); 9] =
        std::array::from_fn(|n| (n + 4, (5 - n.abs_diff(4)) as f64 / 36.0));
    let at = |score: usize, opponent: usize, turn: usize| (score * GOAL + opponent) * GOAL + turn;
    let mut wins = vec![0.5; GOAL.pow(3)];
    loop {
        let mut largest_change = 0.0f64;
        for i in (0..GOAL).rev() {
            for j in (0..GOAL).rev() {
                for k in (0..GOAL - i).rev() {
                    let mut roll =
                        (10.0 * (1.0 - wins[at(j, i, 0)]) + 1.0 - wins[at(j, 0, 0)]) / 36.0;
                    for (points, chance) in scoring {
                        roll += chance
                            * if i + k + points >= GOAL { 1.0 } else { wins[at(i, j, k + points)] };
                    }
                    let best =
                        if k == 0 { roll } else { f64::max(roll, 1.0 - wins[at(j, i + k, 0)]) };
                    largest_change = largest_change.max((best - wins[at(i, j, k)]).abs());
                    wins[at(i, j, k)] = best;
                }
            }
        }
        if largest_change < 1e-9 {
            return wins[0];
        }
    }
}

fn main() {
    let text = include_str!("../../crates/p6-own-pig/rules/two-dice.toml");
    let rules = Rules::from_toml(text).expect("the example is a valid rule file");
    let solve = || Solution::solve(&rules, [Strategy::Optimal; 2], Effort::Full, &|_| ());
    let (mut theirs, mut ours) = (0.0, 0.0);
    let [baseline, solver] = stopwatch::best_times(
        9,
        [&mut || theirs = value_iteration(), &mut || {
            ours = solve().expect("it converges").first_wins()
        }],
    );
    assert!((ours - theirs).abs() < 1e-8, "{ours} against {theirs}");
    println!(
        "two-dice Pig   ours {:.1} ms   value iteration {:.1} ms   {:.1} times faster",
        solver * 1e3,
        baseline * 1e3,
        baseline / solver
    );
}
