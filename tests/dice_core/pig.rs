//! The Pig solver: against published values, plain value iteration, and real games.

use std::collections::HashMap;

use dice_core::exact::Event;
use dice_core::pig::{Effort, Game, Matchup, Rules, Seat, Solution, Strategy as Play, Unsolved};
use dice_core::simulate::Simulation;
use dice_core::stats::Binomial;
use dice_core::{Roller, Scripted, Seed, Threads, Trials};
use proptest::prelude::*;

const ONE_DIE: &[&str] = &["ones = 1: lose turn"];
const TWO_DICE: &[&str] = &["ones = 2: lose all", "ones = 1: lose turn"];
const BIG_PIG: &[&str] = &["ones = 2: score 25", "ones = 1: lose turn", "doubles: score x2"];
const PIGLET: &[&str] = &["ones = 1: lose turn", "sum = 2: score 1"];

fn rules(dice: u64, sides: u64, goal: u64, specials: &[impl AsRef<str>]) -> Option<Rules> {
    let mut text = format!("dice = {dice}\nsides = {sides}\ngoal = {goal}\n");
    for (when, then) in specials.iter().filter_map(|special| special.as_ref().split_once(": ")) {
        text += &format!("[[rule]]\nwhen = '{when}'\nthen = '{then}'\n");
    }
    Rules::from_toml(&text).ok()
}

fn solve(rules: &Rules, strategies: [&str; 2]) -> Result<Solution, Unsolved> {
    Solution::solve(rules, strategies.map(|name| name.parse().unwrap()), Effort::Full, &|_| ())
}

/// One-die Pig's 53.06%, 58.74% and 47.76% are Neller and Presser's (UMAP Journal 25(1), 2004).
#[test]
fn first_player_chances_match_the_known_ones() {
    let games = [rules(1, 6, 100, ONE_DIE), rules(2, 6, 100, TWO_DICE), rules(2, 6, 100, BIG_PIG)];
    for (strategies, known) in [
        (["optimal", "optimal"], [0.5305927253, 0.5195588939, 0.5359630705]),
        (["hold-at-20", "hold-at-20"], [0.5346983262, 0.5201512750, 0.5453462081]),
        (["optimal", "hold-at-20"], [0.5873676212, 0.5651183473, 0.6290057315]),
        (["hold-at-20", "optimal"], [0.4776180276, 0.4748225144, 0.4490039494]),
    ] {
        for (game, known) in games.iter().flatten().zip(known) {
            let found = solve(game, strategies).unwrap().first_wins();
            assert!((found - known).abs() < 1e-10, "{strategies:?}: {found} for {known}");
        }
    }
    let fairest = games.map(|game| {
        let solution = solve(&game.unwrap(), ["optimal"; 2]).unwrap();
        let points = solution.fairest_head_start();
        format!("{points} {:.5}", solution.first_wins_by_head_start()[points as usize])
    });
    assert_eq!(fairest, ["4 0.50159", "4 0.50187", "6 0.50128"]);
}

#[test]
fn piglet_matches_its_fractions() {
    for (goal, known) in (1..).zip([2.0 / 3.0, 4.0 / 7.0, 6.0 / 11.0, 2236.0 / 4165.0]) {
        let found =
            solve(&rules(1, 2, goal, PIGLET).unwrap(), ["optimal"; 2]).unwrap().first_wins();
        assert!((found - known).abs() < 1e-14);
    }
}

/// When a 1 loses all, the best is never to hold, and a turn wins with some small chance p. The
/// first player then wins 1 / (2 − p). Sweep-to-sweep changes are tiny long before that is reached.
#[test]
fn a_game_that_seldom_ends_still_converges() {
    let game = rules(1, 2, 15, &["ones = 1: lose all", "sum = 2: score 1"]).unwrap();
    let found = solve(&game, ["optimal", "hold-at-15"]).unwrap().first_wins();
    assert!((found - 1.0 / (2.0 - 0.5f64.powi(15))).abs() < 1e-9);
}

#[test]
fn hopeless_and_overlong_solves_are_refused() {
    let endless = rules(1, 6, 500, &["ones = 1: lose all"]).unwrap();
    assert_eq!(solve(&endless, ["optimal"; 2]).unwrap_err(), Unsolved::NoConvergence);
    let huge = rules(3, 100, 500, TWO_DICE).unwrap();
    let hurried = Solution::solve(&huge, [Play::Optimal; 2], Effort::Glance, &|_| ());
    assert_eq!(hurried.unwrap_err(), Unsolved::TooMuchWork);
    let piglet = rules(1, 2, 100, PIGLET).unwrap();
    assert!(Matchup::new(&piglet, &solve(&piglet, ["hold-at-100"; 2]).unwrap()).is_err());
}

#[test]
fn real_games_agree_with_the_solver() {
    let game = rules(2, 6, 100, TWO_DICE).unwrap().with_head_start(9).unwrap();
    for strategies in [["optimal", "hold-at-20"], ["hold-at-12", "optimal"]] {
        let solution = solve(&game, strategies).unwrap();
        let mut games =
            Simulation::new(Matchup::new(&game, &solution).unwrap(), Seed(1), Threads::of::<1>());
        let won =
            games.run_to(Trials::of::<100_000>(), &|_| ()).estimate(&Event::exactly(1)).count();
        let exact = Binomial::new(100_000, solution.first_wins());
        assert!((won as f64 - exact.mean()).abs() < 4.0 * exact.deviation());
    }
}

/// Every position that `Game` can reach, with the first player's chance after rolling and after
/// holding. `None` if iterating from 0 and from 1 do not meet in time.
fn value_iteration(rules: &Rules, strategies: [Play; 2]) -> Option<Vec<(Game, f64, f64)>> {
    let faces =
        |mut roll: Scripted| Vec::from_iter((0..rules.dice()).map(|_| roll.roll(rules.sides())));
    let outcomes = Vec::from_iter(
        Scripted::every_roll(rules.sides(), rules.dice()).map(|r| rules.outcome(&faces(r))),
    );
    let (mut games, mut places) = (vec![Game::new(rules)], HashMap::from([(Game::new(rules), 0)]));
    let mut moves: Vec<Vec<usize>> = Vec::new();
    while let Some(&game) = games.get(moves.len()) {
        let after = |outcome: Option<_>| {
            let mut next = game;
            match outcome {
                Some(outcome) => next.apply(outcome),
                None => next.hold(),
            }
            *places.entry(next).or_insert_with(|| {
                games.push(next);
                games.len() - 1
            })
        };
        moves.push(
            [None].into_iter().chain(outcomes.iter().copied().map(Some)).map(after).collect(),
        );
    }
    let rolling = |wins: &[f64], at: usize| {
        moves[at][1..].iter().map(|&to| wins[to]).sum::<f64>() / outcomes.len() as f64
    };
    let mut bounds = [0.0, 1.0].map(|start| vec![start; games.len()]);
    for _ in 0..3000 {
        for wins in &mut bounds {
            for (at, game) in games.iter().enumerate().rev() {
                let (roll, hold) = (rolling(wins, at), wins[moves[at][0]]);
                wins[at] = match (
                    game.winner(),
                    strategies[game.mover() as usize].holds(game.turn_points()),
                ) {
                    (Some(winner), _) => f64::from(winner == Seat::First),
                    _ if !game.can_hold() => roll,
                    (_, Some(holds)) => {
                        if holds {
                            hold
                        } else {
                            roll
                        }
                    }
                    _ if game.mover() == Seat::First => roll.max(hold),
                    _ => roll.min(hold),
                };
            }
        }
        let [low, high] = &bounds;
        if low.iter().zip(high).all(|(low, high)| high - low < 1e-12) {
            return Some(
                (0..games.len())
                    .map(|at| (games[at], rolling(low, at), low[moves[at][0]]))
                    .collect(),
            );
        }
    }
    None
}

proptest! {
    #![proptest_config(crate::seeded_cases(300))]

    #[test]
    fn the_solver_agrees_with_plain_value_iteration(
        (dice, sides, goal, head_start) in (1..3u64, 2..5u64, 2..15u64, 0..4u32),
        specials in prop::collection::vec(
            "(ones (=|>=) [12]|sum (=|<=|>=) [2-6]|doubles|all same): (lose all|lose turn|score [1-9]|score x2)",
            1..4,
        ),
        names in prop::array::uniform2("optimal|hold-at-[1-9]"),
    ) {
        let game = rules(dice, sides, goal, &specials).and_then(|game| game.with_head_start(head_start).ok());
        let strategies = names.clone().map(|name| name.parse().unwrap());
        let positions = game.as_ref().and_then(|game| value_iteration(game, strategies));
        prop_assume!(positions.is_some());
        let (positions, solution) = (positions.unwrap(), solve(&game.unwrap(), [&names[0], &names[1]]).unwrap());
        prop_assert!((solution.first_wins() - positions[0].1).abs() < 1e-9);
        for (game, roll, hold) in positions {
            let for_mover = |chance: f64| if game.mover() == Seat::First { chance } else { 1.0 - chance };
            if let Some(choices) = solution.choices(&game) {
                prop_assert!((choices.roll - for_mover(roll)).abs() < 1e-9, "{game:?}");
                prop_assert!((choices.hold - for_mover(hold)).abs() < 1e-9, "{game:?}");
            }
        }
    }
}
