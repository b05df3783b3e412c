//! Program 6's `design`, from a pipe and through its menus.

use dice_core::pig::Rules;

use crate::support::{Folder, answering, assert_near, run};
use crate::{example, with_game};

#[test]
fn design_asks_the_five_decisions_and_writes_a_balanced_file() {
    let folder = Folder::new();
    let answers = "11\n2\n6\noptimal\nones=2\nscore 25\nones = 1\n\ndoubles\nscore x2\n\n100\nMy \"Pig\"\nyes\n";
    folder
        .run("design game.toml", answers)
        .tells("from 1 to 10")
        .shows("the first player wins 53.60%")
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
    for name in ["big-pig", "hot-dice"] {
        let folder = with_game(example(name));
        folder.run("design copy.toml --rules game.toml", "\n".repeat(12) + "no\n").text();
        assert_eq!(Rules::from_toml(&folder.read("copy.toml")), Rules::from_toml(&example(name)));
    }
}

#[test]
fn design_warns_at_once_and_takes_a_special_roll_back() {
    let answers = "2\n6\n20\nsum = 13\n\nundo\ndoubles\nundo\nsum = 7\n\n";
    let designed = answering("design game.toml --json", answers);
    assert!(!designed.tells("can never apply").err.contains("assignment"));
    assert_eq!(designed.json()["rules"][0]["when"], "sum = 7");
    #[cfg(unix)]
    Folder::new().shell("\"$0\" design 'my game.toml'").shows("--rules \"my game.toml\"");
}

#[test]
fn design_takes_peoples_words_shows_each_chance_and_goes_back() {
    let folder = Folder::new();
    let answers = "3\nback\n2\n6\n20\nCaught: Snake Eyes\nlose 15 points\none 1\n\ntwo sixes\nsteal 10\n\
                   done\nback\ndone\n60, last turn\nq\nno\n";
    let designed = folder.run("design game.toml", answers);
    designed
        .shows("Caught, at least two 1s: lose the turn's points, up to 15 banked, and the dice");
    designed.shows("(5/18 = 27.78%) So far, to 150 with both playing hold-at-20, the first player");
    let thieves = Rules::from_toml(&example("thieves").replace("sum = 12", "sixes = 2")).unwrap();
    let thieves = thieves.with_special_name(1, "").with_special_name(2, "").with_name("q");
    let expected = thieves.with_win("last turn".parse().unwrap());
    assert_eq!(Rules::from_toml(&folder.read("game.toml")), Ok(expected));
}

#[test]
fn quitting_a_design_writes_nothing_but_loses_nothing() {
    for given in 0..8 {
        let answers = ["2\n", "6\n", "20\n", "doubles\n", "lose all\n", "done\n", "50\n", "Mine\n"];
        let folder = Folder::new();
        let quit = folder.run(
            "design game.toml",
            answers[..given].concat() + if given == 7 { "Mine\nq\n" } else { "q\n" },
        );
        assert!(quit.tells("Nothing was written").code == Some(0) && folder.names().is_empty());
        assert_eq!(quit.err.contains("when = \"doubles\""), given >= 5);
    }
}

#[test]
#[cfg(unix)]
fn a_person_designs_with_menus() {
    let mut terminal = crate::support::terminal::Terminal::run("design game.toml");
    // Each menu is answered once it is whole. `j` and `k` move down and up.
    for (question, keys) in [
        ("How many dice? 1 2 > 3 4 Something else, in my own words Back Quit (q)", "\n"),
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
        ("Your answer:", "two fives\n"),
        ("On fives = 2, then? > lose turn", "jjjjjj\n"),
        ("score sum, roll again Its name, if it has one:", "\n"),
        ("Special roll 3, when? (or done) > done one 1", "\n"),
        ("to allow a reply > 150", "jjj\n"),
        ("What is the game called? [My Pig]:", "Wolves\n"),
        ("> yes no", "j\n"),
    ] {
        terminal.wait_to_see(question).type_in(keys);
    }
    assert_eq!(terminal.wait_to_see("Wrote game.toml").exit_code(), 0);
    let expected = "name = 'Wolves'\ndice = 2\nsides = 6\ngoal = 100\nwin = 'last turn'\n\
                    [[rule]]\nname = 'Wolf'\nwhen = 'sixes >= 1'\nthen = 'lose 5'\n\
                    [[rule]]\nwhen = 'fives = 2'\nthen = 'score sum, roll again'";
    assert_eq!(Rules::from_toml(&terminal.folder.read("game.toml")), Rules::from_toml(expected));
}
