//! The complete written description that the handout asks for. `p6-own-pig rules` prints it.
//!
//! The rules take their numbers from `game`. The sample turn and the reasons are written by hand,
//! and tests check their figures.

use dice_core::Seed;
use dice_core::term::{Console, Failure};
use dice_core::text::{commas, percent};

use crate::extras::exact_chance;
use crate::game::{
    BARE_GROUND_MAX_SUM, BLACK_TRUFFLE_MIN_SUM, COMPUTER_HOLDS_AT, GOAL, HEAD_START,
    NUMBER_OF_DICE, SIDES, WHITE_TRUFFLE_POINTS,
};
use crate::prediction::{GAMES, count_wins};

/// Prints the description: the rules first, and then the arithmetic.
pub fn show(console: &mut Console) -> Result<(), Failure> {
    // Unless --seed asks for other simulated games, the description is the same every time.
    let seed = if console.is_replay() { console.seed() } else { Seed(1) };
    let parts = [rules_in_full(), SAMPLE_TURN.into(), REASONS.into(), chance_of_winning(seed)?];
    console.say(parts.join("\n\n"))
}

/// The rules as the player reads them before a game.
pub fn rules_in_short() -> String {
    let sides = SIDES.get();
    let special_rolls = special_rolls();
    format!(
        "\
Truffle Hunt: the first to {GOAL} wins. Roll {NUMBER_OF_DICE} dice of {sides} sides; you go first.
{special_rolls}
- any other roll: score its sum; roll again, or hold to keep the turn's points
The first line that matches a roll decides it.
The computer starts with {HEAD_START} points."
    )
}

fn rules_in_full() -> String {
    let sides = SIDES.get();
    let special_rolls = special_rolls();
    format!(
        "\
Truffle Hunt
You are a pig, digging for truffles in a forest where a wild boar lives.

How to play
You and the computer take turns, and you go first. The computer starts with {HEAD_START} points \
banked. A turn starts with a roll of all the dice, and the points that a roll scores are added to \
the turn. Unless the roll ends the turn, you then either roll again or hold. Holding banks the \
turn's points and passes the dice.

(a) Number of dice: {NUMBER_OF_DICE}
(b) Sides on each die: {sides}

(c) When the computer stops
The computer holds as soon as its turn has {COMPUTER_HOLDS_AT} points or more. With less, it rolls \
again, unless it has won.

(d) Special rolls
The first line that matches a roll decides it.
{special_rolls}
- any other roll: score its sum

(e) How to win
A player wins as soon as their banked and turn points together reach {GOAL}, and nobody rolls \
after that."
    )
}

fn special_rolls() -> String {
    format!(
        "\
- Wild boar, exactly three 1s: lose the whole score; the turn ends
- White truffle, all dice alike: score {WHITE_TRUFFLE_POINTS}
- Bare ground, a sum of at most {BARE_GROUND_MAX_SUM}: lose the turn's points; the turn ends
- Black truffle, a sum of at least {BLACK_TRUFFLE_MIN_SUM}: score twice the sum"
    )
}

const SAMPLE_TURN: &str = "\
A sample turn
- You roll [3] [5] [3] and score its sum. The turn has 11 points.
- You roll [4] [5] [6], a Black truffle, and score 30. The turn has 41 points.
- You hold, and bank 41 points. A Bare ground would have lost them all.";

const REASONS: &str = "\
Why these rules
Three dice are the fewest that make a triple rare, and they are still quick to add up. They have \
six sides because every classroom has such dice. They can fall in 216 ways:
- Wild boar: 1 way. It is rare, but no lead is safe.
- White truffle: 5 ways. It gives a whole good turn in one roll.
- Bare ground: 54 ways. That is exactly 1 roll in 4, so the risk is easy to judge.
- Black truffle: 18 ways. It gives whoever is behind a reason to keep rolling.
- any other roll: 138 ways.

A roll gains 10.7 points on average, and loses the turn 55 times in 216. So another roll gains \
more than it risks until the turn has about 42 points, or a little sooner with many points banked \
for a Wild boar to take. The computer stops at a round number near \
that, which is easy for a person to copy. The goal is far enough for a comeback, and near enough \
to reach in minutes. The head start cancels the advantage of going first, so no coin toss is \
needed.";

fn chance_of_winning(seed: Seed) -> Result<String, Failure> {
    let simulated = percent(count_wins(seed) as f64 / GAMES as f64, 2);
    let exact = percent(exact_chance()?, 2);
    let games = commas(GAMES);
    Ok(format!(
        "\
The chance of winning
If you hold as the computer does, you win {simulated} of simulated games, and the exact chance is \
{exact}.
- Simulated: the program plays {games} games with seed {seed} and counts your wins, which usually \
comes within 1 percentage point of the exact chance.
- Exact: the chance at each pair of scores is the weighted average of the chances after every \
possible turn, and the library's solver repeats that calculation until the chances stop changing."
    ))
}
