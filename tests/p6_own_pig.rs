//! Program 6, end to end.
#![allow(clippy::unwrap_used)]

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
        ("odds", ""),
        ("balance", ""),
        ("design mine.toml", ""),
    ],
    prompts: &[
        ("--faces 3,4,5", "(r/h/q)", "q\n"),
        ("design mine.toml", "How many dice?", "\n\n\ndone\n9\n\nno\n"),
    ],
    counts: &[("odds --games", "/estimate/trials")],
};

#[cfg(unix)]
const SAVES: (&str, &str, (&str, &str)) = ("design kept", "yes\\n", ("name = ", "\"score x2\"\n"));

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
        .shows("The race");
    let json = answering(&format!("--json {faces}"), answers).json();
    assert_eq!(json!([json["winner"], json["you"], json["computer"]]), json!(["you", 157, 10]));
}

#[test]
fn a_wipe_out_takes_the_head_start_too() {
    assert_eq!(run("--json --faces 1,2,3,1,1,1").json()["computer"], 0);
}

#[test]
fn the_readme_holds_the_whole_description() {
    assert!(read_crate_file("README.md").contains(run("rules").text()));
    run("rules").shows("lose the turn's points and the dice (1/4 = 25.00%)");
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
        run("rules --json").json()["head_start"]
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
fn a_games_name_stays_text() {
    let folder = with_game(example("piglet").replace("\"Piglet\"", r#""\u001b[2J\u009bé\nB""#));
    for command in ["", "rules", "rules --json", "odds", "balance"] {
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
fn design_asks_the_five_decisions_and_writes_a_balanced_file() {
    let folder = Folder::new();
    let answers = "11\n2\n6\noptimal\nones=2\nscore 25\nones = 1\n\ndoubles\nscore x2\n\n100\nMy \"Pig\"\nyes\n";
    folder
        .run("design game.toml", answers)
        .tells("from 1 to 10")
        .shows("53.5963%")
        .shows("is 6 points");
    assert_near(
        &folder.run("odds --json --rules game.toml", "").json()["first_wins"],
        0.50128,
        5e-6,
    );
    folder.run("rules --rules game.toml", "").shows("My \"Pig\"");
    answering("design game.toml", "1\n6\n20\nsum >= 1\nlose turn\n")
        .fails(2, "nobody can ever score");
}

#[test]
fn design_asks_before_overwriting() {
    for answer in ["no\n", "\n", ""] {
        let folder = with_game("precious");
        folder.run("design game.toml", answer).tells("Overwrite it?").shows("Nothing was written");
        assert_eq!(folder.read("game.toml"), "precious");
    }
    let hopeless = run("design no/such/game.toml");
    assert!(!hopeless.fails(1, "no/such/game.toml").err.contains("How many dice?"));
}

#[test]
#[cfg(unix)]
fn a_design_that_cannot_be_saved_is_not_lost() {
    // One block is room for the first try at writing, but not for the game.
    let folder = with_game(
        example("big-pig") + &"[[rule]]\nwhen = 'sum = 7'\nthen = 'score 9'\n".repeat(40),
    );
    folder.shell("ulimit -f 1; \"$0\" design new.toml --rules game.toml").fails(1, "[[rule]]");
}

#[test]
fn design_starts_from_the_rules_it_is_given() {
    let folder = with_game(example("big-pig"));
    folder.run("design copy.toml --rules game.toml", "\n".repeat(12) + "no\n").text();
    let [model, copy] =
        ["game", "copy"].map(|name| folder.run(&format!("rules --json --rules {name}.toml"), ""));
    assert_eq!(model.json(), copy.json());
}

#[test]
fn design_warns_at_once_and_takes_a_special_roll_back() {
    let answers = "2\n6\n20\nsum = 13\n\nundo\ndoubles\nundo\nsum = 7\n\n";
    let designed = answering("design game.toml --json", answers);
    designed.tells("can never apply").tells("has 1 special roll; the assignment wants 3");
    assert_eq!(designed.json()["rules"][0]["when"], "sum = 7");
    #[cfg(unix)]
    Folder::new().shell("\"$0\" design 'my game.toml'").shows("--rules \"my game.toml\"");
}

#[test]
fn the_threshold_graph_reaches_the_best_threshold() {
    let text = "dice = 1\nsides = 6\ngoal = 60\ncomputer = 'hold-at-5'\nhead_start = 58\n";
    let far_behind = with_game(format!("{text}[[rule]]\nwhen = 'ones = 1'\nthen = 'lose turn'"));
    far_behind.run("odds --rules game.toml", "").shows("in steps of 2, is 60,");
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
