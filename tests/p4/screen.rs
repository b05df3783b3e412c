//! What is in view on a terminal of 24 rows.

use dice_core::text::commas;

use crate::column;
use crate::support::terminal::Terminal;
use crate::support::{Folder, MENU, run};

/// Checks that each count of the run with these arguments is in view, beside its sum.
fn shows_every_count(terminal: &mut Terminal, args: &str) {
    let (json, screen) =
        (run(&format!("{args} --json")).json(), terminal.visible().replace('*', " "));
    let [sums, counts] = ["sum", "count"].map(|key| column(&json, key));
    for (sum, count) in sums.as_array().unwrap().iter().zip(counts.as_array().unwrap()) {
        let cells = [sum.to_string(), commas(count.as_u64().unwrap())];
        let is_its_row =
            |row: &str| Vec::from_iter(row.split_whitespace()).windows(2).any(|pair| pair == cells);
        assert!(screen.lines().any(is_its_row), "no {cells:?} in:\n{screen}");
    }
}

fn shows_the_answer(terminal: &mut Terminal, args: &str) {
    shows_every_count(terminal, args);
    let screen = terminal.visible();
    let graph = screen.lines().filter_map(|row| row.split_once(['│', '┤']));
    let marks: usize = graph.map(|(_, cells)| cells.matches('o').count()).sum();
    assert!(marks == 11 && screen.contains("expected") && screen.contains("└─"), "{screen}");
}

#[test]
fn the_counts_and_the_graph_stay_in_view_through_the_menu() {
    let mut terminal = Terminal::run("--seed 1");
    terminal.wait_for("[1000]").type_in("\n").wait_for(MENU).shows("Sums of 2d6").shows("Seed 1");
    shows_the_answer(terminal.shows("sum 2 3 4 5 6 7 8 9 10 11 12"), "--seed 1 --rolls 1000");
    terminal.type_in("\n").wait_for("How many more?");
    shows_the_answer(&mut terminal, "--seed 1 --rolls 1000");
    terminal.type_in("1e8\n").wait_for(MENU);
    shows_the_answer(&mut terminal, "--seed 1 --rolls 100,001,000");
    assert_eq!(terminal.type_in("q").exit_code(), 0);
    shows_the_answer(&mut terminal, "--seed 1 --rolls 100,001,000");
}

#[test]
fn the_ranges_and_the_whole_test_are_one_choice_away() {
    for args in ["--seed 6 --rolls 1000", "--seed 3 --rolls 1000", "--seed 1 --rolls 1M"] {
        let mut terminal = Terminal::run(args);
        terminal.wait_for(MENU).type_in("jj\n").wait_to_see("Back").wait_to_see(MENU);
        shows_the_answer(terminal.shows("95% range").shows("10 degrees of freedom"), args);
    }
}

#[test]
fn a_narrow_window_keeps_the_counts_in_view() {
    let args = "--seed 1 --rolls 1000 --ascii";
    shows_every_count(Terminal::open(Folder::new(), 40, "", args).wait_for(MENU), args);
}

#[test]
fn a_d20_and_its_verdict_fit_on_one_screen() {
    let args = format!("--dice d20 --counts 14{}", ",6".repeat(19));
    let mut terminal = Terminal::run(&args);
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("128 observed rolls").shows("1 14*").shows("1 count in 20").shows("not prove");
    shows_every_count(terminal.shows("└─"), &args);
}

#[test]
fn wide_dice_are_grouped_until_they_fit() {
    for dice in ["3d6", "100d6 --normal", "d100 --at-least", "1000d20dl1"] {
        let mut terminal = Terminal::run(&format!("--seed 1 --rolls 1000 --dice {dice}"));
        let screen = terminal.wait_for(MENU).shows("Sums of").shows("└─").visible();
        // A graph that had been wrapped to fit would have marks on a line without its axis.
        let mut marked = screen.lines().filter(|row| row.contains("oo") && !row.contains("too"));
        assert!(marked.all(|row| row.contains(['│', '┤'])), "{screen}");
    }
}

#[test]
fn the_bell_curve_lesson_puts_all_the_dice_on_one_scale() {
    let dice = "--dice d6 --dice 2d6 --dice 5d6 --dice 30d6";
    let mut terminal = Terminal::run(&format!("--seed 1 --rolls 10k --normal {dice}"));
    terminal
        .wait_for(MENU)
        .shows("deviations (z)")
        .shows("z -3 -2 -1 0 1 2 3")
        .shows("0.021 points");
    run("--exact --normal --dice d6 --dice d100/d100").shows("Chance of each sum");
}

#[test]
fn a_live_run_ends_on_the_numbers_of_a_plain_one() {
    let mut terminal = Terminal::run("--seed 1 --rolls 3 --live");
    terminal.wait_for("Space pauses").wait_for(MENU);
    shows_the_answer(&mut terminal, "--seed 1 --rolls 3");
}

#[test]
fn a_live_run_that_is_stopped_shows_how_it_stood() {
    let mut terminal = Terminal::run("--seed 1 --rolls 1M");
    terminal.wait_for(MENU).type_in("j\n").wait_for("Space pauses").type_in("q").wait_for(MENU);
    let screen = terminal.visible();
    let rolls = screen.split_once("Sums of 2d6 in ").unwrap().1.split(' ').next().unwrap();
    assert_ne!(rolls, "1,000,000");
    shows_the_answer(&mut terminal, &format!("--seed 1 --rolls {rolls}"));
}

#[test]
fn typed_rolls_are_tested_and_a_slip_costs_only_its_line() {
    let mut terminal = Terminal::run("--seed 1 --rolls 10");
    terminal.wait_for(MENU).type_in("jjj\n").wait_for("Which dice").type_in("d6\n");
    terminal.wait_for("Line 1").type_in("6 6 6 2 6\n\n6 66 1\n\n\n").wait_for("cannot roll 66");
    terminal.wait_to_see("That line again").type_in("6 6 6 1\n").wait_for(MENU);
    terminal.shows("9 observed rolls").shows("is surprising").shows("6 (7 times, 1.5 expected)");
    terminal.type_in("\n").wait_to_see("Roll more").wait_to_see(MENU);
    shows_the_answer(&mut terminal, "--seed 1 --rolls 10");
}
