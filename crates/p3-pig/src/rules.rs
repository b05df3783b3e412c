//! The rules of `game` again, as data. The screen prints them, and the solver works out the exact
//! odds from them. They decide nothing in a game, and a test in `game` checks that the two agree.

use dice_core::pig::{
    Compare, DiceCount, Goal, Points, Rules, SideCount, Special, Strategy, Then, When,
};

use crate::game::GOAL;
use crate::players::COMPUTER_HOLDS_AT;

/// Two-dice Pig, as the handout describes it.
pub fn two_dice_pig() -> Rules {
    let special_rolls = vec![
        Special { when: When::Ones(Compare::Exactly, 2), then: Then::LoseAll },
        Special { when: When::Ones(Compare::Exactly, 1), then: Then::LoseTurn },
    ];
    let goal = Goal::of::<{ GOAL as u64 }>();
    let computer = Strategy::HoldAt(Points::of::<{ COMPUTER_HOLDS_AT as u64 }>());
    Rules::new(DiceCount::of::<2>(), SideCount::of::<6>(), goal, special_rolls)
        .expect("a roll without a 1 scores, so the rules are valid")
        .with_computer(computer)
}
