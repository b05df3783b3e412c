//! Compiled expressions take the same faces, and make the same counts, as the die-by-die roll.

use dice_core::notation::Expression;
use dice_core::simulate::{Experiment, Tally};
use dice_core::{Roller, Seed, Seeded, Sides};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::{PlainPath, progress_reports, run};

/// From this many trials at a time, an expression that has a transition table uses it.
pub const TABLE_FROM: u64 = 8192;

/// An expression with few states gets its table once it is asked for this many trials.
const TRIALS_TO_GET_TABLE: u64 = 1 << 18;

/// Plays each stretch of trials both in bulk and die by die, and compares the counts. An extra die
/// between the stretches checks that the rollers agree too, and leaves a word partly used.
/// With an odd seed the dice get their table first, and with an even one they are interpreted.
pub fn assert_paths_agree(dice: &Expression, seed: u64, stretches: &[u64]) {
    if seed % 2 == 1 {
        dice.bulk(&mut Seeded::new(Seed(seed)), TRIALS_TO_GET_TABLE, &mut Tally::default());
    }
    let mut fast = Seeded::new(Seed(seed));
    let mut slow = Seeded::new(Seed(seed));
    for &max_trials in stretches {
        let mut in_bulk = Tally::default();
        let played = dice.bulk(&mut fast, max_trials, &mut in_bulk);
        assert!((1..=max_trials).contains(&played), "{dice}");

        let mut die_by_die = Tally::default();
        dice.trials(&mut slow, played, &mut die_by_die);
        assert_eq!(in_bulk.trials(), played, "{max_trials} of {dice}");
        assert_eq!(in_bulk, die_by_die, "{max_trials} of {dice}");
        assert_eq!(fast.roll(Sides::SIX), slow.roll(Sides::SIX), "after {max_trials} of {dice}");
    }
}

/// Picks one of some words that are separated by `|`. Repeating a word makes it more likely.
pub fn one_of(words: &'static str) -> impl Strategy<Value = &'static str> {
    select(Vec::from_iter(words.split('|')))
}

fn dice() -> impl Strategy<Value = String> {
    let parts = (
        one_of("0|1|1|1|2|2|2|3|3|4|5|7|17|(d3)|(d4-1)"),
        one_of("1|2|3|4|6|6|6|6|8|10|20|23|24|100|5000|F|{-2,0,0,7}"),
        one_of("|||||ro1|ro<=2|rr1|rr>=4"),
        one_of("||||||mi2|ma3"),
        one_of("||||!|!!|!>=3|!!<=2"),
        keeps(),
    );
    parts.prop_map(|(n, die, reroll, bound, explode, keep)| {
        format!("{n}d{die}{reroll}{bound}{explode}{keep}")
    })
}

fn keeps() -> impl Strategy<Value = &'static str> {
    one_of("|||||kh1|kl1|kh2|dl1|dh1|dl1dh1|kh3kl2")
}

fn aggregate_of(pool: impl Strategy<Value = String>) -> impl Strategy<Value = String> {
    let aggregates =
        one_of("#|#|#|count(#,>=3)|count(#,1)|nth(#,1)|nth(#,2)|match(#)|distinct(#)|run(#)");
    (aggregates, pool).prop_map(|(aggregate, pool)| aggregate.replace('#', &pool))
}

/// A random line. `n` is a named number and `p` a named pool.
fn expression() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![
        4 => aggregate_of(dice()),
        1 => dice().prop_map(|dice| dice + "cs>=2"),
        1 => one_of("0|2|7|1000000|n").prop_map(String::from),
        1 => aggregate_of(Just("p".to_owned())),
    ];
    let body = leaf.prop_recursive(2, 5, 2, |part| {
        let forms = one_of(
            "(A)+(B)|(A)-(B)|(A)*(B)|(A)/(B)|ceil((A)/(B))|(A)>=(B)|(A) and not (B)|-(A)|abs(A)|\
             max(A,B)|min(A,B,C)|if (A)>2 then (B) else (C)|repeat(d3-1,A)|repeat(2,A)|\
             (let x=d3; x*(A)-x)|repeat(2,let y=2d4; match(y)+y+(A))",
        );
        let group = (part.clone(), part.clone(), keeps());
        prop_oneof![
            5 => (forms, [part.clone(), part.clone(), part]).prop_map(|(form, [a, b, c])| {
                form.replace('A', &a).replace('B', &b).replace('C', &c)
            }),
            1 => aggregate_of(group.prop_map(|(a, b, keep)| format!("{{{a},{b},d4}}{keep}"))),
        ]
    });
    (dice(), body).prop_map(|(pool, body)| {
        let uses = |name| body.split(|c: char| !c.is_alphabetic()).any(|word| word == name);
        let pool = if uses("p") { format!("let p = {pool}; ") } else { String::new() };
        format!("{pool}{}{body}", if uses("n") { "let n = d4+1; " } else { "" })
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn random_expressions_count_alike(text in expression(), seed: u64, few in 1..100u64) {
        let dice = text.parse::<Expression>();
        prop_assume!(dice.is_ok());
        assert_paths_agree(&dice.unwrap(), seed, &[few, TABLE_FROM + few, 1]);
    }
}

#[test]
fn both_sides_of_every_threshold_count_alike() {
    let pairs = [
        // The sides that fit a sum table, for dice that take one face and for dice that explode.
        ["3d16384cs>=99", "3d16385cs>=99"],
        ["3d2048!>=2000", "3d2049!>=2000"],
        // The states of a die that fit a sum table.
        ["9d6ro1!", "9d100ro1!!>=99"],
        ["9d6!!cs>=8", "9d100!!>=50cs>=900"],
        ["9d6!!<=2cs=7", "9d{-3,1,4}!!<=1cs<=2"],
        // The values that fit a histogram.
        ["match(99d65536)", "match(99d65537)"],
        ["distinct(23d365)", "distinct(23d365kh20)"],
        // The counts that fit one number, and pools too small to gain from that.
        ["match(63d10)", "match(64d10)"],
        ["run(31d12kl9)", "run(32d12kl9)"],
        ["distinct(5d10)", "distinct(4d10)"],
        ["(d31-1)d12ro1dl2dh3", "let p = 30d{-2,0,3}kh20; p*min(p) + nth(p,9)*count(p,0)"],
        // The dice that top-k holds, at either end, and pools of fewer dice than that.
        ["9d100kh5", "9d100kh6"],
        ["9d100kl5", "9d100kl6"],
        ["9d100dl5", "9d100dl6"],
        ["9d100dh5", "9d100dh6"],
        ["(d6-1)d100kl3", "(d6-1)d100dh3"],
        // The members that are sorted by selection.
        ["40d100kh16", "40d100kh17"],
        ["40d100kl16", "40d100kl17"],
        // The results that are counted in an array, in the longest stretch.
        ["d32772", "d32773"],
        // The states that fit a transition table, and tables of one row and of several.
        ["d255*d256", "d256*d257"],
        ["4d6", "3d6"],
        ["2d20kh1", "1d8"],
        // The pools that are too large for a transition table, alone and beside other dice.
        ["7d6", "8d6"],
        ["15d6+d8", "16d6+d8"],
        // Two kinds of dice, and three.
        ["d128*d127", "2d6+d8+d4"],
        // One chunk of each kind, and trials that only start like that.
        ["d20+2d4", "d6+d8+d6"],
        ["d6+d8!", "if d6 > 1 then d8 else 0"],
        ["let a = d6; a + d8", "let a = d6; a + d8 given a > 1"],
        // The largest numbers and dice, and the smallest.
        ["d{-1000000000000000000,1000000000000000000}", "3d4294967295kh2"],
        ["5", "60d1"],
    ];
    for text in pairs.as_flattened() {
        assert_paths_agree(&text.parse().unwrap(), 7, &[1, TABLE_FROM - 1, TABLE_FROM + 1]);
    }
    for text in ["3277d23!>=2dl9", "10000d20dl1"] {
        assert_paths_agree(&text.parse().unwrap(), 7, &[20]);
    }
}

/// The pilot run never rolls a 1 here, so the table holds only the first few of the d6s.
#[test]
fn trials_that_leave_the_table_count_alike() {
    let dice = "if d20000 <= 2 then repeat(40, d6) else 0".parse().unwrap();
    assert_paths_agree(&dice, 7, &[100_000]);
    assert!(run(&dice, 1, &[100_000]).count(0) < 100_000);
}

#[test]
fn stops_and_threads_change_nothing() {
    for text in ["2d6+1d8+3", "8d6", "if d20 > 10 then 2d6! else 0"] {
        let dice: Expression = text.parse().unwrap();
        let expected = run(PlainPath(&dice), 1, &[800_003]);
        assert_eq!(run(&dice, 3, &[800_003]), expected, "{text}");
        assert_eq!(run(&dice, 2, &[7, 1000, 1001, 262_143, 262_145, 800_003]), expected, "{text}");
    }
}

/// The total of the results and of the squares of their counts, as version 1.0.0 rolled them.
/// That version stopped a die after nine explosions, which no die here reaches.
#[test]
fn released_counts_are_pinned() {
    for (text, total, squares) in [
        ("8d6", 16_794_228, 20_826_840_151),
        ("100d6", 209_974_549, 5_936_782_743),
        ("1d20+5", 9_305_581, 18_000_698_837),
        ("2d6+1d8+3", 8_699_572, 29_646_579_789),
        ("10d10cs>=8", 1_799_895, 69_590_666_561),
        ("3d6!", 7_557_728, 21_183_625_401),
        ("max(d8!,d6!)", 3_887_382, 38_097_094_527),
        ("4d6kh3", 7_344_898, 35_003_463_909),
        ("10d10kh3", 15_578_293, 39_154_013_651),
        ("4d6ro1dl1", 7_958_593, 40_935_401_305),
        ("12d8rr<=2!!kl5", 11_753_301, 39_015_700_329),
        ("20d10!cs>=8", 4_002_245, 41_982_605_965),
        ("4dF*d{-2,0,7}/d3", -62_736, 100_315_525_493),
        ("5d100kh2-d5000", -1_409_363_900, 72_133_669),
    ] {
        let tally = run(&text.parse::<Expression>().unwrap(), 2, &[600_001]);
        assert_eq!(tally.iter().map(|(sum, n)| sum * n as i64).sum::<i64>(), total, "{text}");
        assert_eq!(tally.iter().map(|(_, n)| n * n).sum::<u64>(), squares, "{text}");
    }
}

#[test]
fn large_pools_report_their_progress_within_a_batch() {
    let dice: Expression = "10000d6".parse().unwrap();
    assert!(progress_reports(&dice, 10_000).len() > 2);
}
