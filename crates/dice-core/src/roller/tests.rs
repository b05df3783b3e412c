//! Statistical tests that the seeded dice are fair. Each also checks that a loaded die would fail.

use super::BATCH_SIZE;
use crate::stats::{Estimate, Fit};
use crate::{PairOfDice, Roller, Seed, Seeded, Sides};

/// Makes the dice of a seed and a batch.
type MakeDice = fn(u64, u64) -> Box<dyn Roller>;

fn fair(seed: u64, batch: u64) -> Box<dyn Roller> {
    Box::new(Seeded::for_batch(Seed(seed), batch))
}

fn loaded(seed: u64, batch: u64) -> Box<dyn Roller> {
    Box::new(Loaded { faces: fair(seed, batch), when_to_cheat: fair(!seed, batch) })
}

/// Dice that are forced to their top face on one roll in fifty.
struct Loaded {
    faces: Box<dyn Roller>,
    when_to_cheat: Box<dyn Roller>,
}

impl Roller for Loaded {
    fn roll(&mut self, sides: Sides) -> u32 {
        const D50: Sides = Sides::new(50).unwrap();
        if self.when_to_cheat.roll(D50) == 1 { sides.get() } else { self.faces.roll(sides) }
    }
}

/// A two-sided chi-square test of values from 0 to `cells - 1`. It fails if they are too uneven, or
/// too even, at the level of 1 in 10,000.
fn is_uniform(cells: u32, samples: u64, mut sample: impl FnMut(u64) -> u32) -> bool {
    let mut counts = vec![0; cells as usize];
    for index in 0..samples {
        counts[sample(index) as usize] += 1;
    }
    let expected = samples as f64 / f64::from(cells);
    let fit = Fit::of(counts.into_iter().map(|count| (count, expected))).unwrap();
    (1e-4..1.0 - 1e-4).contains(&fit.p_value)
}

fn pairs_are_uniform(sides: Sides, samples: u64, mut pair: impl FnMut(u64) -> [u32; 2]) -> bool {
    is_uniform(sides.get().pow(2), samples, |index| {
        let [first, second] = pair(index);
        (first - 1) * sides.get() + second - 1
    })
}

fn assert_only_fair_dice_pass(passes: impl Fn(MakeDice, Sides) -> bool) {
    for count in [2, 6, 7, 20, 100] {
        let sides = Sides::new(count).unwrap();
        assert!(passes(fair, sides), "a fair d{count} failed");
        assert!(!passes(loaded, sides), "a loaded d{count} passed");
    }
}

/// Tests the first faces of two streams, which a poor mix of seed and batch would make dependent.
/// `streams` gives the seed and the batch of each.
fn assert_streams_are_independent(streams: fn(u64) -> [(u64, u64); 2]) {
    assert_only_fair_dice_pass(|make_dice, sides| {
        pairs_are_uniform(sides, 200_000, |index| {
            streams(2 * index).map(|(seed, batch)| make_dice(seed, batch).roll(sides))
        })
    });
}

#[test]
fn faces_are_uniform() {
    assert_only_fair_dice_pass(|make_dice, sides| {
        let mut roller = make_dice(1, 0);
        is_uniform(sides.get(), 500_000, |_| roller.roll(sides) - 1)
    });
}

#[test]
fn successive_pairs_are_uniform() {
    // Skipping one face makes some pairs span two words.
    for skip_a_face in [false, true] {
        assert_only_fair_dice_pass(|make_dice, sides| {
            let mut roller = make_dice(1, 0);
            if skip_a_face {
                roller.roll(sides);
            }
            pairs_are_uniform(sides, 500_000, |_| [roller.roll(sides), roller.roll(sides)])
        });
    }
}

#[test]
fn neighbouring_seeds_are_independent() {
    assert_streams_are_independent(|n| [(n, 0), (n + 1, 0)]);
}

#[test]
fn neighbouring_batches_are_independent() {
    assert_streams_are_independent(|n| [(1, n), (1, n + 1)]);
}

#[test]
fn the_next_seed_does_not_roll_the_next_batch() {
    assert_streams_are_independent(|n| [(n, 1), (n + 1, 0)]);
}

/// Reaching the end of a batch is slow, so there are only 360 samples. They could not detect the
/// slight load of [`Loaded`], so the control here is a batch that often repeats the last one's face.
#[test]
fn the_last_face_of_a_batch_is_independent_of_the_next_batch() {
    const SAMPLES: u64 = 360;
    let last_and_next: Vec<[u32; 2]> =
        (0..SAMPLES).map(|batch| [last_face(batch), fair(1, batch + 1).roll(Sides::SIX)]).collect();
    assert!(pairs_are_uniform(Sides::SIX, SAMPLES, |batch| last_and_next[batch as usize]));

    let repeating_one_time_in_four = |batch: u64| {
        let [last, next] = last_and_next[batch as usize];
        [last, if batch.is_multiple_of(4) { last } else { next }]
    };
    assert!(!pairs_are_uniform(Sides::SIX, SAMPLES, repeating_one_time_in_four));
}

/// The last face of a batch that rolls one d6 in each trial.
fn last_face(batch: u64) -> u32 {
    let mut roller = Seeded::for_batch(Seed(1), batch);
    let per_word = u64::from(Sides::SIX.per_word);
    for _ in 0..(BATCH_SIZE - 1) / per_word {
        roller.next_word(Sides::SIX);
    }
    for _ in 0..(BATCH_SIZE - 1) % per_word {
        roller.roll(Sides::SIX);
    }
    roller.roll(Sides::SIX)
}

#[test]
fn intervals_cover_the_exact_value_95_times_in_100() {
    let seeds_covered = |make_dice: MakeDice| {
        let is_covered = |&seed: &u64| {
            let mut roller = make_dice(seed, 0);
            let box_cars = (0..4000).filter(|_| PairOfDice::default().roll(&mut *roller) == 12);
            Estimate::new(box_cars.count() as u64, 4000).interval().contains(&(1.0 / 36.0))
        };
        (0..2000).filter(is_covered).count()
    };
    // 1,900 of 2,000, give or take four standard deviations.
    let about_95_percent = 1861..=1939;
    assert!(about_95_percent.contains(&seeds_covered(fair)));
    assert!(!about_95_percent.contains(&seeds_covered(loaded)));
}
