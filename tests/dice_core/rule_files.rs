//! Reading and writing rule files.

use dice_core::pig::{Outcome, Rules};
use proptest::prelude::*;

/// Every key and phrase of the format. Users keep such files, so this one must always load.
const EVERYTHING: &str = r#"name = "The \"lot\" \u001B é"
dice = 3
sides = 8
goal = 120
head_start = 7
computer = "optimal"

[[rule]]
when = "ones >= 2"
then = "lose all"

[[rule]]
when = "ones = 1"
then = "lose turn"

[[rule]]
when = "all same"
then = "score 25"

[[rule]]
when = "doubles"
then = "score x2"

[[rule]]
when = "sum <= 9"
then = "score 1"
"#;

#[test]
fn a_file_reads_whole_and_writes_back_the_same() {
    let rules = Rules::from_toml(EVERYTHING).unwrap();
    assert_eq!(rules.to_toml(), EVERYTHING);
    let outcomes = [[1, 1, 1], [1, 5, 5], [4, 4, 4], [4, 7, 4], [2, 3, 4], [2, 3, 5]]
        .map(|faces| rules.outcome(&faces));
    let scores = [25, 30, 1, 10].map(Outcome::Score);
    assert_eq!(outcomes[..], [&[Outcome::LoseAll, Outcome::LoseTurn], &scores[..]].concat());
    let chances: Vec<String> = rules.specials().map(|(_, chance)| chance.to_string()).collect();
    assert_eq!(chances, ["11/256", "147/512", "7/512", "63/256", "3/256"]);
}

#[test]
fn optional_keys_have_their_defaults() {
    let rules = Rules::from_toml("dice = 1\nsides = 6\ngoal = 50").unwrap();
    assert_eq!((rules.head_start(), rules.computer().to_string()), (0, "hold-at-20".into()));
}

#[test]
fn case_and_spacing_of_phrases_do_not_matter() {
    let mut untidy = EVERYTHING.to_owned();
    for (clean, typed) in [
        ("ones >= 2", "Ones>=2"),
        ("lose all", " LOSE  ALL"),
        ("x2", "X 2"),
        ("optimal", "Optimal"),
    ] {
        untidy = untidy.replace(clean, typed);
    }
    assert_eq!(Rules::from_toml(&untidy), Rules::from_toml(EVERYTHING));
}

#[test]
fn a_fault_gets_its_line_its_cause_and_what_is_allowed() {
    for (clean, faulty, line, words) in [
        ("dice = 3", "dise = 3", 2, "unknown key \"dise\"; the keys allowed here are name, dice,"),
        ("dice = 3", "dice = 11", 2, "from 1 to 10"),
        ("dice = 3", "dice = \"3\"", 2, "a whole number from 1 to 10, without quotes"),
        ("dice = 3", "", 1, "`dice` is missing"),
        ("goal = 120", "", 1, "`goal` is missing; it must be a whole number from 1 to 500"),
        ("\"optimal\"", "20", 6, "such as \"hold-at-20\" or \"optimal\""),
        ("sides = 8", "sides = 101", 3, "from 1 to 100"),
        ("dice = 3\nsides = 8", "dice = 10\nsides = 100", 3, "limit of 5 million"),
        ("goal = 120", "goal = 501", 4, "from 1 to 500"),
        ("goal = 120", "goal = -1", 4, "from 1 to 500"),
        ("goal = 120", "goal = 99999999999999999999999999999999999999999", 4, "from 1 to 500"),
        ("head_start = 7", "head_start = 120", 5, "from 0 to 119"),
        ("head_start = 7", "head_start = -1", 5, "from 0 to 119"),
        ("\"optimal\"", "\"hold-at-0\"", 6, "\"hold-at-20\" with a number from 1"),
        ("\"optimal\"", "“optimal”", 6, "straight quotes"),
        ("ones >= 2", "twos = 2", 9, "\"doubles\" or \"all same\""),
        ("ones >= 2", "sum = 1 2", 9, "not a kind of roll"),
        ("ones >= 2", "sum >= 0", 8, "nobody can ever score"),
        ("score 25", "score 0", 18, "from 1 to"),
        ("then = \"lose turn\"", "", 12, "`then` is missing"),
        ("then = \"score 1\"", "goal = 9", 26, "before the first `[[rule]]`"),
    ] {
        let message = Rules::from_toml(&EVERYTHING.replace(clean, faulty)).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("line {line}: ")) && message.contains(words),
            "{message}"
        );
    }
}

#[test]
fn a_rule_that_can_never_apply_gets_a_warning() {
    assert_eq!(Rules::from_toml(EVERYTHING).unwrap().warnings(), [""; 0]);
    for idle in ["ones = 3", "sum >= 25"] {
        let warnings = Rules::from_toml(&EVERYTHING.replace("sum <= 9", idle)).unwrap().warnings();
        assert!(matches!(&warnings[..], [only] if only.starts_with("rule 5 ")), "{warnings:?}");
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(2000))]

    #[test]
    fn a_damaged_file_is_refused_or_survives_a_round_trip(
        at in 0..EVERYTHING.chars().count(),
        removed in 0..9usize,
        inserted in "[-\\[\\]\"=.0-9a-z\n é]{0,3}",
    ) {
        let text: String =
            EVERYTHING.chars().take(at).chain(inserted.chars()).chain(EVERYTHING.chars().skip(at + removed)).collect();
        if let Ok(rules) = Rules::from_toml(&text) {
            prop_assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap().to_toml(), rules.to_toml());
        }
    }
}
