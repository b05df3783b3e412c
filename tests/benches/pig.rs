//! Games of Pig to 100, optimal against optimal: our solver beside whole-table value iteration.
#![allow(clippy::print_stdout)]

mod stopwatch;

use std::collections::BTreeMap;

use dice_core::pig::{Effect, Effort, Rules, Solution, Strategy, Win};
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
    let win = name.parse().unwrap_or(Win::Reach);
    Rules::from_toml(&text).expect("the rules are valid").with_win(win)
}

fn effects(rules: &Rules) -> Vec<(Effect, f64)> {
    let mut chances = BTreeMap::new();
    for mut roll in Scripted::every_roll(rules.sides(), rules.dice()) {
        let faces = Vec::from_iter((0..rules.dice()).map(|_| roll.roll(rules.sides())));
        *chances.entry(rules.effect(&faces)).or_default() += 6f64.powi(-(rules.dice() as i32));
    }
    chances.into_iter().collect()
}

/// Every (score, opponent, turn points) in one table, updated in place from the goal downward until
/// a sweep changes nothing by 1e-10.
fn value_iteration(win: Win, effects: &[(Effect, f64)]) -> f64 {
    // The chance of making up each deficit in a last turn, where here rolls only score or bust.
    let mut chase = vec![0.0; 3 * GOAL];
    for deficit in (0..chase.len()).filter(|_| win == Win::LastTurn) {
        for &(effect, chance) in effects {
            if let Effect::Score(points) = effect {
                let left = deficit.checked_sub(points as usize);
                chase[deficit] += chance * left.map_or(1.0, |left| chase[left]);
            }
        }
    }
    let at = |score: usize, opponent: usize, turn: usize| (score * GOAL + opponent) * GOAL + turn;
    let (mut best, mut rolling) = (vec![0.5; GOAL.pow(3)], vec![0.5; GOAL.pow(3)]);
    loop {
        let mut largest_change = 0.0f64;
        for i in (0..GOAL).rev() {
            for j in (0..GOAL).rev() {
                for k in (0..GOAL - i).rev() {
                    let passing = |mine: usize, theirs: usize| {
                        1.0 - if mine < GOAL {
                            best[at(theirs, mine, 0)]
                        } else {
                            chase[mine - theirs]
                        }
                    };
                    let going_on = |table: &[f64], points: u32| match k + points as usize {
                        turn if i + turn < GOAL => table[at(i, j, turn)],
                        turn => passing(i + turn, j),
                    };
                    let after = |effect| match effect {
                        Effect::Score(points) => going_on(&best, points),
                        Effect::RollAgain(points) => going_on(&rolling, points),
                        Effect::EndTurn(points) => passing(i + k + points as usize, j),
                        Effect::Steal(most) => {
                            let stolen = j.min(most as usize);
                            passing(i + k + stolen, j - stolen)
                        }
                        Effect::Lose(points) => passing(i.saturating_sub(points as usize), j),
                        Effect::LoseAll => passing(0, j),
                        _ => passing(i, j),
                    };
                    let roll: f64 =
                        effects.iter().map(|&(effect, chance)| chance * after(effect)).sum();
                    let chosen = if k == 0 { roll } else { roll.max(passing(i + k, j)) };
                    largest_change = largest_change.max((chosen - best[at(i, j, k)]).abs());
                    (best[at(i, j, k)], rolling[at(i, j, k)]) = (chosen, roll);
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
    // Linux alone tells, and it must be asked before the baseline fills its tables.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    if let Some(peak) = status.lines().find_map(|line| line.strip_prefix("VmHWM:")) {
        println!("peak memory, solving them all: {}", peak.trim());
    }
    for (name, rules) in games {
        let (effects, mut theirs, mut ours) = (effects(&rules), 0.0, 0.0);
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
}
