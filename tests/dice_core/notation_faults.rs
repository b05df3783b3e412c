//! Expressions that must be refused, and how.

use dice_core::exact::Event;
use dice_core::notation::{Analysis, Expression, NotationError};
use dice_core::{Trials, pig};
use proptest::prelude::*;

fn analyse(dice: &str) -> Result<Analysis, NotationError> {
    dice.parse::<Expression>()?.analyse()
}

/// The spellings on a message's last line.
fn offered(message: &str) -> Vec<&str> {
    message.rsplit_once("\nTry: ").expect(message).1.split(" or ").collect()
}

/// Checks the caret, which stands under the `^` in `marked`, the cause, and the spellings offered.
fn refuses(marked: &str, cause: &str, spellings: &[&str]) {
    let dice = marked.replace('^', "");
    let message = analyse(&dice).expect_err(marked).to_string();
    let caret = format!("\n  {dice}\n  {}^\n", " ".repeat(marked.find('^').unwrap()));
    assert!(message.contains(&caret) && message.contains(cause), "{message}");
    assert_eq!(offered(&message), spellings);
}

#[test]
fn spellings_that_rollers_disagree_on_offer_each_meaning() {
    refuses("4d6^r1", "disagree", &["4d6ro1", "4d6rr1"]);
    refuses("4d6ro^<3", "disagree", &["4d6ro<=2", "4d6ro<=3"]);
    refuses("5d10cs^>7+1", "disagree", &["5d10cs>=8+1", "5d10cs>=7+1"]);
    refuses("3d6^>4", "disagree", &["3d6cs>=5", "3d6cs>=4", "3d6"]);
    refuses("4d6^!kh3", "disagree", &["4d6!!kh3", "4d6!"]);
    refuses("6d6 ^d4", "more dice", &["6d6+d4", "6d6dl4"]);
}

#[test]
fn endless_dice_are_refused() {
    refuses("d1^!", "for ever", &["d1"]);
    refuses("d2rr1^!!", "for ever", &["d2rr1"]);
    refuses("d{3,3}^!", "for ever", &["d{3,3}"]);
    refuses("d2^rr<=2", "never end", &["d2ro<=2"]);
}

#[test]
fn impossible_dice_are_refused() {
    refuses("4d6^kh5", "from 1 to 4", &["4d6kh3"]);
    refuses("4d6^dl4", "from 1 to 4", &["4d6dl3"]);
    refuses("^0d6", "at least one die", &["1d6"]);
    refuses("d^0", "at least one side", &["d6"]);
    refuses("d6/^0", "can be zero", &["d6/2"]);
    refuses("d6/^(d2-1)", "can be zero", &["d6/max(1,1d2-1)"]);
    assert!(analyse("d6/(2*d2-3)").is_ok(), "-1 and 1 lie either side of zero, but are not zero");
}

#[test]
fn trailing_text_is_never_ignored() {
    refuses("2d20kh^min10", "the end", &["2d20kh"]);
    refuses("2d6 ^3", "the end", &["2d6"]);
    refuses("4d6kh3^kh2", "once each", &["4d6kh3"]);
    refuses("(2d6+1^", "`)`", &["(2d6+1)"]);
}

#[test]
fn the_spelling_offered_keeps_what_was_meant() {
    refuses("4d6kh3^ro1+2", "in the order", &["4d6ro1kh3+2"]);
    refuses("4d6kh3^!", "in the order", &["4d6!!kh3"]);
    refuses("(5d10cs>=7^kh2)", "in the order", &["(5d10kh2cs>=7)"]);
    refuses("2^(d6+1)", "`*`", &["2*(d6+1)"]);
    refuses("d6^x2", "`*`", &["d6*2"]);
    refuses("d1^,000", "without commas", &["d1000"]);
    refuses("1^.5*d6", "whole", &["d6*3/2"]);
    refuses("d{1^..3}", "every face", &["d{1,2,3}"]);
    refuses("d6!^>=5", "Only the top face explodes", &["d6!cs>=5", "d6!"]);
    for (typed, meant) in [("d6−1", "d6-1"), ("d6÷2", "d6/2"), ("d6×2", "d6*2")] {
        assert_eq!(offered(&analyse(typed).unwrap_err().to_string()), [meant]);
    }
}

#[test]
fn huge_dice_are_refused_with_the_limit() {
    refuses("^9999999999999999d5", "10,000 dice", &["100d5"]);
    refuses("1d^99999999999999999999", "10^18", &["1d100"]);
    refuses("^1000d1000000", "500 MB", &["100d100"]);
    refuses("^d6*9999999999*9999999999", "10^18", &["1d6*9999999999"]);
    for (dice, limit) in [
        ("d{1,1000000000000000000}!!cs1".into(), "10^18"),
        ("d4000000000".into(), "500 MB"),
        ("1000d100kh500".into(), "10 s"),
        ("9000d2+1001d2".into(), "10,000 dice"),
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
    for dice in [&nested, &("1+".repeat(499) + "10"), "10000d2", "4d{1,1000000000,5}kh3"] {
        assert!(analyse(dice).is_ok(), "{dice}");
    }
}

const NEAR_MISSES: &str = r"(d|[0-9]|6|99999999999|1000000000000000000|[-+*/(){},!<>=%Ff ]|k|kh|dl|r|ro|rr|cs|max\(|é|−|[.]|\x1b){0,12}";

proptest! {
    #![proptest_config(crate::seeded_cases(10_000))]

    #[test]
    fn no_text_panics_and_every_offered_spelling_works(text in prop_oneof![NEAR_MISSES, any::<String>()]) {
        if let Err(error) = text.parse::<Expression>() {
            let message = error.to_string();
            prop_assert!(!message.contains(|c: char| c.is_control() && c != '\n'));
            prop_assert!(offered(&message).iter().all(|spelling| analyse(spelling).is_ok()));
        }
    }

    #[test]
    fn the_small_parsers_read_back_what_they_print(text in "(ones|sum|score|hold-at-|[-0-9]|[0-9]|[.,<>= eké]){0,6}") {
        fn reads_back<T: std::str::FromStr + ToString + PartialEq>(text: &str) -> bool {
            text.parse().ok().is_none_or(|value: T| value.to_string().parse().ok() == Some(value))
        }
        prop_assert!(reads_back::<Trials>(&text) && reads_back::<Event>(&text));
        prop_assert!(reads_back::<pig::When>(&text) && reads_back::<pig::Then>(&text));
        prop_assert!(reads_back::<pig::Strategy>(&text));
    }
}
