//! Program 3 as a person sees it, on an emulated screen.

use std::time::{Duration, Instant};

use crate::support::Folder;
use crate::support::terminal::Terminal;

const START_PROMPT: &str = "Press any key to start";

/// Runs a game, and presses a key to start it.
fn start_game(args: &str) -> Terminal {
    let mut terminal = Terminal::run(args);
    terminal.wait_for(START_PROMPT).type_in("x");
    terminal
}

/// Waits for the question at each of these turn points, and answers it with these keys.
fn answer<'a>(terminal: &'a mut Terminal, moves: &[(u32, &str)]) -> &'a mut Terminal {
    for (points, keys) in moves {
        terminal.wait_to_see(&format!("Roll, or hold {points}? (r/h/q)")).type_in(keys);
    }
    terminal
}

#[test]
fn nothing_is_rolled_until_a_key_is_pressed() {
    for (variables, prompt) in [("", START_PROMPT), ("TERM=dumb", "Press Enter to start")] {
        // With this seed, the first roll loses the turn.
        let mut terminal = Terminal::open(Folder::new(), 80, variables, "--seed 7");
        terminal.wait_to_see(prompt).shows("the first to 100 wins").type_in("q\n");
        assert_eq!(terminal.exit_code(), 0);
        terminal.shows("Score: you 0, computer 0.");
        assert!(!terminal.transcript().contains("Your turn"));
    }
}

#[test]
fn the_first_screen_has_the_rules_the_scoreboard_the_pips_and_the_hint() {
    let mut terminal = start_game("--hint --faces 2,5");
    terminal
        .wait_to_see("Roll. Chance of winning: 58% by rolling, 56% by holding. Roll, or hold 7?")
        .shows("Pig: the first to 100 wins")
        .shows("you win 52.02%")
        .shows("assuming best play")
        .shows("You 0 +7 ░░░░·")
        .shows("·│100 Computer 0 ·")
        .shows("7 points at stake");
    let screen = terminal.visible();
    assert!(screen.contains("\nYou        0 +7  ░"), "{screen}");
    assert!(screen.contains("\nComputer   0     ·"), "{screen}");
    assert_eq!(screen.matches('●').count(), 7);
    assert!(!screen.contains(START_PROMPT));
    assert!(terminal.has_had_colour());
}

#[test]
fn a_move_is_one_key_and_enter_or_an_early_key_is_not_a_move() {
    let mut terminal = start_game("--faces 3,4,5,6,2,2,1,2,4,4,6,6");
    // The keys after `h` arrive together with it, so they are always before the next question. The
    // space skips the pauses, which leaves "rrh" waiting when that question is asked.
    answer(&mut terminal, &[(7, "\n\nxR"), (18, "h rrh"), (8, "q")])
        .wait_to_see("Score: you 18, computer 0.")
        .shows("You: +7 +11, then hold. Score: 18")
        .shows("Computer: +4, then [1] [2] Exactly one 1! 4 turn points lost. Score: 0");
    assert_eq!(terminal.exit_code(), 0);
    assert!(!terminal.transcript().contains("hold 20?"));
}

#[test]
fn a_key_pressed_during_a_pause_is_not_a_move() {
    let mut terminal = start_game("--two-players --faces 3,4,5,6,2,2");
    answer(&mut terminal, &[(7, "hrrh "), (11, "q")])
        .wait_to_see("player 1 has 7, player 2 has 0.");
    assert!(!terminal.transcript().contains("hold 15?"));
}

#[test]
fn a_losing_roll_says_why_and_how_much_beside_its_dice() {
    let mut terminal = start_game("--two-players --faces 3,4,2,2,5,5,1,1,2,3");
    answer(&mut terminal, &[(7, "h "), (4, "h "), (10, "r ")]);
    terminal.wait_to_see("│ 10 turn points and 7 banked points lost").shows("│ Exactly two 1s!");
    terminal.wait_to_see("hold 5?").shows("Player 2's turn");
}

#[test]
fn a_question_mark_shows_the_rules_and_keeps_the_board_in_view() {
    for columns in [80, 40] {
        let mut terminal = Terminal::open(Folder::new(), columns, "", "--ascii --faces 3,4");
        terminal.wait_for(START_PROMPT).type_in("x").wait_to_see("(r/h/q)").type_in("?");
        terminal
            .wait_to_see("hold to keep the turn's points You 0 +7")
            .wait_to_see("(r/h/q)")
            .shows("exactly two 1s: lose the whole score")
            .shows("7 points at stake");
        assert_eq!(terminal.type_in("q").exit_code(), 0);
        assert!(terminal.screen().is_ascii());
    }
}

#[test]
fn without_a_board_a_question_mark_shows_the_rules_and_the_scores() {
    let mut terminal = Terminal::open(Folder::new(), 40, "TERM=dumb", "--ascii --faces 3,4");
    terminal.wait_for_prompt("(r/h/q)").type_in("?\n");
    terminal.wait_to_see("Score: you 0, computer 0. Roll, or").shows("the first to 100 wins");
    assert_eq!(terminal.type_in("q\n").exit_code(), 0);
}

#[test]
fn the_board_is_redrawn_when_the_window_is_resized() {
    let mut terminal = start_game("--faces 3,4");
    terminal.wait_to_see("(r/h/q)").resize(40, 24);
    terminal.wait_to_see("┘ Your turn +7").wait_to_see("(r/h/q)");
    let screen = terminal.visible();
    assert_eq!(screen.matches("│100").count(), 2, "{screen}");
    assert_eq!(screen.matches("(r/h/q)").count(), 1, "{screen}");
}

/// The computer makes 24 rolls of 4 points, and each pause shows its turn points.
#[test]
fn the_computers_turn_is_paced_until_space_is_pressed() {
    let faces = format!("6,6,{}3,3", "2,2,".repeat(24));
    let mut terminal = start_game(&format!("--computer hold-at-96 --faces {faces}"));
    terminal.wait_to_see("hold 12?");
    let start = Instant::now();
    terminal.type_in("h").wait_to_see("│ 8 points at stake");
    terminal.type_in(" ").wait_to_see("hold 6?").shows("then hold. Score: 96");
    // Two pauses have passed. A pause can only overrun, so this bound holds on any machine.
    assert!(start.elapsed() >= Duration::from_millis(1400));
    assert!(!terminal.transcript().contains("92 points at stake"));
}

#[test]
fn many_turns_with_no_choice_become_one_line() {
    let mut terminal = Terminal::run(&format!("--faces {}3,3", "1,2,".repeat(40)));
    // The space after the starting key skips the pauses.
    terminal.wait_for(START_PROMPT).type_in("x ");
    terminal.wait_to_see("hold 6?").shows("... 35 more turns with no choice");
    assert_eq!(terminal.visible().matches("[1]").count(), 5);
}

#[test]
fn the_ending_fits_one_screen_and_offers_a_rematch() {
    let mut terminal = start_game(&format!("--hint --faces {}6,6,2,3", "6,6,6,6,1,2,".repeat(4)));
    for _ in 0..4 {
        answer(&mut terminal, &[(12, "r"), (24, "h ")]);
    }
    terminal
        .wait_to_see("Rematch? (yes/no) [no]")
        .shows("You win! Final score: you 108, computer 0.")
        .shows("in 8 choices")
        .shows("The race")
        .type_in("y\n");
    answer(&mut terminal, &[(5, "q")]).wait_to_see("Score: you 0, computer 0.");
    assert_eq!(terminal.exit_code(), 0);
    assert!(terminal.is_restored());
}

#[test]
fn the_odds_stay_in_view_with_their_graph() {
    for columns in [80, 40] {
        let mut terminal = Terminal::open(Folder::new(), columns, "", "odds --games 10k --seed 1");
        assert_eq!(terminal.exit_code(), 0);
        terminal
            .shows("first player wins 52.02%")
            .shows("simulated games")
            .shows("best threshold is 23");
        assert!(columns == 40 || terminal.visible().contains("best: 23"));
    }
}
