//! What is settled before a game starts: its options, and best play.

use super::players::Players;
use super::solving::solve;
use crate::pig::{Rules, Solution, Strategy};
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
