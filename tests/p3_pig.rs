//! Program 3, end to end.
#![allow(clippy::unwrap_used)]

#[path = "p3/entries.rs"]
mod entries;
#[cfg(unix)]
#[path = "p3/on_a_terminal.rs"]
mod on_a_terminal;
#[path = "p3/strategies.rs"]
mod strategies;
mod support;

use serde_json::{Value, json};
use support::{Folder, Program, answering, assert_near, run};

const PROGRAM: Program = Program {
    screens: &[
        ("", "r\nh\nq\n"),
        ("--hint --computer optimal --faces 6,6,5,5,1,1", "r\nh\n"),
        ("--two-players --faces 3,4,5,6", "h\nh\n"),
        ("odds --games 100", ""),
    ],
    prompts: &[("--faces 3,4", "(r/h/q)", "q\n")],
    counts: &[("odds --games", "/estimate/trials")],
};

const SNAPSHOTS: &[support::Snapshot] = &[
    ("assignment", "", "r\nh\nr\nr\nh\nh\nr\nh\nq\n"),
    ("assignment_json", "--json", "r\nh\nr\nr\nh\nh\nr\nh\nq\n"),
    ("hints", "--hint --computer optimal", "r\nh\nr\nr\nh\nh\nr\nh\nq\n"),
    ("two_players", "--two-players", "r\nh\nr\nr\nh\nh\nr\nh\nq\n"),
    ("odds", "odds --first hold-at-17 --games 1000", ""),
    ("odds_json", "odds --first hold-at-17 --games 1000 --json", ""),
];

/// Plays with these faces, which more flags may follow. Returns the winner and the two scores.
fn play(faces: &str, answers: &str) -> Value {
    let json = answering(&format!("--json --faces {faces}"), answers).json();
    json!([json["winner"], json["you"], json["computer"]])
}

#[test]
fn every_spelling_of_a_move_is_understood() {
    for roll in ["r", "roll", "y", "yes", " YES\r", "\u{feff}Roll"] {
        assert_eq!(play("3,4,5,6", &format!("{roll}\nh\n")), json!([null, 18, 0]), "{roll}");
    }
    for hold in ["h", "hold", "n", "no"] {
        assert_eq!(play("3,4,5,6", &format!("{hold}\n")), json!([null, 7, 0]), "{hold}");
    }
    for stop in ["q\nh\n", "quit\nh\n", "", "what\n"] {
        assert_eq!(play("3,4,5,6", stop), json!([null, 0, 0]), "{stop}");
    }
}

#[test]
fn one_1_loses_the_turn_and_two_1s_lose_the_score() {
    assert_eq!(play("3,4,1,2,5,5,4,1", "h\nr\n"), json!([null, 7, 0]));
    assert_eq!(play("3,4,1,2,5,5,1,1", "h\nr\n"), json!([null, 0, 0]));
}

#[test]
fn the_computer_rolls_at_19_and_holds_at_20() {
    assert_eq!(play("1,2,5,5,5,4,2,2", ""), json!([null, 0, 23]));
    assert_eq!(play("1,2,5,5,5,5,2,2", ""), json!([null, 0, 20]));
}

#[test]
fn reaching_100_wins_at_once_and_nobody_rolls_after() {
    let faces = format!("{}2,2,6,6,6,6", "6,6,".repeat(8));
    assert_eq!(play(&faces, &"r\n".repeat(8)), json!(["you", 100, 0]));
    let game = answering(&format!("--faces {faces}"), "r\n".repeat(20));
    assert!(!game.shows("You win!").text().contains("It rolls"));
}

#[test]
fn the_computer_wins_in_mid_turn() {
    let faces = format!("{}1,2,2,2,6,6", "1,2,6,6,6,6,".repeat(4));
    assert_eq!(play(&faces, ""), json!(["computer", 0, 100]));
}

#[test]
fn each_step_shows_the_dice_and_the_scores() {
    answering("--faces 3,4,5,6,2,2,1,3,6,6,1,1", "h\nr\n")
        .shows("you win 52.02%")
        .shows("You roll [3] [4]: +7. Turn points 7; you 0, computer 0.")
        .shows("It rolls [2] [2]: +4. Turn points 15; you 7, computer 0.")
        .shows("It rolls [1] [3]: Exactly one 1! 15 turn points lost; you 7, computer 0.")
        .shows("Exactly two 1s! 12 turn points and 7 banked points lost; you 0, computer 0.")
        .shows("have run out");
    run("--faces 3,7").fails(2, "from 1 to 6");
}

#[test]
fn only_a_finished_game_shows_a_graph() {
    assert!(!run(&format!("--faces {}1,2", "1,2,".repeat(5))).text().contains("The race"));
    let graph = run(&format!("--ascii --faces {}1,2,2,2", "1,2,6,6,6,6,".repeat(4)));
    assert!(!graph.shows("The race").shows("++ computer").text().contains("cc"));
}

/// With a flag, the library words the rules from the solver's copy.
#[test]
fn the_rules_on_the_screen_are_the_solvers() {
    assert_eq!(run("--seed 1").text(), run("--seed 1 --computer hold-at-20").text());
}

#[test]
fn a_hint_gives_the_better_move_and_both_chances() {
    answering("--hint --faces 2,5", "h\n")
        .shows("Hint: Roll. Chance of winning: 58.00% by rolling, 55.74% by holding.")
        .shows("1 mistake in 1 choice, costing 2.3 percentage points");
    answering("--hint --faces 2,5", "r\n").shows("no mistakes in 1 choice");
}

#[test]
fn the_review_lists_the_three_largest_mistakes() {
    let game = answering("--hint --faces 6,6,1,2,2,2,1,2,6,6,1,2,6,6,1,2", "h\n".repeat(4));
    game.shows("4 mistakes in 4 choices").shows("The largest: - turn 3, at 12 to 0, held with 4:");
    assert_eq!(game.text().matches("- turn").count(), 3);
    assert_eq!(game.text().matches("best play").count(), 1);
}

#[test]
fn two_people_each_make_their_own_choices() {
    let faces = "3,4,6,6,6,6,6,6 --two-players";
    assert_eq!(play(faces, "h\nr\nr\nh\n"), json!([null, 7, 36]));
    answering(&format!("--hint --faces {faces}"), "h\nh\n")
        .shows("Player 2 holds, banking 12; player 1 has 7, player 2 has 12.")
        .shows("Player 1 made 1 mistake")
        .shows("Player 2 made 1 mistake");
}

#[test]
fn a_flag_with_no_effect_gets_a_note() {
    for (args, flag) in [
        ("odds --json --hint", "--hint"),
        ("odds --json --faces 1", "--faces"),
        ("odds --json --two-players", "--two-players"),
        ("odds --json --seed 1", "--seed"),
        ("odds --json --first optimal --second optimal --computer optimal", "--computer"),
        ("--json --two-players --computer optimal", "--computer"),
        ("--json --faces 3,4 --seed 1", "--seed"),
    ] {
        run(args).tells(&format!("note: {flag} has no effect")).json();
    }
    assert_eq!(run("odds --json --seed 1 --games 9 --computer optimal").err, "");
}

#[test]
fn the_optimal_computer_rolls_on_when_far_behind() {
    let faces = format!("{}6,6,6,6", "6,6,".repeat(8));
    let answers = format!("{}h\n", "r\n".repeat(7));
    assert_eq!(play(&faces, &answers), json!([null, 96, 24]));
    assert_eq!(play(&format!("{faces} --computer optimal"), &answers), json!([null, 96, 0]));
}

#[test]
fn the_computer_can_watch_the_scores() {
    // After the person banks 24, keeping pace raises the computer's threshold from 21 to 24.
    let opening = "6,6,6,6,6,6,6,5";
    let play_against = |strategy: &str, more_faces: &str| {
        play(&format!("{opening}{more_faces} --computer {strategy}"), "r\nh\n")
    };
    assert_eq!(play_against("hold-at-21", ""), json!([null, 24, 23]));
    assert_eq!(play_against("hold-at-21+pace-8", ""), json!([null, 24, 0]));
    assert_eq!(play_against("hold-at-21+pace-8", ",2,2"), json!([null, 24, 27]));
    assert_eq!(play_against("hold-at-21+pace-8+race-24", ",2,2"), json!([null, 24, 0]));

    answering("--hint --computer hold-at-21+pace-8+race-71 --faces 2,5", "r\n")
        .shows("The computer holds at 21 or more when the scores are level.")
        .shows("54.76% by rolling");
}

#[test]
fn odds_are_exact_for_any_two_strategies() {
    for (flags, known) in [
        ("", 0.5201512750),
        ("--computer optimal", 0.5195588939),
        ("--first optimal", 0.5651183473),
        ("--second optimal", 0.4748225144),
        ("--first hold-at-21+pace-8+race-71", 0.5407501899),
        ("--second hold-at-21+pace-8+race-71", 0.4987244114),
    ] {
        assert_near(&run(&format!("odds --json {flags}")).json()["first_wins"], known, 1e-9);
    }
    run("odds --first never").fails(2, "hold-at-20");
}

#[test]
fn simulated_games_agree_with_the_exact_odds() {
    let odds = run("odds --json --seed 1 --games 100k").json();
    // Four standard errors.
    assert_near(&odds["estimate"]["value"], 0.52015, 0.0064);
}

#[test]
fn odds_shows_its_graph_and_saves_it_as_a_picture() {
    let folder = Folder::new();
    let odds = folder.run("odds --svg odds.svg --title Lesson", "");
    odds.shows("wins 52.02%").shows("Lesson").shows("The best threshold is 23");
    let picture = folder.read("odds.svg");
    assert!(picture.contains(">Lesson<") && picture.contains("The best threshold is 23"));
    assert!(picture.contains(">best: 23<") && picture.contains(">50%<"));
    assert!(!picture.contains(">0%<"), "the y axis should be zoomed in");
}

#[test]
fn a_game_saves_its_race_graph_once_a_turn_is_finished() {
    let folder = Folder::new();
    folder.run("--svg race.svg --faces 3,4", "q\n").tells("--svg has no effect");
    assert!(folder.names().is_empty());

    folder.run("--svg race.svg --json --seed 42", "h\n").json();
    let picture = folder.read("race.svg");
    assert!(picture.contains("The race to 100") && picture.contains("Seed 42"));
}

#[test]
fn a_commands_help_lists_only_the_flags_that_it_uses() {
    for (command, used, unused) in [
        ("odds", "--first --computer --svg --seed", "--hint --two-players --faces"),
        ("strategy", "--svg --title", "--hint --two-players --faces --computer --seed"),
        (
            "tournament",
            "--entries --games --csv --svg --seed",
            "--hint --two-players --faces --computer",
        ),
    ] {
        let help = run(&format!("{command} --help"));
        let is_listed = |flag| help.text().contains(flag);
        assert!(used.split(' ').all(is_listed), "{}", help.text());
        assert!(!unused.split(' ').any(is_listed), "{}", help.text());
    }
}

#[test]
fn a_pipe_is_offered_no_rematch() {
    let args = format!("--faces {}2,3", "6,6,".repeat(9));
    assert!(!answering(&args, "r\n".repeat(8) + "yes\n").text().contains("[2] [3]"));
}
