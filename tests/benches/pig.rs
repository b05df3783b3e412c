//! Games of Pig to 100, optimal against optimal: our solver beside whole-table value iteration.
#![allow(clippy::print_stdout)]

mod stopwatch;

use std::collections::BTreeMap;

use dice_core::pig::{Effect, Effort, Rules, Solution, Strategy, Thresholds, Win};
use dice_core::{Roller, Scripted};

const GOAL: usize = 100;

/// A name, the dice, and the rules.
const GAMES: [(&str, u32, &str); 7] = [
    ("two-dice Pig", 2, "ones = 2: lose all; ones = 1: lose turn"),
    ("roll again", 2, "snake eyes: lose all; ones = 1: lose turn; doubles: score sum, roll again"),
    ("end turn", 3, "sixes >= 1: lose turn; straight: score x3; all same: score 30, end turn"),
    ("last turn", 1, "ones = 1: lose turn"),
    ("thieves", 2, "snake eyes: lose 15; ones = 1: lose turn; sum = 12: steal 10"),
    (
        "every effect",
        3,
        "ones = 3: lose all; ones = 2: lose 15; ones = 1: lose turn; all same: steal 20; straight: score x3, end turn; doubles: score sum, roll again",
    ),
    ("half lose 10", 3, "sum <= 10: lose 10"),
];

fn rules(name: &str, dice: u32, specials: &str) -> Rules {
    let mut text = format!("dice = {dice}\nsides = 6\ngoal = {GOAL}\n");
    for (when, then) in specials.split(';').filter_map(|special| special.split_once(':')) {
        text += &format!("[[rule]]\nwhen = '{when}'\nthen = '{then}'\n");
    }
    // The game called "last turn" is won that way.
    let win = name.parse().unwrap_or(Win::Reach);
    Rules::from_toml(&text).expect("the rules are valid").with_win(win)
}

/// Each effect, with its chance.
fn effects(rules: &Rules) -> Vec<(Effect, f64)> {
    let chance_of_one_roll = 6f64.powi(-(rules.dice() as i32));
    let mut chances = BTreeMap::new();
    for mut dice in Scripted::every_roll(rules.sides(), rules.dice()) {
        let faces: Vec<u32> = (0..rules.dice()).map(|_| dice.roll(rules.sides())).collect();
        *chances.entry(rules.effect(&faces)).or_default() += chance_of_one_roll;
    }
    chances.into_iter().collect()
}

/// The chance of making up each deficit in a last turn, for rolls that only score or bust.
fn last_turn_chances(win: Win, effects: &[(Effect, f64)]) -> Vec<f64> {
    let mut chances = vec![0.0; 3 * GOAL];
    if win == Win::LastTurn {
        for deficit in 0..chances.len() {
            for &(effect, chance) in effects {
                if let Effect::Score(points) = effect {
                    let still_behind = deficit.checked_sub(points as usize);
                    chances[deficit] += chance * still_behind.map_or(1.0, |left| chances[left]);
                }
            }
        }
    }
    chances
}

fn index(score: usize, opponent: usize, turn_points: usize) -> usize {
    (score * GOAL + opponent) * GOAL + turn_points
}

/// The baseline: every position in one table, updated in place from the goal downward until a sweep
/// changes nothing by 1e-10.
fn value_iteration(win: Win, effects: &[(Effect, f64)]) -> f64 {
    let last_turn = last_turn_chances(win, effects);
    // The mover's chance after the better choice, and after rolling.
    let mut best = vec![0.5; GOAL.pow(3)];
    let mut rolling = vec![0.5; GOAL.pow(3)];
    loop {
        let mut largest_change = 0.0f64;
        for score in (0..GOAL).rev() {
            for opponent in (0..GOAL).rev() {
                for turn_points in (0..GOAL - score).rev() {
                    let total = score + turn_points;
                    let after_passing = |mine: usize, theirs: usize| match mine < GOAL {
                        true => 1.0 - best[index(theirs, mine, 0)],
                        false => 1.0 - last_turn[mine - theirs],
                    };
                    let after_gain = |table: &[f64], points: usize| match total + points < GOAL {
                        true => table[index(score, opponent, turn_points + points)],
                        false => after_passing(total + points, opponent),
                    };
                    let after = |effect| match effect {
                        Effect::Score(points) => after_gain(&best, points as usize),
                        Effect::RollAgain(points) => after_gain(&rolling, points as usize),
                        Effect::EndTurn(points) => after_passing(total + points as usize, opponent),
                        Effect::Steal(points) => {
                            let stolen = opponent.min(points as usize);
                            after_passing(total + stolen, opponent - stolen)
                        }
                        Effect::Lose(points) => {
                            after_passing(score.saturating_sub(points as usize), opponent)
                        }
                        Effect::LoseAll => after_passing(0, opponent),
                        _ => after_passing(score, opponent),
                    };
                    let roll: f64 =
                        effects.iter().map(|&(effect, chance)| chance * after(effect)).sum();
                    let chosen = match turn_points {
                        0 => roll,
                        _ => roll.max(after_passing(total, opponent)),
                    };
                    let here = index(score, opponent, turn_points);
                    largest_change = largest_change.max((chosen - best[here]).abs());
                    best[here] = chosen;
                    rolling[here] = roll;
                }
            }
        }
        if largest_change < 1e-10 {
            return best[0];
        }
    }
}

fn solve(rules: &Rules) -> f64 {
    let solution = Solution::solve(rules, [Strategy::Optimal; 2], Effort::Full, &|_| ());
    solution.expect("it converges").first_wins()
}

fn main() {
    let games = GAMES.map(|(name, dice, specials)| (name, rules(name, dice, specials)));
    games.iter().for_each(|(_, rules)| _ = solve(rules));
    // Only Linux reports peak memory. It is read before the baseline fills its larger tables.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory, solving them all: {}", peak.trim());
    }
    for (name, rules) in games {
        let effects = effects(&rules);
        let mut theirs = 0.0;
        let mut ours = 0.0;
        let [baseline, solver] = stopwatch::best_times(
            3,
            [&mut || theirs = value_iteration(rules.win(), &effects), &mut || ours = solve(&rules)],
        );
        assert!((ours - theirs).abs() < 1e-8, "{name}: {ours} against {theirs}");
        println!(
            "{name:14} ours {:5.1} ms   value iteration {:6.1} ms   {:5.1} times faster",
            solver * 1e3,
            baseline * 1e3,
            baseline / solver
        );
    }
    time_the_best_threshold();
}

/// The branch and bound for the best `hold-at-N` in two-dice Pig, beside solving every N.
fn time_the_best_threshold() {
    let (name, dice, specials) = GAMES[0];
    let rules = rules(name, dice, specials);
    let second = rules.computer();
    let mut of_all = None;
    let mut of_search = None;
    let [baseline, search] = stopwatch::best_times(
        3,
        [&mut || of_all = Thresholds::against(&rules, second, Effort::Full, &|_| ()), &mut || {
            of_search = Thresholds::search_best(&rules, second, Effort::Full, &|_| ())
        }],
    );
    assert_eq!(of_search.expect("it is solved").best(), of_all.expect("it is solved").best());
    println!(
        "best threshold ours {:5.1} ms   solving all     {:6.1} ms   {:5.1} times faster",
        search * 1e3,
        baseline * 1e3,
        baseline / search
    );
}
