//! Random rolls in random layouts give their own tally or a refusal, and never another tally.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;

/// Headings that say nothing about their column.
const NEUTRAL: [&str; 6] = ["X", "V1", "n56", "Wert", "data", "obs"];
/// Row numbers may stand under any heading, even a misleading one.
const FOR_ROW_NUMBERS: [&str; 9] = ["", "X", "i", "rownames", "Roll", "n", "Count", "#", "Value"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Log,
    OneColumnADie,
    Tally,
    TallyWithoutZeros,
    TallyAcross,
}

/// Some rolls, and the way in which they are written.
#[derive(Clone, Debug)]
struct File {
    dice: (usize, usize),
    rolls: Vec<Vec<usize>>,
    form: Form,
    headings: Option<(&'static str, &'static str)>,
    /// The heading of the row numbers, and the first of them.
    row_numbers: Option<(&'static str, usize)>,
    has_derived_column: bool,
    has_total_row: bool,
    /// How far the columns are rotated.
    rotation: usize,
    separator: &'static str,
}

fn files() -> impl Strategy<Value = File> {
    use Form::*;
    let rolls =
        select(vec![(1, 4), (1, 6), (2, 6), (3, 6), (1, 20)]).prop_flat_map(|(dice, sides)| {
            let roll = prop::collection::vec(1..=sides, dice);
            (Just((dice, sides)), prop::collection::vec(roll, 40..150))
        });
    let rolls =
        rolls.prop_filter("varied", |(_, rolls)| rolls.iter().collect::<BTreeSet<_>>().len() >= 4);
    let form = select(vec![Log, OneColumnADie, Tally, TallyWithoutZeros, TallyAcross]);
    let results = select([&NEUTRAL[..3], &["Result", "Face", "Roll"]].concat());
    let counts = select([&NEUTRAL[3..], &["Count", "Freq", "n"]].concat());
    let headings = prop::option::weighted(0.8, (results, counts));
    let row_numbers = prop::option::of((select(FOR_ROW_NUMBERS.to_vec()), 0..=1usize));
    let extras = (any::<bool>(), any::<bool>(), 0..4usize, select(vec![",", ";", "\t", " "]));
    (rolls, form, headings, row_numbers, extras).prop_map(
        |(rolls, form, headings, row_numbers, extras)| File {
            dice: rolls.0,
            rolls: rolls.1,
            form,
            headings,
            row_numbers,
            has_derived_column: extras.0,
            has_total_row: extras.1,
            rotation: extras.2,
            separator: extras.3,
        },
    )
}

/// A column's heading and its numbers.
type Numbers = (&'static str, Vec<usize>);

impl File {
    fn notation(&self) -> String {
        format!("{}d{}", self.dice.0, self.dice.1)
    }

    fn sums(&self) -> Vec<usize> {
        self.rolls.iter().map(|faces| faces.iter().sum()).collect()
    }

    /// Each possible result, with its count.
    fn tally(&self) -> Vec<(usize, usize)> {
        let sums = self.sums();
        let count = |result| (result, sums.iter().filter(|&&sum| sum == result).count());
        (self.dice.0..=self.dice.0 * self.dice.1).map(count).collect()
    }

    fn counts(&self) -> Vec<u64> {
        self.tally().iter().map(|&(_, count)| count as u64).collect()
    }

    fn columns(&self) -> Vec<Numbers> {
        let (results_heading, counts_heading) = self.headings.unwrap_or_default();
        let mut columns: Vec<Numbers> = Vec::new();
        if self.form == Form::OneColumnADie && self.dice.0 > 1 {
            for (die, heading) in ["Red", "Blue", "Green"].into_iter().enumerate().take(self.dice.0)
            {
                columns.push((heading, self.rolls.iter().map(|faces| faces[die]).collect()));
            }
            columns.extend(self.has_derived_column.then(|| (results_heading, self.sums())));
        } else if matches!(self.form, Form::Log | Form::OneColumnADie) {
            columns.push((results_heading, self.sums()));
        } else {
            let mut tally = self.tally();
            tally.retain(|&(_, count)| count > 0 || self.form != Form::TallyWithoutZeros);
            let (results, counts): (Vec<usize>, Vec<usize>) = tally.into_iter().unzip();
            let running_total = (1..=counts.len()).map(|end| counts[..end].iter().sum()).collect();
            columns.extend([(results_heading, results), (counts_heading, counts)]);
            columns.extend(self.has_derived_column.then_some(("so_far", running_total)));
        }
        if self.form != Form::TallyAcross {
            if let Some((heading, first)) = self.row_numbers {
                columns.insert(0, (heading, (first..).take(columns[0].1.len()).collect()));
            }
            // Without headings, only their order tells results from counts.
            let steps = if self.headings.is_some() { self.rotation % columns.len() } else { 0 };
            columns.rotate_left(steps);
        }
        columns
    }

    fn rows(&self) -> Vec<Vec<String>> {
        let columns = self.columns();
        let mut rows: Vec<Vec<String>> = Vec::new();
        if self.headings.is_some() {
            let quoted = |(heading, _): &Numbers| {
                if self.separator == " " && heading.is_empty() {
                    "id".into()
                } else {
                    format!("\"{heading}\"")
                }
            };
            rows.push(columns.iter().map(quoted).collect());
        }
        for row in 0..columns[0].1.len() {
            rows.push(columns.iter().map(|(_, numbers)| numbers[row].to_string()).collect());
        }
        if self.has_total_row && columns.len() > 1 {
            let total = |(heading, numbers): &Numbers| match *heading {
                "so_far" => numbers[numbers.len() - 1].to_string(),
                _ => numbers.iter().sum::<usize>().to_string(),
            };
            rows.push(["Total".into()].into_iter().chain(columns[1..].iter().map(total)).collect());
        }
        if self.form == Form::TallyAcross {
            let column = |index: usize| rows.iter().map(|row| row[index].clone()).collect();
            return (0..columns.len()).map(column).collect();
        }
        rows
    }

    fn text(&self, rows: &[Vec<String>]) -> String {
        rows.iter().map(|row| row.join(self.separator) + "\n").collect()
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    #[test]
    fn any_layout_gives_its_tally_at_once_or_by_an_offered_flag(file in files()) {
        let (text, dice) = (file.text(&file.rows()), file.notation());
        match counts_with(&text, &dice, "") {
            Ok(counts) => prop_assert_eq!(counts, file.counts(), "{}", text),
            Err(Refusal::Ambiguous { choices, .. }) => {
                let offered = counts_of_each(&choices, &text, &dice);
                prop_assert!(offered.contains(&Some(file.counts())), "{}{:#?}", text, choices);
            }
            Err(refusal) => prop_assert!(false, "{}{:?}", text, refusal),
        }
    }

    #[test]
    fn one_damaged_cell_never_gives_another_tally(
        file in files(),
        cell in any::<(Index, Index)>(),
        damage in select(vec!["l0", "1O", "4x", "2.5", "-3", "1e", "7?"]),
    ) {
        let mut rows = file.rows();
        let row = cell.0.get_mut(&mut rows);
        *cell.1.get_mut(row) = damage.into();
        let text = file.text(&rows);
        if let Ok(counts) = counts_with(&text, &file.notation(), "") {
            prop_assert_eq!(counts, file.counts(), "{}", text);
        }
    }

    #[test]
    fn a_word_in_a_log_costs_that_roll_only(
        file in files().prop_filter("a log", |file| file.form == Form::Log),
        row in 1..40usize,
        word in select(vec!["n/a", "NA", "?", "lost", "#REF!"]),
    ) {
        let mut rows = file.rows();
        let results = file.columns().iter().position(|(_, cells)| *cells == file.sums()).unwrap();
        let lost: usize = std::mem::replace(&mut rows[row][results], word.into()).parse().unwrap();
        let mut expected = file.counts();
        expected[lost - file.dice.0] -= 1;
        let text = file.text(&rows);
        if let Ok(counts) = counts_with(&text, &file.notation(), "") {
            prop_assert_eq!(counts, expected, "{}", text);
        }
    }

    #[test]
    fn a_list_is_read_whole_or_else_on_request(
        rolls in prop::collection::vec(1..=6usize, 1..60),
        width in 1..12usize,
        mark in "[,; \t]",
    ) {
        let line = |rolls: &[usize]| Vec::from_iter(rolls.iter().map(usize::to_string)).join(&mark);
        let text = Vec::from_iter(rolls.chunks(width).map(line)).join("\n");
        let counts = match counts_with(&text, "d6", "") {
            Err(Refusal::Ambiguous { .. }) => counts_with(&text, "d6", "--layout list"),
            counts => counts,
        };
        let count = |face| rolls.iter().filter(|&&roll| roll == face).count() as u64;
        prop_assert_eq!(counts.ok(), Some((1..=6).map(count).collect()), "{}", text);
    }

    #[test]
    fn no_text_causes_a_panic(
        text in r#"([0-9]{1,2}|[1-6]|-?9{18}|[,;\t \n\n"\#.+:{]|: |Face 2|3s|\n|Sum|Count|Roll|Total|None|é|d6){0,40}"#,
        flags in "(--layout (list|tally) )?(--column (1|2|1,2|2,1,3|Sum) )?(--where 1=2 )?(--by 1)?",
    ) {
        if let Ok(counts) = counts_with(&text, "2d6", &flags) {
            prop_assert!(counts.iter().sum::<u64>() > 0);
        }
    }
}
