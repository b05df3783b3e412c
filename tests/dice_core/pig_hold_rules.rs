//! Strategies that watch the scores: `hold-at-N+pace-D+race-R`.

use dice_core::pig::{HoldRule, Matchup, Points, Strategy, Unsolved};
use dice_core::simulate::Simulation;
use dice_core::stats::Binomial;
use dice_core::{Seed, Threads, Trials};

use super::{ONE_DIE, THIEVES, TWO_DICE, rules, solve};

/// Neller and Presser's "keep pace and end race" (UMAP Journal 31(1), 2010).
const KEEP_PACE: &str = "hold-at-21+pace-8+race-71";

fn hold_rule(text: &str) -> HoldRule {
    text.parse::<Strategy>().unwrap().hold_rule().unwrap()
}

#[test]
fn a_strategy_prints_as_it_is_parsed() {
    for text in ["optimal", "hold-at-7", "hold-at-7+pace-3", "hold-at-7+race-50", KEEP_PACE] {
        assert_eq!(text.parse::<Strategy>().unwrap().to_string(), text);
    }
    assert_eq!("Hold at 21 + Pace 8 + Race 71".parse::<Strategy>(), KEEP_PACE.parse());
    assert_eq!(Strategy::Hold(hold_rule("hold-at-20")), Strategy::hold_at(Points::of::<20>()));
}

#[test]
fn a_malformed_strategy_is_refused_with_an_example() {
    for text in [
        "hold-at-21+race-71+pace-8",
        "hold-at-21+pace-8+pace-8",
        "hold-at-21+pace-0",
        "hold-at-21+pace--8",
        "hold-at-21+race",
        "hold-at-21+",
        "optimal+pace-8",
        "pace-8",
    ] {
        let message = text.parse::<Strategy>().unwrap_err().to_string();
        assert!(message.contains(KEEP_PACE), "{text}: {message}");
    }
}

#[test]
fn pace_rounds_halves_up_and_never_goes_below_one() {
    let rule = hold_rule("hold-at-5+pace-8");
    let when_behind = [0, 3, 4, 11, 12].map(|deficit| rule.threshold(10, 10 + deficit));
    assert_eq!(when_behind, [5, 5, 6, 6, 7].map(Some));
    let when_ahead = [4, 5, 12, 13, 400].map(|lead| rule.threshold(10 + lead, 10));
    assert_eq!(when_ahead, [5, 4, 4, 3, 1].map(Some));
    assert_eq!(hold_rule("hold-at-1000000000+pace-1").threshold(0, u32::MAX), None);
}

#[test]
fn the_race_starts_when_either_banked_score_reaches_it() {
    let rule = hold_rule("hold-at-20+race-71");
    assert_eq!(rule.threshold(70, 70), Some(20));
    assert_eq!(rule.threshold(71, 0), None);
    assert_eq!(rule.threshold(0, 71), None);
}

/// The known values are from plain value iteration by a separate program.
#[test]
fn keep_pace_and_end_race_has_its_known_odds() {
    let one_die = rules(1, 6, 100, ONE_DIE).unwrap();
    let two_dice = rules(2, 6, 100, TWO_DICE).unwrap();
    for (game, strategies, known) in [
        (&one_die, [KEEP_PACE, "optimal"], 0.51685374978),
        (&one_die, ["optimal", KEEP_PACE], 0.54391846683),
        (&one_die, [KEEP_PACE, "hold-at-20"], 0.57796923704),
        (&two_dice, [KEEP_PACE, "hold-at-20"], 0.5407501899),
        (&two_dice, ["hold-at-20", KEEP_PACE], 0.49872441144),
    ] {
        let found = solve(game, strategies).unwrap().first_wins();
        assert!((found - known).abs() < 1e-10, "{strategies:?}: {found} for {known}");
    }
}

#[test]
fn simulated_games_agree_with_the_solver() {
    let game = rules(2, 6, 60, THIEVES).unwrap();
    let strategies = ["hold-at-15+pace-2+race-35", "hold-at-4+pace-9"];
    let matchup = Matchup::with_hold_rules(&game, strategies.map(hold_rule)).unwrap();
    let mut games = Simulation::new(matchup, Seed(1), Threads::of::<1>());
    let won = games.run_to(Trials::of::<20_000>(), &|_| ()).count(1);
    let exact = Binomial::new(20_000, solve(&game, strategies).unwrap().first_wins());
    assert!((won as f64 - exact.mean()).abs() < 4.0 * exact.deviation());
}

#[test]
fn a_strategy_with_too_many_different_turns_is_refused() {
    let game = rules(2, 6, 500, &["ones = 1: lose turn", "doubles: roll again"]).unwrap();
    let refusal = solve(&game, ["hold-at-20+pace-1", "hold-at-20"]).unwrap_err();
    assert_eq!(refusal, Unsolved::TooMuchWork);
}
