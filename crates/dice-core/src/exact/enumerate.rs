//! The exact distribution of any function that rolls dice, by running it on every possible roll.
//!
//! The rolls form a tree, since each face may decide which die comes next. The function is run once
//! for each path through that tree, in depth-first order.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};

use num_bigint::BigUint;
use num_traits::One;

use super::Distribution;
use super::gcd::lcm;
use super::weights::LARGEST;
use crate::{Roller, Sides};

const MAX_DICE_IN_ONE_RUN: usize = 1000;
const MAX_DICE_IN_ALL: usize = 20_000_000;
const MAX_RESULTS: usize = 1_000_000;

/// Why [`Distribution::of`] could not find a rule's exact odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// One run of the rule rolled more than 1,000 dice.
    #[error(
        "the rule can roll more than 1,000 dice, so it may never end; for exact odds, parse \
         an `Expression` such as \"let r = d6 until r = 6; rolls(r)\", and call its `analyse`"
    )]
    Endless,
    /// Trying every roll takes more than 20 million dice, or gives more than a million results.
    #[error(
        "the rule has too many possible rolls to try them all (the limits are 20 million dice \
         and a million results); simulate it, or write it in dice notation"
    )]
    TooLarge,
    /// The rule asked for different dice after the same faces.
    #[error(
        "the rule rolled different dice after the same faces; it must depend on the dice alone"
    )]
    Inconsistent,
    /// The rule gave this result, which is further from zero than 10^18.
    #[error("the rule gave {0}, which is past the limit of 10^18")]
    OutOfRange(i64),
}

impl Distribution {
    /// The exact odds of a rule: any function that rolls dice and returns a whole number. It may
    /// choose how many dice to roll, and which, from the faces so far.
    ///
    /// ```
    /// use dice_core::exact::Distribution;
    /// use dice_core::{Die, Roller};
    ///
    /// fn reroll_a_one(roller: &mut dyn Roller) -> i64 {
    ///     let mut die = Die::default();
    ///     if die.roll(roller) == 1 {
    ///         die.roll(roller);
    ///     }
    ///     die.face().into()
    /// }
    ///
    /// assert_eq!(Distribution::of(reroll_a_one)?.mean().to_string(), "47/12");
    /// # Ok::<(), dice_core::exact::RuleError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The rule is run on every possible roll, so it must end, and be small: eight six-sided dice
    /// fit, and nine do not. See [`RuleError`]. An endless rule is stopped by unwinding, so a
    /// program built with `panic = "abort"` aborts instead.
    pub fn of(rule: impl Fn(&mut dyn Roller) -> i64) -> Result<Self, RuleError> {
        match panic::catch_unwind(AssertUnwindSafe(|| count_every_path(&rule))) {
            Ok(distribution) => distribution,
            Err(payload) => match payload.downcast::<RuleError>() {
                Ok(error) => Err(*error),
                Err(rules_own_panic) => panic::resume_unwind(rules_own_panic),
            },
        }
    }
}

fn count_every_path(rule: &dyn Fn(&mut dyn Roller) -> i64) -> Result<Distribution, RuleError> {
    // How many paths give each result with each chance, which is kept as its denominator.
    let mut paths = BTreeMap::<(i64, BigUint), u64>::new();
    let mut path = Path::default();
    let mut dice_in_all = 0;
    loop {
        let result = rule(&mut path);
        if path.rolled < path.dice.len() {
            return Err(RuleError::Inconsistent);
        }
        if !(-LARGEST..=LARGEST).contains(&result) {
            return Err(RuleError::OutOfRange(result));
        }
        *paths.entry((result, path.one_in())).or_default() += 1;
        dice_in_all += path.rolled;
        if dice_in_all > MAX_DICE_IN_ALL || paths.len() > MAX_RESULTS {
            return Err(RuleError::TooLarge);
        }
        if !path.advance() {
            break;
        }
    }
    let total = paths.keys().fold(BigUint::one(), |total, (_, one_in)| lcm(&total, one_in));
    let ways = paths.into_iter().map(|((result, one_in), count)| (result, &total / one_in * count));
    Ok(Distribution::new(ways.collect()))
}

/// A roller that replays one path through the tree of rolls, and extends it with ones.
#[derive(Default)]
struct Path {
    dice: Vec<PathDie>,
    /// How many of the dice the present run has rolled.
    rolled: usize,
}

struct PathDie {
    sides: u32,
    face: u32,
    /// The product of the sides of this die and of all before it.
    one_in: BigUint,
}

impl Path {
    /// The path's chance is 1 in this many.
    fn one_in(&self) -> BigUint {
        self.dice.last().map_or_else(BigUint::one, |die| die.one_in.clone())
    }

    /// Moves on to the next path, as an odometer does. Returns false after the last one.
    fn advance(&mut self) -> bool {
        self.rolled = 0;
        while self.dice.pop_if(|die| die.face == die.sides).is_some() {}
        let Some(last) = self.dice.last_mut() else { return false };
        last.face += 1;
        true
    }
}

impl Roller for Path {
    fn roll(&mut self, sides: Sides) -> u32 {
        let sides = sides.get();
        if self.rolled == MAX_DICE_IN_ONE_RUN {
            stop_rule(RuleError::Endless);
        }
        if self.rolled == self.dice.len() {
            self.dice.push(PathDie { sides, face: 1, one_in: self.one_in() * sides });
        }
        let die = &self.dice[self.rolled];
        if die.sides != sides {
            stop_rule(RuleError::Inconsistent);
        }
        self.rolled += 1;
        die.face
    }
}

/// A roller cannot return an error, so it unwinds to [`Distribution::of`]. Nothing is printed.
fn stop_rule(error: RuleError) -> ! {
    panic::resume_unwind(Box::new(error))
}
