//! A benchmark of the cost estimates, and of the gain of each special method.
//!
//! It needs private items, so it runs as an ignored test. It prints times and never fails on one;
//! it fails if two methods give different answers. Run it on a quiet machine:
//! `cargo test -p dice-core --lib measurements -- --ignored --nocapture`.
#![allow(clippy::print_stdout, clippy::unwrap_used)]

use std::hint::black_box;
use std::time::Instant;

use super::key_layout::KeyLayout;
use super::meter::Meter;
use super::method::CountingMethod;
use super::tree_counter::TreeCounter;
use super::{count, loops, pools, solve};
use crate::exact::convolution::Convolution;
use crate::exact::cost;
use crate::exact::weights::Weights;
use crate::exact::{BigUint, Fraction, power};
use crate::notation::syntax::parse;
use crate::notation::tree::NodeKind;

#[test]
#[ignore = "a benchmark"]
fn benchmark() {
    print_times_against_estimates();
    print_gains_of_special_methods();
}

/// The shortest time of many runs, in nanoseconds.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let began = Instant::now();
    let mut shortest = f64::MAX;
    while began.elapsed().as_secs_f64() < 0.5 {
        let start = Instant::now();
        black_box(work());
        shortest = shortest.min(start.elapsed().as_nanos() as f64);
    }
    shortest
}

fn weights(dice: &str) -> Weights {
    let odds = count(&parse(dice).unwrap(), &Meter::new(&|_| {})).unwrap();
    odds.distribution.iter().map(|(value, ways)| (value, ways.clone())).collect()
}

fn print_times_against_estimates() {
    for (method, dice) in [
        ("recurrence", "500d6"),
        ("sliding windows", "300d6+d100"),
        ("Kronecker", "60d6+40d10"),
        ("pairwise", "d150*d150"),
        ("merging", "max(d3000,d2000)"),
        ("mixture", "let a=d100; let b=d20; a*b+a"),
        ("explosions", "d100!>=90"),
        ("order statistics", "30d20kh10"),
        ("order statistics, mixed", "{d20,d30,d40,2d20,3d12,d50}kh3"),
        ("order statistics, powers", "10d10!!kh5"),
        ("one rank", "nth(100d100,50)"),
        ("chain, triangular", "let k=k+d6 until k>=300; k"),
        ("patterns", "match(60d365)"),
        ("order statistics, dropped", "200d20dl2"),
        ("face by face, one term", "30d10dl2dh2"),
        ("face by face, many kinds", "nth({2d4,2d6,2d8,2d10,3d4,3d6,3d8,4d4,d20},5)"),
        ("face by face, many terms", "let p=9d12; nth(p,1)*nth(p,9)+nth(p,3)*nth(p,7)>p"),
        ("chain, sparse", "let m=m+(if d5<=2 then 1 else -1) until abs(m)=40; m"),
        ("chain, dense", "let k=abs(k-d30) until k=0; k"),
        ("steps of a chain", "let r=d6 until r=6; rolls(r)>4000"),
        ("wait", "let k=k+(d20>k) until k=20; rolls(k)"),
    ] {
        let tree = parse(dice).unwrap();
        let mut estimate = 0.0;
        let measured = time(|| {
            let meter = Meter::new(&|_| {});
            let line = loops::solve_all(&tree, &meter).unwrap();
            solve(&line, &meter).unwrap();
            estimate = meter.spent_nanos();
        });
        let ratio = measured / estimate;
        println!("{method:<24} {:6.2} ms, {ratio:.2} of its estimate: {dice}", measured / 1e6);
    }
    let ways = BigUint::from(7u32).pow(10_000);
    let fraction = Fraction::new(ways.clone(), BigUint::from(6u32).pow(10_000) + 1u32);
    let ratio = time(|| fraction.lowest_terms()) / cost::gcd_nanos(ways.bits() as f64);
    println!("reducing 8,000 digits: {ratio:.2} of its estimate");
}

fn print_gains_of_special_methods() {
    for dice in [
        "8d6",
        "4d6kh3",
        "2d20kh1",
        "10d10kh5",
        "{d8,d6}kh1",
        "{d8!!,d6!!}kh1",
        "{4d6,3d8,2d12}kh1",
        "{d4,d6,d8,d10,d12}kh2",
        "{2d6,d8,3d4,d12,d6!}kh3",
        "{2d4,2d6,2d8,2d10,3d4,3d6,3d8,4d4,d20,d12}kh5",
        "10d10!!kh5",
        "nth(21d100,11)",
        "match(5d6)",
        "run(5d6)",
        "match(23d365)",
    ] {
        print_gain_over_face_by_face(dice);
    }
    for (a, b, algorithm) in
        [("8d6", "d20", Convolution::SlidingWindows), ("10d6", "8d8", Convolution::Kronecker)]
    {
        let name = format!("{a}+{b} by {algorithm:?}");
        let [a, b] = [a, b].map(weights);
        print_gain(&name, || algorithm.apply(&a, &b, 1), || Convolution::Pairwise.apply(&a, &b, 1));
    }
    let [d6, d20] = ["d6", "d20"].map(weights);
    print_gain("20d6 by recurrence", || power::repeated(&d6, 20), || power::one_by_one(&d6, 20));
    print_gain("max(d20,d20) by merging", || d20.higher(&d20), || d20.pairwise(&d20, i64::max));
    let compare = |a: i64, b: i64| (a - b).signum();
    print_gain("d20>d20 by merging", || d20.compared(&d20), || d20.pairwise(&d20, compare));
}

/// Compares a pool's own method with the general one.
fn print_gain_over_face_by_face(dice: &str) {
    let tree = parse(dice).unwrap();
    let NodeKind::Pool(aggregate, pool) = &tree.body.kind else { panic!("{dice} is no pool") };
    let layout = KeyLayout::single(pool, *aggregate);
    let meter = Meter::new(&|_| {});
    let line = loops::solve_all(&tree, &meter).unwrap();
    let members = || {
        let meter = Meter::new(&|_| {});
        let mut counter = TreeCounter::new(&line, &meter);
        counter.count_members(&tree.body, pool, &[*aggregate]).unwrap()
    };
    let count_by = |method| {
        pools::count(&Meter::new(&|_| {}), method, members(), &pool.keeps, &layout).unwrap()
    };
    let own = CountingMethod::choose(&members(), &pool.keeps, &layout);
    print_gain(dice, || count_by(own), || count_by(CountingMethod::FaceByFace));
}

/// Checks that two methods agree, and prints how much quicker the special one is.
fn print_gain(name: &str, special: impl Fn() -> Weights, general: impl Fn() -> Weights) {
    assert_eq!(special(), general(), "{name}");
    let special_nanos = time(special);
    let gain = time(general) / special_nanos;
    println!("{name:<36} {:8.1} µs, {gain:.1} times as quick", special_nanos / 1e3);
}
