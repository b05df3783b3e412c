//! Program 3, end to end.
#![allow(clippy::unwrap_used)]

mod support;

use serde_json::{Value, json};
use support::{Program, answering, assert_near, run};

#[cfg_attr(not(unix), expect(dead_code))]
const PROGRAM: Program = Program {
    screens: &[
        ("", "r\nh\nr\nq\n"),
        ("--hint --computer optimal --faces 6,6,5,5,1,1", "r\nh\n"),
        ("odds --games 100", ""),
    ],
    prompts: &[("--faces 3,4", "(r/h/q)", "q\n")],
    counts: &[("odds --games", "/estimate/trials")],
};

const NINE_DOUBLE_SIXES: &str = "6,6,6,6,6,6,6,6,6,6,6,6,6,6,6,6,6,6";

/// The winner and the two banked scores.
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
fn a_1_forfeits_the_turn_and_two_the_score() {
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
fn each_step_shows_the_dice_and_scores_and_the_end_a_graph() {
    answering("--faces 3,4,5,6,2,2", "h\n")
        .shows("you win 52.02%")
        .shows("You roll [3] [4]: +7. Turn points 7; you 0, computer 0.")
        .shows("It rolls [2] [2]: +4. Turn points 15; you 7, computer 0.")
        .shows("have run out")
        .shows("The race");
    run("--faces 3,7").fails(2, "from 1 to 6");
}

#[test]
fn hints_give_both_chances_and_the_cost_of_choices() {
    let game = answering("--hint --faces 2,5", "h\n");
    game.shows("57.9998% if you roll, 55.7427% if you hold").shows("cost 2.2571 percentage points");
    answering("--hint --faces 2,5", "r\n").shows("cost 0.0000 percentage points");
    answering("--hint --faces 2,5,1,2,2,5", "h\nh\n")
        .shows("2 slips in 2 choices. Added up")
        .shows("the worst alone cost 2.2");
}

#[test]
fn the_optimal_computer_rolls_on_when_far_behind() {
    let faces = format!("{}6,6,6,6", "6,6,".repeat(8));
    let answers = format!("{}h\n", "r\n".repeat(7));
    assert_eq!(play(&faces, &answers), json!([null, 96, 24]));
    assert_eq!(play(&format!("{faces} --computer optimal"), &answers), json!([null, 96, 0]));
}

#[test]
fn odds_are_exact_for_any_two_strategies() {
    for (flags, known) in [
        ("", 0.5201512750),
        ("--computer optimal", 0.5195588939),
        ("--first optimal", 0.5651183473),
        ("--second optimal", 0.4748225144),
    ] {
        assert_near(&run(&format!("odds --json {flags}")).json()["first_wins"], known, 1e-9);
    }
    assert_near(
        &run("odds --json --seed 1 --games 100k").json()["estimate"]["value"],
        0.52015,
        0.0064,
    );
    run("odds").shows("52.0151275%").shows("by hold threshold");
    run("odds --first never").fails(2, "hold-at-20");
}

#[test]
fn only_a_terminal_is_offered_a_rematch() {
    let args = format!("--faces {NINE_DOUBLE_SIXES},2,3");
    assert!(!answering(&args, "r\n".repeat(8) + "yes\n").text().contains("[2] [3]"));
    #[cfg(unix)]
    {
        let mut terminal = support::terminal::Terminal::run(&args);
        terminal
            .wait_for("(r/h/q)")
            .type_in(&"r\n".repeat(8))
            .wait_for("Rematch? [y/N]")
            .type_in("yes\n");
        terminal.wait_for("[2] [3]: +5. Turn points 5; you 0, computer 0.");
        assert_eq!(terminal.type_in("q\n").exit_code(), 0);
    }
}

#[test]
#[cfg(unix)]
fn the_computers_turn_is_paced_on_a_terminal() {
    // A sleep can only overrun, so this lower bound holds on any machine.
    let start = std::time::Instant::now();
    assert_eq!(support::terminal::Terminal::run("--faces 1,2,2,2,1,2").exit_code(), 0);
    assert!(start.elapsed().as_millis() >= 1200);
}
