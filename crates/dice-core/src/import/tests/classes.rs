//! A class's rolls, as forms and shared sheets collect them, together and student by student.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

const NAMES: [&str; 6] = ["Ann", "Bob Day", "Max", "Zoë", "Red Team", "Li"];

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// A row for each roll.
    Log,
    /// A row for each student and result, with its count.
    LongTally,
    /// A column of counts for each result, under headings of this pattern.
    WideTally(&'static str),
    /// A form's answer that holds all the rolls, with this between them.
    ListInCell(&'static str),
    /// A form's answer such as `1: 9, 2: 12`.
    PairsInCell,
    /// `Ann: 4, 2, 6`, with this between the rolls.
    LabelledLists(&'static str),
    /// `Ann: {1: 9, 2: 12}`.
    LabelledPairs,
}

/// Each student's rolls, and the way in which they are written.
#[derive(Clone, Debug)]
struct Class {
    sides: usize,
    rolls: Vec<Vec<usize>>,
    shape: Shape,
    separator: &'static str,
    has_period: bool,
    has_notes: bool,
}

fn classes() -> impl Strategy<Value = Class> {
    use Shape::*;
    let rolls = select(vec![4, 6, 20]).prop_flat_map(|sides| {
        let student = prop::collection::vec(1..=sides, 12..60);
        (Just(sides), prop::collection::vec(student, 1..=NAMES.len()))
    });
    let headings = ["{}", "How many {}s did you roll?", "Face {}", "Your counts [{}]"];
    let shapes = [
        &[Log, LongTally, PairsInCell, LabelledPairs][..],
        &headings.map(WideTally),
        &[", ", " ", ";"].map(ListInCell),
        &[", ", " ", "\t"].map(LabelledLists),
    ];
    (rolls, select(shapes.concat()), select(vec![",", ";", "\t"]), any::<(bool, bool)>()).prop_map(
        |((sides, rolls), shape, separator, (has_period, has_notes))| Class {
            sides,
            rolls,
            shape,
            separator,
            has_period,
            has_notes,
        },
    )
}

impl Class {
    fn counts_of(&self, rolls: &[usize]) -> Vec<u64> {
        let count = |face| rolls.iter().filter(|&&roll| roll == face).count() as u64;
        (1..=self.sides).map(count).collect()
    }

    fn headings(&self) -> Vec<String> {
        match self.shape {
            Shape::Log => vec!["Roll".into()],
            Shape::LongTally => vec!["Face".into(), "Count".into()],
            Shape::WideTally(pattern) => {
                (1..=self.sides).map(|face| pattern.replace("{}", &face.to_string())).collect()
            }
            _ => vec!["Your rolls".into()],
        }
    }

    /// The rows of one student, without the columns that every shape has.
    fn answers(&self, rolls: &[usize]) -> Vec<Vec<String>> {
        let counts = Vec::from_iter(self.counts_of(rolls).iter().map(u64::to_string));
        let rolls = Vec::from_iter(rolls.iter().map(usize::to_string));
        let pairs =
            counts.iter().zip(1..).map(|(count, face)| vec![face.to_string(), count.clone()]);
        match self.shape {
            Shape::Log => rolls.into_iter().map(|roll| vec![roll]).collect(),
            Shape::LongTally => pairs.collect(),
            Shape::WideTally(_) => vec![counts.clone()],
            Shape::ListInCell(mark) | Shape::LabelledLists(mark) => vec![vec![rolls.join(mark)]],
            Shape::PairsInCell | Shape::LabelledPairs => {
                let pairs = Vec::from_iter(pairs.map(|pair| pair.join(": ")));
                vec![vec![format!("{{{}}}", pairs.join(", "))]]
            }
        }
    }

    /// The file, and the name of its column of names.
    fn text(&self) -> (String, &'static str) {
        let students = NAMES.iter().zip(&self.rolls);
        if matches!(self.shape, Shape::LabelledLists(_) | Shape::LabelledPairs) {
            let lines = students.map(|(name, it)| format!("{name}: {}\n", self.answers(it)[0][0]));
            return (lines.collect(), "1");
        }
        let line = |[time, name, period, notes]: [&str; 4], answers: Vec<String>| {
            let mut cells = vec![time, name];
            cells.extend(self.has_period.then_some(period));
            cells.extend(answers.iter().map(String::as_str));
            cells.extend(self.has_notes.then_some(notes));
            let quoted = |cell: &str| {
                if cell.contains(self.separator) { format!("\"{cell}\"") } else { cell.into() }
            };
            Vec::from_iter(cells.into_iter().map(quoted)).join(self.separator) + "\n"
        };
        let mut text = line(["Timestamp", "Name", "Period", "Notes"], self.headings());
        for ((name, rolls), period) in students.zip(["3", "4"].into_iter().cycle()) {
            for answers in self.answers(rolls) {
                text += &line(["9/14/2026 10:10:40", name, period, "red, worn; table 2"], answers);
            }
        }
        (text, "Name")
    }
}

/// The rolls at once, or by each of the choices.
fn readings(text: &str, dice: &Analysis, options: &Options) -> Vec<Rolls> {
    match read(text, dice, options) {
        Ok(rolls) => vec![rolls],
        Err(Refusal::Ambiguous { choices, .. }) => {
            choices.iter().filter_map(|choice| read(text, dice, &choice.options).ok()).collect()
        }
        Err(refusal) => panic!("{text}{refusal:?}"),
    }
}

proptest! {
    #![proptest_config(crate::seeded_cases(400))]

    #[test]
    fn any_shape_gives_the_tally_of_the_class_and_of_each_student(class in classes()) {
        let (text, names) = class.text();
        let dice = analysed(&format!("d{}", class.sides));
        let counts = |tally: &Tally| Vec::from_iter((1..=class.sides).map(|it| tally.count(it as i64)));

        let together = readings(&text, &dice, &Options::default());
        let expected = class.counts_of(&class.rolls.concat());
        prop_assert!(together.iter().any(|rolls| counts(&rolls.tally) == expected), "{}", text);

        let apart = readings(&text, &dice, &options(&format!("--by {names}")));
        let students = NAMES.iter().zip(&class.rolls);
        let expected = students.map(|(name, rolls)| (name.to_string(), class.counts_of(rolls)));
        let is_right = |rolls: &Rolls| {
            rolls.groups.iter().map(|it| (it.name.clone(), counts(&it.tally))).eq(expected.clone())
        };
        prop_assert!(apart.iter().any(is_right), "{}", text);
    }
}

#[test]
fn names_ignore_case() {
    let file = "Name,Die 1,Die 2\nAnn,1,2\nANN,6,6\nCy,3,3\n";
    let groups = read(file, &analysed("2d6"), &options("--by name")).unwrap().groups;
    let sizes = Vec::from_iter(groups.iter().map(|group| (&*group.name, group.tally.trials())));
    assert_eq!(sizes, [("Ann", 2), ("Cy", 1)]);
}

#[test]
fn a_students_own_tally_has_no_blank_count_and_no_blank_name() {
    let file = "Name,Ones,Twos,Threes\nAnn,8,,9\nBob,7,7,7\n";
    assert_counts(file, "d3", "", &[15, 7, 16]);
    assert_eq!(fault_in(file, "d3", "--by Name").kind, FaultKind::MissingCount);
    let fault = fault_in("Name,Roll\nAnn,3\n,2\nBob,1\n", "d3", "--by Name");
    assert_eq!((fault.line, fault.kind), (3, FaultKind::MissingName));
}

#[test]
fn a_blank_count_is_judged_by_how_many_rolls_the_others_made() {
    let file = |last: &str| format!("NAME,1S,2S,3S\nAnn,8,4,9\nBob,7,7,7\n{last}\n");
    assert_counts(&file("Cy,12,,9"), "d3", "--by Name", &[27, 11, 25]);
    assert_eq!(fault_in(&file("Cy,6,,9"), "d3", "").kind, FaultKind::MissingCount);
}

#[test]
fn names_that_may_have_merged_and_too_many_names_are_refused() {
    let refusal = counts_with("Name,Roll\nAnn,3\nZo\u{fffd},2\n", "d6", "--by Name");
    assert!(matches!(refusal, Err(Refusal::UndecodedName { line: 3, .. })));
    let file = |rows| String::from_iter((0..rows).map(|row| format!("S{row},4\n")));
    assert!(counts_with(&file(MAX_GROUPS), "d6", "--by 1").is_ok());
    let refusal = counts_with(&file(MAX_GROUPS + 1), "d6", "--by 1");
    assert!(matches!(refusal, Err(Refusal::TooManyGroups(_))));
}
