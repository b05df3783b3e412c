//! Tests that every program must pass. These run on every system, with plain pipes.

#[cfg(unix)]
mod in_a_shell;
#[cfg(unix)]
mod in_a_terminal;

use super::portability::problems_in_help;
use super::{Folder, MENU, NAME, Output, answering, run};
use crate::PROGRAM;

/// An entry of `PROGRAM.prompts`.
struct Prompt {
    /// The arguments that lead to it, with a seed.
    args: String,
    words: &'static str,
    answers: &'static str,
}

impl Prompt {
    /// A follow-up comes after the result, and only on a terminal.
    fn is_follow_up(&self) -> bool {
        self.words.contains("(yes/no) [no]") || self.words == MENU
    }
}

fn prompts() -> Vec<Prompt> {
    let prompt = |&(args, words, answers)| Prompt { args: seeded(args), words, answers };
    PROGRAM.prompts.iter().map(prompt).collect()
}

/// The prompts that are also asked of a pipe.
fn required_prompts() -> Vec<Prompt> {
    prompts().into_iter().filter(|prompt| !prompt.is_follow_up()).collect()
}

/// The arguments and the input of each screen, and of the help.
fn screens_and_help() -> Vec<(&'static str, &'static str)> {
    [PROGRAM.screens, &[("--help", "")]].concat()
}

/// Runs a screen. Its input is also in the file `input`, which its arguments may name.
fn run_screen(args: &str, input: &str) -> Output {
    let folder = Folder::new();
    folder.write("input", input);
    folder.run(args, input)
}

/// The subcommands that the program's help lists.
fn subcommands() -> Vec<String> {
    let help = run("--help");
    let list = help.text().split_once("Commands:\n").map_or("", |(_, rest)| rest);
    let lines = list.lines().take_while(|line| !line.is_empty());
    // A wrapped description is indented further, and so gives an empty name.
    let names = lines.map(|line| line[2..].split(' ').next().unwrap());
    names.filter(|name| !["", "help"].contains(name)).map(String::from).collect()
}

/// The program's help, followed by that of each subcommand.
fn all_help() -> String {
    let mut all = run("--help").text().to_owned();
    for subcommand in subcommands() {
        all += run(&format!("{subcommand} --help")).text();
    }
    all
}

fn seeded(args: &str) -> String {
    format!("{args} --seed 1")
}

/// The length of the longest line.
fn width(text: &str) -> usize {
    text.split(['\n', '\r']).map(|line| line.chars().count()).max().unwrap_or(0)
}

fn has_control_characters(text: &str) -> bool {
    text.contains(|c: char| c.is_control() && c != '\n')
}

#[track_caller]
fn assert_plain_and_fits_80_columns(text: &str) {
    assert!(width(text) <= 80 && !has_control_characters(text), "{text}");
}

#[test]
fn a_run_shows_a_fresh_seed_that_replays_it() {
    let (args, input) = PROGRAM.screens[0];
    let mut seeds = Vec::new();
    for _ in 0..3 {
        let fresh = answering(args, input);
        let (_, rest) = fresh.text().split_once("Seed ").unwrap();
        let seed = rest.split(' ').next().unwrap();
        assert!(seed.len() <= 9);
        assert_eq!(answering(&format!("{args} --seed {seed}"), input).text(), fresh.text());
        seeds.push(seed.to_owned());
    }
    assert!(seeds[0] != seeds[1] || seeds[1] != seeds[2]);
}

#[test]
fn any_u64_is_a_seed_and_nothing_else_is() {
    let (args, input) = PROGRAM.screens[0];
    let largest = answering(&format!("{args} --json --seed {}", u64::MAX), input);
    assert_eq!(largest.json()["seed"], u64::MAX);
    for seed in ["-1", "18446744073709551616", "abc"] {
        run(&format!("--seed {seed}")).fails(2, "from 0 to 18446744073709551615");
    }
}

#[test]
fn help_opens_with_examples_and_version_and_completions_work() {
    assert!(run("--help").text().starts_with(&format!("Examples:\n  {NAME}\n")));
    // clap would otherwise show the second paragraph of a doc comment on any group of flags.
    assert_eq!(run("--help").text(), run("-h").text());
    assert_eq!(run("--version").text(), format!("{NAME} {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        run(&format!("--completions {shell}")).shows("seed");
    }
    run("--no-such-flag").fails(2, "--help");
}

#[test]
fn png_is_offered_wherever_svg_is() {
    let help = all_help();
    assert_eq!(help.matches("--png <FILE>").count(), help.matches("--svg <FILE>").count());
}

#[test]
fn every_example_in_the_help_works_in_every_shell() {
    let problems = problems_in_help(&all_help());
    assert!(problems.is_empty(), "rewrite these, or name their shell:\n{}", problems.join("\n"));
}

#[test]
fn json_is_one_document_on_every_screen() {
    for (args, input) in PROGRAM.screens {
        assert!(run_screen(&format!("{args} --json"), input).json().is_object(), "{args}");
    }
}

#[test]
fn json_is_one_document_after_quitting() {
    for prompt in prompts() {
        answering(&format!("{} --json", prompt.args), "q\n").json();
    }
}

#[test]
fn piped_output_is_plain_and_fits_80_columns() {
    for (args, input) in screens_and_help() {
        let piped = run_screen(&seeded(args), input);
        assert_plain_and_fits_80_columns(piped.text());
        assert_plain_and_fits_80_columns(&piped.err);
        let ascii = run_screen(&format!("{args} --ascii"), input);
        assert!(ascii.text().is_ascii() && ascii.err.is_ascii(), "{ascii:?}");
    }
}

#[test]
fn follow_ups_are_never_asked_of_a_pipe() {
    for prompt in prompts().into_iter().filter(Prompt::is_follow_up) {
        let piped = answering(&prompt.args, "yes\n");
        assert!(!piped.text().contains(prompt.words) && !piped.err.contains(prompt.words));
    }
}

#[test]
fn an_empty_pipe_ends_every_prompt() {
    for prompt in prompts() {
        assert_eq!(run(&prompt.args).code, Some(0));
    }
}

#[test]
fn bad_answers_and_arguments_are_echoed_as_text() {
    let escape_codes = b"\x1b[2J\x07\xc2\x9b\n".as_slice();
    let not_utf8 = b"\xff\n";
    let too_long = "9".repeat(5000) + "\n";
    for prompt in required_prompts() {
        let refused =
            answering(&prompt.args, [escape_codes, not_utf8, too_long.as_bytes()].concat());
        refused.tells(r"\u{1b}[2J").tells("not UTF-8").tells("4 KiB");
        assert_plain_and_fits_80_columns(&refused.err);
    }
    for args in ["--seed \x1b[2J", "--\x1b[2J", "\x1b[2J"] {
        assert!(!has_control_characters(&run(args).fails(2, "error").err));
    }
}

#[test]
fn every_spelling_of_a_count_works_and_every_refusal_names_the_range() {
    for (flag, pointer) in PROGRAM.counts {
        let run_with = |count: &str| {
            let mut args: Vec<&str> = flag.split(' ').collect();
            args.extend([count, "--json"]);
            Folder::new().run_args(&args, "")
        };
        for spelling in ["1000", "1,000", "1_000", "1 000", "1e3", "1k", "0.001M"] {
            let json = run_with(spelling).json();
            assert_eq!(json.pointer(pointer).unwrap(), 1000, "{flag} {spelling}");
        }
        for (count, cause) in [
            ("0", "too small"),
            ("-5", "negative"),
            ("abc", "not a number"),
            ("1e99", "too large"),
            ("1.000", "ambiguous"),
            ("1,5", "ambiguous"),
            ("1,0", "hint: PowerShell"),
            (&"1".repeat(5000), "too long"),
        ] {
            let refused = run_with(count);
            refused.fails(2, cause).tells("from 1 to 1,000,000,000");
            assert_plain_and_fits_80_columns(&refused.err);
        }
    }
}
