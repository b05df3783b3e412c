//! Reading and writing rule files.

use dice_core::Count;
use dice_core::pig::{Effect, Rules, Special, Then, When};
use proptest::prelude::*;

/// Every key and phrase of classic Pig. Users keep such files, so this one must always load.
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
    let effects = [[1, 1, 1], [1, 5, 5], [4, 4, 4], [4, 7, 4], [2, 3, 4], [2, 3, 5]]
        .map(|faces| rules.effect(&faces));
    let scores = [25, 30, 1, 10].map(Effect::Score);
    assert_eq!(effects[..], [&[Effect::LoseAll, Effect::LoseTurn], &scores[..]].concat());
    let chances: Vec<String> = rules.specials().map(|(_, chance)| chance.to_string()).collect();
    assert_eq!(chances, ["11/256", "147/512", "7/512", "63/256", "3/256"]);
}

const INVENTED: &str = r#"name = "Pig"
dice = 3
sides = 8
goal = 90
win = "last turn"
head_start = 0
computer = "hold-at-20"

[[rule]]
name = "The \"wolf\""
when = "sixes >= 2 and sum odd"
then = "lose 15"

[[rule]]
when = "7s = 2"
then = "steal 10"

[[rule]]
when = "straight and sum even"
then = "score x3, end turn"

[[rule]]
when = "triples"
then = "score sum, roll again"
"#;

#[test]
fn invented_rules_read_count_and_write_back() {
    use Effect::{EndTurn, Lose, RollAgain, Score, Steal};
    let rules = Rules::from_toml(INVENTED).unwrap();
    assert_eq!(rules.to_toml(), INVENTED);
    assert_eq!(rules.specials().next().unwrap().0.name(), Some("The \"wolf\""));
    let rolls = [[6, 1, 6], [6, 2, 6], [7, 7, 1], [5, 3, 4], [2, 3, 4], [7, 7, 7]];
    let effects = [Lose(15), Score(14), Steal(10), EndTurn(36), Score(9), RollAgain(21)];
    assert_eq!(rolls.map(|faces| rules.effect(&faces)), effects);
    let chances: Vec<String> = rules.specials().map(|(_, chance)| chance.to_string()).collect();
    assert_eq!(chances, ["3/128", "21/512", "9/256", "1/64"]);
}

const WRITTEN_UP: &str = r#"name = "Pig"
dice = 1
sides = 6
goal = 50
head_start = 0
computer = "hold-at-21+pace-8+race-41"
author = "Zoë \"Z\" O'Hara"
story = """
Two pigs set out.

One came back.
"""

[[rule]]
when = "ones = 1"
then = "lose turn"
why = "Greed must have a price."
"#;

#[test]
fn the_author_story_and_reasons_are_read_and_written_back() {
    for file in [WRITTEN_UP.to_owned(), WRITTEN_UP.replace('\n', "\r\n")] {
        let rules = Rules::from_toml(&file).unwrap();
        assert_eq!(rules.author(), Some("Zoë \"Z\" O'Hara"));
        assert_eq!(rules.story(), Some("Two pigs set out.\n\nOne came back."));
        assert_eq!(rules.specials().next().unwrap().0.why(), Some("Greed must have a price."));
        assert_eq!(rules.to_toml(), WRITTEN_UP.replace("back.\n", "back."));
    }
    let blank = Rules::from_toml(WRITTEN_UP).unwrap().with_author(" ").with_story("\n \n");
    assert_eq!((blank.author(), blank.story()), (None, None));
}

#[test]
fn a_game_with_no_scoring_roll_is_refused_with_the_true_reason() {
    for then in ["steal 5", "lose 5", "lose turn", "lose all"] {
        let file =
            format!("dice = 2\nsides = 6\ngoal = 9\n[[rule]]\nwhen = 'sum >= 2'\nthen = '{then}'");
        let message = Rules::from_toml(&file).unwrap_err().to_string();
        assert!(message.starts_with("line 4: no roll adds new points to the game"), "{message}");
    }
}

#[test]
fn the_words_that_people_use_are_understood() {
    for (typed, meant) in [
        ("Snake Eyes", "ones >= 2"),
        ("box cars", "sixes >= 2"),
        ("two sixes", "sixes = 2"),
        ("2 sixes", "sixes = 2"),
        ("at least one 1", "ones >= 1"),
        ("a six", "sixes >= 1"),
        ("any 12", "12s >= 1"),
        ("no ones", "ones = 0"),
        ("double fives", "fives >= 2"),
        ("three of a kind", "triples"),
        ("6s ≥ 1", "sixes >= 1"),
        ("sum > 9 and odd", "sum >= 10 and sum odd"),
        ("total of 7", "sum = 7"),
        ("sum is greater than 9 and sum under 12", "sum >= 10 and sum <= 11"),
    ] {
        assert_eq!(typed.parse::<When>().unwrap().to_string(), meant);
        assert_eq!(typed.parse::<When>(), meant.parse());
    }
    for (typed, meant) in [
        ("steal 10 points", "steal 10"),
        ("roll again", "score sum, roll again"),
        ("Score 1,000 and end turn", "score 1000, end turn"),
        ("score double", "score x2"),
        ("score 2x", "score x2"),
        ("gain 10 points", "score 10"),
        ("+10, roll again", "score 10, roll again"),
        ("lose your turn", "lose turn"),
    ] {
        assert_eq!(typed.parse::<Then>().unwrap().to_string(), meant);
    }
    for unclear in ["12s", "sixes", "0s = 1", "101s = 1", "7 = 1", "doubles and", "sum < 0"] {
        assert!(unclear.parse::<When>().is_err(), "{unclear}");
    }
    for unclear in ["end turn", "lose 0", "steal", "score x0", "lose 5, roll again", "score x1.5"] {
        assert!(unclear.parse::<Then>().is_err(), "{unclear}");
    }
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
        ("optimal", "Optimal."),
        ("goal = ", "goal\u{a0}= "),
    ] {
        untidy = untidy.replace(clean, typed);
    }
    assert_eq!(Rules::from_toml(&untidy), Rules::from_toml(EVERYTHING));
}

#[test]
fn an_error_gives_its_line_its_cause_and_what_is_allowed() {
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
        ("ones >= 2", "wolves = 2", 9, "\"doubles\" or \"all same\""),
        ("ones >= 2", "sum = 1 2", 9, "not a kind of roll"),
        ("ones >= 2", "sum >= 0", 8, "nobody can ever score"),
        ("score 25", "score 0", 18, "from 1 to"),
        ("then = \"lose turn\"", "", 12, "`then` is missing"),
        (
            "[[rule]]\nwhen = \"ones = 1",
            "when = \"ones = 1",
            12,
            "`[[rule]]` line seems to be missing",
        ),
        ("[[rule]]\nwhen = \"ones >=", "when = \"ones >=", 8, "after a `[[rule]]` line"),
        ("name = ", "```toml\nname = ", 1, "remove the lines that start with ```"),
        ("head_start = 7", "author = name", 5, "text in straight quotes"),
        ("[[rule]]", "[rule]", 12, "with two brackets"),
        ("head_start = 7", "goal = 7", 5, "\"goal\" is given a second time"),
        ("head_start = 7", "win = 'most'", 5, "\"reach\" or \"last turn\""),
        ("then = \"score 1\"", "goal = 9", 26, "before the first `[[rule]]`"),
        ("then = \"score 1\"", "story = 'x'", 26, "before the first `[[rule]]`"),
        ("head_start = 7", "why = 'x'", 5, "after a `[[rule]]` line"),
        ("head_start = 7", "author = 7", 5, "`author` must be text in quotes"),
        ("head_start = 7", "story = \"two\nlines\"", 6, "text of several lines goes between"),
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
        file in prop::sample::select(vec![EVERYTHING, INVENTED, WRITTEN_UP]),
        at in 0..INVENTED.len().max(EVERYTHING.len()),
        removed in 0..9usize,
        inserted in "[-\\[\\]\"=.0-9a-z\n é]{0,3}",
    ) {
        let text: String =
            file.chars().take(at).chain(inserted.chars()).chain(file.chars().skip(at + removed)).collect();
        if let Ok(rules) = Rules::from_toml(&text) {
            prop_assert_eq!(Rules::from_toml(&rules.to_toml()).unwrap().to_toml(), rules.to_toml());
        }
    }

    #[test]
    fn any_text_survives_a_round_trip(text in "[a\"'\\\\#\n\r\t \x00\x1b\x7f\u{85}\u{a0}é]{0,12}") {
        let special = Special::new("ones = 1".parse().unwrap(), Then::LoseTurn);
        let special = special.with_name(&text).with_why(&text);
        let rules = Rules::new(Count::of::<1>(), Count::of::<6>(), Count::of::<50>(), vec![special]).unwrap();
        let rules = rules.with_name(&format!("Pig{text}")).with_author(&text).with_story(&text);
        prop_assert_eq!(Rules::from_toml(&rules.to_toml()), Ok(rules));
    }
}
