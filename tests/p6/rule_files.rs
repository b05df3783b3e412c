//! Program 6 with `--rules`: playing, solving and describing other games of Pig.

use crate::support::{Output, assert_near, run};
use crate::{SMALL_GAME, example, run_with_rules, with_game};

/// Plays one of the games in `rules/`.
fn play_example(name: &str, faces: &str, answers: &str) -> Output {
    with_game(example(name)).run(&format!("--rules game.toml --faces {faces}"), answers)
}

#[test]
fn the_example_files_give_their_known_odds() {
    for (text, first_wins, fairest_head_start) in [
        (example("one-die"), 0.5305927253, 4),
        (example("two-dice"), 0.5195588939, 4),
        (example("big-pig"), 0.5359630705, 6),
        (example("piglet").replace("goal = 10", "goal = 4"), 2236.0 / 4165.0, 0),
    ] {
        let odds = run_with_rules(&text, "odds --json --computer optimal").json();
        assert_near(&odds["first_wins"], first_wins, 1e-9);
        let balance = run_with_rules(&text, "balance --json --computer optimal").json();
        assert_eq!(balance["head_start"], fairest_head_start);
    }
}

#[test]
fn files_saved_by_notepad_give_the_same_game() {
    let describe = |bytes: &[u8]| run_with_rules(bytes, "rules").text().to_owned();
    let big_pig = example("big-pig").replace("goal = 100", "goal = 20");
    let expected = describe(big_pig.replace("ones = 2", "ones >= 2").as_bytes());

    let with_crlf = big_pig.replace('\n', "\r\n").replace("ones = 2", "Ones>=2");
    let with_byte_order_mark = format!("\u{feff}{with_crlf}");
    assert_eq!(describe(with_byte_order_mark.as_bytes()), expected);

    let utf16: Vec<u8> = with_byte_order_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(describe(&utf16), expected);
}

#[test]
fn a_faulty_file_is_refused_with_its_cause() {
    let one_die = example("one-die");
    run_with_rules(one_die.replace("lose turn", "explode"), "odds")
        .fails(2, "game.toml, line 9:")
        .tells("\"lose all\"");
    run_with_rules(one_die.replace("ones = 1", "sum >= 1"), "odds")
        .fails(2, "nobody can ever score");
    run_with_rules("#".repeat(65_537), "odds").fails(2, "limit of 64 KiB");
    run("--rules missing.toml").fails(2, "missing.toml");
}

#[test]
fn a_rule_that_can_never_apply_gets_a_warning() {
    run_with_rules(SMALL_GAME.replace("ones = 1", "doubles"), "odds")
        .tells("warning: game.toml: rule 1")
        .shows("first player");
}

#[test]
fn a_game_that_almost_never_ends_has_no_odds() {
    let endless = example("one-die").replace("lose turn", "lose all").replace("100", "500");
    run_with_rules(&endless, "odds").fails(2, "do not converge");
    run_with_rules(&endless, "--faces 2").shows("almost never end, so there are no odds");
}

#[test]
fn a_game_that_hardly_ever_gives_a_choice_is_not_played() {
    for effect in ["lose turn", "steal 5"] {
        let hardly_scores = format!(
            "dice = 10\nsides = 6\ngoal = 9\n[[rule]]\nwhen = 'sum <= 59'\nthen = '{effect}'"
        );
        run_with_rules(hardly_scores, "")
            .fails(2, "hardly ever get a choice")
            .tells("make more rolls score");
    }
    let no_choice_and_no_end = "dice = 1\nsides = 6\ngoal = 100\n\
                                [[rule]]\nwhen = 'a one'\nthen = 'score 1, end turn'\n\
                                [[rule]]\nwhen = 'sum > 1'\nthen = 'lose 1'";
    run_with_rules(no_choice_and_no_end, "").fails(2, "over a million rolls");
}

#[test]
fn control_characters_in_the_designers_text_are_never_printed() {
    let text = r#""\u001b[2J\u009bé\nB""#;
    let rule_file = example("piglet")
        .replace("\"Piglet\"", &format!("{text}\nauthor = {text}\nstory = {text}"))
        .replace("[[rule]]", &format!("[[rule]]\nname = {text}\nwhy = {text}"));
    let is_printable = |byte: u8| byte == b'\n' || (b' '..=b'~').contains(&byte);
    for command in ["--faces 1,2", "rules", "rules --json", "odds", "balance"] {
        let output = run_with_rules(&rule_file, &format!("--ascii {command}"));
        assert!(output.shows("[2J").text().bytes().all(is_printable), "{command}");
    }
}

#[test]
fn the_threshold_graph_reaches_the_best_threshold() {
    let far_behind = "dice = 1\nsides = 6\ngoal = 60\ncomputer = 'hold-at-5'\nhead_start = 58\n\
                      [[rule]]\nwhen = 'ones = 1'\nthen = 'lose turn'";
    run_with_rules(far_behind, "odds").shows("The best threshold is 60,");
}

#[test]
fn the_chance_of_a_certain_win_is_never_above_1() {
    for sides in 2..=20 {
        let no_risk = format!("dice = 2\nsides = {sides}\ngoal = 30");
        let odds = run_with_rules(no_risk, "odds --json --first optimal").json();
        assert!((1.0 - 1e-9..=1.0).contains(&odds["first_wins"].as_f64().unwrap()), "{odds}");
    }
    let no_risk = "dice = 2\nsides = 6\ngoal = 30";
    run_with_rules(no_risk, "rules").shows("There are no special rolls");
    run_with_rules(no_risk, "balance --first optimal").shows("wins 100.00%.");
}

#[test]
fn every_kind_of_effect_is_played_and_described() {
    play_example("thieves", "4,3,2,3,6,6,5,5,1,1", "h\nr\n")
        .shows("Pickpocket (a sum of exactly 12)! 7 points stolen, which ends the turn: 12 banked")
        .shows("Caught (at least two 1s)! 10 turn points lost; you 0, computer 12.");
    play_example("sixes-bust", "1,2,3,2,2,2", "r\n")
        .shows("Brick house (all dice alike)! +30, which ends the turn: 48 banked");
    // No answer is needed: doubles must roll again, and a last turn cannot be held.
    let faces = format!("{}{}6,5", "6,6,".repeat(9), "6,5,".repeat(9));
    play_example("hot-dice", &faces, "")
        .shows("Too hot to hold (any two dice alike)! +12, and must roll again.")
        .shows("The computer's turn (the last turn: a score of 109 wins)")
        .shows("The computer wins. Final score: you 108, computer 110.");
}

#[test]
fn every_command_works_for_rules_that_steal_or_end_the_turn() {
    for (name, first_wins) in [("thieves", 0.53122144029), ("sixes-bust", 0.52890701811)] {
        let json_of = |args: &str| run_with_rules(example(name), &format!("{args} --json")).json();
        let odds = json_of("odds --games 20k --seed 1");
        assert_near(&odds["first_wins"], first_wins, 1e-9);
        // Four standard errors.
        assert_near(&odds["estimate"]["value"], first_wins, 0.014);
        assert_eq!(json_of("balance")["fair"], name == "sixes-bust");

        let best = &json_of("rules")["best_threshold"];
        let odds_of_best = json_of(&format!("odds --first hold-at-{}", best["hold_at"]));
        assert_eq!(odds_of_best["first_wins"], best["first_wins"]);
        assert_eq!(best["all_tried"], true);
        assert!(best["first_wins"].as_f64().unwrap() >= first_wins - 1e-9);
    }
}

#[test]
fn the_description_explains_a_last_turn() {
    run_with_rules(example("hot-dice"), "rules")
        .shows("one last turn, without holding")
        .shows("24.6 turns");
}

#[test]
fn every_command_works_for_a_computer_that_watches_the_scores() {
    const STRATEGY: &str = "hold-at-8+pace-3+race-15";
    let rule_file = SMALL_GAME.replace("hold-at-8", STRATEGY).replace("head_start = 2", "");
    let json_of = |args: &str| run_with_rules(&rule_file, &format!("{args} --json")).json();

    let odds = json_of("odds --games 20k --seed 1");
    let first_wins = odds["first_wins"].as_f64().unwrap();
    assert_eq!(odds["second"], STRATEGY);
    assert_near(&odds["estimate"]["value"], first_wins, 0.014);
    assert_near(&json_of("rules")["first_wins"], first_wins, 1e-9);

    let balance = json_of("balance");
    let balanced = format!("head_start = {}\n{rule_file}", balance["head_start"]);
    let balanced_odds = run_with_rules(balanced, "odds --json").json();
    assert_near(&balanced_odds["first_wins"], balance["first_wins"].as_f64().unwrap(), 1e-9);

    run_with_rules(&rule_file, "rules")
        .shows(&format!("The computer's strategy is {STRATEGY}. It holds at 8 or more when"));
    run_with_rules(&rule_file, "--hint --faces 6").shows("Hint: Roll.");
}

#[test]
fn a_game_too_large_to_solve_is_still_played_and_simulated() {
    // The scores go up and down by 1, for some 300,000 turns.
    let random_walk = "dice = 1\nsides = 2\ngoal = 500\n\
                       [[rule]]\nwhen = 'a one'\nthen = 'lose 1'\n\
                       [[rule]]\nwhen = 'a two'\nthen = 'score 1, end turn'";
    let run = |args: &str| run_with_rules(random_walk, args);
    run("odds --first optimal").fails(2, "too long to solve").tells("--games");
    run("--hint").fails(2, "still play without --hint");
    run("--faces 2").shows("1 banked");
    let odds =
        run("odds --json --games 10 --first hold-at-20+pace-8").tells("no exact odds").json();
    assert!(odds["first_wins"].is_null());
    assert_eq!(odds["estimate"]["trials"], 10);
}

#[test]
fn odds_saves_its_graph_with_json_too() {
    let folder = with_game(SMALL_GAME);
    folder.run("odds --rules game.toml --json --svg odds.svg", "").json();
    assert!(folder.read("odds.svg").contains("Wins by hold threshold"));
}

#[test]
fn no_picture_replaces_the_rule_file() {
    let folder = with_game(SMALL_GAME);
    for command in ["", "odds", "strategy", "tournament hold-at-5 hold-at-9"] {
        let args = format!("{command} --rules game.toml --svg game.toml");
        folder.run(&args, "h\nh\n").fails(2, "is not an SVG picture");
        assert_eq!(folder.read("game.toml"), SMALL_GAME);
    }
}
