//! Well-formed lines that would answer another question than the one meant. Each is refused, and
//! each spelling that it offers has the right value.

use dice_core::notation::Expression;

use crate::notation_errors::offered;

/// The exact mean, which for a question is its chance.
fn mean(dice: &str) -> String {
    let expression: Expression = dice.parse().unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(expression.to_string().parse().as_ref(), Ok(&expression), "{dice}");
    expression.analyse().unwrap().mean().to_string()
}

fn spellings(dice: &str) -> Vec<String> {
    let message = dice.parse::<Expression>().expect_err(dice).to_string();
    offered(&message).into_iter().map(String::from).collect()
}

/// Checks that the line is refused with just these spellings, and that they have these means.
fn offers(dice: &str, expected: &[(&str, &str)]) {
    assert_eq!(spellings(dice), Vec::from_iter(expected.iter().map(|&(spelling, _)| spelling)));
    for &(spelling, its_mean) in expected {
        assert_eq!(mean(spelling), its_mean, "{spelling}");
    }
}

#[test]
fn the_mean_of_thirty_dice_is_refused_and_then_right() {
    assert_eq!(spellings("30d6/30 > 4"), ["floor(30d6/30) > 4", "30d6 > 120"]);
    assert_eq!(mean("floor(30d6/30) > 4"), mean("30d6 >= 150"));
    let chance = "30d6 > 120".parse::<Expression>().unwrap().analyse().unwrap().mean();
    assert_eq!(chance.decimal(4), "0.0488");
}

#[test]
fn max_and_min_of_a_pool_are_its_highest_and_lowest_member() {
    for (dice, its_mean) in [
        ("max(3d6)", "119/24"),
        ("let p = 3d6; max(p)", "119/24"),
        ("min(3d6)", "49/24"),
        ("let p = 3d6; min(p)", "49/24"),
        ("max(3d6, 0)", "21/2"),
    ] {
        assert_eq!(mean(dice), its_mean, "{dice}");
    }
    offers("max(2d6+3)", &[]);
}

#[test]
fn a_compared_division_is_rounded_or_multiplied_out() {
    offers("2d6/2>2", &[("floor(2d6/2)>2", "13/18"), ("2d6 > 4", "5/6")]);
    offers("d6 >= 7/2", &[("d6 >= floor(7/2)", "2/3"), ("d6*2 >= 7", "1/2")]);
    offers("d6/d6 = 1", &[("floor(d6/d6) = 1", "1/3"), ("d6 = d6", "1/6")]);
    offers("d6/-2 > -2", &[("floor(d6/-2) > -2", "1/3"), ("d6 < 4", "1/2")]);
    offers("d6/2 in {1,2}", &[("floor(d6/2) in {1,2}", "2/3"), ("d6 in {2,4}", "1/3")]);
    offers("d6/2 > d2+0", &[("floor(d6/2) > d2+0", "1/3"), ("d6 > (d2+0)*2", "1/2")]);
    offers(
        "let m = d6/2; m > 1 and m < 3",
        &[("let m = floor(d6/2); m > 1 and m < 3", "1/3"), ("let m = d6; m > 2 and m < 6", "1/2")],
    );
    assert_eq!(spellings("d6!/2 > 2"), ["floor(d6!/2) > 2", "(d6!) > 4"]);
}

/// Every quotient of small numbers, on either side of every sign, against the true fractions.
#[test]
fn a_compared_division_is_refused_just_where_the_fraction_matters() {
    type Holds = fn(&f64, &f64) -> bool;
    let signs: [(&str, Holds); 6] = [
        ("=", f64::eq),
        ("!=", f64::ne),
        ("<", f64::lt),
        ("<=", f64::le),
        (">", f64::gt),
        (">=", f64::ge),
    ];
    for (sign, holds) in signs {
        for (divisor, number) in
            [-4, -1, 1, 2, 4].into_iter().flat_map(|it| (-2..3).map(move |n| (it, n)))
        {
            let quotients = (-2..=3).map(|dividend| f64::from(dividend) / f64::from(divisor));
            let (division, whole) = (format!("(d6-3)/{divisor}"), f64::from(number));
            let cases: [(String, &dyn Fn(f64) -> bool); 2] = [
                (format!("{division} {sign} {number}"), &|value| holds(&value, &whole)),
                (format!("{number} {sign} {division}"), &|value| holds(&whole, &value)),
            ];
            for (dice, is_true) in cases {
                let exact = quotients.clone().filter(|&value| is_true(value)).count();
                let rounded = quotients.clone().filter(|value| is_true(value.floor())).count();
                let [exact, rounded] = [exact, rounded].map(|ways| mean(&format!("d6 <= {ways}")));
                if exact == rounded {
                    assert_eq!(mean(&dice), exact, "{dice}");
                } else {
                    let means = Vec::from_iter(spellings(&dice).iter().map(|it| mean(it)));
                    assert_eq!(means, [rounded, exact], "{dice}");
                }
            }
        }
    }
}

#[test]
fn other_divisions_stay() {
    assert_eq!(mean("8d6/2 >= 14"), "100865/186624");
    assert_eq!(mean("let s = 2d6; s/2*2 = s"), "1/2");
    assert_eq!(mean("(2*d6+4)/2 = 3"), "1/6");
    assert_eq!(mean("ceil(d6/2) = 1"), "1/3");
    assert_eq!(mean("6/2*d6"), "21/2");
    assert_eq!(mean("let skill = 50; d100 >= skill/2"), "19/25");
}

#[test]
fn a_fraction_that_multiplies_is_refused() {
    offers("1/2*d6", &[("d6/2", "3/2"), ("floor(1/2)*d6", "0/1")]);
    offers("(d2+1)*(3/2)", &[("(d2+1)*3/2", "7/2"), ("(d2+1)*(floor(3/2))", "5/2")]);
}

#[test]
fn a_bare_number_beside_and_or_becomes_a_list() {
    for dice in ["2d6 = 7 or 11", "2d6 = (7 or 11)", "2d6 = {7,11}"] {
        offers(dice, &[("2d6 in {7,11}", "2/9")]);
    }
    offers("let r = 2d6; r = 2 or 3 or 12", &[("let r = 2d6; r in {2,3,12}", "1/9")]);
    offers("d6 != 6 and 5", &[("not d6 in {6,5}", "2/3")]);
    offers("dF = -1 or 0 and d4 = 1 or 2", &[("dF in {-1,0} and d4 in {1,2}", "1/3")]);
    for dice in ["2d6 > 4 and 9", "1 or d6 = 2", "let a = d6; let b = d6; a or b = 6"] {
        offers(dice, &[]);
    }
    assert_eq!(mean("let p = 2d6; count(p, 1) and count(p, 6)"), "1/18");
}

#[test]
fn an_item_of_several_dice_is_split_or_bracketed() {
    offers(
        "match({2d6,d8}) >= 2",
        &[("match({d6,d6,d8}) >= 2", "3/8"), ("match({(2d6),d8}) >= 2", "13/144")],
    );
    offers(
        "let p = {2d2,d2}; distinct(p)",
        &[("let p = {d2,d2,d2}; distinct(p)", "7/4"), ("let p = {(2d2),d2}; distinct(p)", "15/8")],
    );
    offers(
        "let a = 2d2; run({a,1})",
        &[("let a = 2d2; run({nth(a,1),nth(a,2),1})", "7/4"), ("let a = 2d2; run({(a),1})", "5/4")],
    );
    offers(
        "count({2d6,2d8}, 7)",
        &[("count({d6,d6,d8,d8}, 7)", "1/4"), ("count({(2d6),(2d8)}, 7)", "25/96")],
    );
    offers("{2d6,d8}cs1", &[("{d6,d6,d8}cs1", "11/24"), ("{(2d6),d8}cs1", "1/8")]);

    assert_eq!(mean("count({2d6,2d6}, 7)"), "1/3");
    for dice in ["{2d6,d8}kh1", "nth({2d6,d8}, 1)", "max({2d6,d8})"] {
        assert_eq!(mean(dice), "119/16");
    }
    assert_eq!(mean("match({2d2kh1,2d2+0})"), "19/16");
}

#[test]
fn dice_that_are_tested_twice_are_named() {
    offers(
        "2d6 = 7 or 2d6 = 11",
        &[
            ("let a = 2d6; a = 7 or a = 11", "2/9"),
            ("let a = 2d6; let b = 2d6; a = 7 or b = 11", "23/108"),
        ],
    );
    for (dice, as_one_roll) in [
        ("match(5d6) = 3 and distinct(5d6) = 2", "25/648"),
        ("4 < 2d6 and 2d6 < 9", "5/9"),
        ("d20 = 20 or d20+5 >= 24", "1/10"),
        ("max(2d6) = 6 and min(2d6) = 1", "1/18"),
        ("let a = 3; repeat(a, d6 = 1 or d6 = 2)", "1/1"),
    ] {
        let spellings = spellings(dice);
        assert_eq!((spellings.len(), mean(&spellings[0])), (2, as_one_roll.into()), "{dice}");
    }
    for dice in ["d6 = 6 and d6 = 6", "d6 = 1 and d6 = 2", "d6+1 > 6 and d6+2 > 7"] {
        assert_eq!(mean(dice), "1/36");
    }
}

#[test]
fn a_condition_must_be_about_the_roll() {
    offers("2d6 = 8 given 2d6 > 6", &[("let a = 2d6; a = 8 given a > 6", "5/21")]);
    offers("d6+d6 > 7 given d6 > 3", &[("let a = 1d6; a+d6 > 7 given a > 3", "2/3")]);
    offers("2d6 > 7 given d6 > 3", &[]);
    offers("let r = d6 until 6; rolls(r)", &[("let r = d6 until r = 6; rolls(r)", "6/1")]);
    // With every roll named, independence is the lesson.
    assert_eq!(mean("let a = d6; let b = d6; b = 6 given a = 6"), "1/6");
}

#[test]
fn a_critical_range_from_roll20_is_dropped_or_counted() {
    offers("d20cs>=19+5", &[("1d20+5", "31/2"), ("count(1d20,>=19)+5", "51/10")]);
    assert_eq!(mean("d20cs>=19"), "1/10");
    assert_eq!(mean("1d10cs>=8+1"), "13/10");
}

#[test]
fn a_comma_in_a_number_is_removed_or_spaced() {
    offers("max(1,000, d6)", &[("max(1000, d6)", "1000/1"), ("max(1, 000, d6)", "7/2")]);
    offers("min(d6, 2,500)", &[("min(d6, 2500)", "7/2"), ("min(d6, 2, 500)", "11/6")]);
    offers("d{1,000}", &[("d{1000}", "1000/1"), ("d{1, 000}", "1/2")]);
    for dice in ["max(d20,100)", "d{50,150}", "1,000 gold: 100 [or 1,000]"] {
        assert_eq!(mean(dice), "100/1");
    }
}

#[test]
fn a_modifier_that_does_nothing_is_refused() {
    for dice in ["2d6ro7", "d6rr>=7", "2d6!12", "d6rr6!"] {
        offers(dice, &[]);
    }
    assert_eq!(mean("d6ro<=0"), "7/2");
}

#[test]
fn the_colon_of_a_choice_does_not_name_the_line() {
    offers("d20 > 10 ? d6 : d8", &[]);
    offers("if d20 > 10: d6 else: d8", &[]);
    for (line, name) in
        [("Is it > 3?: d6 > 3", "Is it > 3?"), ("Game 1: Axe: d6 [a: b]", "Game 1: Axe")]
    {
        assert_eq!(line.parse::<Expression>().unwrap().name(), Some(name));
    }
}
