//! A real program against the textbook loop and the bare generator, in nanoseconds a trial.
#![allow(clippy::print_stdout)]

#[path = "stopwatch.rs"]
mod stopwatch;

use std::hint::black_box;
use std::process::Command;

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Dxsm;

const OUR_TRIALS: u64 = 1_000_000_000;
const BASELINE_TRIALS: u64 = 30_000_000;
const WORDS: u64 = 100_000_000;
const FACES_PER_WORD: f64 = 20.0;

/// The textbook's die.
#[inline(always)]
pub fn die(generator: &mut Pcg64Dxsm) -> usize {
    generator.random_range(1..=6u32) as usize
}

/// `command` is a program and its flag for the number of trials. It is timed whole, start-up and
/// output included. `textbook` plays one trial, of `dice` dice on average, and returns its result.
pub fn race(job: &str, command: [&str; 2], dice: f64, textbook: impl Fn(&mut Pcg64Dxsm) -> usize) {
    let ours = |threads| {
        let flags =
            [command[1], &OUR_TRIALS.to_string(), "--threads", threads, "--seed", "1", "--json"];
        assert!(Command::new(command[0]).args(flags).output().expect("it starts").status.success());
    };
    let mut baseline = || {
        let (mut generator, mut counts) = (Pcg64Dxsm::seed_from_u64(black_box(1)), [0u64; 32]);
        for _ in 0..BASELINE_TRIALS {
            counts[textbook(&mut generator)] += 1;
        }
        black_box(counts);
    };
    let mut bare = || {
        let mut generator = Pcg64Dxsm::seed_from_u64(black_box(1));
        black_box((0..WORDS).fold(0, |all, _| all ^ generator.next_u64()));
    };
    let [one, two, baseline, bare] =
        stopwatch::best_times(5, [&mut || ours("1"), &mut || ours("2"), &mut baseline, &mut bare]);
    let each = |seconds: f64, trials: u64| 1e9 * seconds / trials as f64;
    let (ours, baseline) = (each(one, OUR_TRIALS), each(baseline, BASELINE_TRIALS));
    println!(
        "{job:<17} ours {ours:.2} ns   baseline {baseline:.2} ns   generator {:.2} ns   \
         {:.1} times faster; two threads {:.2} times one",
        each(bare, WORDS) * dice / FACES_PER_WORD,
        baseline / ours,
        one / two,
    );
}
