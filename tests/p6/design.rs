//! Program 6's `design` command, from a pipe and through its menus.

use dice_core::pig::{Rules, Win};

#[cfg(unix)]
use crate::support::terminal::Terminal;
use crate::support::{Folder, answering, assert_near, run};
use crate::{SMALL_GAME, example, with_game};

/// Answers, one on each line.
fn lines(answers: &[&str]) -> String {
    answers.iter().map(|answer| format!("{answer}\n")).collect()
}

fn read_rules(folder: &Folder, name: &str) -> Rules {
    Rules::from_toml(&folder.read(name)).unwrap()
}

#[test]
fn design_asks_the_five_decisions_and_writes_a_balanced_file() {
    let folder = Folder::new();
    let answers = lines(&["11", "2", "6", "optimal"])
        + &lines(&["ones=2", "score 25", "ones = 1", "", "doubles", "score x2", ""])
        + &lines(&["100", "My \"Pig\"", "yes"]);
    folder
        .run("design game.toml", answers)
        .tells("from 1 to 10")
        .shows("the first player wins 53.60%")
        .shows("is 6 points")
        .shows("p6-own-pig rules --rules game.toml");
    let odds = folder.run("odds --json --rules game.toml", "").json();
    assert_near(&odds["first_wins"], 0.50128, 5e-6);
    assert_eq!(read_rules(&folder, "game.toml").name(), "My \"Pig\"");
}

#[test]
fn design_refuses_a_special_roll_that_leaves_nothing_to_score() {
    answering("design game.toml", lines(&["1", "6", "20", "sum >= 1", "lose turn"]))
        .fails(2, "nobody can ever score");
}

#[test]
fn design_asks_before_overwriting() {
    for answer in ["no\n", "\n", ""] {
        let folder = with_game("precious");
        folder.run("design game.toml", answer).tells("Overwrite it?").shows("Nothing was written");
        assert_eq!(folder.read("game.toml"), "precious");
    }
}

#[test]
fn design_may_replace_its_own_rule_file_but_only_after_asking() {
    let folder = with_game(SMALL_GAME);
    folder.run("design game.toml --rules game.toml", "").tells("Overwrite it?");
    assert_eq!(folder.read("game.toml"), SMALL_GAME);
    folder.run("design game.toml --rules game.toml", lines(&["yes", "1", "8"])).shows("Wrote");
    assert_eq!(read_rules(&folder, "game.toml").sides().get(), 8);
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_any_question() {
    let refusal = run("design no/such/game.toml");
    assert!(!refusal.fails(1, "no/such/game.toml").err.contains("How many dice?"));
}

#[test]
#[cfg(unix)]
fn a_design_that_cannot_be_saved_is_printed() {
    // One block is enough for the check that the path can be written, but not for this game.
    let many_rules = "[[rule]]\nwhen = 'sum = 7'\nthen = 'score 9'\n".repeat(40);
    let folder = with_game(format!("{SMALL_GAME}{many_rules}"));
    folder.shell("ulimit -f 1; \"$0\" design new.toml --rules game.toml").fails(1, "[[rule]]");
}

#[test]
fn design_starts_from_the_rules_it_is_given() {
    let with_author_story_and_why = SMALL_GAME.replace("head_start = 2", "");
    for (text, questions) in
        [(example("big-pig"), 12), (example("hot-dice"), 12), (with_author_story_and_why, 8)]
    {
        let folder = with_game(text);
        let defaults_and_no_head_start = "\n".repeat(questions) + "no\n";
        folder.run("design copy.toml --rules game.toml", defaults_and_no_head_start).text();
        assert_eq!(read_rules(&folder, "copy.toml"), read_rules(&folder, "game.toml"));
    }
}

#[test]
fn a_new_game_does_not_get_truffle_hunts_story_or_reasons() {
    let game = run("design game.toml --json").json();
    assert_eq!(game["rules"][0]["name"], "Wild boar");
    assert!(game["story"].is_null() && game["rules"][0]["why"].is_null(), "{game}");
}

#[test]
fn design_warns_at_once_and_takes_a_special_roll_back() {
    let answers = ["2", "6", "20", "sum = 13", "", "undo", "doubles", "undo", "sum = 7", ""];
    let design = answering("design game.toml --json", lines(&answers));
    assert!(!design.tells("can never apply").err.contains("assignment"));
    assert_eq!(design.json()["rules"][0]["when"], "sum = 7");
}

#[test]
fn the_closing_commands_quote_a_file_name_with_a_space() {
    Folder::new()
        .run_args(&["design", "my game.toml"], "")
        .shows("p6-own-pig --rules \"my game.toml\"")
        .shows("p6-own-pig rules --rules \"my game.toml\"");
}

#[test]
fn design_takes_everyday_phrases_shows_each_probability_and_goes_back() {
    let folder = Folder::new();
    let answers = lines(&["3", "back", "2", "6", "20"])
        + &lines(&["Caught: Snake Eyes", "lose 15 points", "one 1", "", "two sixes", "steal 10"])
        + &lines(&["done", "back", "done", "60, last turn", "Q1", "no"]);
    folder
        .run("design game.toml", answers)
        .shows("Caught, at least two 1s: lose the turn's points and up to 15 banked; the turn ends")
        .shows("(5/18 = 27.78%) So far, with a goal of 150 and both playing hold-at-20, the first");
    let thieves = example("thieves").replace("sum = 12", "sixes = 2");
    let expected = Rules::from_toml(&thieves.replace("Alarm", "").replace("Pickpocket", ""))
        .unwrap()
        .with_name("Q1")
        .with_win(Win::LastTurn);
    assert_eq!(read_rules(&folder, "game.toml"), expected);
}

#[test]
fn quitting_writes_no_file_but_prints_any_special_rolls() {
    let answers = ["2", "6", "20", "doubles", "lose all", "done", "50", "Mine"];
    for answered in 0..=answers.len() {
        let folder = Folder::new();
        let quit = folder.run("design game.toml", lines(&answers[..answered]) + "q\n");
        assert_eq!(quit.tells("Nothing was written").code, Some(0));
        assert!(folder.names().is_empty());
        assert_eq!(quit.err.contains("when = \"doubles\""), answered >= 5);
    }
}

/// Answers each question once all these words of it are on the screen. In a menu, `j` moves down
/// and `k` moves up.
#[cfg(unix)]
fn answer_each(terminal: &mut Terminal, questions: &[(&str, &str)]) {
    for (words, keys) in questions {
        terminal.wait_to_see(words).type_in(keys);
    }
}

#[test]
#[cfg(unix)]
fn a_person_designs_with_menus() {
    let mut terminal = Terminal::run("design game.toml");
    let questions = [
        ("How many dice? 1 2 > 3 4 Type another answer (shows what is accepted) Back Quit", "\n"),
        ("How many sides? 4 > 6", "kkk\n"),
        ("How many dice? 1 2 > 3", "k\n"),
        ("> 2 (b) How many sides? 4 > 6", "\n"),
        ("or optimal > hold-at-40", "j\n"),
        ("(or done) > ones >= 1 done one 1 (27.8%) a six (30.6%) snake eyes (2.8%)", "jjj\n"),
        ("On sixes >= 1, then? > lose turn", "jj\n"),
        ("lose N, where N is:", "5\n"),
        ("Its name, if it has one:", "Wolf\n"),
        ("(11/36 = 30.56%) So far,", ""),
        ("Special roll 2, when? (or done) > done one 1 (22.2%)", "kkk\n"),
        ("box cars A name may come first, as in \"Wolf: a six\". Your answer:", "two fives\n"),
        ("On fives = 2, then? > lose turn", "jjjjjj\n"),
        ("score sum, roll again Its name, if it has one:", "\n"),
        ("Special roll 3, when? (or done) > done one 1", "\n"),
        ("one more turn > 150", "jjjj\n"),
        ("N, last turn, where N is:", "30\n"),
        ("should the computer stop? > hold-at-20 (as you chose)", "\n"),
        ("What is the game called? [My Pig]:", "Wolves\n"),
        ("(yes/no) [yes]:", "no\n"),
    ];
    answer_each(&mut terminal, &questions);
    assert_eq!(terminal.wait_to_see("Wrote game.toml").exit_code(), 0);
    let expected = "name = 'Wolves'\ndice = 2\nsides = 6\ngoal = 30\nwin = 'last turn'\n\
                    [[rule]]\nname = 'Wolf'\nwhen = 'sixes >= 1'\nthen = 'lose 5'\n\
                    [[rule]]\nwhen = 'fives = 2'\nthen = 'score sum, roll again'";
    assert_eq!(read_rules(&terminal.folder, "game.toml"), Rules::from_toml(expected).unwrap());
}

#[test]
#[cfg(unix)]
fn a_person_is_offered_the_best_threshold_before_the_game_is_balanced() {
    let folder = with_game(SMALL_GAME.replace("[[rule]]", "[[rule]]\nname = 'No luck (a 1)'"));
    let description = folder.run("rules --json --rules game.toml", "").json();
    let mut terminal = Terminal::open(folder, 80, "", "design new.toml --rules game.toml");
    let best = format!("hold-at-{}", description["best_threshold"]["hold_at"]);
    let questions = [
        ("How many dice? > 1", "\n"),
        ("How many sides? 4 > 6", "\n"),
        ("or optimal > hold-at-8", "\n"),
        ("(or done) > No luck (a 1): ones = 1 done", "\n"),
        ("then? > lose turn", "\n"),
        ("Its name, if it has one [No luck (a 1)]:", "\n"),
        ("Special roll 2, when? (or done) > done", "\n"),
        ("one more turn > 20", "\n"),
        (&format!("> hold-at-8 (as you chose) {best} (the best threshold"), "j\n"),
        ("What is the game called?", "\n"),
        (&format!("With both playing {best}, the first player wins"), ""),
        ("(yes/no) [yes]:", "\n"),
    ];
    answer_each(&mut terminal, &questions);
    assert_eq!(terminal.exit_code(), 0);
    assert_eq!(read_rules(&terminal.folder, "new.toml").computer().to_string(), best);
}
