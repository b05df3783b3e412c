//! What a seed rolls, on every path and any number of threads.
//!
//! The pinned values were worked out by a separate program, written from the README's
//! specification. They are a promise: a change that alters them breaks every saved seed.

mod engine;
mod luck;

use dice_core::notation::Expression;
use dice_core::simulate::{Experiment, FixedDice, Simulation, Tally};
use dice_core::{Die, PairOfDice, Roller, Seed, Seeded, Sides, Threads, Trials};

fn pair() -> FixedDice<2> {
    FixedDice::new(|roller| PairOfDice::default().roll(roller))
}

fn run(experiment: impl Experiment<Tally = Tally>, threads: u64, stops: &[u64]) -> Tally {
    let mut simulation = Simulation::new(experiment, Seed(42), Threads::new(threads).unwrap());
    stops.iter().for_each(|&stop| _ = simulation.run_to(Trials::new(stop).unwrap(), &|_| ()));
    simulation.into_tally()
}

/// An experiment with its bulk path taken away.
struct Readable<E>(E);

impl<E: Experiment> Experiment for Readable<E> {
    type Tally = E::Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut E::Tally) {
        self.0.trial(roller, tally);
    }
}

fn paths_agree<E: Experiment<Tally = Tally>>(experiment: impl Fn() -> E) {
    let mut readable = Simulation::new(Readable(experiment()), Seed(42), Threads::of::<1>());
    // 1,048,576 is the end of the fourth batch.
    for trials in [1_000_001, 1_048_575, 1_048_576, 1_048_577, 1_600_003] {
        let expected = readable.run_to(Trials::new(trials).unwrap(), &|_| ());
        assert_eq!(expected.trials(), trials);
        assert_eq!(&run(experiment(), 1, &[trials]), expected);
        assert_eq!(&run(experiment(), 3, &[trials]), expected);
        assert_eq!(&run(experiment(), 2, &[7, 1_000_001, trials]), expected);
    }
}

#[test]
fn the_face_stream_is_pinned() {
    let mut roller = Seeded::new(Seed(42));
    let faces = [(); 25].map(|()| roller.roll(Sides::SIX));
    assert_eq!(faces, [2, 3, 4, 6, 2, 4, 2, 3, 2, 1, 5, 3, 1, 3, 2, 2, 4, 1, 2, 3, 2, 3, 3, 6, 6]);

    let mut roller = Seeded::new(Seed(u64::MAX));
    let mixed =
        [20, 20, 6, 20, 100, 2, 1, u32::MAX].map(|sides| roller.roll(Sides::new(sides).unwrap()));
    assert_eq!(mixed, [20, 9, 4, 17, 51, 2, 1, 3_336_911_727]);
}

#[test]
fn batches_are_pinned() {
    let counts: Vec<u64> = run(pair(), 2, &[1_100_001]).iter().map(|(_, count)| count).collect();
    let pinned =
        [30446, 61077, 91689, 122_189, 152_309, 183_808, 153_130, 122_424, 92061, 60737, 30131];
    assert_eq!(counts, pinned);
}

#[test]
fn two_dice_count_alike_on_both_paths() {
    paths_agree(pair);
}

#[test]
fn five_dice_count_alike_on_both_paths() {
    // Weighted by place, so that dice taken in another order would show.
    paths_agree(|| {
        FixedDice::<5>::new(|roller| (1..=5).map(|n| n * Die::default().roll(roller)).sum())
    });
}

#[test]
fn any_number_of_fixed_dice_count_alike_in_short_bulk_runs() {
    fn check<const DICE: u32>() {
        let dice = FixedDice::<DICE>::new(|roller| {
            (1..=DICE).map(|n| n * Die::default().roll(roller)).sum()
        });
        let mut bulk = Simulation::new(&dice, Seed(42), Threads::of::<1>()).in_bulk();
        for stop in [1, 2, 20, 45, 100, 5000] {
            assert_eq!(bulk.run_to(Trials::new(stop).unwrap(), &|_| ()), &run(&dice, 1, &[stop]));
        }
    }
    [check::<1>, check::<2>, check::<3>, check::<4>, check::<6>, check::<7>]
        .iter()
        .for_each(|it| it());
}

#[test]
fn expressions_count_alike_on_both_paths() {
    let dice = "2d7kh-1d7".parse::<Expression>().unwrap().analyse().unwrap();
    paths_agree(|| &dice);
}

#[test]
fn progress_adds_up_to_the_trials() {
    let done = std::sync::Mutex::new(0);
    let mut simulation = Simulation::new(pair(), Seed(1), Threads::of::<2>());
    simulation.run_to(Trials::of::<1_234_567>(), &|trials| *done.lock().unwrap() += trials);
    assert_eq!(done.into_inner().unwrap(), 1_234_567);
}
