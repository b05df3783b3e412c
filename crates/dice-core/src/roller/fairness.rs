//! Evidence that the seeded dice are fair, and that each piece of it would catch a loaded die.

use super::BATCH_SIZE;
use crate::stats::{Estimate, Fit};
use crate::{PairOfDice, Roller, Seed, Seeded, Sides};

/// Makes the dice of a seed and a batch.
type Dice = fn(u64, u64) -> Box<dyn Roller>;

fn fair(seed: u64, batch: u64) -> Box<dyn Roller> {
    Box::new(Seeded::for_batch(Seed(seed), batch))
}

/// Forced to its top face one roll in fifty.
fn loaded(seed: u64, batch: u64) -> Box<dyn Roller> {
    struct Loaded(Box<dyn Roller>, Box<dyn Roller>);
    impl Roller for Loaded {
        fn roll(&mut self, sides: Sides) -> u32 {
            if self.1.roll(Sides::new(50).unwrap()) == 1 { sides.get() } else { self.0.roll(sides) }
        }
    }
    Box::new(Loaded(fair(seed, batch), fair(!seed, batch)))
}

/// Passes unless the counts are uneven, or suspiciously even, at the level of 1 in 10,000.
fn are_even(cells: u32, samples: u64, mut sample: impl FnMut(u64) -> u32) -> bool {
    let mut counts = vec![0; cells as usize];
    (0..samples).for_each(|n| counts[sample(n) as usize] += 1);
    let expected = samples as f64 / f64::from(cells);
    let fit = Fit::of(counts.into_iter().map(|count| (count, expected))).unwrap();
    (1e-4..1.0 - 1e-4).contains(&fit.p_value)
}

fn pairs_are_even(sides: Sides, samples: u64, mut pair: impl FnMut(u64) -> [u32; 2]) -> bool {
    are_even(sides.get().pow(2), samples, |n| {
        let [first, second] = pair(n);
        (first - 1) * sides.get() + second - 1
    })
}

fn tells_fair_from_loaded(passes: impl Fn(Dice, Sides) -> bool) {
    for count in [2, 6, 7, 20, 100] {
        let sides = Sides::new(count).unwrap();
        assert!(passes(fair, sides), "a fair d{count} failed");
        assert!(!passes(loaded, sides), "a loaded d{count} passed");
    }
}

/// The opening faces of two streams, which a poor mix of seed and batch would tie together.
fn streams_are_unrelated(streams: fn(u64) -> [(u64, u64); 2]) {
    tells_fair_from_loaded(|dice, sides| {
        pairs_are_even(sides, 200_000, |n| {
            streams(2 * n).map(|(seed, batch)| dice(seed, batch).roll(sides))
        })
    });
}

#[test]
fn faces_are_even() {
    tells_fair_from_loaded(|dice, sides| {
        let mut roller = dice(1, 0);
        are_even(sides.get(), 500_000, |_| roller.roll(sides) - 1)
    });
}

#[test]
fn successive_pairs_are_even() {
    // Starting one face in makes the pairs straddle the ends of words too.
    for skipped in [0, 1] {
        tells_fair_from_loaded(|dice, sides| {
            let mut roller = dice(1, 0);
            (0..skipped).for_each(|_| _ = roller.roll(sides));
            pairs_are_even(sides, 500_000, |_| [(); 2].map(|()| roller.roll(sides)))
        });
    }
}

#[test]
fn neighbouring_seeds_are_unrelated() {
    streams_are_unrelated(|n| [(n, 0), (n + 1, 0)]);
}

#[test]
fn neighbouring_batches_are_unrelated() {
    streams_are_unrelated(|n| [(1, n), (1, n + 1)]);
}

#[test]
fn the_next_seed_does_not_roll_the_next_batch() {
    streams_are_unrelated(|n| [(n, 1), (n + 1, 0)]);
}

#[test]
fn the_last_face_of_a_batch_says_nothing_of_the_next() {
    assert!(pairs_are_even(Sides::SIX, 360, |batch| {
        let mut roller = Seeded::for_batch(Seed(1), batch);
        let last = (0..BATCH_SIZE).fold(0, |_, _| roller.roll(Sides::SIX));
        [last, fair(1, batch + 1).roll(Sides::SIX)]
    }));
}

#[test]
fn intervals_cover_the_exact_value_95_times_in_100() {
    let covering = |dice: Dice| {
        let covers = |&seed: &u64| {
            let mut roller = dice(seed, 0);
            let box_cars = (0..4000).filter(|_| PairOfDice::default().roll(&mut *roller) == 12);
            Estimate::new(box_cars.count() as u64, 4000).interval().contains(&(1.0 / 36.0))
        };
        (0..2000).filter(covers).count()
    };
    // 1,900 of 2,000, give or take four standard deviations.
    let about_95_percent = 1861..=1939;
    assert!(about_95_percent.contains(&covering(fair)));
    assert!(!about_95_percent.contains(&covering(loaded)));
}
