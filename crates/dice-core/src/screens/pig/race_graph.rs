//! The graph that ends a game: both scores after each turn.

use super::players::Players;
use super::position::Position;
use crate::pig::Seat;
use crate::term::{Plot, Unit};

/// `history` holds the position at the start of the game and after every turn.
pub(super) fn race_graph(history: &[Position], players: Players, goal: u32) -> Plot {
    let scores_of = |seat: Seat| {
        let scores = history.iter().map(move |position| f64::from(position.score(seat)));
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
