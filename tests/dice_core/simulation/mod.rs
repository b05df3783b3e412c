//! What a seed rolls, on every path and any number of threads.
//!
//! The pinned values were worked out by a separate program, written from the specification
//! in PERFORMANCE.md. They are a promise: a change that alters them breaks every saved seed.

mod engine;
mod game_of_chance;
mod loops;

use std::sync::Mutex;

use dice_core::notation::Expression;
use dice_core::simulate::{self, Experiment, FixedDice, Simulation, Tally, Trace, TrialDice};
use dice_core::stats::Estimate;
use dice_core::{Die, PairOfDice, Roller, Seed, Seeded, Sides, Threads, Trials};

fn pair() -> FixedDice<2> {
    FixedDice::new(|roller| PairOfDice::default().roll(roller))
}

/// Runs to each number of trials in turn.
fn run(experiment: impl Experiment<Tally = Tally>, threads: u64, stops: &[u64]) -> Tally {
    let mut simulation = Simulation::new(experiment, Seed(42), Threads::new(threads).unwrap());
    for &stop in stops {
        simulation.run_to(Trials::new(stop).unwrap(), &|_| ());
    }
    simulation.into_tally()
}

/// Every amount of progress that a run on two threads reports.
fn progress_reports(experiment: impl Experiment, trials: u64) -> Vec<u64> {
    let reports = Mutex::new(Vec::new());
    let mut simulation = Simulation::new(experiment, Seed(1), Threads::of::<2>());
    simulation.run_to(Trials::new(trials).unwrap(), &|done| reports.lock().unwrap().push(done));
    reports.into_inner().unwrap()
}

/// An experiment with its bulk path taken away.
struct PlainPath<E>(E);

impl<E: Experiment> Experiment for PlainPath<E> {
    type Tally = E::Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut E::Tally) {
        self.0.trial(roller, tally);
    }

    fn has_failed(&self, tally: &E::Tally) -> bool {
        self.0.has_failed(tally)
    }
}

fn paths_agree<E: Experiment<Tally = Tally>>(experiment: impl Fn() -> E) {
    let mut plain = Simulation::new(PlainPath(experiment()), Seed(42), Threads::of::<1>());
    // 1,048,576 is the end of the fourth batch.
    for trials in [1_000_001, 1_048_575, 1_048_576, 1_048_577, 1_600_003] {
        let expected = plain.run_to(Trials::new(trials).unwrap(), &|_| ());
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
    for check in
        [check::<0>, check::<1>, check::<2>, check::<3>, check::<4>, check::<6>, check::<7>]
    {
        check();
    }
}

#[test]
fn expressions_count_alike_on_both_paths() {
    let dice = "2d7kh-1d7".parse::<Expression>().unwrap().analyse().unwrap();
    paths_agree(|| &dice);
}

#[test]
fn fixed_dice_that_roll_something_else_still_count_right() {
    fn check<const DICE: u32>(dice: FixedDice<DICE>) {
        let bulk = Simulation::new(&dice, Seed(42), Threads::of::<1>()).in_bulk();
        assert_eq!(bulk.run(Trials::of::<5000>()), run(&dice, 1, &[5000]));
    }
    const D8: Sides = Sides::new(8).unwrap();
    check(FixedDice::<1>::new(|roller| roller.roll(D8)));
    check(FixedDice::<1>::new(|roller| PairOfDice::default().roll(roller)));
    check(FixedDice::<3>::new(|roller| PairOfDice::default().roll(roller)));
    // This one rolls a second die only after a six.
    check(FixedDice::<1>::new(|roller| match roller.roll(Sides::SIX) {
        6 => 6 + roller.roll(Sides::SIX),
        face => face,
    }));
    // This one counts two results in each trial.
    check(FixedDice::<2>::from_loop(|trials, roller| {
        let mut faces = Tally::default();
        for _ in 0..2 * trials {
            faces.record(roller.roll(Sides::SIX).into(), 1);
        }
        faces
    }));
}

#[test]
fn a_plain_function_and_a_plain_loop_get_the_dice_of_a_simulation() {
    let trials = 600_001;
    let expected = run(pair(), 2, &[trials]);
    let roll_pair = |roller: &mut dyn Roller| i64::from(PairOfDice::default().roll(roller));
    assert_eq!(simulate::tally(roll_pair, Trials::new(trials).unwrap(), Seed(42)), expected);

    let mut dice = TrialDice::new(Seed(42));
    let mut by_loop = Tally::default();
    for _ in 0..trials {
        by_loop.record(roll_pair(dice.next_trial()), 1);
    }
    assert_eq!(by_loop, expected);
}

#[test]
fn very_wide_dice_count_alike_on_any_number_of_threads() {
    let dice: Expression = "d1000000000".parse().unwrap();
    let expected = run(PlainPath(&dice), 1, &[530_000]);
    assert!(expected.iter().len() > 529_000);
    assert!(run(&dice, 3, &[530_000]) == expected);
}

#[test]
fn progress_adds_up_to_the_trials() {
    assert_eq!(progress_reports(pair(), 1_234_567).iter().sum::<u64>(), 1_234_567);
}

#[test]
fn a_trace_only_moves_forward() {
    let mut trace = Trace::default();
    for (count, trials) in [(1, 10), (2, 10), (0, 5), (3, 20)] {
        trace.push(Estimate::new(count, trials));
    }
    assert_eq!(trace.points(), [Estimate::new(1, 10), Estimate::new(3, 20)]);
}
