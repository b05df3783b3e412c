//! The value of one turn: the mover's chance of winning the game from it.
//!
//! A bust may hand over the dice with the scores unchanged, so its value is not known until the
//! other player's turn is solved too. A turn's value is therefore kept as a linear function of it.

use super::transitions::Transitions;

/// A chance of winning, as a linear function of the chance after a bust.
#[derive(Clone, Copy, Debug)]
pub(super) struct TurnValue {
    /// The chance of not busting in this turn, and then winning.
    pub win_without_bust: f64,
    /// The chance of not busting. It can be tiny, and its complement would lose its digits.
    pub no_bust: f64,
}

impl TurnValue {
    /// The value of a turn that has ended without a bust.
    pub(super) const fn ended(chance_to_win: f64) -> Self {
        Self { win_without_bust: chance_to_win, no_bust: 1.0 }
    }

    /// The chance of winning, if it is `after_bust` after a bust.
    #[inline]
    pub(super) fn given_bust(self, after_bust: f64) -> f64 {
        self.win_without_bust + (1.0 - self.no_bust) * after_bust
    }

    /// Composes two functions: this one, where the value of a bust is itself `after_bust`.
    #[inline]
    pub(super) fn compose(self, after_bust: Self) -> Self {
        Self {
            win_without_bust: self.given_bust(after_bust.win_without_bust),
            no_bust: self.no_bust + (1.0 - self.no_bust) * after_bust.no_bust,
        }
    }
}

/// The value of each way to end a turn, against one score of the opponent's.
pub(super) struct Payoffs<'a> {
    pub transitions: &'a Transitions,
    /// The opponent's chance on getting the dice, by the score that the mover is left with.
    pub opponent_wins: &'a [f64],
    /// [`Transitions::banking`] at each total. It may be empty if no roll banks the turn.
    pub banking: &'a [f64],
}

impl Payoffs<'_> {
    /// The mover's chance after passing the dice with this banked score.
    #[inline]
    pub(super) fn holding(&self, total: usize) -> f64 {
        1.0 - self.opponent_wins[total]
    }

    /// The value of any bust from this score, as a function of the value of a bust that costs no
    /// banked points. Those that do cost some lead to other scores, whose values are at hand.
    #[inline]
    pub(super) fn busting(&self, score: usize) -> TurnValue {
        let mut value = TurnValue { win_without_bust: 0.0, no_bust: 0.0 };
        for penalty in &self.transitions.penalties[score] {
            value.win_without_bust += penalty.share_of_busts * self.holding(penalty.score_left);
            value.no_bust += penalty.share_of_busts;
        }
        value
    }
}
