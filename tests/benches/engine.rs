//! Times dice expressions against a loop written by hand for each, in nanoseconds a roll.
//!
//! Words after `--` pick the expressions that contain one of them.
#![allow(clippy::print_stdout)]

mod by_hand;
mod stopwatch;

use std::hint::black_box;

use by_hand::{Generator, best, d, drop_lowest, exploding, most_alike, sum, tries_until};
use dice_core::notation::Expression;
use dice_core::simulate::{Simulation, Tally};
use dice_core::{Roller, Seed, Seeded, Sides, Threads, Trials};
use rand::{Rng, SeedableRng};

const ATTACK: &str = "let r = d20; if r = 20 then 4d6+3 else if r+5 >= 15 then 2d6+3 else 0";

/// The rolls of the first, short runs, which check the loop and choose the lengths of the timed ones.
const SAMPLE_ROLLS: u64 = 1 << 20;

/// How long one timed run of ours is. In much less, starting a second thread hides what it adds.
const OUR_SECONDS: f64 = 0.2;
const LOOP_SECONDS: f64 = 0.05;
const ROUNDS: u32 = 5;

fn main() {
    summarise(&[
        compare("8d6", |g| sum(8, || d::<6>(g))),
        compare("100d6", |g| sum(100, || d::<6>(g))),
        compare("1d20+5", |g| d::<20>(g) + 5),
        compare("2d6+1d8+3", |g| d::<6>(g) + d::<6>(g) + d::<8>(g) + 3),
        compare("10d10cs>=8", |g| sum(10, || (d::<10>(g) >= 8).into())),
        compare("3d6!", |g| sum(3, || exploding::<6>(g))),
        compare("max(d8!,d6!)", |g| exploding::<8>(g).max(exploding::<6>(g))),
        compare("4d6kh3", |g| drop_lowest(4, || d::<6>(g))),
        compare("10d10kh3", |g| best::<3>(10, || d::<10>(g))),
        compare(ATTACK, |g| match d::<20>(g) {
            20 => sum(4, || d::<6>(g)) + 3,
            roll if roll + 5 >= 15 => sum(2, || d::<6>(g)) + 3,
            _ => 0,
        }),
        compare("match(5d6)", |g| most_alike::<6>(5, || d::<6>(g))),
    ]);
    println!("A wait and a condition:");
    summarise(&[
        compare("let r = d6 until r = 6; rolls(r)", |g| tries_until(|| d::<6>(g) == 6)),
        compare("let a = d6; let b = d6; a + b > 7 given a > 3", |g| {
            loop {
                let (a, b) = (d::<6>(g), d::<6>(g));
                if a > 3 {
                    break (a + b > 7).into();
                }
            }
        }),
    ]);
    println!("Similar dice, and some with too many sides for a table:");
    summarise(&[
        compare("2d6", |g| d::<6>(g) + d::<6>(g)),
        compare("d6+d6", |g| d::<6>(g) + d::<6>(g)),
        compare("3d6", |g| sum(3, || d::<6>(g))),
        compare("7d8", |g| sum(7, || d::<8>(g))),
        compare("1d100", d::<100>),
        compare("2d20kh1+5", |g| d::<20>(g).max(d::<20>(g)) + 5),
        compare("1d8+1d6+4", |g| d::<8>(g) + d::<6>(g) + 4),
        compare("2d6+1d8+1d4", |g| d::<6>(g) + d::<6>(g) + d::<8>(g) + d::<4>(g)),
        compare("8d6+4d8+5", |g| sum(8, || d::<6>(g)) + sum(4, || d::<8>(g)) + 5),
        compare("9d10cs>=7", |g| sum(9, || (d::<10>(g) >= 7).into())),
        compare("4d8!", |g| sum(4, || exploding::<8>(g))),
        compare("8d6!", |g| sum(8, || exploding::<6>(g))),
        compare("max(d10!,d6!)", |g| exploding::<10>(g).max(exploding::<6>(g))),
        compare("5d8dl1", |g| drop_lowest(5, || d::<8>(g))),
        compare("12d12kh4", |g| best::<4>(12, || d::<12>(g))),
        compare("(1d4)d6", |g| sum(d::<4>(g), || d::<6>(g))),
        compare("match(7d10)", |g| most_alike::<10>(7, || d::<10>(g))),
        compare("match(23d365)", |g| most_alike::<365>(23, || d::<365>(g))),
        compare("300d20dl1", |g| drop_lowest(300, || d::<20>(g))),
        compare("10d100kh3", |g| best::<3>(10, || d::<100>(g))),
        compare("8d30dl1", |g| drop_lowest(8, || d::<30>(g))),
        compare("2d5000", |g| d::<5000>(g) + d::<5000>(g)),
    ]);
}

/// Times one expression, unless the command line leaves it out. Returns how many times faster it is
/// than a loop around `by_hand`.
fn compare(text: &str, by_hand: impl Fn(&mut Generator) -> u32) -> Option<f64> {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if !wanted.is_empty() && !wanted.iter().any(|word| text.contains(word)) {
        return None;
    }
    let run_loop = |rolls: u64| {
        let mut generator = Generator::seed_from_u64(black_box(1));
        let mut counts = [0u64; 1 << 14];
        for _ in 0..rolls {
            counts[by_hand(&mut generator) as usize] += 1;
        }
        (0..).zip(black_box(counts)).map(|(result, times)| result * times).sum()
    };
    assert_same_mean(text, &run_loop);
    Some(time(text, &run_loop))
}

/// Reading and compiling the expression are part of the run.
fn simulate(text: &str, rolls: u64, threads: Threads) -> Tally {
    let dice: Expression = text.parse().expect("valid dice");
    Simulation::new(&dice, Seed(1), threads).run(Trials::new(rolls).expect("a number of rolls"))
}

/// Checks that a loop rolls the same dice. `run_loop` makes this many rolls and returns their total.
fn assert_same_mean(text: &str, run_loop: &dyn Fn(u64) -> u64) {
    let sample = simulate(text, SAMPLE_ROLLS, Threads::of::<1>());
    let our_mean = sample.mean().expect("there are rolls").value();
    let loop_mean = run_loop(SAMPLE_ROLLS) as f64 / SAMPLE_ROLLS as f64;
    let deviation = sample.deviation().expect("there are rolls").value();
    let standard_error = deviation * (2.0 / SAMPLE_ROLLS as f64).sqrt();
    assert!((our_mean - loop_mean).abs() < 5.0 * standard_error, "the loop for {text} is wrong");
}

/// Prints one line of results, and returns how many times faster ours is.
fn time(text: &str, run_loop: &dyn Fn(u64) -> u64) -> f64 {
    let run_ours = |rolls, threads| drop(simulate(text, rolls, threads));
    let our_rolls = rolls_in(OUR_SECONDS, &|rolls| run_ours(rolls, Threads::of::<1>()));
    let loop_rolls = rolls_in(LOOP_SECONDS, &|rolls| _ = run_loop(rolls));
    let words = (words_per_roll(text) * loop_rolls as f64) as u64;
    let mut run_generator = || {
        let mut generator = Generator::seed_from_u64(black_box(1));
        black_box((0..words).fold(0, |all, _| all ^ generator.next_u64()));
    };
    let [one_thread, two_threads, loop_time, generator_time] = stopwatch::best_times(
        ROUNDS,
        [
            &mut || run_ours(our_rolls, Threads::of::<1>()),
            &mut || run_ours(our_rolls, Threads::of::<2>()),
            &mut || _ = run_loop(loop_rolls),
            &mut run_generator,
        ],
    );

    let ours = 1e9 * one_thread / our_rolls as f64;
    let by_hand = 1e9 * loop_time / loop_rolls as f64;
    let generator = 1e9 * generator_time / loop_rolls as f64;
    println!(
        "{:<18} ours {ours:6.2} ns   loop {by_hand:7.2} ns   generator {generator:6.2} ns   \
         {:5.2} times faster; two threads {:.2} times one",
        if text == ATTACK { "the attack" } else { text },
        by_hand / ours,
        one_thread / two_threads,
    );
    by_hand / ours
}

/// About how many rolls `run` makes in this many seconds.
fn rolls_in(seconds: f64, run: &dyn Fn(u64)) -> u64 {
    let mut rolls = SAMPLE_ROLLS / 4;
    loop {
        let [taken] = stopwatch::best_times(1, [&mut || run(rolls)]);
        if taken > seconds / 4.0 {
            return (rolls as f64 * seconds / taken) as u64;
        }
        rolls *= 4;
    }
}

/// How many random words a roll draws on average.
fn words_per_roll(text: &str) -> f64 {
    const ROLLS: u32 = 10_000;
    let dice: Expression = text.parse().expect("valid dice");
    let mut counter = WordCounter { dice: Seeded::new(Seed(1)), sides: 0, faces_left: 0, words: 0 };
    for _ in 0..ROLLS {
        dice.roll(&mut counter);
    }
    f64::from(counter.words) / f64::from(ROLLS)
}

/// A roller that counts the words that it needs, by the rule of the face stream.
struct WordCounter {
    dice: Seeded,
    sides: u32,
    faces_left: u32,
    words: u32,
}

impl Roller for WordCounter {
    fn roll(&mut self, sides: Sides) -> u32 {
        if self.faces_left == 0 || self.sides != sides.get() {
            self.words += 1;
            self.sides = sides.get();
            self.faces_left = (1u64 << 52).ilog(sides.get().into());
        }
        self.faces_left -= 1;
        self.dice.roll(sides)
    }
}

/// Prints the geometric mean and the lowest of the ratios that were measured.
fn summarise(ratios: &[Option<f64>]) {
    let ratios: Vec<f64> = ratios.iter().flatten().copied().collect();
    let Some(lowest) = ratios.iter().copied().reduce(f64::min) else { return };
    let mean_log = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
    println!("geometric mean {:.1} times faster, and the lowest {lowest:.2}\n", mean_log.exp());
}
