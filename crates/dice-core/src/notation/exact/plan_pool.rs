//! Estimates the result and the cost of counting one pool, by the method that
//! [`PoolMethod::choose`] picks. See [`cost`](crate::exact::cost) for how costs were measured.

use num_integer::Integer;

use super::key_layout::KeyLayout;
use super::method::{MemberKinds, PoolMethod};
use super::plan::{Plan, clipped, shape_within};
use super::{patterns, sweep};
use crate::exact::cost::Cost;
use crate::exact::shape::Shape;
use crate::exact::{convolution, keep, keep_mixed, mixture, power};
use crate::notation::bounds::Bounds;
use crate::notation::die_spec::{DieSpec, Faces, MAX_EXTRA_ROLLS};
use crate::notation::pool::{Aggregate, kept_range};
use crate::notation::tree::Pool;

/// Plans the total of a random number of independent rolls.
pub(super) fn repeat(counts: Shape, each: Shape) -> Plan {
    let fewest = counts.low.max(0) as u32;
    let most = counts.high.max(0) as u32;
    let longest = each.times(most);
    let step = if fewest < most { each.step.gcd(&each.low) } else { each.step };
    let Shape { low, high, .. } = longest.union(each.times(fewest));
    let shape = Shape::new(low, high, step, longest.len * counts.len, longest.bits + counts.bits);
    let mut cost = power::cost(each, most);
    if counts.len > 1.0 {
        let rolls_between = each.times((f64::from(most) / counts.len).ceil() as u32);
        cost = cost
            .then(shape.bytes(), convolution::cost(shape, rolls_between).times(counts.len / 2.0));
    }
    Plan { shape: if fewest == most && counts.bits == 0.0 { longest } else { shape }, cost }
}

/// Plans a pool of dice, whose number has the shape `counts`.
pub(super) fn dice(counts: Shape, die: &DieSpec, pool: &Pool, layout: &KeyLayout) -> Plan {
    let whole_die = die_shape(die, die.max_extra_rolls());
    let (members, members_per_die) = if die.explodes_separately() {
        (MemberKinds::Exploding, MAX_EXTRA_ROLLS + 1)
    } else {
        (MemberKinds::Identical(whole_die), 1)
    };
    let scores = score_shape(clipped(whole_die, die.total_bounds()), members_per_die, layout);
    let dice = counts.high.max(0) as u32;
    let bits = whole_die.bits * f64::from(dice);
    let keys = shape_within(layout.bounds(), max_keys(whole_die, pool, layout), bits);

    // These methods are run once for each number of dice, and their results are mixed.
    let for_each_count = |shape: Shape, cost: Cost| {
        if counts.low == counts.high && counts.bits == 0.0 {
            return Plan { shape, cost };
        }
        let (shape, mixing) = mixture::plan(counts, shape_within(layout.bounds(), shape.len, bits));
        Plan { shape, cost: cost.times(counts.len / 2.0 + 0.5).then(shape.bytes(), mixing) }
    };
    let plan = match PoolMethod::choose(members, dice as usize, &pool.keeps, layout) {
        PoolMethod::Convolution => repeat(counts, scores),
        PoolMethod::OrderStatistics(_) => {
            let kept = kept_range(&pool.keeps, dice as usize).len() as u32;
            let cost = keep::cost(scores, whole_die.len, dice, kept);
            for_each_count(keep::shape(scores, dice, kept), cost)
        }
        PoolMethod::Patterns => for_each_count(keys, patterns::cost(whole_die, dice, layout)),
        PoolMethod::Sweep if die.explodes_separately() => {
            let dice = f64::from(dice);
            let compositions = (dice + 1.0) * (f64::from(MAX_EXTRA_ROLLS) * dice / 2.0 + 1.0);
            for_each_count(keys, sweep_cost(die_shape(die, 0), compositions, pool, layout, bits))
        }
        PoolMethod::Sweep => for_each_count(keys, sweep_cost(whole_die, 1.0, pool, layout, bits)),
    };
    Plan { cost: die_cost(die).then(whole_die.bytes(), plan.cost), ..plan }
}

/// Plans a group whose items have these shapes.
pub(super) fn group(items: &[Shape], pool: &Pool, layout: &KeyLayout) -> Plan {
    let any_item = items[1..].iter().fold(items[0], |any, &item| any.union(item));
    let shape = shape_within(layout.bounds(), max_keys(any_item, pool, layout), any_item.bits);
    let cost = match PoolMethod::choose(MemberKinds::Mixed, items.len(), &pool.keeps, layout) {
        PoolMethod::Convolution => {
            let costs =
                items.iter().map(|&item| convolution::cost(shape, score_shape(item, 1, layout)));
            costs.fold(Cost::default(), |all, next| all.then(0.0, next))
        }
        PoolMethod::OrderStatistics(_) => {
            let kept = kept_range(&pool.keeps, items.len()).len();
            let scores = score_shape(any_item, 1, layout);
            keep_mixed::cost(scores, any_item.len, items.len(), kept, any_item.bits)
        }
        PoolMethod::Patterns | PoolMethod::Sweep => {
            let compositions = group_compositions(items, any_item.low);
            sweep_cost(any_item, compositions, pool, layout, any_item.bits)
        }
    };
    Plan { shape, cost }
}

/// About how many combinations of unplaced items a sweep over a group tells apart. Fair dice that
/// start at the `lowest` value merge into one kind on the way down; each other kind multiplies.
fn group_compositions(items: &[Shape], lowest: i128) -> f64 {
    let merges = |item: &&Shape| item.runs == 1.0 && item.low == lowest;
    let mut others: Vec<_> =
        items.iter().filter(|item| !merges(item)).map(|item| (item.low, item.high)).collect();
    others.sort_unstable();
    let kinds = others.chunk_by(|a, b| a == b);
    kinds.map(|kind| kind.len() as f64 + 1.0).product::<f64>() * (others.len() as f64 + 1.0)
}

/// The shape of what one die adds to a key, if the die gives at most this many members.
fn score_shape(die: Shape, members: u32, layout: &KeyLayout) -> Shape {
    let conditions = layout.aggregates().filter(|it| matches!(it, Aggregate::Count(_))).count();
    if conditions == 0 {
        return die;
    }
    let key = |total: i128, count: u32| {
        layout.key(
            |aggregate| if aggregate == Aggregate::Total { total as i64 } else { count.into() },
        )
    };
    // Each condition cuts the faces in at most two places.
    let face_classes = (2.0 * conditions as f64 + 1.0).min(die.len);
    let scores_of_one = if layout.has(Aggregate::Total) { die.len } else { face_classes };
    let bounds = Bounds { low: key(die.low, 0), high: key(die.high, members) };
    shape_within(bounds, scores_of_one * f64::from(members * members), die.bits)
}

/// At most how many keys a pool of such members has.
fn max_keys(member: Shape, pool: &Pool, layout: &KeyLayout) -> f64 {
    let size = pool.kept_size().high as u32;
    let values_of = |aggregate| match aggregate {
        Aggregate::Total => member.union(Shape::new(0, 0, 0, 1.0, 0.0)).times(size).len,
        Aggregate::Nth(_) | Aggregate::Lowest => member.len,
        Aggregate::Distinct | Aggregate::Run => member.len.min(f64::from(size)) + 1.0,
        Aggregate::Count(_) | Aggregate::Match => f64::from(size) + 1.0,
    };
    layout.aggregates().map(values_of).product::<f64>().min(multisets_up_to(member, size))
}

/// In how many ways at most `size` such members can fall, ignoring their order.
fn multisets_up_to(member: Shape, size: u32) -> f64 {
    Shape { len: member.len + 1.0, ..member }.multisets(size)
}

/// `compositions` is the factor by which the kinds of member multiply the sweep's states.
fn sweep_cost(
    member: Shape,
    compositions: f64,
    pool: &Pool,
    layout: &KeyLayout,
    bits: f64,
) -> Cost {
    let size = pool.size().high as usize;
    let kept = kept_range(&pool.keeps, size);
    // How many members are placed before the rest no longer matter.
    let depth = match layout.deepest_rank() as usize {
        0 => kept.end.min(size - kept.start),
        rank if layout.has_only_ranks() => size - kept.end + rank,
        _ => size - kept.start,
    };
    // A state also holds the run that is under way.
    let run_factor =
        if layout.has(Aggregate::Run) { member.len.min(size as f64) / 2.0 } else { 1.0 };
    // A match of any size can come up early, whereas totals and counts grow steadily.
    let match_factor = if layout.has(Aggregate::Match) { 2.5 } else { 1.0 };
    // On average, half the members are placed and half the keys can be reached.
    let by_keys = depth as f64 * max_keys(member, pool, layout) * run_factor * match_factor / 4.0;
    let states = compositions * by_keys.min(multisets_up_to(member, depth as u32));
    let step = sweep::step_cost(states, bits / 64.0);
    let steps_per_state = member.len * (size as f64 - depth as f64 / 2.0 + 1.0) / 2.0;
    Cost { nanos: states * steps_per_state * step.nanos, bytes: 2.0 * states * step.bytes }
}

/// The cost of listing the values of one die, with its rerolls and explosions.
pub(super) fn die_cost(die: &DieSpec) -> Cost {
    let roll = die_shape(die, 0);
    let whole_die = die_shape(die, die.max_extra_rolls());
    let listing =
        Cost { nanos: whole_die.len.max(roll.len) * 250.0, bytes: 2.0 * whole_die.bytes() };
    if explodes_on_at_most_one_value(die) {
        return listing;
    }
    listing.then(0.0, convolution::cost(whole_die, roll).times((MAX_EXTRA_ROLLS + 1).into()))
}

fn explodes_on_at_most_one_value(die: &DieSpec) -> bool {
    die.exploding_bounds().low == die.exploding_bounds().high
}

/// The shape of one die after its rerolls and up to this many extra rolls.
fn die_shape(die: &DieSpec, extra_rolls: u32) -> Shape {
    let roll = roll_shape(die);
    if extra_rolls == 0 {
        return Shape { runs: roll.runs.min(roll.len), ..roll };
    }
    let rolls = f64::from(extra_rolls + 1);
    let low = i128::from(die.total_bounds().low);
    let high = i128::from(die.total_bounds().high);
    let bits = roll.bits * rolls;
    if !explodes_on_at_most_one_value(die) {
        let len = roll.multisets(extra_rolls + 1) * rolls;
        return Shape::new(low, high, roll.step.gcd(&roll.low), len, bits);
    }
    // Each explosion shifts a copy of one roll by the exploding value.
    let step = roll.step.gcd(&die.exploding_bounds().high.into());
    let shape = Shape::new(low, high, step, f64::from(die.faces.sides().get()) * rolls, bits);
    Shape { runs: shape.len.min(roll.runs * rolls + 1.0), ..shape }
}

/// The shape of one roll. A clamp does not shorten it, since every side is still visited.
fn roll_shape(die: &DieSpec) -> Shape {
    let top = i128::from(die.faces.top());
    let sides = f64::from(die.faces.sides().get());
    let bits = (die.ways() as f64).log2();
    let unclamped = match &die.faces {
        Faces::Numbered(_) => {
            // The faces that are rerolled are one run, with a run on either side.
            let runs = if die.reroll.is_some() { 3.0 } else { 1.0 };
            Shape { runs, ..Shape::new(1, top, 1, sides, bits) }
        }
        Faces::Listed(_, values) => {
            let values = values.iter().map(|&value| i128::from(value));
            let low = values.clone().fold(top, i128::min);
            let step = values.fold(0, |step, value| (top - value).gcd(&step));
            Shape { runs: sides, ..Shape::new(low, top, step, sides, bits) }
        }
    };
    if die.clamp.is_none() {
        return unclamped;
    }
    Shape { bits, ..unclamped.union(shape_within(die.roll_bounds(), 1.0, 0.0)) }
}
