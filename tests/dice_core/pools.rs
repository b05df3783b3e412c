//! Pools that are too large for brute force, and the limit on exact work.

#[path = "../benches/pool_questions.rs"]
#[expect(dead_code, reason = "only the benchmark runs icepool")]
mod pool_questions;

use std::cell::Cell;

use dice_core::notation::Expression;

/// The mean of a line, or why it has none, and the share of the limit on work that it used.
fn analyse(line: &str) -> (Result<String, String>, f64) {
    let work = Cell::new(0);
    let dice: Expression = line.parse().unwrap();
    let analysis = dice.analyse_with_progress(&|more| work.set(work.get() + more));
    let mean = analysis.map(|it| it.distribution().mean().to_string());
    (mean.map_err(|error| error.cause().into()), work.get() as f64 / Expression::WORK_LIMIT as f64)
}

#[test]
fn tabletop_questions_have_the_means_that_icepool_finds() {
    let means = [
        "287582032547/117546246144",
        "230099732997/102400000000",
        "1300338837448345/257073640316928",
        "549032679672291/125000000000000",
        "3654917075469/100000000000",
        "13024692001/500000000",
        "31054449037/6103515625",
        "666076873204375/2056589122535424",
    ];
    for (question, expected) in pool_questions::all().into_iter().zip(means) {
        let (mean, work) = analyse(&question.line);
        assert_eq!(mean.as_deref(), Ok(expected), "{}", question.name);
        assert!(work < 0.005, "{}: {work}", question.name);
    }
}

#[test]
fn a_weighted_sum_of_counts_is_as_little_work_as_plain_dice() {
    let (mean, work) = analyse("let p = 200d10; p + 2*count(p,10) - count(p,1) + 3");
    assert_eq!(mean.as_deref(), Ok("1123/1"));
    assert!(work < 0.005, "{work}");
}

#[test]
fn one_step_that_would_pass_the_limit_is_refused_at_once() {
    for (line, limit) in [("3000d100", "500 MB"), ("d10000000", "500 MB"), ("40d100!!kh20", "10 s")]
    {
        let (mean, work) = analyse(line);
        assert!(mean.unwrap_err().contains(limit), "{line}");
        assert!(work < 0.005, "{line}: {work}");
    }
}
