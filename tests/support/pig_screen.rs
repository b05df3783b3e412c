//! Program 3 as a person sees it, on an emulated screen.

use crate::support::Folder;
use crate::support::terminal::Terminal;

/// Answers each of these stakes with its key.
fn answer<'a>(terminal: &'a mut Terminal, moves: &[(u32, &str)]) -> &'a mut Terminal {
    for (points, key) in moves {
        terminal.wait_to_see(&format!("Roll, or hold {points}? (r/h/q)")).type_in(key);
    }
    terminal
}

#[test]
fn the_first_screen_has_the_rules_the_scoreboard_the_pips_and_the_hint() {
    let mut terminal = Terminal::run("--hint --faces 2,5");
    terminal.wait_to_see("Roll: 58% against 56%. Roll, or hold 7?");
    terminal
        .shows("Pig: the first to 100 wins")
        .shows("you win 52.02%")
        .shows("assuming best play");
    terminal.shows("You 0 +7 ░░░░·").shows("·│100 Computer 0 ·").shows("7 points at stake");
    assert!(
        terminal.visible().contains("\nYou        0 +7  ░")
            && terminal.visible().contains("\nComputer   0     ·")
    );
    assert_eq!(terminal.visible().matches('●').count(), 7);
    assert!(terminal.has_had_colour());
}

#[test]
fn a_move_is_one_key_and_neither_enter_nor_an_early_key_is_one() {
    let mut terminal = Terminal::run("--faces 3,4,5,6,2,2,1,2,4,4,6,6");
    answer(&mut terminal, &[(7, "\n\nxR"), (18, "h")]);
    terminal.wait_to_see("The computer's turn").type_in("rrh");
    answer(&mut terminal, &[(8, "q")]).wait_to_see("Score: you 18, computer 0.");
    terminal.shows("You 18 +7 +11 hold: 18 banked");
    terminal.shows("Computer 0 +4 [1] [2] Exactly one 1! 4 turn points lost");
    assert!(terminal.exit_code() == 0 && !terminal.transcript().contains("hold 20?"));
}

#[test]
fn a_bust_says_why_and_how_much_beside_its_dice() {
    let mut terminal = Terminal::run("--two-players --faces 3,4,1,2,5,5,1,1,2,2");
    answer(&mut terminal, &[(7, "h"), (10, "r")]);
    terminal.wait_for("10 turn points and 7 banked lost");
    terminal.wait_to_see("Player 2's turn").wait_to_see("hold 4?");
    assert!(terminal.transcript().contains("│  Exactly two 1s!"));
}

#[test]
fn a_question_mark_shows_the_rules_even_at_40_columns() {
    for variables in ["", "TERM=dumb"] {
        let mut terminal = Terminal::open(Folder::new(), 40, variables, "--ascii --faces 3,4");
        terminal
            .wait_for("(r/h/q)")
            .type_in("?\n")
            .wait_to_see("Score: you 0, computer 0. Roll, or");
        terminal.shows("exactly two 1s: lose the whole score").shows("the first to 100 wins");
        assert!(terminal.type_in("q\n").exit_code() == 0 && terminal.screen().is_ascii());
    }
}

#[test]
fn the_board_follows_a_resize() {
    let mut terminal = Terminal::run("--faces 3,4");
    terminal
        .wait_to_see("(r/h/q)")
        .resize(40, 24)
        .wait_to_see("┘ Your turn +7")
        .wait_to_see("(r/h/q)");
    let visible = terminal.visible();
    assert_eq!(
        ["│100", "(r/h/q)"].map(|words| visible.matches(words).count()),
        [2, 1],
        "{visible}"
    );
}

/// Each of the computer's 24 rolls has a pause, in which its stake is drawn.
#[test]
fn the_computers_turn_is_paced_until_space_is_pressed() {
    let start = std::time::Instant::now();
    let faces = format!("--computer hold-at-96 --faces 1,2,{}3,3", "2,2,".repeat(24));
    let mut terminal = Terminal::run(&faces);
    terminal.wait_for("8 points at stake");
    // A sleep can only overrun, so this lower bound holds on any machine.
    assert!(start.elapsed().as_millis() >= 1400);
    terminal.type_in(" ").wait_to_see("hold 6?").shows("hold: 96 banked");
    assert!(!terminal.transcript().contains("92 points at stake"));
}

#[test]
fn a_long_run_with_no_choice_collapses_to_a_line() {
    let mut terminal = Terminal::run(&format!("--faces {}3,3", "1,2,".repeat(40)));
    terminal.wait_to_see("Space skips").type_in(" ").wait_to_see("hold 6?");
    assert_eq!(
        terminal.shows("... 35 more turns with no choice").visible().matches("[1]").count(),
        5
    );
}

#[test]
fn the_ending_fits_one_screen_and_offers_a_rematch() {
    let faces = format!("--hint --faces {}6,6,2,3", "6,6,6,6,1,2,".repeat(4));
    let mut terminal = Terminal::run(&faces);
    for _ in 0..4 {
        answer(&mut terminal, &[(12, "r"), (24, "h")]).wait_for("You hold").type_in(" ");
    }
    terminal.wait_to_see("Rematch? [y/N]").shows("You win! Final score: you 108, computer 0.");
    terminal.shows("in 8 choices").shows("The race").type_in("y");
    answer(&mut terminal, &[(5, "q")]).wait_to_see("Score: you 0, computer 0.");
    assert!(terminal.exit_code() == 0 && terminal.is_restored());
}

#[test]
fn the_odds_stay_in_view_with_their_graph() {
    for columns in [80, 40] {
        let mut terminal = Terminal::open(Folder::new(), columns, "", "odds --games 10k --seed 1");
        assert_eq!(terminal.exit_code(), 0);
        terminal
            .shows("first player wins 52.02%")
            .shows("real games")
            .shows("best threshold is 23");
        assert!(columns == 40 || terminal.visible().contains("52.02% ┤"));
    }
}
