//! The README's page on the notation is true.

use dice_core::notation::Expression;

const README: &str = include_str!("../../crates/dice-core/README.md");

/// The cells of each row of the table with this heading.
fn rows(heading: &str) -> Vec<Vec<&'static str>> {
    let lines = README.lines().skip_while(|line| !line.starts_with(heading)).skip(2);
    let rows = lines.map_while(|line| line.strip_prefix("| ")?.strip_suffix(" |"));
    rows.map(|row| row.split(" | ").collect()).collect()
}

fn code(cell: &str) -> impl Iterator<Item = &str> {
    cell.split('`').skip(1).step_by(2)
}

#[test]
fn the_cookbook_has_the_right_answers() {
    let recipes = rows("| question | line | answer |");
    assert!(recipes.len() >= 12);
    for recipe in recipes {
        let dice: Expression = recipe[1].trim_matches('`').parse().unwrap();
        let mean = dice.analyse().unwrap().distribution().mean();
        let answer = match dice.is_question() {
            true => mean.with_percent(2),
            false => format!("mean {}", mean.decimal(3)),
        };
        assert_eq!(answer, recipe[2], "{dice}");
        assert_eq!(dice.is_question(), recipe[0].ends_with('?'), "{dice}");
    }
}

#[test]
fn every_example_is_accepted() {
    let examples = rows("| example | meaning |");
    assert!(examples.len() > 10);
    for dice in examples.iter().flat_map(|row| code(row[0])) {
        assert!(dice.parse().and_then(|dice: Expression| dice.analyse()).is_ok(), "{dice}");
    }
}

#[test]
fn every_refusal_offers_the_meanings_listed() {
    let refusals = rows("| refused | it could mean |");
    assert!(refusals.len() > 4);
    for row in refusals {
        let message = row[0].trim_matches('`').parse::<Expression>().unwrap_err().to_string();
        assert!(code(row[1]).all(|meaning| message.contains(meaning)), "{message}");
    }
}
