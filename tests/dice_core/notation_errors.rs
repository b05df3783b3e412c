//! Expressions that must be refused: where the caret points, the cause, and the suggestions.

use dice_core::exact::Event;
use dice_core::notation::{Analysis, Expression, NotationError};
use dice_core::{Seed, Seeded, Trials, pig};
use proptest::prelude::*;

fn analyse(dice: &str) -> Result<Analysis, NotationError> {
    dice.parse::<Expression>()?.analyse()
}

/// The suggested spellings at the end of a message.
pub fn offered(message: &str) -> Vec<&str> {
    match message.rsplit_once("\nTry: ") {
        None => Vec::new(),
        Some((_, all)) if all.contains(['\n', '(']) => all.split("\n or: ").collect(),
        Some((_, all)) => all.split(" or ").collect(),
    }
}

/// Checks the caret, which stands under the `^` in `marked`, the cause, and the spellings offered.
fn refuses(marked: &str, cause: &str, spellings: &[&str]) {
    let dice = marked.replace('^', "");
    let message = analyse(&dice).expect_err(marked).to_string();
    let caret =
        format!("\n  {dice}\n  {}^\n", " ".repeat(marked.chars().position(|c| c == '^').unwrap()));
    assert!(message.contains(&caret) && message.contains(cause), "{message}");
    assert_eq!(offered(&message), spellings, "{message}");
}

#[test]
fn spellings_that_rollers_disagree_on_offer_each_meaning() {
    refuses("4d6^r1", "disagree", &["4d6ro1", "4d6rr1"]);
    refuses("4d6ro^<3", "disagree", &["4d6ro<=2", "4d6ro<=3"]);
    refuses("5d10cs^>7+1", "disagree", &["5d10cs>=8+1", "5d10cs>=7+1"]);
    refuses("3d6^>4", "disagree", &["(3d6)>4", "3d6cs>=5"]);
    refuses("1+4d6kh3^= 6", "disagree", &["1+(4d6kh3)= 6", "1+4d6kh3cs6"]);
    refuses("{d6,d8}^≥7", "disagree", &["({d6,d8})≥7", "{d6,d8}cs>=7"]);
    refuses("d6^!=3", "disagree", &["(d6)!=3", "d6!3"]);
    refuses("d6^!= d6", "disagree", &["(d6)!= d6"]);
    refuses("4d6kh3^!=9", "disagree", &["(4d6kh3)!=9"]);
    refuses("d6! ^>= 5", "disagree", &["(d6!) >= 5", "d6!>=5"]);
    refuses("d6!^>4", "disagree", &["(d6!)>4", "d6!>=5", "d6!>=4"]);
    refuses("d6!^>6", "disagree", &["(d6!)>6", "d6!>=6"]);
    refuses("3d6!^>=5d2", "more dice", &["(3d6!)>=5d2", "3d6!>=5dl2"]);
    refuses("6d6 ^d4", "more dice", &["6d6+d4", "6d6dl4"]);
}

#[test]
fn comparisons_with_one_reading_are_accepted() {
    for dice in ["d20>d20", "2d6>=7", "2d6=7", "2d6>6", "d6>4", "3d6>d4", "3d6+0>4", "d6! >= 8"] {
        assert!(analyse(dice).unwrap().expression().is_question(), "{dice}");
    }
}

#[test]
fn a_comparison_after_a_space_is_about_the_total() {
    for (dice, chance) in [
        ("2d6 = 6", "5/36"),
        ("2d6 <= 4", "1/6"),
        ("d20 != 1", "19/20"),
        ("2d6 != d2", "71/72"),
        ("2d6kh1 != 6", "25/36"),
        ("{d2,d2} > 2", "3/4"),
    ] {
        let analysis = analyse(dice).unwrap();
        assert_eq!(analysis.mean().to_string(), chance, "{dice}");
        assert_eq!(analysis.to_string().parse().as_ref(), Ok(analysis.expression()), "{dice}");
    }
    refuses("2d6!! ^!= 3", "disagree", &["(2d6!!) != 3"]);
    refuses("2d6!kh2 ^> 3", "disagree", &["(2d6!kh2) > 3", "2d6!kh2cs>=4"]);
}

#[test]
fn inside_count_less_and_greater_are_strict() {
    assert_eq!(analyse("count(5d6,>4)").unwrap().to_string(), "count(5d6,>=5)");
    assert_eq!(analyse("count(5d6, < 3)").unwrap().to_string(), "count(5d6,<=2)");
}

#[test]
fn no_hint_changes_the_question() {
    refuses("2d6^>3!<4", "disagree", &[]);
    refuses("2d6k1^!", "could change the odds", &[]);
    refuses("4d6cs5^k3", "in the order", &["4d6k3cs5"]);
    refuses("dF^.1", "four blank sides", &["d{-1,0,0,0,0,1}"]);
    refuses("4dF^.2", "Fudge", &["4dF"]);
    refuses("1d^00", "percentile", &["1d%"]);
    refuses("3d10k1^d1", "drops all the dice", &[]);
    refuses("1d20 ^keep something", "`kh`", &[]);
    refuses("4d6 ^drop lowest", "`dl`", &[]);
    refuses("1d20 ^kill", "`kill` is not part", &[]);
    refuses("d6 ^maximum", "`maximum` is not part", &[]);
}

#[test]
fn misplaced_loops_conditions_and_names_are_explained() {
    refuses("d6 ^until 6", "belongs to a `let`", &[]);
    refuses("(let r = d6 ^until r = 6; r)", "outside any brackets", &[]);
    refuses("let r = d6 until ^d6 = 6; r", "cannot roll dice", &[]);
    refuses("let r = d6 until r = 6^", "such as `r` or `rolls(r)`", &[]);
    refuses("let r = d6; rolls(^r)", "name of a loop", &[]);
    refuses("let r = d6 until rolls(^r) = 3; r", "after the loop", &[]);
    refuses("let k = ^k + 1; k", "not a name here", &[]);
    refuses("(let r = d6; r) + ^r", "not a name here", &[]);
    refuses("let r = d6; (let ^r = d6; r)", "already a name", &[]);
    refuses("let p = 2d6 + match(^p) until p > 9; p", "a pool", &[]);
    refuses("1 + ^let r = d6; r", "in brackets", &[]);
    refuses("d6 given 1 ^given 1", "comes once", &[]);
}

#[test]
fn endless_dice_are_refused() {
    refuses("d1^!", "for ever", &[]);
    refuses("d2rr1^!!", "for ever", &[]);
    refuses("d{3,3}^!", "for ever", &[]);
    refuses("d6!^<=8", "for ever", &["(d6!)<=8"]);
    refuses("d2^rr<=2", "never end", &[]);
}

#[test]
fn impossible_dice_are_refused_with_no_other_question_offered() {
    refuses("4d6^kh5", "has only 4", &[]);
    refuses("4d6^dl4", "drops all the dice", &[]);
    refuses("4d6kh2^kl3", "leave only 2", &[]);
    refuses("d^0", "at least one side", &[]);
    refuses("d6/^0", "can be zero", &[]);
    refuses("d6/^(d2-1)", "can be zero", &[]);
    refuses("^(d4-2)d6", "can be negative", &[]);
    refuses("repeat(^dF,d6)", "can be negative", &[]);
    refuses("^nth(3d6,4)", "can have fewer", &[]);
    refuses("^nth((d4)d6,2)", "can have fewer", &[]);
    refuses("match(^d6+d6)", "a pool", &[]);
    refuses("let p=3d6cs6; run(^p)", "a pool", &[]);
    refuses("ceil(^d6/2/2)", "one division", &[]);
    refuses("^{4d6}kh3", "two items", &[]);
    refuses("let ^d6=1; 2", "a die", &[]);
    refuses("let ^run=1; 2", "a word of the notation", &[]);
    refuses("let a=1; let ^A=2; a", "already", &[]);
    refuses("1<d6^<4", "do not chain", &[]);
    assert!(analyse("d6/(2*d2-3)").is_ok(), "-1 and 1 lie either side of zero, but are not zero");
}

#[test]
fn trailing_text_is_never_ignored_or_cut() {
    refuses("2d20kh^min10", "in the order", &[]);
    refuses("4d6kh3^ro1+2", "in the order", &[]);
    refuses("2d6 ^3", "the end", &[]);
    refuses("(2d6+1*3^", "`)`", &[]);
    refuses("1^.5*d6", "whole", &[]);
    refuses("8d6 [fire^", "`]`", &[]);
}

#[test]
fn the_spelling_offered_keeps_what_was_meant() {
    refuses("2^(d6+1)", "`*`", &["2*(d6+1)"]);
    refuses("d1^,000", "without commas", &["d1000"]);
    refuses("d{2^..4}+1", "every number", &["d{2,3,4}+1"]);
    refuses("let n=d4; ^nd6", "brackets", &["let n=d4; (n)d6"]);
    refuses("d20 ^≠ 1", "`!=`", &["(d20) != 1"]);
    refuses("d20 ^=> 10", "`>=`", &["d20 >= 10"]);
    refuses("d6>1 ^&& d8>2", "`and`", &["d6>1 and d8>2"]);
}

#[test]
fn other_rollers_spellings_are_named_and_matched_only_where_the_same() {
    refuses("1d6^xo6", "only once", &[]);
    refuses("4d6^xkh3", "Foundry", &["4d6!kh3"]);
    refuses("d6^x>4", "Foundry", &["d6!>=5"]);
    refuses("d6^x2", "Foundry", &["d6!2", "d6*2"]);
    refuses("d6^x10", "Foundry", &["d6*10"]);
    refuses("d6^x<=0", "Foundry", &[]);
    refuses("6^x4d6", "repeat", &[]);
    refuses("d6^e6", "explosion", &["d6!6"]);
    refuses("d6!^p", "penetrating", &[]);
    refuses("5d10cs>=8^f1", "failures", &[]);
    refuses("4d6^u", "alike", &[]);
    refuses("4d6^sd+1", "sort", &["4d6+1"]);
    for even in ["2d6 ^% 2 = 0", "2d6 ^mod 2 = 0", "2d6 = ^even", "2d6 ^is even"] {
        refuses(even, "`mod(2d6, 2) = 0`", &[]);
    }
    refuses("d20 > 10 ^? d6 : d8", "`if d20 > 10 then d6 else d8`", &[]);
    refuses("2d6 ^not in {7,11}", "`not 2d6 in {7,11}`", &[]);
    refuses("d20 + ^MOD", "stand for a number", &[]);
    refuses("^/r 2d6", "chat command", &["2d6"]);
}

#[test]
fn the_caret_lines_up_under_wide_and_control_characters() {
    refuses("d4 × 2 [é] + ^½", "`½`", &[]);
    let message = |dice| analyse(dice).unwrap_err().to_string();
    #[cfg(feature = "term")]
    assert!(message("d6[火]+?").contains("\n  d6[火]+?\n         ^\n"));
    assert!(message("d6[\x1b]+?").contains("\n  d6[\\u{1b}]+?\n             ^\n"));
}

#[test]
fn dice_too_costly_to_count_can_still_be_rolled() {
    for dice in ["1000d100kh500", "d4000000000", "d100000*d100000"] {
        let expression: Expression = dice.parse().unwrap();
        assert!(expression.analyse().unwrap_err().is_too_costly(), "{dice}");
        assert!(expression.roll(&mut Seeded::new(Seed(1))) > 0);
    }
    // These might have no result, or would take too long over one.
    for dice in ["d4000000000rr>=2", "1000d100kh500/(d2-1)", "(1000d100kh500/1000-9)d6"] {
        let expression: Expression = dice.parse().unwrap();
        assert!(!expression.analyse().unwrap_err().is_too_costly(), "{dice}");
    }
}

#[test]
fn work_is_reported_as_it_is_done() {
    let reports = std::cell::RefCell::new(Vec::new());
    let expression: Expression = "d700*d700".parse().unwrap();
    expression.analyse_with_progress(&|amount| reports.borrow_mut().push(amount)).unwrap();
    let reports = reports.into_inner();
    assert!(reports.len() > 3 && reports.iter().sum::<u64>() < Expression::WORK_LIMIT / 10);
}

#[test]
fn huge_dice_are_refused_with_the_limit() {
    refuses("^9999999999999999d5", "10,000 dice", &[]);
    refuses("1d^99999999999999999999", "10^18", &[]);
    refuses("^1000d1000000", "500 MB", &[]);
    refuses("^d6*9999999999*9999999999", "10^18", &[]);
    for (dice, limit) in [
        ("d{1,1000000000000000000}!!cs1".into(), "10^18"),
        ("d4000000000".into(), "500 MB"),
        ("1000d100kh500".into(), "10 s"),
        ("9000d2+1001d2".into(), "10,000 dice"),
        ("let a=9000d2; 1001d2".into(), "10,000 dice"),
        ("(d10000)d6".into(), "10,000 dice"),
        ("repeat(101,repeat(100,1))".into(), "10,000 dice"),
        ("repeat(2,1000000000000000000)".into(), "10^18"),
        (format!("{}1", "if ".repeat(300)), "64 levels"),
        (format!("{}d6{}", "(".repeat(400), ")".repeat(400)), "64 levels"),
        ("1+".repeat(500) + "1", "1,000 characters"),
    ] {
        let message = analyse(&dice).unwrap_err().to_string();
        assert!(
            message.contains(limit) && message.lines().all(|line| line.len() <= 80),
            "{message}"
        );
    }
}

#[test]
fn expressions_at_the_limits_are_accepted() {
    let nested = format!("{}d6{}", "(".repeat(64), ")".repeat(64));
    for dice in [
        &nested,
        &("1+".repeat(499) + "10"),
        "10000d2",
        "4d{1,1000000000,5}kh3",
        "let p=3d{1,1000000000000000000}ma5; count(p,1)+p",
    ] {
        assert!(analyse(dice).is_ok(), "{dice}");
    }
}

/// Short texts made of the notation's tokens, most of which are almost valid.
const NEAR_MISSES: &str = r"(d|[0-9]|6|99999999999|1000000000000000000|[-+*/(){},!<>=%Ff ]|k|kh|dl|r|ro|rr|cs|max\(|run\(|nth\(|repeat\(|round\(|let a=|a|;| or | and | in \{|mod\(|match\(\{|2d6|:|,000| until | given |rolls\(|\(let b=|b|if |then |else |x|e|s|mi|\[|\]|≥|é|−|[.]|\x1b){0,12}";

proptest! {
    #![proptest_config(crate::seeded_cases(10_000))]

    #[test]
    fn no_text_panics_and_every_offered_spelling_works(text in prop_oneof![prop::string::string_regex(NEAR_MISSES).unwrap(), any::<String>()]) {
        match text.parse::<Expression>() {
            // An endless loop or an impossible condition would take 10 million steps to fail.
            Ok(expression) if expression.has_loop() || expression.has_condition() => {}
            Ok(expression) => {
                let result = expression.roll(&mut Seeded::new(Seed(1)));
                prop_assert!(expression.range().contains(&result) && result.abs() <= 10i64.pow(18));
            }
            Err(error) => {
                let message = error.to_string();
                prop_assert!(!message.contains(|c: char| c.is_control() && c != '\n'));
                let works = |spelling: &&str| analyse(spelling).err().is_none_or(|it| it.is_too_costly());
                prop_assert!(offered(&message).iter().all(works));
            }
        }
    }

    #[test]
    fn the_small_parsers_read_back_what_they_print(text in "(ones|sum|score|or|to|odd|[+]|00|hold-at-|[-0-9]|[0-9]|[.,<>= eké]){0,6}") {
        fn reads_back<T: std::str::FromStr + ToString + PartialEq>(text: &str) -> bool {
            text.parse().ok().is_none_or(|value: T| value.to_string().parse().ok() == Some(value))
        }
        prop_assert!(reads_back::<Trials>(&text) && reads_back::<Event>(&text));
        prop_assert!(reads_back::<pig::When>(&text) && reads_back::<pig::Then>(&text));
        prop_assert!(reads_back::<pig::Strategy>(&text));
    }
}
