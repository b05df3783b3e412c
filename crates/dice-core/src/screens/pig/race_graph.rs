//! The graph that ends a game: both scores after each turn.

use super::players::Players;
use super::scoreboard::Scoreboard;
use crate::pig::Seat;
use crate::term::{Plot, Unit};

/// `history` holds the scores at the start of the game and after every turn.
pub(super) fn race_graph(history: &[Scoreboard], players: Players, goal: u32) -> Plot {
    let scores_of = |seat: Seat| {
        let scores = history.iter().map(move |scoreboard| f64::from(scoreboard.score(seat)));
        (0..).zip(scores)
    };
    let first = players.labels(Seat::First);
    let second = players.labels(Seat::Second);
    Plot::new(format!("The race to {goal}"), "turn", Unit::Points)
        .level("goal", goal.into())
        .dashed(&second.name.to_lowercase(), scores_of(Seat::Second))
        .styled(second.style)
        .line(&first.name.to_lowercase(), scores_of(Seat::First))
        .styled(first.style)
}
