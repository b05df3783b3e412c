//! The Pig solver against plain value iteration over `Game` itself, on random small games.

use std::collections::HashMap;

use dice_core::pig::{Effect, Effort, Game, Rules, Seat, Solution, Strategy, Win};
use dice_core::{Roller, Scripted};
use proptest::prelude::*;

use super::{rules, solve};

/// A position of the game, and the indexes of the positions that can follow it.
struct State {
    game: Game,
    after_holding: usize,
    /// One for each way that the dice can fall.
    after_rolling: Vec<usize>,
}

impl State {
    fn value_of_rolling(&self, values: &[f64]) -> f64 {
        let sum: f64 = self.after_rolling.iter().map(|&next| values[next]).sum();
        sum / self.after_rolling.len() as f64
    }

    fn value_of_holding(&self, values: &[f64]) -> f64 {
        values[self.after_holding]
    }

    /// The first player's chance here, given their chance in every state: the Bellman equation.
    fn first_wins(&self, chances: &[f64], strategies: [Strategy; 2]) -> f64 {
        let game = self.game;
        if let Some(winner) = game.winner() {
            return f64::from(winner == Seat::First);
        }
        let roll = self.value_of_rolling(chances);
        let hold = self.value_of_holding(chances);
        let mover = game.mover();
        let (own, other) = (game.score(mover), game.score(mover.other()));
        match strategies[mover as usize].hold_rule() {
            _ if !game.can_hold() => roll,
            Some(rule) if rule.threshold(own, other).is_some_and(|at| game.turn_points() >= at) => {
                hold
            }
            Some(_) => roll,
            None if mover == Seat::First => roll.max(hold),
            None => roll.min(hold),
        }
    }
}

fn effect_of_every_roll(rules: &Rules) -> Vec<Effect> {
    let effect = |mut dice: Scripted| {
        let faces: Vec<u32> = (0..rules.dice()).map(|_| dice.roll(rules.sides())).collect();
        rules.effect(&faces)
    };
    Scripted::every_roll(rules.sides(), rules.dice()).map(effect).collect()
}

/// Every position that `Game` can reach, by breadth-first search. The start is first.
fn all_states(rules: &Rules) -> Vec<State> {
    let effects = effect_of_every_roll(rules);
    let mut games = vec![Game::new(rules)];
    let mut indexes = HashMap::from([(games[0], 0)]);
    let mut states = Vec::new();
    while let Some(&game) = games.get(states.len()) {
        let mut index_after = |make_move: &dyn Fn(&mut Game)| {
            let mut next = game;
            make_move(&mut next);
            *indexes.entry(next).or_insert_with(|| {
                games.push(next);
                games.len() - 1
            })
        };
        let after_holding = index_after(&Game::hold);
        let after_rolling =
            effects.iter().map(|&effect| index_after(&|game| game.play(effect))).collect();
        states.push(State { game, after_holding, after_rolling });
    }
    states
}

/// The first player's chance in each state. `None` if iterating from 0 and from 1 do not meet.
fn value_iteration(states: &[State], strategies: [Strategy; 2]) -> Option<Vec<f64>> {
    let mut lower = vec![0.0; states.len()];
    let mut upper = vec![1.0; states.len()];
    for _ in 0..1500 {
        for chances in [&mut lower, &mut upper] {
            for (index, state) in states.iter().enumerate().rev() {
                chances[index] = state.first_wins(chances, strategies);
            }
        }
        if lower.iter().zip(&upper).all(|(low, high)| high - low < 1e-12) {
            return Some(lower);
        }
    }
    None
}

/// The expected length of a game in turns, with the solution's choices.
fn expected_turns(states: &[State], solution: &Solution) -> f64 {
    let holds: Vec<bool> = states.iter().map(|state| solution.holds(&state.game)).collect();
    let mut turns = vec![0.0; states.len()];
    loop {
        let mut largest_change = 0.0f64;
        for (index, state) in states.iter().enumerate().rev() {
            if state.game.winner().is_some() {
                continue;
            }
            let later = match holds[index] {
                true => state.value_of_holding(&turns),
                false => state.value_of_rolling(&turns),
            };
            let opens_a_turn = state.game.turn_points() == 0;
            let from_here = later + f64::from(opens_a_turn);
            largest_change = largest_change.max(from_here - turns[index]);
            turns[index] = from_here;
        }
        if largest_change < 1e-10 {
            return turns[0];
        }
    }
}

/// Regular expressions for a special rule of any kind, and for any strategy.
const SPECIAL: &str = "((ones|twos|3s) (=|>=) [12]|sum (=|<=|>=) [2-6]|sum odd|sum even|doubles|\
    all same|straight)( and sum (<=|>=) [3-5])?: (lose all|lose turn|lose [1-6]|steal [1-6]|\
    score ([1-9]|20|x[23]|sum)(, roll again|, end turn)?)";
const STRATEGY: &str = r"optimal|hold-at-[1-9](\+pace-[1-4])?(\+race-[2-9])?";

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    #[test]
    fn the_solver_agrees_with_plain_value_iteration(
        (dice, sides, goal, head_start) in (1..3u64, 2..5u64, 1..14u64, 0..4u32),
        win in prop::sample::select(vec![Win::Reach, Win::LastTurn]),
        specials in prop::collection::vec(SPECIAL, 1..5),
        strategies in prop::array::uniform2(STRATEGY),
    ) {
        let game = rules(dice, sides, goal, &specials);
        let game = game.and_then(|game| game.with_win(win).with_head_start(head_start).ok());
        prop_assume!(game.is_some());
        let game = game.unwrap();
        let states = all_states(&game);
        let chances = value_iteration(&states, strategies.clone().map(|it| it.parse().unwrap()));
        prop_assume!(chances.is_some());
        let chances = chances.unwrap();

        let solution = solve(&game, [&strategies[0], &strategies[1]]).unwrap();
        prop_assert!((solution.first_wins() - chances[0]).abs() < 1e-9);
        for state in &states {
            let Some(found) = solution.choices(&state.game) else { continue };
            let is_first = state.game.mover() == Seat::First;
            let for_mover = |chance: f64| if is_first { chance } else { 1.0 - chance };
            let roll = for_mover(state.value_of_rolling(&chances));
            let hold = for_mover(state.value_of_holding(&chances));
            prop_assert!((found.roll - roll).abs() < 1e-9, "{:?}", state.game);
            prop_assert!((found.hold - hold).abs() < 1e-9, "{:?}", state.game);
            let is_tie = (roll - hold).abs() < 1e-9;
            prop_assert!(is_tie || solution.holds(&state.game) == (hold > roll));
        }
        let turns = solution.expected_turns(Effort::Full, &|_| ()).unwrap();
        prop_assert!((turns / expected_turns(&states, &solution) - 1.0).abs() < 1e-6);
    }
}
