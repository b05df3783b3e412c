//! The `strategy` and `tournament` commands, end to end.

use serde_json::{Value, json};

use crate::support::{Folder, assert_near, run};

const KEEP_PACE: &str = "hold-at-21+pace-8+race-71";

/// One key of every entry in a tournament's JSON.
fn column(tournament: &Value, key: &str) -> Value {
    tournament["entries"].as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}

#[test]
fn the_map_has_a_threshold_for_every_pair_of_scores() {
    let map = run(&format!("strategy {KEEP_PACE} --json")).json();
    let hold_at = map["hold_at"].as_array().unwrap();
    assert_eq!(hold_at.len(), 100);
    assert!(hold_at.iter().all(|row| row.as_array().unwrap().len() == 100));
    let found = [(0, 0), (0, 40), (40, 0), (70, 70), (0, 71), (71, 0)]
        .map(|(own, other)| &hold_at[own][other]);
    assert_eq!(json!(found), json!([21, 26, 16, 21, null, null]));

    // From 80, twenty points reach the goal.
    let plain = run("strategy hold-at-20 --json").json();
    assert_eq!(json!([plain["hold_at"][79][0], plain["hold_at"][80][0]]), json!([20, null]));
}

#[test]
fn the_summary_is_read_from_the_map() {
    run(&format!("strategy {KEEP_PACE}"))
        .shows("At 0-0 it holds at 21. When behind 0-50 it holds later (at 27)")
        .shows("when ahead 50-0 it holds sooner (at 15).")
        .shows("Once the other player has 71 or more, it always rolls for the goal.");
    run("strategy hold-at-20").shows("It holds at 20 whatever the scores");
    run("strategy hold-at-20+race-60").shows("Wherever it holds, it holds at 20. Once the other");
    run("strategy hold-at-100").shows("It never holds");
}

#[test]
fn the_map_is_of_optimal_play_unless_another_is_named() {
    let output = run("strategy --ascii");
    output.shows("where optimal holds").shows("When behind 0-50 it holds later");
    assert!(output.text().is_ascii() && !output.text().contains('?'));
}

#[cfg(unix)]
#[test]
fn the_map_fits_one_screen() {
    let mut terminal = crate::support::terminal::Terminal::run(&format!("strategy {KEEP_PACE}"));
    assert_eq!(terminal.exit_code(), 0);
    let screen = terminal.visible();
    for words in [&format!("where {KEEP_PACE} holds"), " 90 │ goal", "  0 │ 21", "the goal."] {
        assert!(screen.contains(words), "{words:?} is not on the screen:\n{screen}");
    }
}

#[test]
fn the_map_is_saved_as_a_heat_map() {
    let folder = Folder::new();
    folder.run(&format!("strategy {KEEP_PACE} --svg map.svg --title <Ours>"), "").shows("<Ours>");
    let picture = folder.read("map.svg");
    for words in ["<title>&lt;Ours&gt;</title>", "Turn points to hold at", ">21</text>"] {
        assert!(picture.contains(words), "{words}");
    }
}

/// The known chances of going first are from plain value iteration by a separate program.
#[test]
fn a_tournament_averages_the_exact_chances_over_both_seats() {
    let tournament =
        run(&format!("tournament Ada=hold-at-20 Ben={KEEP_PACE} optimal --json")).json();
    assert_eq!(column(&tournament, "name"), json!(["Ada", "Ben", "optimal"]));
    assert_eq!(column(&tournament, "strategy"), json!(["hold-at-20", KEEP_PACE, "optimal"]));
    assert_eq!(column(&tournament, "rank"), json!([3, 2, 1]));

    let against_ben = (0.49872441144 + 1.0 - 0.5407501899) / 2.0;
    let against_optimal = (0.4748225144 + 1.0 - 0.5651183473) / 2.0;
    let ada = &tournament["entries"][0];
    assert!(ada["against"][0].is_null() && ada.get("estimate").is_none());
    assert_near(&ada["against"][1], against_ben, 1e-9);
    assert_near(&ada["against"][2], against_optimal, 1e-9);
    assert_near(&ada["score"], (against_ben + against_optimal) / 2.0, 1e-9);
    assert_near(&tournament["entries"][1]["against"][0], 1.0 - against_ben, 1e-9);
}

#[test]
fn equal_scores_share_a_rank() {
    // One roll of two dice scores at least 4, so the first and the last play alike.
    let entries = "hold-at-3 hold-at-20 hold-at-20 hold-at-4";
    assert_eq!(
        column(&run(&format!("tournament {entries} --json")).json(), "rank"),
        json!([3, 1, 1, 3])
    );
    run("tournament hold-at-20 hold-at-20").shows("All the entries have the same score.");
}

#[test]
fn simulated_standings_stand_beside_the_exact_ones() {
    let command = "tournament hold-at-8 optimal hold-at-40 hold-at-8 --games 2001 --seed 5";
    let tournament = run(&format!("{command} --json")).json();
    let mut wins = 0;
    for entry in tournament["entries"].as_array().unwrap() {
        let estimate = &entry["estimate"];
        assert_eq!(estimate["trials"], 3 * 2001);
        let four_deviations = 4.0 * (0.25f64 / 6003.0).sqrt();
        assert_near(&estimate["value"], entry["score"].as_f64().unwrap(), four_deviations);
        wins += estimate["count"].as_u64().unwrap();
    }
    assert_eq!(wins, 6 * 2001, "each game has one winner");
}

#[test]
fn a_seed_replays_a_tournament() {
    let with_seed = |seed| {
        let command =
            format!("tournament hold-at-9 hold-at-20 hold-at-30 --games 500 --seed {seed}");
        column(&run(&format!("{command} --json")).json(), "estimate")
    };
    assert_eq!(with_seed(1), with_seed(1));
    assert_ne!(with_seed(1), with_seed(2));
}

/// Optimal's chance is 54.51%, so 1.645² * 0.2481 / 0.04515² = 329 games put it ahead 95% of the time.
#[test]
fn the_text_says_how_many_games_tell_the_leaders_apart() {
    run("tournament hold-at-20 optimal --games 1 --seed 1")
        .shows("optimal is first. To rank it above hold-at-20 95% of the time")
        .shows("needs about 330 games a pair")
        .shows("Only optimal knows each opponent's strategy")
        .shows("With 1 game a pair");
}

#[test]
fn names_are_the_users_text() {
    let long_name = format!("{}=hold-at-9", "長".repeat(60));
    let entries = ["=1+1, \"x\"=hold-at-20", "a\x1b[2J\nb=hold-at-25", &long_name];
    let run_with = |format: &[&str]| {
        Folder::new().run_args(&[&["tournament"], &entries[..], format].concat(), "")
    };

    let text = run_with(&[]);
    assert!(!text.text().contains('\x1b'));
    text.shows("a\\u{1b}[2J\\nb").shows("長...");
    assert_eq!(run_with(&["--json"]).json()["entries"][2]["name"], "長".repeat(60));

    let csv = run_with(&["--csv"]);
    let lines: Vec<&str> = csv.text().lines().collect();
    assert_eq!((lines.len(), lines[0]), (4, "name,strategy,rank,score"));
    assert!(lines[1].starts_with("\"'=1+1, \"\"x\"\"\",hold-at-20,"), "{}", lines[1]);
}

#[test]
fn one_name_for_two_strategies_gets_a_note() {
    run("tournament A=hold-at-20 A=hold-at-25").tells("two entries are named \"A\"");
}

#[test]
fn a_tournament_past_a_limit_is_refused() {
    run("tournament optimal").fails(2, "at least 2 entries");
    let full = "hold-at-5 ".repeat(64);
    assert_eq!(
        column(&run(&format!("tournament {full}--json")).json(), "rank"),
        json!(vec![1; 64])
    );
    run(&format!("tournament {full}optimal")).fails(2, "past the limit of 64");
    run("tournament hold-at-5 hold-at-6 hold-at-7 --games 1e12")
        .fails(2, "at most 333,333,333,333");
    run("tournament Ada Ben=optimal").fails(2, "is not a strategy");
}
