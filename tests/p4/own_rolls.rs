//! Real rolls, from files and flags. The library's own tests try many more layouts.

use serde_json::Value;

use crate::column;
use crate::support::{Folder, answering, assert_near, run};

#[test]
fn a_file_standard_input_and_counts_give_the_same_result() {
    let folder = Folder::new();
    let tally = "\u{feff}Augenzahl\t1\t2\t3\t4\r\nHäufigkeit\t2\t0\t1\t3\r\n";
    folder.write("tally.txt", Vec::from_iter(tally.encode_utf16().flat_map(u16::to_le_bytes)));
    for source in ["--data tally.txt", "--data -", "--counts 2,0,1,3"] {
        let json = folder.run(&format!("--json --dice d4 {source}"), "4 1 4\r\n3 1 4.0").json();
        assert_eq!(column(&json, "count"), Value::from([2, 0, 1, 3]), "{source}");
        assert_eq!(
            (&json["source"], &json["fit"]["method"]),
            (&"observed".into(), &"exact".into())
        );
    }
}

#[test]
fn wolfs_die_is_surprising_and_its_strays_are_named() {
    let args = "--dice d6 --counts 3407,3631,3176,2916,3448,3422";
    let wolf = run(args);
    wolf.shows("20,000 observed rolls")
        .shows("Not consistent with fair dice")
        .shows("4 (2,916 times, 3,333 expected)");
    assert!(!wolf.text().contains("simulated") && !wolf.text().contains("Seed"));
    let json = run(&format!("{args} --json")).json();
    assert_near(&json["fit"]["chi_square"], 94.19, 0.005);
    assert_eq!(json["fit"]["degrees_of_freedom"], 5);
}

#[test]
fn not_surprising_is_never_called_fair() {
    let even = run("--dice d6 --counts 8,12,9,11,10,10");
    even.shows("Consistent with fair dice").shows("Not a proof");
}

#[test]
fn a_d20_that_never_rolls_odd_is_caught_in_sixty_rolls() {
    let evens = run(&format!("--seed 1 --dice d20 --counts 0,6{}", ",0,6".repeat(9)));
    evens.shows("Not consistent with fair dice").shows("simulated 10,000 times").shows("Seed 1");
}

#[test]
fn the_lessons_loaded_die_passes_at_60_rolls_and_fails_at_600() {
    run("--dice d6 --counts 9,9,9,9,9,15").shows("Consistent with fair dice");
    run("--dice d6 --counts 90,90,90,90,90,150")
        .shows("Not consistent with fair dice")
        .shows("6 (150 times");
}

#[test]
fn it_says_how_it_read_the_file_and_what_it_left_out() {
    let log = "Roll,Die 1,Die 2\n1,4,3\n2,6,5\n3,1,3\n4,2,\n";
    answering("--data -", log).shows("one column a die").shows("line 5");
    answering("--data - --csv", log).tells("one column a die").tells("line 5");
}

#[test]
fn an_ambiguous_file_is_settled_by_a_flag() {
    let file = "Red,Blue\n3,1\n3,2\n,2\n";
    answering("--dice d6 --data -", file).fails(2, "--column Red").tells("--layout list");
    for (flag, rolls) in [("--column red", 2), ("--column 2", 3), ("--layout list", 5)] {
        assert_eq!(
            answering(&format!("--json --dice d6 --data - {flag}"), file).json()["rolls"],
            rolls
        );
    }
    answering("--dice d6 --data - --column Green", file).fails(2, "only \"Red\" and \"Blue\"");
}

#[test]
fn what_cannot_be_read_is_refused() {
    let folder = Folder::new();
    folder.write("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0");
    folder.write("new.xlsx", b"PK\x03\x04\x14\0\x06\0\xff");
    std::fs::File::create(folder.path("huge")).unwrap().set_len((64 << 20) + 1).unwrap();
    for (args, words) in [
        ("--data old.xls", "save the sheet as CSV"),
        ("--data new.xlsx", "save the sheet as CSV"),
        ("--data huge", "limit of 64 MiB"),
        ("--data gone", "cannot read gone"),
        ("--data -", "line 2: 2d6 cannot roll 19"),
        ("--counts 8,12,9,11,10,10", "--dice d6"),
        ("--counts 1,2 --dice d2 --dice d2", "one --dice"),
        ("--data - --rolls 5", "cannot be used with"),
    ] {
        folder.run(args, "7\n19\n").fails(2, words);
    }
}

#[test]
fn its_own_csv_reads_back() {
    let csv = run("--csv --seed 1 --rolls 360");
    let simulated = run("--json --seed 1 --rolls 360").json();
    assert_eq!(answering("--json --data -", csv.text()).json()["fit"], simulated["fit"]);
}

#[test]
fn where_picks_the_rows_of_one_die_and_one_person() {
    let log = "who,die,result\nAnn,d4,4\nBob,d4,3\nAnn,d20,17\nAnn,d4,1\n";
    answering("--dice d4 --data -", log).fails(2, "--where die=d4");
    let json = answering("--json --dice d4 --data - --where die=d4 --where who=ann", log).json();
    assert_eq!(column(&json, "count"), Value::from([1, 0, 0, 1]));
    answering("--dice d4 --data - --where who=Cy", log).fails(2, "\"Ann\" and \"Bob\"");
}

#[test]
fn an_open_ended_last_row_is_tested_as_one_result() {
    let tally = "sixes,count\n0,48\n1,39\n2+,13\n";
    answering("--dice 4d6cs>=6 --data -", tally).shows("2 or more").shows("2 degrees of freedom");
    let json = answering("--json --dice 4d6cs>=6 --data -", tally).json();
    assert_eq!(column(&json, "count"), Value::from([48, 39, 13, 0, 0]));
    assert_eq!(json["open_ended"], 2);
}

#[test]
fn a_refusal_names_its_column_and_line_and_only_dice_that_exist() {
    for (dice, file, words) in [
        ("2d6", "Who,Roll\nA,7\nB,1\nC,4\n", "line 3, column \"Roll\": 2d6 cannot roll 1"),
        ("2d6", "7\n17\n1\n", "--dice d20 if that was rolled"),
        ("2d6", "1,1,2\n4,1,6\n2,5,1\n", "--dice 3d6 to add up each row"),
        ("d6", "0\n6\n3\n", "say with --dice what was rolled"),
        ("d6", "3\n-1\n8000\n", "say with --dice what was rolled"),
        ("d6", "4261335", "separate the results with spaces"),
        ("d2!", "3\n20\n", "(its results start at 1); correct it, or say with --dice"),
        ("d3", "face,count\n1,10\n2,12\n3,\n", "line 4, column \"count\": the count is blank"),
    ] {
        answering(&format!("--dice {dice} --data -"), file).fails(2, words);
    }
    run("--counts 1,2,3,4,5,6,7").fails(2, "has 11 possible results");
}

#[test]
fn a_question_about_28_columns_fits_on_a_screen() {
    let row = |cell: &dyn Fn(usize) -> String| Vec::from_iter((0..28).map(cell)).join(",") + "\n";
    let mut file = row(&|student| format!("Student{student}"));
    for roll in 0..20 {
        file += &row(&|student| ((student + roll * roll / 3) % 6 + 1).to_string());
    }
    let question = answering("--dice d6 --data -", &file);
    question.fails(2, "--layout list").tells("--column Student0").tells("any other column");
    assert!(question.err.lines().count() <= 12, "{}", question.err);
}

/// A form's export. Bob's die is loaded, Cy was unlucky, and Di made up the counts.
const CLASS: &str = "Timestamp,Name,Period,How many 1s?,How many 2s?,How many 3s?,How many 4s?,\
    How many 5s?,How many 6s?
9/14/2026 10:10:40,Ann,3,9,14,8,11,8,10
9/14/2026 10:11:58,Bob,4,6,7,5,8,9,25
9/14/2026 10:12:03,Cy,3,5,8,9,8,10,20
9/14/2026 10:12:09,@Di,3,10,10,10,10,10,10
9/14/2026 10:12:31,Eve,4,0,0,1,0,0,0
";

#[test]
fn by_tests_each_student_and_allows_for_how_many_there_are() {
    answering("--dice d6 --data - --by name", CLASS)
        .shows("2 of 4 fail at the 5% level. With fair dice, about 0.2 of 4 would fail by chance.")
        .shows("Stands out even after allowing for 4 tests (p under 0.013): Bob.")
        .shows("Too even, as made-up counts often are: @Di.")
        .shows("No verdict for Eve");
}

#[test]
fn by_adds_the_groups_to_the_document_of_the_whole_class() {
    let mut json = answering("--json --seed 1 --dice d6 --data - --by Name", CLASS).json();
    let groups = json.as_object_mut().unwrap().remove("groups").unwrap();
    assert_eq!(json, answering("--json --seed 1 --dice d6 --data -", CLASS).json());
    let cy = run("--json --dice d6 --counts 5,8,9,8,10,20").json();
    assert_eq!((&groups[2]["name"], &groups[2]["rolls"]), (&"Cy".into(), &60.into()));
    assert_eq!((&groups[2]["fit"], &groups[4]["fit"]), (&cy["fit"], &Value::Null));

    let csv = answering("--csv --seed 1 --dice d6 --data - --by Name", CLASS);
    let rows = Vec::from_iter(csv.text().lines());
    assert_eq!(rows.len(), 6);
    assert_eq!(rows[4], "1,1d6,'@Di,60,0.0,5,1.0,chi-square,false,true");
    assert_eq!(rows[5], "1,1d6,Eve,1,,,,,false,false");
}

#[test]
fn by_refuses_names_that_could_not_be_decoded() {
    let folder = Folder::new();
    folder.write("old.csv", b"Name,Roll\nZo\xe9,3\nZo\xeb,4\n");
    folder.run("--dice d6 --data old.csv --by Name", "").fails(2, "line 2, column \"Name\"");
    folder.run("--dice d6 --data old.csv --by Team", "").fails(2, "no column \"Team\"");
    run("--by Name").fails(2, "--data");
}

#[cfg(unix)]
#[test]
fn on_a_terminal_an_ambiguous_file_is_settled_by_a_menu() {
    use crate::support::terminal::Terminal;

    let folder = Folder::new();
    folder.write("two.csv", "Red,Blue\n3,1\n3,2\n,2\n");
    let mut terminal = Terminal::open(folder, 80, "", "--dice d6 --data two.csv");
    terminal.wait_for("column \"Blue\" (3 rolls)").type_in("jj\n");
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("3 observed rolls");
}
