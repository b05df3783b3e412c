//! Expressions against a loop written by hand for each, in nanoseconds a roll.
//!
//! Words after `--` pick the expressions that contain one of them.
#![allow(clippy::print_stdout)]

mod stopwatch;

use std::hint::black_box;
use std::time::Instant;

use dice_core::notation::Expression;
use dice_core::simulate::Simulation;
use dice_core::{Roller, Seed, Seeded, Sides, Threads, Trials};
use rand::{Rng, RngExt, SeedableRng};
use rand_pcg::Pcg64Dxsm as Dice;

const ATTACK: &str = "let r = d20; if r = 20 then 4d6+3 else if r+5 >= 15 then 2d6+3 else 0";

#[inline(always)]
fn d<const SIDES: u32>(dice: &mut Dice) -> u32 {
    dice.random_range(1..=SIDES)
}

#[inline(always)]
fn sum(count: u32, mut die: impl FnMut() -> u32) -> u32 {
    (0..count).map(|_| die()).sum()
}

#[inline(always)]
fn exploding<const SIDES: u32>(dice: &mut Dice) -> u32 {
    let mut total = 0;
    for _ in 0..10 {
        let face = d::<SIDES>(dice);
        total += face;
        if face != SIDES {
            break;
        }
    }
    total
}

/// The best few are kept in order as they come, which is several times faster than sorting.
#[inline(always)]
fn best<const KEPT: usize>(count: u32, mut die: impl FnMut() -> u32) -> u32 {
    let mut best = [0; KEPT];
    for _ in 0..count {
        let mut face = die();
        for kept in &mut best {
            (*kept, face) = (face.max(*kept), face.min(*kept));
        }
    }
    best.iter().sum()
}

#[inline(always)]
fn drop_lowest(count: u32, mut die: impl FnMut() -> u32) -> u32 {
    let add = |(total, lowest): (u32, u32), face| (total + face, lowest.min(face));
    let (total, lowest) = (0..count).map(|_| die()).fold((0, u32::MAX), add);
    total - lowest
}

#[inline(always)]
fn most_alike<const SIDES: usize>(count: u32, mut die: impl FnMut() -> u32) -> u32 {
    let (mut seen, mut most) = ([0u8; SIDES], 0);
    for _ in 0..count {
        let times = &mut seen[die() as usize - 1];
        *times += 1;
        most = most.max(*times);
    }
    most.into()
}

/// Times one expression, and returns how many times faster than `by_hand` it ran.
fn race(text: &str, by_hand: impl Fn(&mut Dice) -> u32) -> Option<f64> {
    let by_hand = |rolls: u64| {
        let (mut dice, mut counts) = (Dice::seed_from_u64(black_box(1)), [0u64; 1 << 14]);
        for _ in 0..rolls {
            counts[by_hand(&mut dice) as usize] += 1;
        }
        (0..).zip(black_box(counts)).map(|(result, times)| result * times).sum()
    };
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let is_wanted = wanted.is_empty() || wanted.iter().any(|word| text.contains(word));
    is_wanted.then(|| time(text, &by_hand))
}

/// `by_hand` makes so many rolls, and returns the total of their results.
fn time(text: &str, by_hand: &dyn Fn(u64) -> u64) -> f64 {
    // Reading and compiling the expression are timed too.
    let ours = |rolls: u64, threads: u64| {
        let dice: Expression = text.parse().expect("valid dice");
        let mut run = Simulation::new(&dice, Seed(1), Threads::new(threads).expect("threads"));
        run.run_to(Trials::new(rolls).expect("rolls"), &|_| ());
        run.into_tally()
    };
    let sample = ours(1 << 20, 1);
    let mean_of = |value: &dyn Fn(f64) -> f64| {
        let total: f64 = sample.iter().map(|(sum, n)| value(sum as f64) * n as f64).sum();
        total / sample.trials() as f64
    };
    let mean = mean_of(&|sum| sum);
    let error = (2.0 * mean_of(&|sum| (sum - mean).powi(2)) / sample.trials() as f64).sqrt();
    let start = Instant::now();
    let their_mean = by_hand(1 << 20) as f64 / sample.trials() as f64;
    assert!((their_mean - mean).abs() < 5.0 * error, "the loop for {text} rolls other dice");

    let rolls = ((0.3 / start.elapsed().as_secs_f64()) as u64).max(1) << 20;
    // Half a second of ours: in much less, waking a second core hides what it adds.
    let start = Instant::now();
    ours(4 * rolls, 1);
    let our_rolls = (0.5 / start.elapsed().as_secs_f64() * 4.0 * rolls as f64) as u64;
    let words = (words_in_a_roll(text) * rolls as f64) as u64;
    let mut bare = || {
        let mut dice = Dice::seed_from_u64(black_box(1));
        black_box((0..words).fold(0, |all, _| all ^ dice.next_u64()));
    };
    let jobs: [&mut dyn FnMut(); 4] = [
        &mut || _ = ours(our_rolls, 1),
        &mut || _ = ours(our_rolls, 2),
        &mut || _ = by_hand(rolls),
        &mut bare,
    ];
    let [one, two, theirs, bare] = stopwatch::best_times(5, jobs);
    let [one, two] = [one, two].map(|seconds| 1e9 * seconds / our_rolls as f64);
    let [theirs, bare] = [theirs, bare].map(|seconds| 1e9 * seconds / rolls as f64);
    println!(
        "{:<18} ours {one:6.2} ns   loop {theirs:7.2} ns   generator {bare:6.2} ns   \
         {:4.1} times faster; two threads {:.2} times one",
        if text == ATTACK { "the attack" } else { text },
        theirs / one,
        one / two,
    );
    theirs / one
}

/// How many random words a roll draws on average, by the rule of the face stream.
fn words_in_a_roll(text: &str) -> f64 {
    struct Counter {
        dice: Seeded,
        sides: u32,
        faces_left: u32,
        words: u32,
    }
    impl Roller for Counter {
        fn roll(&mut self, sides: Sides) -> u32 {
            if self.faces_left == 0 || self.sides != sides.get() {
                (self.sides, self.words) = (sides.get(), self.words + 1);
                self.faces_left = (1u64 << 52).ilog(sides.get().into());
            }
            self.faces_left -= 1;
            self.dice.roll(sides)
        }
    }
    let dice: Expression = text.parse().expect("valid dice");
    let mut counter = Counter { dice: Seeded::new(Seed(1)), sides: 0, faces_left: 0, words: 0 };
    (0..10_000).for_each(|_| _ = dice.roll(&mut counter));
    f64::from(counter.words) / 10_000.0
}

fn summary(ratios: &[Option<f64>]) {
    let ratios = Vec::from_iter(ratios.iter().flatten());
    if let Some(least) = ratios.iter().min_by(|a, b| a.total_cmp(b)) {
        let mean = (ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!("geometric mean {mean:.1} times faster, and the least {least:.2}\n");
    }
}

fn main() {
    summary(&[
        race("8d6", |g| sum(8, || d::<6>(g))),
        race("100d6", |g| sum(100, || d::<6>(g))),
        race("1d20+5", |g| d::<20>(g) + 5),
        race("2d6+1d8+3", |g| d::<6>(g) + d::<6>(g) + d::<8>(g) + 3),
        race("10d10cs>=8", |g| sum(10, || (d::<10>(g) >= 8).into())),
        race("3d6!", |g| sum(3, || exploding::<6>(g))),
        race("max(d8!,d6!)", |g| exploding::<8>(g).max(exploding::<6>(g))),
        race("4d6kh3", |g| drop_lowest(4, || d::<6>(g))),
        race("10d10kh3", |g| best::<3>(10, || d::<10>(g))),
        race(ATTACK, |g| match d::<20>(g) {
            20 => sum(4, || d::<6>(g)) + 3,
            roll if roll + 5 >= 15 => sum(2, || d::<6>(g)) + 3,
            _ => 0,
        }),
        race("match(5d6)", |g| most_alike::<6>(5, || d::<6>(g))),
    ]);
    println!("Their neighbours, and some with too many sides for a table:");
    summary(&[
        race("2d6", |g| d::<6>(g) + d::<6>(g)),
        race("d6+d6", |g| d::<6>(g) + d::<6>(g)),
        race("3d6", |g| sum(3, || d::<6>(g))),
        race("7d8", |g| sum(7, || d::<8>(g))),
        race("1d100", d::<100>),
        race("2d20kh1+5", |g| d::<20>(g).max(d::<20>(g)) + 5),
        race("1d8+1d6+4", |g| d::<8>(g) + d::<6>(g) + 4),
        race("2d6+1d8+1d4", |g| d::<6>(g) + d::<6>(g) + d::<8>(g) + d::<4>(g)),
        race("8d6+4d8+5", |g| sum(8, || d::<6>(g)) + sum(4, || d::<8>(g)) + 5),
        race("9d10cs>=7", |g| sum(9, || (d::<10>(g) >= 7).into())),
        race("4d8!", |g| sum(4, || exploding::<8>(g))),
        race("8d6!", |g| sum(8, || exploding::<6>(g))),
        race("max(d10!,d6!)", |g| exploding::<10>(g).max(exploding::<6>(g))),
        race("5d8dl1", |g| drop_lowest(5, || d::<8>(g))),
        race("12d12kh4", |g| best::<4>(12, || d::<12>(g))),
        race("(1d4)d6", |g| sum(d::<4>(g), || d::<6>(g))),
        race("match(7d10)", |g| most_alike::<10>(7, || d::<10>(g))),
        race("match(23d365)", |g| most_alike::<365>(23, || d::<365>(g))),
        race("300d20dl1", |g| drop_lowest(300, || d::<20>(g))),
        race("10d100kh3", |g| best::<3>(10, || d::<100>(g))),
        race("8d30dl1", |g| drop_lowest(8, || d::<30>(g))),
        race("2d5000", |g| d::<5000>(g) + d::<5000>(g)),
    ]);
}
