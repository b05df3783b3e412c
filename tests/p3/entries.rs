//! `tournament --entries`: a class's entries, as forms and spreadsheets export them.

use crate::support::{Folder, Output, run};

fn with_entries(csv: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("class.csv", csv);
    folder
}

fn tournament(csv: impl AsRef<[u8]>, args: &str) -> Output {
    with_entries(csv).run(&format!("tournament --entries class.csv {args}"), "")
}

/// Each entry as `NAME=STRATEGY`, in order.
fn entries_of(csv: impl AsRef<[u8]>, args: &str) -> Vec<String> {
    let json = tournament(csv, &format!("--json {args}")).json();
    let entries = json["entries"].as_array().unwrap().iter();
    let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
    entries.map(|entry| text(&entry["name"]) + "=" + &text(&entry["strategy"])).collect()
}

#[test]
fn every_usual_export_gives_the_same_entries() {
    for csv in [
        "name,strategy\nAda L,hold-at-9\nBen,hold-at-8",
        "\u{feff}Strategy;Name\r\nHold at 9;Ada L\r\n;\r\n\r\n hold-at-8 ;Ben\r\n",
        "sep=;\nName;Strategy, please\nAda L;hold-at-9\nBen;hold-at-8\n",
        "name\tstrategy\rAda L\thold-at-9\rBen\thold-at-8\r",
        "Pig strategy contest,\n\nname,strategy\nAda L,hold-at-9\nBen,hold-at-8\n",
        "First name,Last name,Strategy\nAda,L,hold-at-9\nBen,,hold-at-8\n",
        "Timestamp,Username,Why this strategy?,Your name,Name your strategy\n\
         9:01,al@example.org,\"Safe; and\nquick, too\",Ada L,hold-at-9\n\
         9:02,b@example.org,,Ben,hold-at-8\n",
    ] {
        assert_eq!(entries_of(csv, ""), ["Ada L=hold-at-9", "Ben=hold-at-8"], "{csv:?}");
    }
}

#[test]
fn names_are_optional_and_the_file_comes_before_the_command_line() {
    let entries = entries_of("strategy\nhold-at-9\n", "Cy=hold-at-7");
    assert_eq!(entries, ["hold-at-9=hold-at-9", "Cy=hold-at-7"]);
}

#[test]
fn every_bad_row_is_reported_at_once() {
    let csv = "name,strategy\r\nAda,my strategy is luck\r\nBen,hold-at-8\r\n\r\nCy,\r\n,20\r\n\
               Di,hold-at-1,000\r\n";
    tournament(csv, "")
        .fails(2, "class.csv: 4 rows cannot be read")
        .tells("line 2, \"Ada\": \"my strategy is luck\" is not a strategy")
        .tells("line 5, \"Cy\": it has no strategy")
        .tells("line 6: \"20\" is not a strategy")
        .tells("line 7, \"Di\": it has more cells than the heading");
}

#[test]
fn a_file_that_is_unclear_or_too_long_is_refused_with_its_cause() {
    for headless in
        ["", "Ada,hold-at-9\nBen,hold-at-8", "Ada,hold-at-9\nname,strategy\nBen,optimal"]
    {
        tournament(headless, "").fails(2, "a heading that contains \"strategy\"");
    }
    tournament("Strategy,Old strategy\nhold-at-9,optimal", "")
        .fails(2, "\"Strategy\" and \"Old strategy\" both hold strategies");
    tournament("name,strategy\n", "").fails(2, "at least 2 entries");
    tournament(format!("strategy\n{}", "x\n".repeat(65)), "").fails(2, "past the limit of 64");
    run("tournament --entries missing.csv").fails(2, "missing.csv");
}

#[test]
fn names_stay_text_on_the_screen_in_csv_and_in_a_picture() {
    let folder = with_entries("name,strategy\n=1+1,hold-at-9\n<b>&\x1b[2J,hold-at-8\n");
    let text = folder.run("tournament --entries class.csv --svg top.svg", "");
    assert!(!text.shows("<b>&\\u{1b}[2J").text().contains('\x1b'));
    assert!(folder.read("top.svg").contains("2. &lt;b&gt;&amp;\\u{1b}[2J"));
    folder.run("tournament --entries class.csv --csv", "").shows("'=1+1,hold-at-9,1,");
}

#[cfg(unix)]
#[test]
fn with_28_entries_the_leaders_stay_in_view_and_the_rest_are_above() {
    let row = |number| format!("Pupil{number:02},hold-at-{}\n", if number == 28 { 20 } else { 5 });
    let folder = with_entries(format!("name,strategy\n{}", (1..=28).map(row).collect::<String>()));
    let args = "tournament --entries class.csv --games 2";
    let mut terminal = crate::support::terminal::Terminal::open(folder, 80, "", args);
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("Pig: a tournament of 28").shows("1 Pupil28").shows("Scroll up for the other");
    let transcript = terminal.transcript();
    assert!((1..=28).all(|number| transcript.contains(&format!("Pupil{number:02}"))));
}
