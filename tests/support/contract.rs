//! What every program owes its user: flags, terminals and pipes.

use super::portability::{help_entries, names_a_shell, problems_in_help};
use super::terminal::{Signal, Terminal};
use super::{Folder, MENU, NAME, answering, run};
use crate::PROGRAM;

fn seeded(args: &str) -> String {
    format!("{args} --seed 1")
}

fn is_follow_up(prompt: &str) -> bool {
    prompt.contains("[y/N]") || prompt == MENU
}

fn widest(text: &str) -> usize {
    text.split(['\n', '\r']).map(|line| line.chars().count()).max().unwrap_or(0)
}

fn has_control_characters(text: &str) -> bool {
    text.contains(|c: char| c.is_control() && c != '\n')
}

#[test]
fn a_run_shows_a_fresh_seed_that_replays_it() {
    let (args, input) = PROGRAM.screens[0];
    let runs = [(); 3].map(|()| answering(args, input));
    let seeds = runs.each_ref().map(|run| {
        let seed = run.text().split("Seed ").nth(1).unwrap().split(' ').next().unwrap();
        assert!(seed.len() <= 9);
        assert_eq!(answering(&format!("{args} --seed {seed}"), input).text(), run.text());
        seed
    });
    assert!(seeds[0] != seeds[1] || seeds[1] != seeds[2]);
}

#[test]
fn any_u64_is_a_seed_and_nothing_else_is() {
    let (args, input) = PROGRAM.screens[0];
    assert_eq!(
        answering(&format!("{args} --json --seed {}", u64::MAX), input).json()["seed"],
        u64::MAX
    );
    for seed in ["-1", "18446744073709551616", "abc"] {
        run(&format!("--seed {seed}")).fails(2, "from 0 to 18446744073709551615");
    }
}

#[test]
fn help_opens_with_examples_and_version_and_completions_work() {
    assert!(run("--help").text().starts_with(&format!("Examples:\n  {NAME}\n")));
    assert_eq!(run("--version").text(), format!("{NAME} {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        run(&format!("--completions {shell}")).shows("seed");
    }
    run("--no-such-flag").fails(2, "--help");
}

#[test]
fn json_is_one_document_on_every_screen() {
    for (args, input) in PROGRAM.screens {
        assert!(answering(&format!("{args} --json"), input).json().is_object(), "{args}");
    }
}

#[test]
fn piped_output_is_plain_and_fits_80_columns() {
    for (args, input) in PROGRAM.screens.iter().chain(&[("--help", "")]) {
        let piped = answering(&seeded(args), input);
        let all = format!("{}{}", piped.text(), piped.err);
        assert!(widest(&all) <= 80 && !has_control_characters(&all), "{all}");
        let ascii = answering(&format!("{args} --ascii"), input);
        assert!(ascii.text().is_ascii() && ascii.err.is_ascii(), "{ascii:?}");
    }
}

#[test]
fn output_fits_windows_from_40_to_200_columns() {
    let windows = PROGRAM
        .screens
        .iter()
        .chain(&[("--help", "")])
        .flat_map(|screen| [40, 57, 200].map(|w| (screen, w)));
    let open = |(&(args, input), columns): (&(&str, &str), u16)| {
        let folder = Folder::new();
        folder.write("input", input);
        (Terminal::open(folder, columns, "", &format!("{} < input", seeded(args))), columns)
    };
    for (mut terminal, columns) in windows.map(open).collect::<Vec<_>>() {
        assert_eq!(terminal.exit_code(), 0);
        let screen = terminal.transcript();
        assert!(widest(&screen) <= columns.into(), "{columns} columns:\n{screen}");
        // A graph that had been wrapped to fit would have braille on a line without its axis.
        let is_braille = |c| ('\u{2801}'..='\u{28ff}').contains(&c);
        let mut curves = screen.lines().filter(|line| {
            line.contains(is_braille) && !line.contains("⠒⠒ ") && !line.contains("⠂⠂ ")
        });
        assert!(curves.all(|line| line.contains(['│', '┤'])), "{screen}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (args, input) = PROGRAM.screens[0];
    for form in ["", "--json", "--help"] {
        let folder = Folder::new();
        folder.write("input", input);
        // The reader closes its end, and only then lets the program start.
        let script = format!(
            "mkfifo gate; {{ read _ < gate; \"$0\" {args} {form} < input; echo \"exit $?\" >&2; }} | {{ exec <&-; echo > gate; }}"
        );
        let piped = folder.shell(&script);
        assert!(piped.err.ends_with("exit 0\n") && !piped.err.contains("error"), "{piped:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    for form in ["", "--json", "--help", "--completions bash"] {
        let script = format!("\"$0\" {} {form} > /dev/full", PROGRAM.screens[0].0);
        Folder::new().shell(&script).fails(1, "No space left on device");
    }
}

#[test]
fn every_prompt_falls_back_to_reading_lines() {
    for (args, prompt, answers) in PROGRAM.prompts {
        for redirect in ["", "2> log"] {
            let args = format!("{} {redirect}", seeded(args));
            let mut terminal = Terminal::open(Folder::new(), 80, "TERM=dumb", &args);
            terminal.wait_for_prompt(prompt).type_in("%\n").wait_for("Sorry").type_in(answers);
            assert_eq!(terminal.exit_code(), 0, "{}", terminal.screen());
            assert!(!terminal.screen().contains('\x1b'), "{}", terminal.screen());
        }
    }
}

#[test]
fn q_quits_at_every_question() {
    for (args, prompt, _) in PROGRAM.prompts {
        for (variables, more) in
            [("", ""), ("", "2> log"), ("NO_COLOR=1", "--ascii"), ("TERM=dumb", "")]
        {
            let args = format!("{} {more}", seeded(args));
            let mut terminal = Terminal::open(Folder::new(), 80, variables, &args);
            assert_eq!(terminal.wait_for_prompt(prompt).type_in("q\n").exit_code(), 0, "{args}");
            assert!(terminal.is_restored() && (variables.is_empty() || !terminal.has_had_colour()));
            assert!(more != "--ascii" || terminal.screen().is_ascii(), "{}", terminal.screen());
        }
        // Even then standard output is one JSON document.
        answering(&format!("{args} --json"), "q\n").json();
    }
}

#[test]
fn a_terminal_gets_colour() {
    let (args, input) = PROGRAM.screens[0];
    for (variables, has_colour) in [("", true), ("NO_COLOR=1", false), ("TERM=dumb", false)] {
        let folder = Folder::new();
        folder.write("input", input);
        let mut terminal =
            Terminal::open(folder, 80, variables, &format!("{} < input", seeded(args)));
        assert_eq!((terminal.exit_code(), terminal.has_had_colour()), (0, has_colour));
        let files = terminal.folder.names();
        assert!(files.iter().all(|name| !terminal.folder.read(name).contains('\x1b')));
    }
}

/// The program's help, followed by that of each subcommand.
fn all_help() -> String {
    let help = run("--help").text().to_owned();
    let list = help.split_once("Commands:\n").map_or("", |(_, rest)| rest);
    let mut all = help.clone();
    for line in list.lines().take_while(|line| !line.is_empty()) {
        // A wrapped description is indented further, and so gives an empty name.
        let subcommand = line[2..].split(' ').next().unwrap();
        if !["", "help"].contains(&subcommand) {
            all += run(&format!("{subcommand} --help")).text();
        }
    }
    all
}

#[test]
fn every_example_in_the_help_works_in_every_shell() {
    let problems = problems_in_help(&all_help());
    assert!(problems.is_empty(), "rewrite these, or name their shell:\n{}", problems.join("\n"));
}

/// Only an interactive bash expands `!`, so the examples are given to a real one.
#[test]
#[cfg(target_os = "linux")]
fn every_example_in_the_help_can_be_pasted_into_bash() {
    let mut script = String::new();
    for entry in help_entries(&all_help()) {
        if let Some(args) = entry.strip_prefix(NAME) {
            script += &format!("printf '[%s]' {args}\n");
        } else if !names_a_shell(&entry) {
            // Quoted values in the descriptions of flags are examples too.
            for value in entry.split('"').skip(1).step_by(2) {
                script += &format!("printf '[%s]' \"{value}\"\n");
            }
        }
    }
    let folder = Folder::new();
    folder.write("script", script);
    let pasted = folder.shell("HISTFILE=/dev/null setsid -w bash --norc -i < script || true");
    assert_eq!(pasted.text(), folder.shell("sh script").text());
    assert_eq!(folder.names(), ["script"], "an example redirects to a file");
}

#[test]
fn with_output_redirected_only_needed_questions_are_asked() {
    for (args, prompt, answers) in PROGRAM.prompts {
        let mut terminal = Terminal::run(&format!("{} > output", seeded(args)));
        if !is_follow_up(prompt) {
            terminal.wait_for_prompt(prompt).type_in(answers);
        }
        assert_eq!(terminal.exit_code(), 0);
        let output = terminal.folder.read("output");
        assert!(!output.is_empty() && !output.contains(prompt) && !has_control_characters(&output));
    }
}

#[test]
fn follow_ups_are_never_put_to_a_pipe_or_with_json() {
    for (args, prompt, _) in PROGRAM.prompts.iter().filter(|(_, prompt, _)| is_follow_up(prompt)) {
        let piped = answering(args, "yes\n");
        assert!(!piped.text().contains(prompt) && !piped.err.contains(prompt));
        assert_eq!(Terminal::run(&format!("{args} --json")).exit_code(), 0);
    }
}

#[test]
fn the_end_of_input_ends_every_prompt() {
    for (args, prompt, _) in PROGRAM.prompts {
        assert_eq!(run(&seeded(args)).code, Some(0));
        let mut terminal = Terminal::open(Folder::new(), 80, "TERM=dumb", &seeded(args));
        assert_eq!(terminal.wait_for_prompt(prompt).type_in(&"\x04".repeat(20)).exit_code(), 0);
    }
}

#[test]
fn endless_bad_answers_end_with_an_error() {
    for (args, ..) in PROGRAM.prompts.iter().filter(|(_, prompt, _)| !is_follow_up(prompt)) {
        let args = seeded(args);
        Folder::new().shell(&format!("yes % | \"$0\" {args}")).fails(2, "100 bad answers");
        Folder::new().shell(&format!("\"$0\" {args} < /dev/zero")).fails(2, "4 KiB");
    }
}

#[test]
fn bad_answers_and_arguments_are_echoed_as_text() {
    for (args, ..) in PROGRAM.prompts.iter().filter(|(_, prompt, _)| !is_follow_up(prompt)) {
        let input = [b"\x1b[2J\x07\xc2\x9b\n\xff\n", &b"9".repeat(5000)[..], b"\n"].concat();
        let refused = answering(&seeded(args), input);
        refused.tells(r"\u{1b}[2J").tells("not UTF-8").tells("4 KiB");
        assert!(
            !has_control_characters(&refused.err) && widest(&refused.err) <= 80,
            "{}",
            refused.err
        );
    }
    for args in ["--seed \x1b[2J", "--\x1b[2J", "\x1b[2J"] {
        assert!(!has_control_characters(&run(args).fails(2, "error").err));
    }
}

#[test]
fn every_way_out_of_a_prompt_restores_the_terminal() {
    type Leave = fn(&mut Terminal) -> &mut Terminal;
    let ways: [(&str, Leave, i32); 5] = [
        ("", |terminal| terminal.type_in("1\x03"), 130),
        ("TERM=dumb", |terminal| terminal.type_in("\x03"), 130),
        ("", |terminal| terminal.signal(Signal::INT), 130),
        ("", |terminal| terminal.signal(Signal::TERM), 143),
        ("", |terminal| terminal.signal(Signal::HUP), 129),
    ];
    for (args, prompt, _) in PROGRAM.prompts {
        for (variables, leave, code) in ways {
            let mut terminal = Terminal::open(Folder::new(), 80, variables, &seeded(args));
            assert_eq!(leave(terminal.wait_for_prompt(prompt)).exit_code(), code);
            assert!(terminal.is_restored() && terminal.folder.names().is_empty());
        }
    }
}

#[test]
fn every_spelling_of_a_count_works_and_every_fault_names_the_range() {
    for (flag, place) in PROGRAM.counts {
        let given = |count: &str| Folder::new().shell(&format!("\"$0\" --json {flag} \"{count}\""));
        for spelling in ["1000", "1,000", "1_000", "1 000", "1e3", "1k", "0.001M"] {
            assert_eq!(given(spelling).json().pointer(place).unwrap(), 1000, "{flag} {spelling}");
        }
        for (count, cause) in [
            ("0", "too small"),
            ("-5", "negative"),
            ("abc", "not a number"),
            ("1e99", "too large"),
            ("1.000", "ambiguous"),
            ("1,5", "ambiguous"),
            ("$(printf '\\377')", "not valid UTF-8"),
            (&"1".repeat(5000), "too long"),
        ] {
            assert!(
                widest(&given(count).fails(2, cause).tells("from 1 to 1,000,000,000").err) <= 80
            );
        }
    }
}
