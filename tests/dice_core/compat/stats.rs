//! Released names of `stats`.

use dice_core::exact::Distribution;
use dice_core::simulate::Tally;
use dice_core::stats::{Stray, Verdict};
use dice_core::{Seed, Sides};

#[test]
fn strays_are_the_outliers() {
    let mut rolls = Tally::default();
    rolls.record(6, 60);
    let verdict = Verdict::of(&Distribution::sum_of(1, Sides::SIX), &rolls, Seed(1)).unwrap();
    let strays: Vec<Stray> = verdict.strays();
    assert_eq!((strays[0].result(), strays[0].count()), (6, 60));
    assert_eq!(strays, verdict.outliers());
}
