//! Times exact odds, from the text to the distribution, beside the crate xdy and the Python package
//! icepool. Loops and conditions are timed beside our own `1000d6`.
#![allow(clippy::print_stdout)]

mod stopwatch;

use std::hint::black_box;
use std::process::Command;

use dice_core::notation::{Analysis, Expression};

/// Our spelling, and xdy's.
const DICE: [(&str, &str); 3] =
    [("1000d6", "1000d6"), ("100d100", "100d100"), ("100d20kh50", "100d20 drop lowest 50")];

/// Our spelling, icepool's, and how many rounds icepool has time for.
const SETS: [(&str, &str, u32); 3] = [
    ("match(50d20)", "d(20).pool(50).largest_count()", 5),
    ("run(20d20)", "d(20).pool(20).largest_straight()", 5),
    ("match(60d365)", "d(365).pool(60).largest_count()", 1),
];

/// Textbook questions, and then two loops near the limit of 300 values.
const LOOPS_AND_CONDITIONS: [&str; 7] = [
    "let a=d6; let b=d6; a+b>7 given a>3",
    "let r=d6 until r=6; rolls(r)",
    "let k=(if d6=6 then k+1 else 0) until k=2; rolls(k)",
    "let c=2d6; let r=2d6 until r=c or r=7; c=7 or c=11 or c>3 and c<11 and r=c",
    "let t=(let r=d6; if r=1 then 0 else t+r) until t=0 or t>=20; t",
    "let m=m+(if d495<=244 then 1 else -1) until abs(m)=149; m>0",
    "let k=k+(d299>k) until k=299; rolls(k)",
];

fn main() {
    beside_xdy();
    beside_icepool();
    loops_beside_plain_dice();
}

fn loops_beside_plain_dice() {
    for line in LOOPS_AND_CONDITIONS {
        let [time, baseline] =
            stopwatch::best_times(7, [&mut || drop(ours(line)), &mut || drop(ours("1000d6"))]);
        println!("{:6.2} ms, {:6.2} times 1000d6: {line}", time * 1e3, time / baseline);
    }
}

fn ours(dice: &str) -> Analysis {
    black_box(dice.parse().and_then(|dice: Expression| dice.analyse()).expect("valid dice"))
}

/// Icepool's time in seconds, without start-up, and its mean. It caches its answers, so each round
/// needs a new process.
fn icepool(question: &str) -> Option<(f64, String)> {
    let script = format!(
        "import time; from icepool import d\n\
         start = time.perf_counter(); answer = {question}\n\
         print(time.perf_counter() - start, answer.mean())"
    );
    let output = Command::new("python3").args(["-c", &script]).output().ok()?;
    let (time, mean) = str::from_utf8(&output.stdout).ok()?.trim().split_once(' ')?;
    Some((time.parse().ok()?, mean.into()))
}

fn beside_icepool() {
    let mut is_missing = false;
    for (dice, in_icepool, rounds) in SETS {
        let mut our_time = f64::MAX;
        let mut its_time = f64::MAX;
        for _ in 0..rounds {
            let [time] = stopwatch::best_times(7, [&mut || drop(ours(dice))]);
            our_time = our_time.min(time);
            if let Some((time, mean)) = icepool(in_icepool) {
                assert_eq!(ours(dice).distribution().mean().to_string(), mean, "{dice}");
                its_time = its_time.min(time);
            }
        }
        print!("{dice:<13} ours {:5.2} ms", our_time * 1e3);
        if its_time < f64::MAX {
            print!(
                "   icepool {:7.1} ms   {:.0} times faster",
                its_time * 1e3,
                its_time / our_time
            );
        }
        println!();
        is_missing |= its_time == f64::MAX;
    }
    if is_missing {
        println!("For icepool beside these: python3 -m pip install icepool");
    }
}

#[cfg(feature = "bench-xdy")]
fn beside_xdy() {
    let xdy = |dice| {
        let evaluator = xdy::Evaluator::new(xdy::compile(dice).expect("valid dice"));
        let plan = evaluator.plan_distribution([]).expect("a plan");
        black_box(plan.build(xdy::Budget::UNLIMITED, &xdy::Unobserved).expect("no limit"));
    };
    for (dice, in_xdy) in DICE {
        let [our_time, xdy_time] =
            stopwatch::best_times(7, [&mut || drop(ours(dice)), &mut || xdy(in_xdy)]);
        println!(
            "{dice:<12} ours {:5.1} ms   xdy {:5.1} ms   {:4.1} times faster",
            our_time * 1e3,
            xdy_time * 1e3,
            xdy_time / our_time
        );
    }
}

#[cfg(not(feature = "bench-xdy"))]
fn beside_xdy() {
    for (dice, _) in DICE {
        let [time] = stopwatch::best_times(7, [&mut || drop(ours(dice))]);
        println!("{dice:<12} ours {:5.1} ms", time * 1e3);
    }
    println!("For xdy beside these: cargo bench --features bench-xdy");
}
