//! The Pig solver against plain value iteration over `Game` itself, on random small games.

use std::collections::HashMap;

use dice_core::pig::{Effort, Game, Rules, Seat, Solution, Strategy as Play, Win};
use dice_core::{Roller, Scripted};
use proptest::prelude::*;

use super::{rules, solve};

/// Every position that `Game` can reach, with the places that holding and then each roll lead to.
fn positions(rules: &Rules) -> Vec<(Game, Vec<usize>)> {
    let faces =
        |mut roll: Scripted| Vec::from_iter((0..rules.dice()).map(|_| roll.roll(rules.sides())));
    let rolls = Scripted::every_roll(rules.sides(), rules.dice()).map(|r| rules.effect(&faces(r)));
    let moves = Vec::from_iter([None].into_iter().chain(rolls.map(Some)));
    let (mut games, mut places) = (vec![Game::new(rules)], HashMap::from([(Game::new(rules), 0)]));
    let mut positions = Vec::new();
    while let Some(&game) = games.get(positions.len()) {
        let after = |effect: &Option<_>| {
            let mut next = game;
            match *effect {
                Some(effect) => next.play(effect),
                None => next.hold(),
            }
            *places.entry(next).or_insert_with(|| {
                games.push(next);
                games.len() - 1
            })
        };
        positions.push((game, moves.iter().map(after).collect()));
    }
    positions
}

/// What rolling and holding are worth.
fn choices(values: &[f64], moves: &[usize]) -> [f64; 2] {
    let rolls = moves[1..].iter().map(|&to| values[to]);
    [rolls.sum::<f64>() / (moves.len() - 1) as f64, values[moves[0]]]
}

/// The first player's chance in each position. `None` if iterating from 0 and from 1 do not meet.
fn chances(positions: &[(Game, Vec<usize>)], strategies: [Play; 2]) -> Option<Vec<f64>> {
    let mut bounds = [0.0, 1.0].map(|start| vec![start; positions.len()]);
    for _ in 0..1500 {
        for wins in &mut bounds {
            for (at, (game, moves)) in positions.iter().enumerate().rev() {
                let [roll, hold] = choices(wins, moves);
                let holds = strategies[game.mover() as usize].holds(game.turn_points());
                wins[at] = match (game.winner(), holds) {
                    (Some(winner), _) => f64::from(winner == Seat::First),
                    _ if !game.can_hold() => roll,
                    (_, Some(true)) => hold,
                    (_, Some(false)) => roll,
                    _ if game.mover() == Seat::First => roll.max(hold),
                    _ => roll.min(hold),
                };
            }
        }
        if bounds[0].iter().zip(&bounds[1]).all(|(low, high)| high - low < 1e-12) {
            return bounds.into_iter().next();
        }
    }
    None
}

/// The turns that a game lasts, with the solution's choices. A turn opens with no turn points.
fn turns(positions: &[(Game, Vec<usize>)], solution: &Solution) -> f64 {
    let holds = Vec::from_iter(positions.iter().map(|(game, _)| solution.holds(game)));
    let mut turns = vec![0.0; positions.len()];
    loop {
        let mut change = 0.0f64;
        for (at, (game, moves)) in positions.iter().enumerate().rev() {
            if game.winner().is_none() {
                let onward = choices(&turns, moves)[usize::from(holds[at])];
                let here = onward + f64::from(game.turn_points() == 0);
                change = change.max(here - std::mem::replace(&mut turns[at], here));
            }
        }
        if change < 1e-10 {
            return turns[0];
        }
    }
}

const SPECIAL: &str = "((ones|twos|3s) (=|>=) [12]|sum (=|<=|>=) [2-6]|sum odd|sum even|doubles|\
    all same|straight)( and sum (<=|>=) [3-5])?: (lose all|lose turn|lose [1-6]|steal [1-6]|\
    score ([1-9]|20|x[23]|sum)(, roll again|, end turn)?)";

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    #[test]
    fn the_solver_agrees_with_plain_value_iteration(
        (dice, sides, goal, head_start) in (1..3u64, 2..5u64, 1..14u64, 0..4u32),
        win in prop::sample::select(vec![Win::Reach, Win::LastTurn]),
        specials in prop::collection::vec(SPECIAL, 1..5),
        names in prop::array::uniform2("optimal|hold-at-[1-9]"),
    ) {
        let game = rules(dice, sides, goal, &specials);
        let game = game.and_then(|game| game.with_win(win).with_head_start(head_start).ok());
        prop_assume!(game.is_some());
        let game = game.unwrap();
        let positions = positions(&game);
        let wins = chances(&positions, names.clone().map(|name| name.parse().unwrap()));
        prop_assume!(wins.is_some());
        let (wins, solution) = (wins.unwrap(), solve(&game, [&names[0], &names[1]]).unwrap());
        prop_assert!((solution.first_wins() - wins[0]).abs() < 1e-9);
        for (game, moves) in &positions {
            let for_mover = |chance: f64| if game.mover() == Seat::First { chance } else { 1.0 - chance };
            let [roll, hold] = choices(&wins, moves).map(for_mover);
            if let Some(found) = solution.choices(game) {
                prop_assert!((found.roll - roll).abs() < 1e-9, "{game:?}");
                prop_assert!((found.hold - hold).abs() < 1e-9, "{game:?}");
                prop_assert!((roll - hold).abs() < 1e-9 || solution.holds(game) == (hold > roll));
            }
        }
        let length = solution.expected_turns(Effort::Full, &|_| ()).unwrap();
        prop_assert!((length / turns(&positions, &solution) - 1.0).abs() < 1e-6);
    }
}
