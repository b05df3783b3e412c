//! What is settled before a game starts: its options, that it can be played, and best play.

use super::players::Players;
use super::solving::solve;
use crate::pig::{HoldRule, Matchup, Points, Rules, Solution, Strategy};
use crate::term::{Console, FacesFlag, Failure};

/// What the flags can change about a game.
pub(super) struct GameOptions<'a> {
    pub players: Players,
    pub gives_hints: bool,
    pub script: Option<Script<'a>>,
}

/// The dice that `--faces` gives.
pub(super) struct Script<'a> {
    pub flag: &'a FacesFlag,
    /// How many whole rolls it lists.
    pub rolls: usize,
}

/// Refuses a game that would run on and on without ending and without asking for a move.
pub(super) fn check_playable(rules: &Rules) -> Result<(), Failure> {
    const MIN_CHANCE: f64 = 1.0 / 10_000.0;
    if rules.chance_to_score().value() < MIN_CHANCE {
        return Err(Failure::usage(
            "under 1 roll in 10,000 scores, so you would hardly ever get a choice; make more rolls \
             score",
        ));
    }
    let hold_at_20 = HoldRule::fixed(Points::of::<20>());
    let is_too_long = || Matchup::with_hold_rules(rules, [hold_at_20; 2]).is_err();
    if rules.chance_of_a_choice().value() < MIN_CHANCE && is_too_long() {
        return Err(Failure::usage(
            "a game would last over a million rolls, and you would hardly ever get a choice; make \
             more rolls score, or lower the goal",
        ));
    }
    Ok(())
}

/// Solves the game for an optimal first player, if hints or an optimal computer need that.
pub(super) fn solve_best_play_if_needed(
    console: &Console,
    rules: &Rules,
    players: Players,
    gives_hints: bool,
) -> Result<Option<Solution>, Failure> {
    let has_optimal_computer =
        players == Players::PersonAndComputer && rules.computer() == Strategy::Optimal;
    if !gives_hints && !has_optimal_computer {
        return Ok(None);
    }
    // A person is assumed to play optimally.
    let second = match players {
        Players::PersonAndComputer => rules.computer(),
        Players::TwoPeople => Strategy::Optimal,
    };
    match solve(console, rules, [Strategy::Optimal, second]) {
        Ok(solution) => Ok(Some(solution)),
        Err(reason) => Err(Failure::usage(format!(
            "{reason}. You can still play without --hint, against --computer hold-at-20"
        ))),
    }
}
