//! Exact results for dice expressions: against another tool, the first release, and simulation.

use dice_core::exact::{Event, Fraction};
use dice_core::notation::{Analysis, Expression};
use dice_core::simulate::Simulation;
use dice_core::stats::Fit;
use dice_core::{Seed, Seeded, Sides, Threads, Trials};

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
30d10cs>=7 0 30 12 >=13 78516876595817971712/186264514923095703125
2d{1,2,3,4,5,6,6} 2 12 54/7 >=8 26/49
20d20kh10 10 200 399863222857074122810440323/2621440000000000000000000 >=153 5528301414523345281403923/10485760000000000000000000";

/// Lowest, highest and mean, and the question, as icepool computes them.
const QUESTIONS: &str = "\
0 1 11/20 d20+5>=15
0 1 7/12 2d6>=7
0 1 229/400 d20+3>d20+1
0 27 117/20 let r=d20; if r=20 then 4d6+3 else if r+5>=15 then 2d6+3 else 0
0 0 0 let x=d6; x-x
1 24 35/4 (1d4)d6
2 14 2689/288 {d8,d6,d6}kh2
2 12 7 4d6dl1dh1
4 12 22/3 2d6mi2
2 2 2 0d6+2
2 9 11/2 ceil(3d6/2)
0 5 35/18 abs(d6-d6)
1 5 925/432 match(5d6)
0 1 38093904702297390785243708291056390518886454060947061/75091883268515350125426207425223147563269805908203125 match(23d365)>=2
0 1 25/162 run(5d6)>=4
0 1 25/648 let p=5d6; match(p)=3 and distinct(p)=2
-6 6 6/5 let p=6d10; count(p,>=8)-count(p,1)
0 2 2797/2592 let a=3d6; let b=2d6; (nth(a,1)>nth(b,1))+(nth(a,2)>nth(b,2))
0 60 51/2 5*(if d20+7>=16 then d8+4 else 0)
0 36 153/10 repeat(3,if d20+7>=16 then d8+4 else 0)";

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
fn questions_get_the_known_answers() {
    for line in QUESTIONS.lines() {
        let dice = line.splitn(4, ' ').last().unwrap();
        let analysis = analyse(dice);
        let sums = analysis.distribution();
        let mean = sums.mean().to_string();
        let mean = mean.trim_end_matches("/1");
        assert_eq!(format!("{} {} {mean} {dice}", sums.min(), sums.max()), line);
    }
}

#[test]
fn simulation_agrees_with_the_exact_results() {
    let known = KNOWN.lines().filter_map(|line| line.split(' ').next());
    let questions = QUESTIONS.lines().filter_map(|line| line.splitn(4, ' ').last());
    let others = [
        "3d6rr<=2!!kl2cs>=5",
        "2d4ro4!",
        "2d6!!kh1",
        "3d10!cs>=8",
        "max(d8!,d6!)",
        "5d10!kh3",
        "1d10!>=9",
        "min(d20,2d8rr>=7)",
        "match(50d20)",
        "run(20d20)",
        "4d6rr1!>=5dl1dh1",
        "let p=6d6!; nth(p,2)*match(p)+run(p)",
        "{d4,d6,d8,d10,d12,d20,2d6,3d4,d6!,d8+2}kl4",
        "distinct({d4,d6,d6,d8,d8,d10,d12,d20,d20}dl2)",
    ];
    for dice in known.chain(questions).chain(others) {
        let analysis = analyse(dice);
        let sums = analysis.distribution();
        let mut simulation = Simulation::new(&analysis, Seed(1), Threads::of::<1>());
        let tally = simulation.run_to(Trials::of::<50_000>(), &|_| ());
        let expected = |sum| 50_000.0 * sums.chance(&Event::exactly(sum)).value();
        assert!(tally.iter().all(|(sum, _)| expected(sum) > 0.0), "{dice} rolled the impossible");
        let fit = Fit::of(sums.iter().map(|(sum, _)| (tally.count(sum), expected(sum))));
        let is_certain = sums.min() == sums.max();
        assert!(is_certain || fit.as_ref().unwrap().p_value > 1e-4, "{dice}: {fit:?}");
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
fn an_expression_is_displayed_as_it_was_understood() {
    for (typed, displayed) in [
        ("d20 + 5 ≥ 15", "1d20+5>=15"),
        ("1d4 × 10 ÷ 2 − 1 – 1", "floor(1d4*10/2)-1-1"),
        ("LET X = d6; x x X", "let x=1d6; x*x"),
        ("let d=d6; let dmg=d8; d+d6+dmg", "let d=1d6; let dmg=1d8; d+1d6+dmg"),
        ("8d6 [fire] + 2 [é, ré]", "8d6+2"),
        ("if d2=1then d6else(3)d4", "if 1d2=1 then 1d6 else 3d4"),
        ("2d6min3 + 2d6 MAX 4", "2d6mi3+2d6ma4"),
        ("2d6>=7", "2d6>=7"),
        ("(3d6)>4", "(3d6)>4"),
        ("d6!>=8", "(1d6!)>=8"),
        ("d6!>=5", "1d6!>=5"),
        ("d6!6", "1d6!"),
        ("2d20k >= 15", "2d20kh1>=15"),
        ("count(4dF, -1)", "count(4dF,=-1)"),
    ] {
        assert_eq!(analyse(typed).to_string(), displayed);
    }
}

#[test]
fn each_piece_means_what_it_says() {
    let chances = |dice| {
        let analysis = analyse(dice);
        let sums = analysis.distribution();
        Vec::from_iter(sums.iter().map(|(sum, _)| (sum, sums.chance(&Event::exactly(sum)))))
    };
    for (dice, same) in [
        ("round((d6-4)/2)", "d{-1,-1,0,0,1,1}"),
        ("round(d4/-2)", "d{0,-1,-1,-2}"),
        ("ceil(-d4/2)", "d{0,-1,-1,-2}"),
        ("d6mi3", "d{3,3,3,4,5,6}"),
        ("d6ro1ma2", "min(2,d6ro1)"),
        ("not d4 = 1 and 2 > 1 or 0 > 1", "d{0,1,1,1}"),
        ("(d2-1)d6kh2", "if d2=1 then 0 else d6"),
        ("5d6kh3kl1", "nth(5d6,3)"),
        ("{2d6,3}kl", "min(2d6,3)"),
        ("let p=4d6kh3; let q=p; count(q,>=1)+p-q", "3"),
        ("let n=d6-3; if n>0 then (n)d1+0/n else 0", "d{0,0,0,1,2,3}"),
        ("match(0d6)+run(0d6)+distinct(0d6)", "0"),
        ("run({1,2,2,3,5,6})", "3"),
        ("mod(d6-3, 3)", "d3-1"),
        ("mod(d4, -3)", "d{-2,-1,0,-2}"),
        ("let mod = 3; let in = d4; mod(in, mod) in {0}", "d4 = 3"),
        ("2d6 in {11, 7, 7}", "d9 <= 2"),
        ("let r = d6 until r = 6; rolls(r) in {1,2}", "d36 <= 11"),
        ("max(3d6)", "max(d6,d6,d6)"),
        ("let p = 3d6; max(p) + min(p) + nth(p,2)", "3d6"),
        ("let p = (d3)d4dl1; min(p)", "(d3)d4dl1kl1"),
    ] {
        assert_eq!(chances(dice), chances(same), "{dice}");
    }
}

#[test]
fn questions_and_sums_of_plain_dice_are_recognised() {
    let read = |dice: &str| dice.parse::<Expression>().unwrap();
    for dice in ["d20+5>=15", "not d2-1", "let q=d6>3; q", "if d2=1 then d6>3 else 0"] {
        assert!(read(dice).is_question(), "{dice}");
    }
    for dice in ["d2-1", "(d6>3)+(d6>3)", "if d6>3 then d6 else 0", "d20cs20"] {
        assert!(!read(dice).is_question(), "{dice}");
    }
    let plain = |dice| Some(Vec::from_iter(read(dice).plain_dice()?.into_iter().map(Sides::get)));
    assert_eq!(plain("2d6+d8"), Some(vec![6, 6, 8]));
    for dice in ["2d6+1", "d6-d6", "4d6kh3", "d6!", "4dF", "2d6cs6", "match(2d6)", "(d2)d6"] {
        assert_eq!(plain(dice), None, "{dice}");
    }
}

#[test]
fn operators_on_distributions_agree_with_the_notation() {
    let of = |dice| analyse(dice).distribution().clone();
    let (a, b) = (of("3d6"), of("d4"));
    assert_eq!(&a + &b + 2, of("3d6+d4+2"));
    assert_eq!((&b - &a) / &b, of("(d4-3d6)/d4"));
    assert_eq!(-&a * b.clone() * 3, of("-3d6*d4*3"));
    assert_eq!(a.map(|sum| (sum - 10).abs()), of("abs(3d6-10)"));
    assert_eq!(a.combine(&b, i64::min), of("min(3d6,d4)"));
}

#[test]
fn lines_of_the_first_release_keep_their_display_ways_and_rolls() {
    for (typed, displayed, total_ways, rolls) in [
        ("2D20 k + 5", "2d20kh1+5", "400", [22, 12, 20, 13, 20, 25]),
        ("4d6rr1d1", "4d6rr1dl1", "625", [13, 9, 11, 8, 9, 16]),
        ("d%/(2*d2-3)", "floor(1d100/(2*1d2-3))", "200", [-25, -20, -76, 49, -81, -2]),
        ("-4dF*min(d4,3)", "-4dF*min(1d4,3)", "324", [1, 1, -1, 3, -1, 3]),
        ("2d{1,1,5}rr5+d6+d8+d6", "2d{1,1,5}rr5+1d6+1d8+1d6", "1152", [7, 11, 5, 8, 11, 21]),
    ] {
        let (dice, mut roller) = (analyse(typed), Seeded::new(Seed(42)));
        assert_eq!(dice.to_string(), displayed);
        assert_eq!(dice.distribution().total_ways().to_string(), total_ways, "{typed}");
        assert_eq!([(); 6].map(|()| dice.roll(&mut roller)), rolls, "{typed}");
    }
}

#[test]
fn exploding_lines_of_the_first_release_keep_their_display_and_rolls() {
    for (typed, displayed, rolls) in [
        ("3d6ro<=2!!kl2", "3d6ro<=2!!kl2", [7, 4, 5, 5, 6, 9]),
        ("3d10!cs>=8", "3d10!cs>=8", [0, 0, 1, 1, 0, 0]),
        ("2d4!!cs>=6", "2d4!!cs>=6", [1, 1, 1, 0, 0, 0]),
        ("max(d8!,d6!)", "max(1d8!,1d6!)", [2, 2, 7, 4, 7, 1]),
    ] {
        let (dice, mut roller) = (analyse(typed), Seeded::new(Seed(42)));
        assert_eq!(dice.to_string(), displayed);
        assert_eq!([(); 6].map(|()| dice.roll(&mut roller)), rolls, "{typed}");
    }
}

/// Listing these pools' rolls would never end. The means are icepool's.
#[test]
fn sets_and_mixed_pools_are_counted_without_listing_rolls() {
    let mixed = Vec::from_iter((2..22).map(|sides| format!("d{sides}"))).join(",");
    for (dice, mean) in [
        ("match(50d20)", "5.84065"),
        ("run(20d20)", "5.18313"),
        ("match(60d365)", "2.21047"),
        (&format!("{{{mixed}}}kh5"), "64.03782"),
        (&format!("match({{{mixed}}})"), "4.13125"),
        ("let p = 30d10; count(p,>=8) - count(p,1)", "6.00000"),
    ] {
        assert_eq!(analyse(dice).distribution().mean().decimal(5), mean, "{dice}");
    }
}

#[test]
fn different_methods_agree_on_large_pools() {
    let group = format!("{{{}}}", ["d10"; 12].join(","));
    for (dice, same) in [
        ("12d10kh5", &*format!("{group}kh5")),
        ("12d10kl5cs<=3", &format!("{group}kl5cs<=3")),
        ("12d10kh5", "let p=12d10kh5; p+0*match(p)"),
        (
            "let p=12d10; match(p)*400+run(p)*20+distinct(p)",
            &format!("let p={group}; match(p)*400+run(p)*20+distinct(p)"),
        ),
        ("4d6!>=5", "let p=4d6!>=5; p+0*nth(p,1)"),
    ] {
        assert_eq!(analyse(dice).distribution(), analyse(same).distribution(), "{same}");
    }
}
