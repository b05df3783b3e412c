//! Program 6, end to end: Truffle Hunt and its description. The modules test the additions.
#![allow(clippy::unwrap_used)]

#[path = "p6/design.rs"]
mod design;
#[path = "p6/rule_files.rs"]
mod rule_files;
#[cfg(unix)]
#[path = "support/saving.rs"]
mod saving;
mod support;

use dice_core::pig::Rules;
use serde_json::json;
use support::{Folder, Output, Program, answering, read_crate_file, run, unwrapped};

/// A game that is quick to solve for every threshold, for tests in which the size does not matter.
const SMALL_GAME: &str = "\
name = 'Small Pig'
author = 'A student'
story = 'One die, and a short race to the goal, which makes this game quick to play and to solve.'
dice = 1
sides = 6
goal = 20
head_start = 2
computer = 'hold-at-8'

[[rule]]
when = 'ones = 1'
then = 'lose turn'
why = 'There has to be a risk, or else nobody would ever have a reason to hold before the goal.'
";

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

/// The text of `rules` is pinned by the README, which shows it whole.
const SNAPSHOTS: &[support::Snapshot] = &[
    ("assignment", "", "r\nh\nr\nr\nh\nh\nr\nh\nq\n"),
    ("assignment_json", "--json", "r\nh\nr\nr\nh\nh\nr\nh\nq\n"),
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

/// Runs the program with this text as its rule file.
fn run_with_rules(text: impl AsRef<[u8]>, args: &str) -> Output {
    with_game(text).run(&format!("--rules game.toml {args}"), "")
}

/// The text of a rule file in `rules/`.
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
fn the_first_screen_says_how_to_print_the_description() {
    run("").shows("written description: cargo run -p p6-own-pig -- rules");
}

#[test]
fn the_description_gives_every_rule_before_any_arithmetic() {
    let description = run("rules");
    let (rules, _) = description.text().split_once("A sample turn").unwrap();
    assert!(rules.contains("(e) How to win"));
    assert!(!rules.contains('%') && !rules.contains("216"), "{rules}");
}

/// With `--rules`, the library's turn loop plays in place of the program's own.
#[test]
fn our_game_and_its_rule_file_give_the_same_whole_games() {
    let folder = with_game(example("truffle-hunt"));
    let answers = "r\nr\nh\n".repeat(100);
    for seed in 1..=3 {
        let ours = folder.run(&format!("--json --seed {seed}"), &answers);
        let from_file = folder.run(&format!("--json --seed {seed} --rules game.toml"), &answers);
        assert!(ours.json()["winner"].is_string());
        assert_eq!(ours.err, from_file.err);
    }
    let pointer = "For the complete written description: cargo run -p p6-own-pig -- rules\n";
    let from_file = folder.run("--seed 1 --rules game.toml", "");
    assert_eq!(run("--seed 1").text().replace(pointer, ""), from_file.text());
}

#[test]
fn losing_all_takes_the_head_start_too() {
    assert_eq!(run("--json --faces 1,2,3,1,1,1").json()["computer"], 0);
}

#[test]
fn the_readme_holds_the_whole_description() {
    let description = run("rules");
    let readme = read_crate_file("README.md");
    assert!(readme.contains(description.text()), "{}", description.text());
}

#[test]
fn the_descriptions_figures_are_true() {
    let description = run("rules");
    let rules = Rules::from_toml(&example("truffle-hunt")).unwrap();
    for (special, chance) in rules.specials() {
        let name = special.name().unwrap();
        description.shows(&format!("{name}: {:.0} way", 216.0 * chance.value()));
    }
    let plain_ways = 216.0 * rules.chance_of_plain_roll().value();
    description.shows(&format!("any other roll: {plain_ways:.0} ways"));

    let (mut points, mut losses) = (0.0, 0.0);
    for roll in 0..216 {
        match rules.effect(&[roll / 36 + 1, roll / 6 % 6 + 1, roll % 6 + 1]) {
            dice_core::pig::Effect::Score(gain) => points += f64::from(gain),
            _ => losses += 1.0,
        }
    }
    description
        .shows(&format!("gains {:.1} points on average", points / 216.0))
        .shows(&format!("loses the turn {losses} times in 216"))
        .shows(&format!("until the turn has about {:.0} points", points / losses));

    description.shows("[3] [5] [3]").shows("[4] [5] [6], a Black truffle").shows("bank 41 points");
    answering("--faces 3,5,3,4,5,6", "r\nh\n")
        .shows("Turn points 11")
        .shows("Black truffle (a sum of at least 15)! +30. Turn points 41");
}

#[test]
fn the_simulated_chance_follows_its_seed_and_agrees_with_the_exact_one() {
    let percentages = [1, 2, 3].map(|seed| {
        let description = run(&format!("rules --seed {seed}"));
        description.shows("the exact chance is 49.85%").shows(&format!("with seed {seed} "));
        let (before, _) = description.text().split_once('%').unwrap();
        before.split_whitespace().last().unwrap().parse::<f64>().unwrap()
    });
    // Four standard errors.
    assert!(percentages.iter().all(|percent| (percent - 49.85).abs() < 2.0), "{percentages:?}");
    assert_ne!(percentages, [percentages[0]; 3]);
}

#[test]
fn the_description_has_the_five_decisions_and_the_designers_words() {
    run_with_rules(SMALL_GAME, "rules")
        .shows("Small Pig by A student How to play")
        .shows("The story behind the rules One die, and a short race")
        .shows("(a) Number of dice: 1 (b) Sides on each die: 6")
        .shows("(c) When the computer stops The computer holds as soon as it can with 8 or more")
        .shows("(d) Special rolls")
        .shows("exactly one 1: 1/6 = 16.67%. There has to be a risk")
        .shows("(e) How to win A player wins as soon as their banked and turn points together")
        .shows("Predicted odds If you play as the computer does, you win");

    let json = run_with_rules(SMALL_GAME, "rules --json").json();
    assert_eq!(json["author"], "A student");
    assert!(json["story"].as_str().unwrap().starts_with("One die"));
    assert!(json["rules"][0]["why"].as_str().unwrap().starts_with("There has to be"));
}

#[test]
fn the_sample_turn_is_the_first_turn_of_a_game_with_its_seed() {
    let folder = with_game(SMALL_GAME);
    let mut scores = Vec::new();
    for seed in 1..=8 {
        let args = format!("--rules game.toml --json --seed {seed}");
        let sample = &folder.run(&format!("rules {args}"), "").json()["sample_turn"];
        // Two players, so that the game stops at the first question of the second turn.
        let answers = if sample["score"] == 0 { "r\nr\n" } else { "r\nr\nh\n" };
        let game = folder.run(&format!("--two-players {args}"), answers);
        let first_turn = game.err.split("Player 2's turn").next().unwrap();
        let faces = first_turn.split('[').skip(1).map(|rest| [rest[..1].parse::<u32>().unwrap()]);
        assert_eq!(sample["rolls"], json!(faces.collect::<Vec<_>>()), "seed {seed}");
        assert_eq!(sample["score"], game.json()["you"], "seed {seed}");
        scores.push(sample["score"].as_u64().unwrap());
    }
    assert!(scores.contains(&0) && scores.iter().any(|&score| score > 0), "{scores:?}");
}

#[test]
fn the_sample_turn_says_how_it_ended() {
    let coin = "dice = 1\nsides = 1\n";
    run_with_rules(format!("{coin}goal = 2"), "rules").shows("Your score is 2, and you have won.");
    run_with_rules(format!("{coin}goal = 2\nwin = 'last turn'"), "rules")
        .shows("Your score is 2, and the computer has one last turn.");
    run_with_rules(format!("{coin}goal = 9"), "rules")
        .shows("You hold, and bank 3 points. - Your score is 3, and it is the computer's turn.");
}

#[test]
#[cfg(unix)]
fn a_terminal_gets_the_whole_description_and_ends_on_the_odds() {
    use support::terminal::Terminal;

    let mut terminal = Terminal::open(with_game(SMALL_GAME), 80, "", "rules --rules game.toml");
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("Predicted odds").shows("The best fixed threshold");
    let piped = run_with_rules(SMALL_GAME, "rules");
    assert!(unwrapped(&terminal.transcript()).contains(&unwrapped(piped.text())));
}

#[test]
fn the_readmes_odds_are_the_solvers() {
    let readme = unwrapped(&read_crate_file("README.md"));
    for first in ["hold-at-40", "optimal"] {
        for second in ["hold-at-40", "optimal"] {
            let json = run(&format!("odds --json --first {first} --second {second}")).json();
            let percent = 100.0 * json["first_wins"].as_f64().unwrap();
            let row = format!("| {first} | {second} | {percent:.2}% |");
            assert!(readme.contains(&row), "{row}");
        }
    }
}

#[test]
fn our_head_start_is_the_fairest() {
    let rules = Rules::from_toml(&example("truffle-hunt")).unwrap();
    assert_eq!(run("balance --json").json()["head_start"], rules.head_start());
}

#[test]
fn balance_shows_the_neighbours_and_says_when_none_is_close() {
    let balance = run("balance");
    balance.shows("9 50.32% 10 49.85% <- fairest 11 49.35%");
    assert!(!balance.text().contains("No head start"));
    run("balance --first hold-at-1").shows("is 0 points").shows("No head start is close");
}

#[test]
fn a_commands_help_lists_only_the_flags_that_it_uses_but_the_others_are_accepted() {
    let game_flags = ["--hint", "--two-players", "--faces 1"];
    for (command, also_unused) in [
        ("odds", &[][..]),
        ("rules", &["--svg a.svg", "--title A"]),
        ("balance", &["--svg a.svg", "--title A", "--seed 1"]),
        ("strategy", &["--computer optimal", "--seed 1"]),
        ("tournament hold-at-5 hold-at-9", &["--computer optimal"]),
        ("design mine.toml", &["--svg a.svg", "--title A", "--seed 1"]),
    ] {
        let unused = [&game_flags[..], also_unused].concat();
        let help = run(&format!("{command} --help"));
        let output = run_with_rules(SMALL_GAME, &format!("{command} {}", unused.join(" ")));
        assert_eq!(output.code, Some(0), "{output:?}");
        for flag_and_value in unused {
            let flag = flag_and_value.split(' ').next().unwrap();
            assert!(!help.shows("--rules").text().contains(flag), "{command} {flag}");
            output.tells(&format!("note: {flag} has no effect"));
        }
    }
}
