//! Times a real program against a loop written by hand, and against the bare generator.
#![allow(clippy::print_stdout)]

#[path = "stopwatch.rs"]
mod stopwatch;

use std::hint::black_box;
use std::process::Command;

use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Dxsm;

const PROGRAM_TRIALS: u64 = 1_000_000_000;
const LOOP_TRIALS: u64 = 10_000_000;
const GENERATOR_WORDS: u64 = 30_000_000;

/// How many six-sided dice the face stream takes from one random word.
const FACES_PER_WORD: f64 = 20.0;

/// A six-sided die, rolled in the usual way.
#[inline(always)]
pub fn die(generator: &mut Pcg64Dxsm) -> usize {
    generator.random_range(1..=6u32) as usize
}

/// One of the programs. It is timed whole, start-up and output included.
pub struct Program {
    /// What one trial is, for the report.
    pub label: &'static str,
    pub path: &'static str,
    /// The flag that sets the number of trials.
    pub trials_flag: &'static str,
    /// How many dice a trial rolls on average.
    pub dice_per_trial: f64,
}

impl Program {
    /// Prints the times for one trial. `by_hand` plays one, and returns a result below 32.
    pub fn compare(&self, by_hand: impl Fn(&mut Pcg64Dxsm) -> usize) {
        let mut run_loop = || {
            let mut generator = Pcg64Dxsm::seed_from_u64(black_box(1));
            let mut counts = [0u64; 32];
            for _ in 0..LOOP_TRIALS {
                counts[by_hand(&mut generator)] += 1;
            }
            black_box(counts);
        };
        let mut run_generator = || {
            let mut generator = Pcg64Dxsm::seed_from_u64(black_box(1));
            black_box((0..GENERATOR_WORDS).fold(0, |all, _| all ^ generator.next_u64()));
        };
        let [one_thread, two_threads, loop_time, generator_time] = stopwatch::best_times(
            5,
            [&mut || self.run("1"), &mut || self.run("2"), &mut run_loop, &mut run_generator],
        );

        let ours = 1e9 * one_thread / PROGRAM_TRIALS as f64;
        let by_hand = 1e9 * loop_time / LOOP_TRIALS as f64;
        let per_word = 1e9 * generator_time / GENERATOR_WORDS as f64;
        println!(
            "{:<17} ours {ours:.2} ns   loop {by_hand:.2} ns   generator {:.2} ns   \
             {:.1} times faster; two threads {:.2} times one",
            self.label,
            per_word * self.dice_per_trial / FACES_PER_WORD,
            by_hand / ours,
            one_thread / two_threads,
        );
    }

    fn run(&self, threads: &str) {
        let output = Command::new(self.path)
            .args([self.trials_flag, &PROGRAM_TRIALS.to_string()])
            .args(["--threads", threads, "--seed", "1", "--json"])
            .output()
            .expect("the program starts");
        assert!(output.status.success());
    }
}
