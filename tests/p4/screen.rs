//! What is in view on a terminal of 24 rows.

use dice_core::text::commas;

use crate::support::terminal::Terminal;
use crate::support::{Folder, MENU, run, unwrapped};
use crate::waits::FIRST_SIX;
use crate::{column, counts};

/// Checks that each count of a run with these arguments is in view, beside its sum.
#[track_caller]
fn shows_every_count(terminal: &mut Terminal, args: &str) {
    let json = run(&format!("{args} --json")).json();
    let screen = terminal.visible().replace('*', " ");
    let sums = column(&json, "sum");
    for (sum, count) in sums.as_array().unwrap().iter().zip(counts(&json)) {
        let expected = [sum.to_string(), commas(count)];
        let has_both_cells = |row: &str| {
            let cells: Vec<&str> = row.split_whitespace().collect();
            cells.windows(2).any(|pair| pair == expected)
        };
        assert!(screen.lines().any(has_both_cells), "no {expected:?} in:\n{screen}");
    }
}

/// Checks that the eleven counts are in view, and the whole graph with its eleven exact marks.
#[track_caller]
fn shows_the_answer(terminal: &mut Terminal, args: &str) {
    shows_every_count(terminal, args);
    let screen = terminal.visible();
    let graph_rows = screen.lines().filter_map(|row| row.split_once(['│', '┤']));
    let marks: usize = graph_rows.map(|(_, cells)| cells.matches('o').count()).sum();
    assert!(marks == 11 && screen.contains("expected") && screen.contains("└─"), "{screen}");
}

#[test]
fn the_counts_and_the_graph_stay_in_view_through_the_menu() {
    let mut terminal = Terminal::run("--seed 1");
    terminal.wait_for("[1000]").type_in("\n").wait_for(MENU);
    terminal.shows("Sums of two dice").shows("Seed 1").shows("sum 2 3 4 5 6 7 8 9 10 11 12");
    shows_the_answer(&mut terminal, "--seed 1 --rolls 1000");

    terminal.type_in("\n").wait_for("How many more?");
    shows_the_answer(&mut terminal, "--seed 1 --rolls 1000");

    terminal.type_in("1e7\n").wait_for(MENU);
    shows_the_answer(&mut terminal, "--seed 1 --rolls 10,001,000");
    assert_eq!(terminal.type_in("q").exit_code(), 0);
    shows_the_answer(&mut terminal, "--seed 1 --rolls 10,001,000");
}

#[test]
fn the_ranges_and_the_whole_test_are_one_choice_away() {
    for args in ["--seed 6 --rolls 1000", "--seed 3 --rolls 1000", "--seed 1 --rolls 1M"] {
        let mut terminal = Terminal::run(args);
        terminal.wait_for(MENU).type_in("jj\n").wait_to_see("Back").wait_to_see(MENU);
        terminal.shows("95% range").shows("10 degrees of freedom");
        shows_the_answer(&mut terminal, args);
    }
}

#[test]
fn a_narrow_window_keeps_the_counts_in_view() {
    for args in ["--seed 1 --rolls 1000 --ascii", "--seed 1 --rolls 1000 --dice d8"] {
        shows_every_count(Terminal::open(Folder::new(), 40, "", args).wait_for(MENU), args);
    }
}

#[test]
fn a_d20_and_its_test_fit_on_one_screen() {
    let args = format!("--dice d20 --counts 14{}", ",6".repeat(19));
    let mut terminal = Terminal::run(&args);
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("128 observed rolls").shows("1 (14 times").shows("Not a proof");
    shows_every_count(terminal.shows("└─"), &args);
}

#[test]
fn long_tables_are_folded_or_grouped_until_they_fit() {
    let long_tables =
        ["3d6", "4d6kh3", "4d6kh3 --normal", "100d6 --normal", "d100 --at-least", "1000d20dl1"];
    for dice in long_tables {
        let mut terminal = Terminal::run(&format!("--seed 1 --rolls 1000 --dice {dice}"));
        let screen = terminal.wait_for(MENU).shows("in 1,000 rolls").shows("└─").visible();
        // A graph that had been wrapped to fit would have marks on a line without its axis.
        let mut marked = screen.lines().filter(|row| row.contains("oo") && !row.contains("too"));
        assert!(marked.all(|row| row.contains(['│', '┤'])), "{screen}");
    }
}

#[test]
fn a_wait_fits_on_one_screen_with_its_last_row_and_its_mean() {
    let mut terminal = Terminal::run(&format!("--seed 1 --rolls 1000 --dice '{FIRST_SIX}'"));
    terminal.wait_for(MENU).shows("Waiting times of").shows("or more").shows("exact 6.");
}

#[test]
fn the_bell_curve_lesson_shows_four_panels_on_one_screen() {
    let dice = "--dice d6 --dice 2d6 --dice 5d6 --dice 30d6";
    let mut terminal = Terminal::run(&format!("--seed 1 --rolls 10k --normal {dice}"));
    terminal.wait_for(MENU).shows("deviations (z)").shows("0.021 points");
    assert_eq!(terminal.visible().matches("└─").count(), 4);
    terminal.shows("z -3 -2 -1 0 1 2 3");
}

#[test]
fn a_live_run_ends_on_the_numbers_of_a_plain_one() {
    let mut terminal = Terminal::run("--seed 1 --rolls 2 --live");
    terminal.wait_for("Space pauses").wait_for(MENU);
    shows_the_answer(&mut terminal, "--seed 1 --rolls 2");
}

#[test]
fn a_live_running_mean_saves_the_picture_of_a_plain_run() {
    let args = "--seed 1 --rolls 2 --dice d6 --mean --svg mean.svg";
    let mut terminal = Terminal::run(&format!("{args} --live"));
    terminal.wait_for("Space pauses").shows("Running mean").wait_for(MENU);

    let plain = Folder::new();
    plain.run(args, "").text();
    assert_eq!(terminal.folder.read("mean.svg"), plain.read("mean.svg"));
}

#[test]
fn a_live_run_that_is_stopped_shows_how_it_stood() {
    let mut terminal = Terminal::run("--seed 1 --rolls 1M");
    terminal.wait_for(MENU).type_in("j\n").wait_for("Space pauses").type_in("q").wait_for(MENU);
    let screen = terminal.visible();
    let (_, after_title) = screen.split_once("Sums of two dice in ").unwrap();
    let rolls = after_title.split(' ').next().unwrap();
    assert_ne!(rolls, "1,000,000");
    shows_the_answer(&mut terminal, &format!("--seed 1 --rolls {rolls}"));
}

#[test]
fn rolling_more_past_a_limit_is_refused_and_keeps_the_rolls() {
    let mut terminal = Terminal::run("--seed 1 --rolls 10 --dice d1000000000");
    terminal.wait_for(MENU).type_in("\n").wait_for("How many more?").type_in("100M\n");
    terminal.wait_for(MENU).shows("limit of 20 million");
    terminal.type_in("\n").wait_for("How many more?").type_in("5\n").wait_for(MENU);
    terminal.shows("in 15 rolls");
}

#[test]
fn typed_rolls_are_tested_and_each_line_is_checked_at_once() {
    let mut terminal = Terminal::run("--seed 1 --rolls 10");
    terminal.wait_for(MENU).type_in("jjj\n").wait_for("Which dice").type_in("d6\n");
    terminal.wait_for("Line 1").type_in("6 6 6 2 6\n6 66 1\n").wait_for("cannot roll 66");
    terminal.type_in("6 6 6 1\n").wait_for("Line 3").type_in("\n").wait_for(MENU);
    terminal.shows("9 observed rolls").shows("Not consistent").shows("6 (7 times, 1.5 expected)");
    terminal.type_in("\n").wait_to_see("Roll more").wait_to_see(MENU);
    shows_the_answer(&mut terminal, "--seed 1 --rolls 10");
}

#[test]
fn compared_dice_show_their_numbers_beside_their_graph() {
    let mut terminal = Terminal::run("--seed 1 --rolls 1000 --dice 2d6 --dice d12");
    terminal.wait_for(MENU).shows("variance").shows("Higher roll").shows("7 16.67% 8.33%");
    terminal.shows("└─");
}

#[test]
fn long_exact_work_shows_progress_and_stops_at_ctrl_c() {
    let mut terminal = Terminal::run("--exact --dice d6000*d6000");
    assert_eq!(terminal.wait_to_see(" left").type_in("\x03").exit_code(), 130);
    assert!(terminal.is_restored());
}

#[test]
fn the_means_and_which_beats_which_stay_in_view() {
    let three = "--dice 3d6 --dice 4d6kh3 --dice d20";
    let mut terminal = Terminal::run(&format!("--exact {three}"));
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("o 3d6 21/2 = 10.50").shows("^ 1d20 19/40 = 47.50%").shows("└─");
    assert!(terminal.transcript().contains("13.27%"));

    let mut terminal = Terminal::run(&format!("--seed 1 --rolls 1000 {three}"));
    terminal.wait_for(MENU).shows("dice mean exact").shows("^ 1d20 19/40 = 47.50%");

    let efron = "--dice A:d{0,4,4} --dice B:3 --dice C:d{2,2,6} --dice D:d{1,5}";
    let mut terminal =
        Terminal::run(&format!("--exact {efron}").replace('{', "'{").replace('}', "}'"));
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("exact mean").shows("o A - 2/3 = 66.67%").shows("A cycle").shows("└─");
}

#[test]
fn a_long_table_of_two_dice_is_folded_beside_the_graph() {
    let mut terminal = Terminal::run("--exact --dice 3d6 --dice d20");
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("exact mean").shows("1 - 5.00% 11 12.50% 5.00%").shows("└─");
}

#[test]
fn many_exploding_dice_keep_their_means_in_view_and_get_fine_rows() {
    let dice = [4, 6, 8, 10, 12, 20].map(|sides| format!("--dice 'd{sides}!'")).join(" ");
    let mut terminal = Terminal::run(&format!("--exact {dice}"));
    assert_eq!(terminal.exit_code(), 0);
    terminal.shows("exact mean").shows("o 1d4! 3.33").shows("beats v");
    let all = unwrapped(&terminal.transcript());
    assert!(all.contains(" 1 25.00% 16.67% 12.50%") && !all.contains("under 1e"), "{all}");
}
