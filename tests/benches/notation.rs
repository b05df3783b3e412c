//! Times exact odds, from the text to the distribution, beside the crate xdy and the Python package
//! icepool. What neither can answer is timed beside our own `1000d6`.
#![allow(clippy::print_stdout)]

mod pool_questions;
mod stopwatch;

use std::hint::black_box;
use std::process::Command;

use dice_core::notation::{Analysis, Expression};
use pool_questions::{PYTHON_PRELUDE, Question};

/// Our spelling, and xdy's.
const DICE: [(&str, &str); 3] =
    [("1000d6", "1000d6"), ("100d100", "100d100"), ("100d20kh50", "100d20 drop lowest 50")];

/// Textbook questions, and then some that are much larger.
const BESIDE_PLAIN_DICE: [&str; 9] = [
    "let a=d6; let b=d6; a+b>7 given a>3",
    "let r=d6 until r=6; rolls(r)",
    "let c=2d6; let r=2d6 until r=c or r=7; c=7 or c=11 or c>3 and c<11 and r=c",
    "let t=(let r=d6; if r=1 then 0 else t+r) until t=0 or t>=20; t",
    "20d6!cs>=5",
    "10d10!!kh5",
    "1000d20dl1",
    "let m=m+(if d495<=244 then 1 else -1) until abs(m)=250; m>0",
    "let k=k+d6 until k>=1000; rolls(k)",
];

fn main() {
    beside_xdy();
    beside_icepool();
    beside_plain_dice();
}

fn beside_plain_dice() {
    for line in BESIDE_PLAIN_DICE {
        let [time, baseline] =
            stopwatch::best_times(7, [&mut || drop(ours(line)), &mut || drop(ours("1000d6"))]);
        println!("{:6.2} ms, {:6.2} times 1000d6: {line}", time * 1e3, time / baseline);
    }
}

fn ours(dice: &str) -> Analysis {
    black_box(dice.parse().and_then(|dice: Expression| dice.analyse()).expect("valid dice"))
}

/// Icepool's CPU time in seconds, without start-up, and its mean. It caches its answers, so each
/// round needs a new process.
fn icepool(question: &str) -> Option<(f64, String)> {
    let script = format!(
        "{PYTHON_PRELUDE}start = time.thread_time(); answer = {question}\n\
         print(time.thread_time() - start, answer.mean())"
    );
    let output = Command::new("python3").args(["-c", &script]).output().ok()?;
    let (time, mean) = str::from_utf8(&output.stdout).ok()?.trim().split_once(' ')?;
    Some((time.parse().ok()?, mean.into()))
}

fn beside_icepool() {
    const ROUNDS: u32 = 3;
    for Question { name, line, in_icepool } in pool_questions::all() {
        let mut our_time = f64::MAX;
        let mut its_time = f64::MAX;
        for _ in 0..ROUNDS {
            let [time] = stopwatch::best_times(7, [&mut || drop(ours(&line))]);
            our_time = our_time.min(time);
            if let Some((time, mean)) = icepool(in_icepool) {
                assert_eq!(ours(&line).distribution().mean().to_string(), mean, "{name}");
                its_time = its_time.min(time);
            }
        }
        print!("{name:<40} ours {:5.2} ms   ", our_time * 1e3);
        if its_time < f64::MAX {
            println!("icepool {:6.1} ms   {:.0} times faster", its_time * 1e3, its_time / our_time);
        } else {
            println!("to compare: python3 -m pip install icepool");
        }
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
