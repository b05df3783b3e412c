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

const TWO_STUDENTS: &str = "Name,1,2,3,4,5,6\nAva,5,10,15,10,7,13\nBen,8,9,14,7,8,14\n";
const THEIR_SUM: &str = "13,19,29,17,15,27";

/// Each student's name and number of rolls.
fn students(file: &str) -> Vec<String> {
    let groups = read(file, &analysed("d6"), &options("--by Name")).unwrap().groups;
    groups.iter().map(|group| format!("{} {}", group.name, group.tally.trials())).collect()
}

#[test]
fn subtotals_are_no_students_whatever_their_label() {
    for label in ["Period 1 total", "Period 1", "Subtotal"] {
        let file = format!(
            "{TWO_STUDENTS}{label},{THEIR_SUM}\nCy,9,11,10,12,8,10\nDi,10,8,13,9,9,11\n\
             {label},19,19,23,21,17,21\n"
        );
        assert_counts(&file, "d6", "", &[32, 38, 52, 38, 32, 48]);
        assert_eq!(students(&file), ["Ava 60", "Ben 60", "Cy 60", "Di 60"]);
    }
}

#[test]
fn totals_and_expected_counts_are_neither_students_nor_part_of_a_total() {
    for rows in [
        format!("Class,{THEIR_SUM}"),
        format!("Total,{THEIR_SUM}\nExpected,20,20,20,20,20,20"),
        format!("Total,{THEIR_SUM}\nPercent,11,16,24,14,13,23"),
        "Expected,10,10,10,10,10,10".into(),
    ] {
        assert_eq!(students(&format!("{TWO_STUDENTS}{rows}\n")), ["Ava 60", "Ben 60"]);
    }
    let on_top = TWO_STUDENTS.replace("Ava", &format!("Total,{THEIR_SUM}\nAva"));
    assert_eq!(students(&on_top), ["Ava 60", "Ben 60"]);
    let fault = fault_in(&on_top.replace("Total", "Period 1"), "d6", "");
    assert_eq!((fault.line, fault.kind), (2, FaultKind::SumOfRowsBelow));
    assert_eq!(students(&TWO_STUDENTS.replace("Ben", "Chi")), ["Ava 60", "Chi 60"]);
}

#[test]
fn a_total_that_is_wrong_or_out_of_date_is_refused() {
    for (rows, sum) in [
        ("Cy,9,11,10,12,8,10\nWhole class,13,19,29,17,15,27", 22),
        ("Cy,9,11,10,12,8,10\nRoom 12,13,19,29,17,15,27", 22),
        ("Whole class,14,20,30,17,15,27", 13),
        ("Room 12,14,19,29,17,15,27", 13),
        ("Total,33,39,49,37,35,47\nExpected,20,20,20,20,20,20", 13),
    ] {
        let fault = fault_in(&format!("{TWO_STUDENTS}{rows}\n"), "d6", "");
        assert_eq!(fault.kind, FaultKind::WrongTotal(sum), "{rows}");
    }
}

#[test]
fn a_first_answer_with_a_note_is_no_header() {
    for answer in ["4, 2, 6 (fell 2 times)", "I got 4, 2, 6 in 10 times", "4 (fell 10 times)"] {
        let file = format!("Name,Rolls\nAva,\"{answer}\"\nBen,\"1, 6, 2\"\nCy,\"3, 3, 5\"\n");
        assert_eq!(fault_in(&file, "d6", "").line, 2, "{answer}");
    }
}

#[test]
fn the_period_does_not_stand_in_for_rolls_that_cannot_be_read() {
    for mark in ["-", "/", " and "] {
        let file = "Name,Hour,Rolls\nAva,3,4-2-6\nBen,3,1-6-2\nCy,4,6-1-5\n".replace('-', mark);
        assert_eq!(fault_in(&file, "d6", "").kind, FaultKind::NotAList);
    }
}

/// What the first choice gives.
fn first_choice(file: &str) -> Option<Vec<u64>> {
    match counts_with(file, "d6", "") {
        Err(Refusal::Ambiguous { choices, .. }) => counts_of_each(&choices, file, "d6").remove(0),
        other => panic!("no question about {file}: {other:?}"),
    }
}

#[test]
fn a_short_header_still_sets_the_period_aside() {
    let file = "Name,Period,Rolls\nAva,3,4,2,6,1\nBen,3,1,6,2,2\nCy,3,6,1,5,4\n";
    assert_eq!(first_choice(file), Some(vec![3, 3, 0, 2, 1, 3]));
}

#[test]
fn counts_of_one_face_are_no_faces() {
    for heading in ["How many 6s did you roll?", "Sixes", "How often did you roll a 6?"] {
        let file = format!("Name,{heading}\nAva,4\nBen,5\nCy,3\nDi,6\nEd,5\nFay,4\n");
        for file in [file.replace('5', "9"), file.clone()] {
            let refusal = counts_with(&file, "d6", "");
            assert!(matches!(refusal, Err(Refusal::SomeResultsCounted(_))), "{file}{refusal:?}");
        }
        assert_counts(&file, "6d6cs>=6", "", &[0, 0, 0, 1, 2, 2, 1]);
    }
}

#[test]
fn the_points_and_feedback_of_a_quiz_are_no_counts() {
    let question = |face| {
        format!(",Number of {face}s,Points - Number of {face}s,Feedback - Number of {face}s")
    };
    let headings = String::from_iter((1..=6).map(question));
    let file = format!("Name{headings}\nAva{}\nBen{}\n", ",5,1,".repeat(6), ",4,1,".repeat(6));
    assert_eq!(students(&file), ["Ava 30", "Ben 24"]);
}

#[test]
fn numbered_rolls_are_offered_together_without_the_columns_beside_them() {
    let rows = "Ava,1,5,3,6,6,2\nBen,1,2,1,2,5,0\nCy,2,2,6,1,3,1\n";
    for last in ["Sixes", "Lucky"] {
        let file = format!("Name,Table,Roll 1,Roll 2,Roll 3,Roll 4,{last}\n{rows}");
        assert_eq!(first_choice(&file), Some(vec![2, 3, 2, 0, 2, 3]));
    }
}
