//! Program 5, end to end.
#![allow(clippy::unwrap_used)]

#[path = "support/experiment.rs"]
mod experiment;
mod support;
#[path = "support/watching.rs"]
mod watching;

use std::collections::BTreeSet;

use serde_json::{Value, json};
use support::{MENU, Output, Program, answering, assert_near, read_crate_file, run};

const PROGRAM: Program = Program {
    screens: &[
        ("", ""),
        ("--games 1.1M --table", ""),
        ("--games 500 --runs 40", ""),
        ("--stratified --games 50", ""),
        ("play --bankroll 1e9 --faces 2,2,3,3,2,2,6,6", "pass 100M\n\nodds 300M\n\n\ndont 1\n\n"),
    ],
    prompts: &[("--games 10", MENU, "1\n3\nq\n"), ("play", "dont N, ? or quit", "quit\n")],
    counts: &[("--games", "/estimate/trials"), ("play --bankroll", "/bankroll")],
};

const SNAPSHOTS: &[support::Snapshot] = &[
    ("assignment", "", ""),
    ("assignment_json", "--json", ""),
    ("assignment_csv", "--csv", ""),
    ("table", "--table", ""),
    ("runs", "--games 1000 --runs 4", ""),
    ("runs_json", "--games 1000 --runs 4 --json", ""),
    ("runs_csv", "--games 1000 --runs 4 --csv", ""),
    ("stratified", "--games 1000 --stratified", ""),
    ("stratified_json", "--games 1000 --stratified --json", ""),
    ("stratified_csv", "--games 1000 --stratified --csv", ""),
    ("play", "play", "pass 10\n\n\n\n\n\n\ndont 5\n\n\n\n\nagain\n\n\n\nq\n"),
    ("play_json", "play --json", "pass 10\n\n\n\n\n\n\ndont 5\n\n\n\n\nagain\n\n\n\nq\n"),
];

#[test]
fn a_million_games_come_first_beside_the_exact_chance() {
    let json = run("--seed 1 --json").json();
    assert_eq!(
        (&json["estimate"]["trials"], &json["exact"]["fraction"]),
        (&json!(1_000_000), &json!("244/495"))
    );
    assert_near(&json["estimate"]["value"], 244.0 / 495.0, 0.002);
    let headline =
        format!("Games won: {:.4}% ", 100.0 * json["estimate"]["value"].as_f64().unwrap());
    let games = run("--seed 1");
    assert!(games.text().starts_with(&headline));
    games.shows("244/495 = 49.2929%").shows("95% of runs give 49.1949% to 49.3909%.");
    assert_eq!(games.text().matches("% to ").count(), 2, "the rubric's band, and one range");
    run("--seed 1 --table").shows("557/165 = 3.376").shows("5/11 = 45.45%");
}

#[test]
fn the_assignment_and_the_extras_play_the_same_games() {
    assert_eq!(run("--seed 7").text(), run("--seed 7 --games 1M").text());
}

#[test]
fn the_rules_give_the_known_odds() {
    let json = run("--games 1 --json").json();
    assert_eq!(json["exact"]["fraction"], "244/495");
    assert_eq!(json["exact_rolls_per_game"]["fraction"], "557/165");
    let won = |total: usize| json["first_rolls"][total - 2]["exact_won"]["fraction"].clone();
    assert_eq!([4, 5, 6, 8, 9, 10].map(won), ["1/3", "2/5", "5/11", "5/11", "2/5", "1/3"]);
}

#[test]
fn a_run_that_misses_the_band_says_so_with_the_chance() {
    let json = |seed: u32| run(&format!("--seed {seed} --json")).json();
    let missed = (0..200).find(|&seed| {
        let json = json(seed);
        let wins = json["estimate"]["count"].as_u64().unwrap();
        assert_eq!(json["in_band"], (492_000..=494_000).contains(&wins));
        json["in_band"] == false
    });
    let games = run(&format!("--seed {}", missed.unwrap()));
    games
        .shows("OUTSIDE the rubric's band")
        .shows("about 1 time in 21 (4.75%)")
        .shows("--stratified");
    run("--games 3").shows("meant for a million games").shows("misses the band every time.");
    run("--games 1000 --seed 1").shows("misses the band more often than not (9");
}

#[test]
fn craps_game_is_as_the_rubric_wants_it() {
    let source = read_crate_file("src/game.rs");
    let source = source.split("#[cfg(test)]").next().unwrap();
    let body = |signature: &str| {
        let (before, after) = source.split_once(&format!("\n    {signature}(")).unwrap();
        assert!(
            before.lines().last().unwrap().starts_with("    /// "),
            "{signature} has no doc comment"
        );
        after.split_once("{\n").unwrap().1.split("\n    }").next().unwrap()
    };
    for method in ["pub fn come_out_roll", "pub fn next_roll"] {
        let decisions =
            body(method).split_whitespace().filter(|word| ["if", "match", "while"].contains(word));
        assert!(decisions.count() <= 2 && body(method).matches("roll_die").count() == 2);
    }
    assert_eq!(
        ["pub fn finished", "pub fn get_game_won", "fn roll_die"]
            .map(|name| body(name).lines().count()),
        [1; 3]
    );
    assert_eq!((source.matches(" fn ").count(), source.matches(".roll(").count()), (5, 1));
}

#[test]
fn the_table_by_first_roll_adds_up_and_changes_no_total() {
    let [fast, tabled] =
        ["", "--table"].map(|flag| run(&format!("--seed 2 --json --games 1.5M {flag}")).json());
    assert_eq!(
        (&fast["estimate"], &fast["rolls_per_game"]),
        (&tabled["estimate"], &tabled["rolls_per_game"])
    );
    assert_eq!(fast["first_rolls"], Value::Null);
    let rows = tabled["first_rolls"].as_array().unwrap();
    let total =
        |what: &str| rows.iter().map(|row| row[what]["count"].as_u64().unwrap()).sum::<u64>();
    assert_eq!(
        (total("came"), json!(total("won"))),
        (1_500_000, fast["estimate"]["count"].clone())
    );
    assert_near(&fast["rolls_per_game"], 557.0 / 165.0, 0.01);
}

#[test]
fn stratified_games_name_their_method_and_claim_no_interval() {
    let games = run("--stratified --seed 42");
    assert!(
        !games
            .shows("Method: stratified")
            .shows("inside the rubric's band")
            .text()
            .contains(" 95% ")
    );
    assert_eq!(
        run("--stratified --json --games 10").json()["interval_assumes"],
        "independent games"
    );
}

fn stratified_wins(seeds: std::ops::RangeInclusive<u64>) -> BTreeSet<u64> {
    let json = |seed| run(&format!("--stratified --json --seed {seed}")).json();
    seeds.map(|seed| json(seed)["estimate"]["count"].as_u64().unwrap()).collect()
}

/// Independent games would spread over about 1,500 wins.
#[test]
fn a_million_stratified_games_land_close_to_the_exact_answer() {
    let wins = stratified_wins(1..=10);
    assert!(wins.len() > 1 && wins.iter().all(|wins| wins.abs_diff(492_929) < 100), "{wins:?}");
}

#[test]
#[ignore = "plays a billion games"]
#[allow(clippy::print_stdout)]
fn a_thousand_seeds_land_in_the_band() {
    let wins = stratified_wins(1..=1000);
    println!("wins in a million: {:?} to {:?}", wins.first(), wins.last());
    assert!(wins.iter().all(|wins| (492_000..=494_000).contains(wins)));
}

fn play(faces: &str, moves: &str) -> Output {
    answering(&format!("play --json --faces {faces}"), moves.replace(", ", "\n") + "\n")
}

#[test]
fn bets_settle_as_the_rules_say() {
    for (faces, moves, bankroll) in [
        ("2,2,1,3", "pass 10, roll, odds 20, roll", 150.0),
        ("2,2,3,4", "pass 10, roll, odds 20, roll", 70.0),
        ("6,6", "dont 10, roll", 100.0),
        ("2,2,3,4", "dont 10, roll, odds 20, roll", 120.0),
        ("2,2,2,2", "Don't pass $10, , odds 60, ", 30.0),
        ("6,6", "pass 10, roll", 90.0),
        ("2,2,1,3", "p 10, r, ?, odds max, r", 170.0),
        ("2,2,1,3", "P90, , o max, ", 210.0),
        ("1,1,1,2,3,4", "d 10, roll, again, roll, again, roll", 110.0),
        ("1,2,5,6", "dont 10, roll, dont 5, roll", 105.0),
        ("3,3,6,6,1,1,5,6,3,3", "pass 10, roll, odds 1, odds 2, roll, roll, roll, roll", 113.6),
        ("4,5,3,4", "dont 1, roll, odds 1, roll", 101.66),
        ("2,2", "pass 10, roll, odds 20, roll, quit", 100.0),
    ] {
        assert_eq!(play(faces, moves).json()["bankroll"], bankroll, "{moves}");
    }
}

#[test]
fn odds_pay_the_true_odds_on_every_point() {
    for (points, taken, laid) in [
        (["2,2", "5,5"], "2:1", "1:2"),
        (["2,3", "4,5"], "3:2", "2:3"),
        (["3,3", "4,4"], "6:5", "5:6"),
    ] {
        for (line, pays) in [("pass", taken), ("dont", laid)] {
            for faces in points {
                play(faces, &format!("{line} 10, roll, odds 10"))
                    .tells(&format!("which pay {pays}. House edge 0.00%"));
            }
        }
    }
}

#[test]
fn a_bad_bet_is_refused_with_its_reason_and_play_goes_on() {
    for (moves, reason) in [
        ("pass 0, pass 10, roll", "too small; give a whole number from 1 to 100"),
        ("pass -5, pass 10, roll", "negative"),
        ("pass 2.50, pass 10, roll", "not whole"),
        ("pass, pass 10, roll", "needs a stake"),
        ("pass 101, pass 10, roll", "more than your bankroll"),
        ("roll, pass 10, roll", "bet first"),
        ("odds 5, pass 10, odds 5, roll", "only once there is a point"),
        ("pass 10, roll, dont 5", "already have a line bet"),
        ("pass 10, roll, odds 31", "odds limit, which is $30"),
        ("again, pass 10, roll", "no bet on the table"),
        ("pass 10, roll, again", "already have a line bet"),
        ("pass 10, roll, odds lots", "from 1 to 30."),
        ("field 5, pass 10, roll", "not a move"),
    ] {
        assert_eq!(
            play("2,2,2,2", &format!("{moves}, roll")).tells(reason).json()["bankroll"],
            110
        );
    }
    for (faces, bet, most) in
        [("4,6", "pass", 30), ("4,5", "pass", 40), ("4,4", "pass", 50), ("4,6", "dont", 60)]
    {
        play(faces, &format!("{bet} 10, roll, odds {most}, odds 1"))
            .tells(&format!("${most} in odds behind"))
            .tells("odds limit");
    }
}

#[test]
fn only_odds_that_the_player_can_afford_are_offered() {
    play("2,2", "pass 10, roll").tells("up to $30 in odds").tells("odds N or quit");
    play("2,2", "pass 90, roll").tells("up to $10 in odds");
    let all_in = play("2,2", "pass 100, roll");
    all_in.tells("1/3 = 33.3%. roll (Enter) or quit");
    assert!(!all_in.err.contains("You may add") && !all_in.err.contains("after each game"));
}

#[test]
fn a_bet_is_repeated_only_if_the_player_can_afford_it() {
    let refused = play("1,1,3,4", "pass 60, roll, again, pass 40, roll");
    assert_eq!(refused.tells("you have $40 to bet").json()["bankroll"], 80);
    assert_eq!(play("1,1,3,4", "pass 50, roll, again, roll").json()["bankroll"], 100);
}

#[test]
fn a_player_with_nothing_left_is_told_and_let_go() {
    assert_eq!(play("1,1", "pass 100, roll, pass 1").tells("nothing left").json()["bankroll"], 0);
    let with_cents = play("3,3,3,3,1,1", "pass 1, roll, odds 1, roll, pass 102, roll");
    assert_eq!(with_cents.tells("nothing left").json()["bankroll"], 0.2);
}

#[test]
fn the_table_explains_itself_and_ends_beside_the_expected_result() {
    play("2,2,1,3", "pass 50, roll, odds 20, roll, quit")
        .tells("House edge 7/495 = 1.41%")
        .tells("House edge 3/220 = 1.36%")
        .tells("[2] [2] 4: that is the point.")
        .tells("which pay 2:1. House edge 0.00%")
        .tells("Result: $90. Expected value of your bets: -$0.71.");
    play("3,4,3,4,1,1", "p 5, , again, , a, ").tells("Your bankroll after each game");
    run("--faces 1,2").fails(2, "p5-craps play");
    run("play --csv").fails(2, "not for `play`");
}

#[test]
fn the_bankroll_is_saved_as_a_picture() {
    let folder = support::Folder::new();
    folder.run("play --faces 3,4,1,1 --svg bankroll.svg --title Monday", "p 10\n\na\n\n").text();
    let picture = folder.read("bankroll.svg");
    assert!([">Monday<", ">$110<", ">expected<"].iter().all(|text| picture.contains(text)));
}

#[test]
fn each_help_lists_only_the_flags_that_apply() {
    let listed = |help: &str| {
        let help = run(help);
        ["--games <", "--csv", "--threads", "--faces", "--svg <"]
            .map(|flag| help.text().contains(flag))
    };
    assert_eq!(listed("--help"), [true, true, true, false, true]);
    assert_eq!(listed("play --help"), [false, false, false, true, true]);
}

#[test]
fn flags_without_effect_get_a_note_and_change_nothing() {
    for (args, flag) in [
        ("--games 9 --csv", "--table"),
        ("--games 9 --stratified", "--threads 1"),
        ("play", "--threads 1"),
    ] {
        let [without, with] = ["", flag].map(|flag| run(&format!("--seed 1 {flag} {args}")));
        with.tells(&format!("{} has no effect", flag.split(' ').next().unwrap()));
        assert!(with.text() == without.text() && !without.err.contains("no effect"));
    }
}

#[test]
fn many_runs_are_counted_in_the_band_beside_how_many_should_be() {
    let json = run("--runs 30 --seed 1 --json").json();
    let wins =
        json["repeats"].as_array().unwrap().iter().map(|run| run["estimate"]["count"].as_u64());
    let inside = wins.flatten().filter(|wins| (492_000..=494_000).contains(wins)).count();
    run("--runs 30 --seed 1")
        .shows(&format!("{inside} of 30 runs were in the rubric's band (expected: 28.6)"));
}

#[cfg(unix)]
mod at_a_terminal {
    use super::*;
    use support::Folder;
    use support::terminal::Terminal;

    #[test]
    fn the_answer_stays_in_view_with_the_graph_and_with_the_breakdown() {
        for seed in [42, 8] {
            let answer =
                run(&format!("--seed {seed}")).out.lines().take(2).collect::<Vec<_>>().join(" ");
            let answer = support::unwrapped(&answer);
            let mut terminal = Terminal::run(&format!("--seed {seed}"));
            terminal.wait_to_see(MENU).shows(&answer).shows("49.29% ┤─").type_in("\n");
            terminal
                .wait_to_see(&format!("> Graph Watch these games live Play craps yourself {MENU}"));
            terminal.shows(&answer).shows("5/11 = 45.45%").shows("Mean rolls per game");
        }
    }

    #[test]
    fn the_menu_gives_the_table_of_the_same_games_however_long_the_run() {
        for games in ["", "--games 1.1M"] {
            let table = run(&format!("--seed 3 --table {games}"));
            let last_line = support::unwrapped(table.text().lines().last().unwrap());
            let mut terminal = Terminal::run(&format!("--seed 3 {games}"));
            terminal.wait_for(MENU).type_in("\n").wait_to_see(&last_line).shows("5/11 = 45.45%");
        }
    }

    #[test]
    fn the_breakdown_fits_whole_under_the_answer_at_40_columns() {
        let mut terminal = Terminal::open(Folder::new(), 40, "", "--seed 1 --table");
        terminal.wait_to_see(MENU).shows("Games won: 49.3683% (493,683 of 1,000,000 games)");
        terminal.shows("--seed) Games and wins by first roll").shows("rolls per game: 3.37");
    }

    #[test]
    fn pasted_answers_erase_nothing_that_the_table_has_said() {
        let mut terminal = Terminal::run("play --faces 3,4");
        terminal.wait_for("? or quit").type_in("p 10\n\nx\n").wait_to_see("again, pass N");
        terminal.wait_to_see("Bankroll: $110 └").shows("House edge 7/495 = 1.41%. roll (Enter)");
        terminal.shows("You win $10.").shows("\"x\" is not a move");
    }

    #[test]
    fn the_simulation_leads_to_a_game() {
        let mut terminal = Terminal::run("--games 10");
        terminal.wait_for(MENU).type_in("jj\n").wait_for("? or quit").type_in("quit\n");
        assert_eq!(terminal.wait_for("you leave with $100").exit_code(), 0);
    }

    #[test]
    fn the_table_shows_the_dice_the_point_the_bets_and_the_bankroll_once() {
        for columns in [80, 40] {
            let mut terminal =
                Terminal::open(Folder::new(), columns, "", "play --faces 1,3,5,6,2,2");
            terminal.wait_to_see("Point: off Bets: none Bankroll: $100 pass N");
            terminal
                .type_in("p 10\n")
                .wait_for("roll (Enter) or")
                .type_in("\n")
                .wait_for("odds N or");
            terminal.type_in("odds max\n").wait_for("roll (Enter) or").type_in("\n");
            terminal.wait_for("decided").wait_to_see("roll (Enter) or quit");
            terminal.shows("Point: 4").shows("Bets: $10 pass, $30").shows("Bankroll: $100");
            let screen = terminal.visible();
            assert_eq!(
                (screen.matches('●').count(), screen.matches("Bets:").count()),
                (11, 1),
                "{screen}"
            );
        }
    }
}
