//! The Pig engine and its solver, checked against published values and simulated games.

use dice_core::exact::Event;
use dice_core::pig::{
    Effect, Effort, Game, Matchup, Points, Rules, Seat, Solution, Strategy, Thresholds, Unsolved,
    Win,
};
use dice_core::simulate::Simulation;
use dice_core::stats::Binomial;
use dice_core::{Seed, Threads, Trials};

#[path = "pig_hold_rules.rs"]
mod hold_rules;
#[path = "pig_iteration.rs"]
mod iteration;

const ONE_DIE: &[&str] = &["ones = 1: lose turn"];
const TWO_DICE: &[&str] = &["ones = 2: lose all", "ones = 1: lose turn"];
const BIG_PIG: &[&str] = &["ones = 2: score 25", "ones = 1: lose turn", "doubles: score x2"];
const PIGLET: &[&str] = &["ones = 1: lose turn", "sum = 2: score 1"];
const THIEVES: &[&str] = &["snake eyes: lose 15", "ones = 1: lose turn", "sum = 12: steal 10"];

/// A game whose special rules are each written `when: then`. `None` if it is refused.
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
        for (game, known) in games.iter().zip(known) {
            let found = solve(game.as_ref().unwrap(), strategies).unwrap().first_wins();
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
fn games_that_never_end_or_take_too_long_are_refused() {
    let endless = rules(1, 6, 500, &["ones = 1: lose all"]).unwrap();
    assert_eq!(solve(&endless, ["optimal"; 2]).unwrap_err(), Unsolved::NoConvergence);
    let sinking = rules(1, 6, 100, &["sum odd: lose 50"]).unwrap();
    assert_eq!(solve(&sinking, ["hold-at-5"; 2]).unwrap_err(), Unsolved::NoConvergence);
    let creeping = rules(1, 2, 500, &["ones = 1: lose 1", "twos = 1: score 1, end turn"]).unwrap();
    let rows = std::cell::Cell::new(0);
    let slow = Solution::solve(&creeping, [Strategy::Optimal; 2], Effort::Full, &|_| {
        rows.set(rows.get() + 1)
    });
    assert_eq!(slow.unwrap_err(), Unsolved::TooMuchWork);
    assert!(rows.get() < 1000, "it should be refused within two sweeps");
    let huge = rules(3, 100, 500, TWO_DICE).unwrap();
    let hurried = Solution::solve(&huge, [Strategy::Optimal; 2], Effort::Glance, &|_| ());
    assert_eq!(hurried.unwrap_err(), Unsolved::TooMuchWork);
    let piglet = rules(1, 2, 100, PIGLET).unwrap();
    assert!(Matchup::new(&piglet, &solve(&piglet, ["hold-at-100"; 2]).unwrap()).is_err());
}

#[test]
fn simulated_games_agree_with_the_solver() {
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

#[test]
fn games_with_every_kind_of_rule_match_the_known_odds() {
    let again = ["snake eyes: lose all", "ones = 1: lose turn", "doubles: score sum, roll again"];
    let sixes = ["sixes >= 1: lose turn", "straight: score x3", "all same: score 30, end turn"];
    let last_turn = rules(1, 6, 100, ONE_DIE).map(|game| game.with_win(Win::LastTurn));
    let matches =
        [["optimal"; 2], ["hold-at-20"; 2], ["optimal", "hold-at-15"], ["hold-at-30", "optimal"]];
    for (game, known) in [
        (rules(2, 6, 100, &again), [0.51896893707, 0.51886222932, 0.57066190236, 0.45900928065]),
        (rules(3, 6, 100, &sixes), [0.52857138280, 0.52890701811, 0.56319978746, 0.49165124980]),
        (rules(2, 6, 60, THIEVES), [0.52681451554, 0.53122144029, 0.62231580167, 0.49543518235]),
        (last_turn, [0.52792973292, 0.52862874610, 0.58394695998, 0.46131526282]),
    ] {
        for (strategies, known) in matches.into_iter().zip(known) {
            let found = solve(game.as_ref().unwrap(), strategies).unwrap().first_wins();
            assert!((found - known).abs() < 1e-10, "{strategies:?}: {found} for {known}");
        }
    }
}

/// Each score is a random walk, up or down by 1, that cannot fall below 0. The distribution of the
/// walk's length gives the odds by another method, in a game of hundreds of turns.
#[test]
fn a_long_game_of_small_steps_is_still_exact() {
    let game = rules(1, 2, 25, &["ones = 1: lose 1", "twos = 1: score 1, end turn"]).unwrap();
    let mut chance_of_score = [0.0; 25];
    chance_of_score[0] = 1.0;
    let mut first_wins = 0.0;
    for _turn in 0..20_000 {
        let first_finishes_now = chance_of_score[24] / 2.0;
        let second_has_not_finished: f64 = chance_of_score.iter().sum();
        first_wins += first_finishes_now * second_has_not_finished;
        chance_of_score = std::array::from_fn(|score| {
            let from_below = chance_of_score[score.saturating_sub(1)];
            let from_above = chance_of_score.get(score + 1).unwrap_or(&0.0);
            (from_below + from_above) / 2.0
        });
    }
    assert!((solve(&game, ["optimal"; 2]).unwrap().first_wins() - first_wins).abs() < 1e-8);
}

#[test]
fn a_last_turn_can_make_up_a_billion_points() {
    let game = rules(1, 2, 1, &["ones = 1: lose turn", "twos = 1: score 1000000000"]).unwrap();
    let found = solve(&game.with_win(Win::LastTurn), ["optimal"; 2]).unwrap().first_wins();
    // The first player scores first 2 times in 3. The other then needs two 2s, as a tie loses.
    assert!((found - (2.0 / 3.0 * 0.75 + 1.0 / 3.0 * 0.25)).abs() < 1e-12);
}

#[test]
fn a_matchup_takes_only_its_own_rules_solution() {
    let game = rules(2, 6, 30, TWO_DICE).unwrap();
    let solution = solve(&game, ["optimal"; 2]).unwrap();
    assert!(Matchup::new(&game.clone().with_head_start(5).unwrap(), &solution).is_ok());
    let last_turn = Some(game.with_win(Win::LastTurn));
    for other in [rules(2, 6, 31, TWO_DICE), rules(2, 6, 30, BIG_PIG), last_turn] {
        let other = other.unwrap();
        assert!(!solution.is_for(&other));
        assert!(std::panic::catch_unwind(|| Matchup::new(&other, &solution).is_ok()).is_err());
    }
}

#[test]
#[should_panic(expected = "the game is of other rules")]
fn a_solution_gives_no_advice_on_a_game_with_another_goal() {
    let solution = solve(&rules(1, 6, 20, ONE_DIE).unwrap(), ["optimal"; 2]).unwrap();
    let mut other_game = Game::new(&rules(1, 6, 10, ONE_DIE).unwrap());
    other_game.play(Effect::Score(4));
    solution.holds(&other_game);
}

#[test]
fn a_roll_of_any_numbers_scores_without_overflow() {
    let game = rules(2, 6, 100, BIG_PIG).unwrap();
    assert_eq!(game.effect(&[u32::MAX, 2]), Effect::Score(u32::MAX));
    assert_eq!(game.effect(&[u32::MAX, u32::MAX]), Effect::Score(u32::MAX));
}

#[test]
fn thresholds_are_played_alike_with_and_without_a_solution() {
    let game = rules(2, 6, 60, THIEVES).unwrap();
    let solution = solve(&game, ["hold-at-20", "hold-at-9"]).unwrap();
    let thresholds = [Points::of::<20>(), Points::of::<9>()];
    let hold_rules = thresholds.map(|points| Strategy::hold_at(points).hold_rule().unwrap());
    let [solved, unsolved] =
        [Matchup::new(&game, &solution), Matchup::with_hold_rules(&game, hold_rules)].map(
            |matchup| {
                let mut games = Simulation::new(matchup.unwrap(), Seed(1), Threads::of::<1>());
                games.run_to(Trials::of::<20_000>(), &|_| ()).count(1)
            },
        );
    let exact = Binomial::new(20_000, solution.first_wins());
    assert_eq!(solved, unsolved);
    assert!((solved as f64 - exact.mean()).abs() < 4.0 * exact.deviation());
}

/// Plays the moves, where `None` is a hold. Returns the two scores, the turn's points, whether the
/// mover may hold, and the winner.
fn after(win: Win, moves: &[Option<Effect>]) -> (u32, u32, u32, bool, Option<Seat>) {
    let rules = rules(1, 6, 50, ONE_DIE).unwrap().with_win(win).with_head_start(8).unwrap();
    let mut game = Game::new(&rules);
    for step in moves {
        match *step {
            Some(effect) => game.play(effect),
            None => game.hold(),
        }
    }
    let [first, second] = [Seat::First, Seat::Second].map(|seat| game.score(seat));
    (first, second, game.turn_points(), game.can_hold(), game.winner())
}

#[test]
fn each_effect_does_what_the_manual_says() {
    use Effect::{EndTurn, Lose, LoseTurn, RollAgain, Score, Steal};
    let (first, second) = (Some(Seat::First), Some(Seat::Second));
    for (moves, standing) in [
        (&[Some(RollAgain(4)), None][..], (0, 8, 4, false, None)),
        (&[Some(RollAgain(4)), Some(Score(3))], (0, 8, 7, true, None)),
        (&[Some(RollAgain(50))], (50, 8, 0, false, first)),
        (&[Some(Score(3)), Some(EndTurn(4))], (7, 8, 0, false, None)),
        (&[Some(Score(3)), Some(Steal(5))], (8, 3, 0, false, None)),
        (&[Some(Score(42)), Some(Steal(20))], (50, 0, 0, false, first)),
        (&[Some(LoseTurn), Some(Score(9)), Some(Lose(5))], (0, 3, 0, false, None)),
        (&[Some(LoseTurn), Some(Lose(15))], (0, 0, 0, false, None)),
    ] {
        assert_eq!(after(Win::Reach, moves), standing, "{moves:?}");
    }
    for (moves, standing) in [
        (&[Some(Score(44)), None][..], (52, 8, 44, false, None)),
        (&[Some(Score(45))], (52, 53, 0, false, second)),
        (&[Some(EndTurn(44))], (52, 52, 0, false, first)),
        (&[Some(Score(40)), Some(LoseTurn)], (52, 8, 0, false, first)),
        (&[Some(Score(34)), Some(Steal(5))], (47, 47, 0, false, first)),
        (&[Some(Score(35)), Some(Steal(5))], (47, 48, 0, false, second)),
    ] {
        let moves = [&[Some(Score(52))], moves].concat();
        assert_eq!(after(Win::LastTurn, &moves), standing, "{moves:?}");
    }
}

#[test]
fn the_best_threshold_beats_every_other() {
    let game = rules(2, 6, 30, THIEVES).unwrap();
    let found = Thresholds::against(&game, game.computer(), Effort::Full, &|_| ()).unwrap();
    let chance = |n| solve(&game, [&format!("hold-at-{n}"), "hold-at-20"]).unwrap().first_wins();
    let (best, wins) = found.best().unwrap();
    assert!(found.is_complete());
    assert_eq!(wins, chance(best));
    assert!((1..=31).all(|other| chance(other) <= wins + 1e-9));
}

#[test]
fn the_search_for_the_best_threshold_skips_some_and_finds_the_same() {
    for specials in [ONE_DIE, TWO_DICE, THIEVES] {
        let game = rules(2, 6, 30, specials).unwrap().with_head_start(4).unwrap();
        for second in ["hold-at-12", "hold-at-15+pace-4+race-20", "optimal"] {
            let second = second.parse().unwrap();
            let all = Thresholds::against(&game, second, Effort::Full, &|_| ()).unwrap();
            let searched = Thresholds::search_best(&game, second, Effort::Full, &|_| ()).unwrap();
            assert_eq!(searched.best(), all.best(), "{specials:?} against {second}");
            assert!(searched.is_complete());
            assert!(searched.chances().count() < all.chances().count());
        }
    }
}
