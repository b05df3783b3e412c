//! Exact results for dice expressions: against another tool, brute force, and simulation.

use std::collections::BTreeMap;

use dice_core::exact::{Event, Fraction};
use dice_core::notation::{Analysis, Expression};
use dice_core::simulate::Simulation;
use dice_core::stats::Fit;
use dice_core::{Roller, Seed, Sides, Threads, Trials};
use proptest::prelude::*;

/// Dice, lowest, highest, mean, an event and its chance, as icepool 2.1.3 computes them.
const KNOWN: &str = "\
5d6 5 30 35/2 >=18 1/2
d% 1 100 101/2 >=51 1/2
4dF -4 4 0 >=1 31/81
1d20+-5 -4 15 11/2 >=6 1/2
(3d6+30)*5 165 240 405/2 >=203 1/2
2*d6 2 12 7 >=8 1/2
8d6/2 4 24 55/4 >=14 100865/186624
(1d4-3)/2 -1 0 -1/2 >=1 0
4d6kh3 3 18 15869/1296 >=13 79/162
4d6d1 3 18 15869/1296 >=13 79/162
2d20k1 1 20 553/40 >=14 231/400
2d20kl 1 20 287/40 >=8 169/400
2d6ro<=2 2 12 25/3 >=9 40/81
4d6rr1kh3 6 18 8396/625 >=14 64/125
1d6! 1 60 84652645/20155392 >=5 1/3
2d6!!kh1 1 60 21205718444449385/3656158440062976 >=6 11/36
30d10cs>=7 0 30 12 >=13 78516876595817971712/186264514923095703125
3d10!cs>=8 0 30 9999999999/10000000000 >=1 657/1000
max(d8!,d6!) 1 80 3286145339036609/507227047723008 >=7 3/8
2d{1,2,3,4,5,6,6} 2 12 54/7 >=8 26/49
20d20kh10 10 200 399863222857074122810440323/2621440000000000000000000 >=153 5528301414523345281403923/10485760000000000000000000";

fn analyse(dice: &str) -> Analysis {
    dice.parse::<Expression>().unwrap().analyse().unwrap()
}

#[test]
fn exact_results_match_the_known_ones() {
    for line in KNOWN.lines() {
        let [dice, _, _, _, event, _] = line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let analysis = analyse(dice);
        let sums = analysis.distribution();
        let plain = |fraction: Fraction| fraction.to_string().trim_end_matches("/1").to_owned();
        let (mean, chance) = (plain(sums.mean()), plain(sums.chance(&event.parse().unwrap())));
        assert_eq!(format!("{dice} {} {} {mean} {event} {chance}", sums.min(), sums.max()), line);
    }
}

#[test]
fn simulation_agrees_with_the_exact_results() {
    let known = KNOWN.lines().filter_map(|line| line.split(' ').next());
    for dice in known.chain(["3d6rr<=2!!kl2cs>=5", "2d4ro4!", "min(d20,2d8rr>=7)"]) {
        let analysis = analyse(dice);
        let sums = analysis.distribution();
        let mut simulation = Simulation::new(&analysis, Seed(1), Threads::of::<1>());
        let tally = simulation.run_to(Trials::of::<50_000>(), &|_| ());
        let expected = |sum| 50_000.0 * sums.chance(&Event::exactly(sum)).value();
        assert!(tally.iter().all(|(sum, _)| expected(sum) > 0.0), "{dice} rolled the impossible");
        let fit = Fit::of(sums.iter().map(|(sum, _)| (tally.count(sum), expected(sum)))).unwrap();
        assert!(fit.p_value > 1e-4, "{dice}: {fit:?}");
    }
}

#[test]
fn means_that_other_tools_got_wrong() {
    let means = ["2d20k1", "(3d6+30)*5", "1d6!", "1d20+-5"]
        .map(|dice| analyse(dice).distribution().mean().decimal(3));
    assert_eq!(means, ["13.825", "202.500", "4.200", "5.500"]);
}

#[test]
fn rerolling_for_ever_leaves_the_other_faces_even() {
    assert_eq!(analyse("3d6rr<=2kh2").distribution(), analyse("3d{3,4,5,6}kh2").distribution());
}

#[test]
fn large_pools_keep_every_way() {
    for (dice, sides, count, mean) in
        [("1000d6", 6u32, 1000, "3500/1"), ("100d100+20d100", 100, 120, "6060/1")]
    {
        let analysis = analyse(dice);
        assert_eq!(
            *analysis.distribution().total_ways(),
            dice_core::exact::BigUint::from(sides).pow(count)
        );
        assert_eq!(analysis.distribution().mean().to_string(), mean);
    }
    // The best half and the worst half make up the whole.
    let [best, worst] =
        ["100d20kh50", "100d20kl50"].map(|dice| analyse(dice).distribution().mean());
    assert_eq!(best + worst, Fraction::from(1050));
}

#[test]
fn summary_figures_are_right() {
    let [one, two] = ["d6", "2d6"].map(analyse);
    assert_eq!([&one, &two].map(|dice| dice.distribution().median().to_string()), ["7/2", "7/1"]);
    assert_eq!(two.distribution().deviation().decimal(15), "2.415229457698240");
}

#[test]
fn notes_tell_of_caps_and_idle_modifiers() {
    assert!(analyse("2d6!").notes()[0].ends_with("is 3.3e-8."));
    assert!(analyse("d6ro7").notes()[0].contains("nothing is rerolled"));
    assert!(analyse("d6rr6!").notes()[0].contains("nothing explodes"));
    assert_eq!(analyse("4d6ro1kh3").notes(), [""; 0]);
}

/// Follows one path through the dice, as each die's face and sides, and extends it with 1s.
#[derive(Default)]
struct Path {
    dice: Vec<(u32, u32)>,
    rolled: usize,
}

impl Roller for Path {
    fn roll(&mut self, sides: Sides) -> u32 {
        if self.rolled == self.dice.len() {
            self.dice.push((1, sides.get()));
        }
        self.rolled += 1;
        self.dice[self.rolled - 1].0
    }
}

/// Rolls the expression down every path; `None` if there are too many.
fn brute_force(dice: &Analysis) -> Option<BTreeMap<i64, Fraction>> {
    let mut paths = BTreeMap::<(i64, u128), u64>::new();
    let mut path = Path::default();
    for _ in 0..20_000 {
        let result = dice.roll(&mut path);
        let one_in =
            path.dice.iter().try_fold(1u128, |all, &(_, sides)| all.checked_mul(sides.into()))?;
        *paths.entry((result, one_in)).or_default() += 1;
        let Some(turn) = path.dice.iter().rposition(|(face, sides)| face < sides) else {
            let mut chances = BTreeMap::new();
            for ((result, one_in), count) in paths {
                let so_far = chances.remove(&result).unwrap_or(Fraction::from(0));
                chances.insert(result, so_far + Fraction::new(count, one_in));
            }
            return Some(chances);
        };
        path.dice.truncate(turn + 1);
        path.dice[turn].0 += 1;
        path.rolled = 0;
    }
    None
}

/// Texts in the grammar; a few are impossible dice.
fn expressions(reroll: &str) -> impl Strategy<Value = String> + use<> {
    let pool = format!(
        r"[1-4]?d([2-4]|F|\{{-?[0-3],-?[0-9],[1-4]0?\}})({reroll}(<=|>=|=)?[1-3])?(!!?)?((kh|kl|dh|dl|k|d)[12])?(cs(<=|>=|=)?[1-5])?"
    );
    let leaf = prop_oneof![4 => prop::string::string_regex(&pool).unwrap(), 1 => "[0-9]"];
    leaf.prop_recursive(3, 4, 2, |inner| {
        prop_oneof![
            (inner.clone(), "[-+*/]", inner.clone())
                .prop_map(|(a, sign, b)| format!("{a} {sign} {b}")),
            ("-?", inner.clone()).prop_map(|(sign, a)| format!("{sign}({a})")),
            ("max|MIN", prop::collection::vec(inner, 1..4))
                .prop_map(|(name, all)| format!("{name}({})", all.join(", "))),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { max_global_rejects: 20_000, ..crate::seeded_cases(600) })]

    #[test]
    fn exact_results_equal_brute_force(text in expressions("ro")) {
        let dice = text.parse().and_then(|expression: Expression| expression.analyse()).ok();
        let counted = dice.as_ref().and_then(brute_force);
        prop_assume!(counted.is_some());
        let sums = dice.as_ref().unwrap().distribution();
        let exact = sums.iter().map(|(sum, _)| (sum, sums.chance(&Event::exactly(sum))));
        prop_assert_eq!(Some(exact.collect()), counted);
    }

    #[test]
    fn print_then_parse_gives_the_same_expression(text in expressions("r[or]")) {
        let parsed = text.parse::<Expression>();
        prop_assume!(parsed.is_ok());
        prop_assert_eq!(parsed.as_ref().unwrap().to_string().parse(), parsed);
    }
}
