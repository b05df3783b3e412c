//! Exact distributions from text to weights: ours beside the crate xdy.
#![allow(clippy::print_stdout)]

mod stopwatch;

use std::hint::black_box;

use dice_core::notation::Expression;

/// Our spelling, and xdy's.
const DICE: [(&str, &str); 3] =
    [("1000d6", "1000d6"), ("100d100", "100d100"), ("100d20kh50", "100d20 drop lowest 50")];

fn ours(dice: &str) {
    black_box(dice.parse().and_then(|dice: Expression| dice.analyse()).expect("valid dice"));
}

#[cfg(feature = "bench-xdy")]
fn main() {
    let xdy = |dice| {
        let evaluator = xdy::Evaluator::new(xdy::compile(dice).expect("valid dice"));
        let plan = evaluator.plan_distribution([]).expect("a plan");
        black_box(plan.build(xdy::Budget::UNLIMITED, &xdy::Unobserved).expect("no limit"));
    };
    for (dice, in_xdy) in DICE {
        let [our_time, xdy_time] =
            stopwatch::best_times(7, [&mut || ours(dice), &mut || xdy(in_xdy)]);
        println!(
            "{dice:<12} ours {:5.1} ms   xdy {:5.1} ms   {:4.1} times faster",
            our_time * 1e3,
            xdy_time * 1e3,
            xdy_time / our_time
        );
    }
}

#[cfg(not(feature = "bench-xdy"))]
fn main() {
    for (dice, _) in DICE {
        let [time] = stopwatch::best_times(7, [&mut || ours(dice)]);
        println!("{dice:<12} ours {:5.1} ms", time * 1e3);
    }
    println!("For xdy beside these: cargo bench --features bench-xdy");
}
