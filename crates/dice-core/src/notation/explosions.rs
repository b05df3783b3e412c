//! The odds of lines with exploding dice, which have no last roll to count.
//!
//! Each die is counted to a [`Depth`], and the rolls that go deeper are left out. Such a trial can
//! differ from a real one only if one of its dice goes deeper. So no chance is off by more than the
//! chance of that for one die, times the mean number of dice in a trial. (The dice of one pool share
//! their allowance, which takes fewer explosions in all.) A loop or a `given`
//! condition adds to that number, which is known only after counting. The line is therefore counted
//! again, deeper, until the error is small enough.

use super::bounds::Bounds;
use super::diagnostic::{Diagnostic, Severity};
use super::die_spec::{Depth, DieSpec};
use super::exact::{self, LineOdds, Meter, TrialOdds};
use super::intervals::left_out_range;
use super::syntax::parse_to_depth;
use super::tree::{NodeKind, Tree};
use crate::exact::{CHANCE_ERROR, Distribution};

/// The most by which a mean may be off. It asks for more depth only if results are billions apart.
const MEAN_ERROR: f64 = 1e-6;

/// The time allowed to look deeper for rolls that meet a condition which seems impossible.
const SEARCH_NANOS: f64 = 0.3e9;

/// Counts a line, as [`exact::count`] does. `tree` was parsed from `text`.
pub(super) fn count(text: &str, tree: &Tree, meter: &Meter) -> Result<LineOdds, Diagnostic> {
    if tree.exploding_dice() == 0.0 {
        return exact::count(tree, meter);
    }
    let line = ExplodingLine { text, tree };
    // This guess spares most lines a second count.
    let likely_steps = if tree.has_loop() || tree.given.is_some() { 1000.0 } else { 1.0 };
    let mut depth = Depth(CHANCE_ERROR / (tree.exploding_dice() * likely_steps));
    loop {
        let (counted_tree, odds) = line.count_from(&mut depth, meter)?;
        let bounds = line.bounds_beyond(depth);
        let distance = line.distance_to_left_out(&odds.distribution, bounds);
        let left_over = left_over_per_pass(&counted_tree) * odds.trials.expected_steps;
        let allowed = CHANCE_ERROR.min(MEAN_ERROR / distance);
        if left_over <= allowed {
            let results = bounds.low..=bounds.high;
            let left_out = left_out_range(&counted_tree, &counted_tree.body);
            let distribution =
                odds.distribution.leaving_out(left_over, distance, results, left_out);
            let trials = with_condition_error(odds.trials, &counted_tree);
            return Ok(LineOdds { distribution, trials });
        }
        let dice_per_trial = counted_tree.exploding_dice() * odds.trials.expected_steps;
        // The 10 leaves room for the number of dice to grow with the depth.
        let needed = Depth(allowed / dice_per_trial / 10.0);
        if !needed.is_deeper_than(depth) {
            let cause = "This depends on explosions that are too rare to follow.";
            return Err(Diagnostic::too_costly(tree.body.span.start, cause));
        }
        depth = needed;
    }
}

/// What is known about the trials of a line, as [`exact::trial_odds`] finds it.
pub(super) fn trial_odds(tree: &Tree) -> Result<TrialOdds, Diagnostic> {
    Ok(with_condition_error(exact::trial_odds(tree)?, tree))
}

struct ExplodingLine<'a> {
    text: &'a str,
    /// The line at [`Depth::NEVER_PASSED`].
    tree: &'a Tree,
}

impl ExplodingLine<'_> {
    /// Counts the line at `depth`. Where that finds an error, such as a condition that no roll
    /// meets, it briefly tries greater depths, and changes `depth` to the one that works.
    fn count_from(&self, depth: &mut Depth, meter: &Meter) -> Result<(Tree, LineOdds), Diagnostic> {
        let error = match self.count_at(*depth, meter) {
            Err(error) if error.severity == Severity::Invalid => error,
            settled => return settled,
        };
        let search_meter = Meter::limited_to(SEARCH_NANOS);
        while depth.doubled().is_deeper_than(*depth) {
            *depth = depth.doubled();
            match self.count_at(*depth, &search_meter) {
                Ok(counted) => return Ok(counted),
                Err(reason) if reason.severity == Severity::TooCostly => break,
                Err(_) => {}
            }
        }
        Err(error)
    }

    fn count_at(&self, depth: Depth, meter: &Meter) -> Result<(Tree, LineOdds), Diagnostic> {
        // A line may be valid only at some depths, as `d6!kh30` is, but it is valid at its own.
        let tree = parse_to_depth(self.text, depth).unwrap_or_else(|_| self.tree.clone());
        let odds = exact::count(&tree, meter)?;
        Ok((tree, odds))
    }

    /// The range of the results, with room for the rolls that `depth` leaves out.
    fn bounds_beyond(&self, depth: Depth) -> Bounds {
        let deeper = parse_to_depth(self.text, depth.doubled());
        deeper.as_ref().unwrap_or(self.tree).body.bounds
    }

    /// A generous estimate of how far the results that were left out lie from those counted.
    fn distance_to_left_out(&self, counted: &Distribution, bounds: Bounds) -> f64 {
        if matches!(self.tree.body.kind, NodeKind::Steps(_)) {
            return 10.0 * (counted.mean().value() + counted.deviation().value());
        }
        let counted_width = counted.max().abs_diff(counted.min()) as f64;
        // The bounds of a loop may be a limit that is far from any result.
        let width = if self.tree.has_loop() { 0 } else { bounds.high.abs_diff(bounds.low) };
        (width as f64).max(2.0 * counted_width).max(1.0)
    }
}

/// At most the chance that some die goes past its depth in one pass through the line.
fn left_over_per_pass(tree: &Tree) -> f64 {
    tree.max_sum_over_dice(&DieSpec::chance_past_depth)
}

fn with_condition_error(mut trials: TrialOdds, tree: &Tree) -> TrialOdds {
    if let Some(condition) = &tree.given
        && tree.exploding_dice() > 0.0
    {
        trials.condition_chance = trials.condition_chance.map(|chance| {
            if chance == 1.into() && !left_out_range(tree, condition).contains(&0) {
                return chance;
            }
            let steps_per_attempt = (trials.expected_steps * chance.value()).max(1.0);
            chance.with_error(left_over_per_pass(tree) * steps_per_attempt)
        });
    }
    trials
}
