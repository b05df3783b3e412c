//! Program 6, end to end.
#![allow(clippy::unwrap_used)]

#[path = "support/pig_design.rs"]
mod design;
#[cfg(unix)]
#[path = "support/saving.rs"]
mod saving;
mod support;

use serde_json::json;
use support::{Folder, Program, answering, assert_near, read_crate_file, run, unwrapped};

#[cfg_attr(not(unix), expect(dead_code))]
const PROGRAM: Program = Program {
    screens: &[
        ("", "r\nh\nq\n"),
        ("--hint --faces 6,6,6,1,1,1", "r\n"),
        ("rules", ""),
        ("odds --games 100", ""),
        ("balance", ""),
        ("design mine.toml", ""),
    ],
    prompts: &[
        ("--faces 3,4,5", "(r/h/q)", "q\n"),
        ("design mine.toml", "How many dice?", "\n\n\ndone\n9\n\nno\n"),
    ],
    counts: &[("odds --games", "/estimate/trials")],
};

const SNAPSHOTS: &[support::Snapshot] = &[
    ("assignment", "", "r\nh\nr\nr\nh\nh\nr\nh\nq\n"),
    ("assignment_json", "--json", "r\nh\nr\nr\nh\nh\nr\nh\nq\n"),
    ("rules", "rules", ""),
    ("rules_json", "rules --json", ""),
    ("odds", "odds --games 1000", ""),
    ("odds_json", "odds --games 1000 --json", ""),
    ("balance", "balance", ""),
    ("balance_json", "balance --json", ""),
];

#[cfg(unix)]
const SAVES: (&str, &str, (&str, &str)) =
    ("design kept", "yes\\n", ("name = \"My Pig", "\"score x2\"\n"));

/// A folder that holds `game.toml`.
fn with_game(text: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::new();
    folder.write("game.toml", text);
    folder
}

fn example(name: &str) -> String {
    read_crate_file(&format!("rules/{name}.toml"))
}

#[test]
fn our_game_plays_and_shows_its_prediction() {
    let faces = "--faces 2,2,2,4,5,6,1,2,3,6,6,6,4,4,5,5,6,6";
    let answers = "r\nh\nr\nr\n";
    answering(faces, answers)
        .shows("Truffle Hunt")
        .shows("you win 49.85% of games")
        .shows("You roll [2] [2] [2]: White truffle (all dice alike)! +40.")
        .shows("Black truffle (a sum of at least 15)! +30.")
        .shows("It rolls [1] [2] [3]: Bare ground");
    let json = answering(&format!("--json {faces}"), answers).json();
    assert_eq!(json!([json["winner"], json["you"], json["computer"]]), json!(["you", 157, 10]));
}

#[test]
fn a_wipe_out_takes_the_head_start_too() {
    assert_eq!(run("--json --faces 1,2,3,1,1,1").json()["computer"], 0);
}

#[test]
fn the_readme_holds_the_whole_description() {
    let description = run("rules");
    assert!(read_crate_file("README.md").contains(description.text()));
    description
        .shows("Wild boar, exactly three 1s: lose the whole score and the dice (1/216 = 0.46%)");
}

#[test]
fn the_readmes_odds_are_the_solvers() {
    let readme = unwrapped(&read_crate_file("README.md"));
    for [first, second] in
        [["hold-at-40"; 2], ["optimal", "hold-at-40"], ["hold-at-40", "optimal"], ["optimal"; 2]]
    {
        let json = run(&format!("odds --json --first {first} --second {second}")).json();
        let row = format!(
            "| {first} | {second} | {:.2}% |",
            100.0 * json["first_wins"].as_f64().unwrap()
        );
        assert!(readme.contains(&row), "{row}");
    }
    assert_eq!(
        run("balance --json").json()["head_start"],
        dice_core::pig::Rules::from_toml(&example("truffle-hunt")).unwrap().head_start()
    );
}

#[test]
fn the_example_files_give_their_known_odds() {
    for (text, known, fairest) in [
        (example("one-die"), 0.5305927253, 4),
        (example("two-dice"), 0.5195588939, 4),
        (example("big-pig"), 0.5359630705, 6),
        (example("piglet").replace("goal = 10", "goal = 4"), 2236.0 / 4165.0, 0),
    ] {
        let ask = |command| {
            with_game(&text)
                .run(&format!("{command} --json --rules game.toml --computer optimal"), "")
        };
        assert_near(&ask("odds").json()["first_wins"], known, 1e-9);
        assert_eq!(ask("balance").json()["head_start"], fairest);
    }
}

#[test]
fn balance_shows_neighbours_and_says_when_none_is_close() {
    assert!(
        !run("balance")
            .shows("9 50.3246% 10 49.8472% <- fairest 11 49.3546%")
            .text()
            .contains("No head start")
    );
    run("balance --first hold-at-1").shows("is 0 points").shows("No head start is close");
}

#[test]
fn files_saved_by_notepad_give_the_same_game() {
    let describe =
        |bytes: &[u8]| with_game(bytes).run("--rules game.toml rules", "").text().to_owned();
    let windows = format!(
        "\u{feff}{}",
        example("big-pig").replace('\n', "\r\n").replace("ones = 2", "Ones>=2")
    );
    let expected = describe(example("big-pig").replace("ones = 2", "ones >= 2").as_bytes());
    assert_eq!(describe(windows.as_bytes()), expected);
    assert_eq!(
        describe(&Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes))),
        expected
    );
}

#[test]
fn a_faulty_or_unsolvable_file_is_refused_with_its_cause() {
    let odds = |text: String| with_game(text).run("odds --rules game.toml", "");
    odds(example("one-die").replace("lose turn", "explode"))
        .fails(2, "game.toml, line 9:")
        .tells("\"lose all\"");
    odds(example("one-die").replace("ones = 1", "sum >= 1")).fails(2, "nobody can ever score");
    odds(example("one-die").replace("lose turn", "lose all").replace("100", "500"))
        .fails(2, "do not converge");
    with_game(example("one-die").replace("lose turn", "lose all").replace("100", "500"))
        .run("--rules game.toml --faces 2", "")
        .shows("almost never end, so there are no odds");
    odds("#".repeat(65_537)).fails(2, "limit of 64 KiB");
    odds(example("one-die").replace("ones = 1", "doubles"))
        .tells("warning: game.toml: rule 1")
        .shows("first player");
    run("--rules missing.toml").fails(2, "missing.toml");
    let hardly_scores =
        "dice = 10\nsides = 6\ngoal = 9\n[[rule]]\nwhen = 'sum <= 59'\nthen = 'lose turn'";
    with_game(hardly_scores).run("--rules game.toml", "").fails(2, "hardly ever get a choice");
}

#[test]
fn names_stay_text() {
    let name = r#""\u001b[2J\u009bé\nB""#;
    let folder = with_game(
        example("piglet")
            .replace("\"Piglet\"", name)
            .replace("[[rule]]", &format!("[[rule]]\nname = {name}")),
    );
    for command in ["--faces 1,2", "rules", "rules --json", "odds", "balance"] {
        let shown = folder.run(&format!("--rules game.toml --ascii {command}"), "");
        assert!(
            shown
                .shows("[2J")
                .text()
                .bytes()
                .all(|byte| byte == b'\n' || (32..127).contains(&byte))
        );
    }
}

#[test]
fn the_threshold_graph_reaches_the_best_threshold() {
    let text = "dice = 1\nsides = 6\ngoal = 60\ncomputer = 'hold-at-5'\nhead_start = 58\n";
    let far_behind = with_game(format!("{text}[[rule]]\nwhen = 'ones = 1'\nthen = 'lose turn'"));
    far_behind.run("odds --rules game.toml", "").shows("The best threshold is 60,");
}

#[test]
fn a_certain_win_is_no_more_than_certain() {
    for sides in 2..=20 {
        let game = with_game(format!("dice = 2\nsides = {sides}\ngoal = 30"));
        let odds = game.run("odds --json --rules game.toml --first optimal", "").json();
        assert!((1.0 - 1e-9..=1.0).contains(&odds["first_wins"].as_f64().unwrap()), "{odds}");
    }
    let plain = with_game("dice = 2\nsides = 6\ngoal = 30");
    plain.run("rules --rules game.toml", "").shows("There are no special rolls");
    plain.run("balance --rules game.toml --first optimal", "").shows("wins 100.0000%.");
}

/// Runs the program on one of the example files.
fn with_example(name: &str, args: &str, answers: &str) -> support::Output {
    with_game(example(name)).run(&format!("--rules game.toml {args}"), answers)
}

#[test]
fn every_new_effect_is_played_and_told() {
    with_example("thieves", "--faces 4,3,2,3,6,6,5,5,1,1", "h\nr\n")
        .shows("Pickpocket (a sum of exactly 12)! 7 points stolen, which ends the turn: 12 banked")
        .shows("Caught (at least two 1s)! 10 turn points lost; you 0, computer 12.");
    with_example("sixes-bust", "--faces 1,2,3,2,2,2", "r\n")
        .shows("Brick house (all dice alike)! +30, which ends the turn: 48 banked");
    // No answer is needed: doubles must roll again, and a last turn cannot be held.
    let faces = format!("--faces {}{}6,5", "6,6,".repeat(9), "6,5,".repeat(9));
    with_example("hot-dice", &faces, "")
        .shows("Too hot to hold (any two dice alike)! +12, and no holding.")
        .shows("The computer's turn, the last: 109 wins it")
        .shows("The computer wins. Final score: you 108, computer 110.");
}

#[test]
fn every_command_works_for_the_new_rules() {
    for (name, known) in [("thieves", 0.53122144029), ("sixes-bust", 0.52890701811)] {
        let odds = with_example(name, "odds --json --games 20k --seed 1", "").json();
        assert_near(&odds["first_wins"], known, 1e-9);
        assert_near(&odds["estimate"]["value"], known, 0.014);
        assert_eq!(with_example(name, "balance --json", "").json()["fair"], name == "sixes-bust");
        let described = with_example(name, "rules --json", "").json();
        let best = &described["best_threshold"];
        let odds = format!("odds --json --first hold-at-{}", best["hold_at"]);
        assert_eq!(with_example(name, &odds, "").json()["first_wins"], best["first_wins"]);
        assert!(best["all_tried"] == true && best["first_wins"].as_f64() >= Some(known - 1e-9));
    }
    with_example("hot-dice", "rules", "")
        .shows("one last turn, without holding")
        .shows("24.6 turns");
}

#[test]
fn a_game_too_large_to_solve_is_still_played_and_simulated() {
    // Scores creep up and down by 1, for some 300,000 turns.
    let text = "dice = 1\nsides = 2\ngoal = 500\n[[rule]]\nwhen = 'a one'\nthen = 'lose 1'\n\
                [[rule]]\nwhen = 'a two'\nthen = 'score 1, end turn'";
    let ask = |args: &str| with_game(text).run(&format!("--rules game.toml {args}"), "");
    ask("odds --first optimal").fails(2, "too long to solve").tells("--games");
    ask("--hint").fails(2, "still play without --hint");
    ask("--faces 2").shows("1 banked");
    let odds = ask("odds --json --games 10");
    let odds = odds.tells("no exact odds").json();
    assert!(odds["first_wins"].is_null() && odds["estimate"]["trials"] == 10);
}

#[test]
fn a_game_with_no_choice_and_no_end_is_refused() {
    let text = "dice = 1\nsides = 6\ngoal = 100\n[[rule]]\nwhen = 'a one'\nthen = 'score 1, end turn'\n\
                [[rule]]\nwhen = 'sum > 1'\nthen = 'lose 1'";
    with_game(text).run("--rules game.toml", "").fails(2, "over a million rolls");
}

#[test]
#[cfg(unix)]
fn the_description_fits_one_screen() {
    let mut terminal = support::terminal::Terminal::run("rules");
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("Truffle Hunt Two players").shows("hold-at-48, which wins 52.61%.");
}
