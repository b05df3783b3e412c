//! Tests that every program must pass, which need a Unix shell's pipes and redirections.

use super::{assert_plain_and_fits_80_columns, required_prompts};
use crate::PROGRAM;
use crate::support::Folder;

#[test]
fn a_closed_pipe_ends_quietly() {
    let (args, input) = PROGRAM.screens[0];
    for form in ["", "--json", "--help"] {
        let folder = Folder::new();
        folder.write("input", input);
        // The reader closes its end, and only then lets the program start.
        let writer = format!("read _ < gate; \"$0\" {args} {form} < input; echo \"exit $?\" >&2");
        let reader = "exec <&-; echo > gate";
        let piped = folder.shell(&format!("mkfifo gate; {{ {writer}; }} | {{ {reader}; }}"));
        assert!(piped.err.ends_with("exit 0\n") && !piped.err.contains("error"), "{piped:?}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let (args, _) = PROGRAM.screens[0];
    for form in ["", "--json", "--help", "--completions bash"] {
        let script = format!("\"$0\" {args} {form} > /dev/full");
        Folder::new().shell(&script).fails(1, "No space left on device");
    }
}

#[test]
fn endless_bad_answers_end_with_an_error() {
    for prompt in required_prompts() {
        let args = prompt.args;
        Folder::new().shell(&format!("yes % | \"$0\" {args}")).fails(2, "100 bad answers");
        Folder::new().shell(&format!("\"$0\" {args} < /dev/zero")).fails(2, "4 KiB");
    }
}

#[test]
fn a_count_that_is_not_utf8_is_refused_with_the_range() {
    for (flag, _) in PROGRAM.counts {
        let refused = Folder::new().shell(&format!(r#""$0" {flag} "$(printf '\377')""#));
        refused.fails(2, "not valid UTF-8").tells("from 1 to 1,000,000,000");
        assert_plain_and_fits_80_columns(&refused.err);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn bash_completes_flags_after_every_subcommand() {
    use crate::support::NAME;

    let function = format!("_{}", NAME.replace('-', "__"));
    for subcommand in [super::subcommands(), vec![String::new()]].concat() {
        let words = format!(
            "COMP_WORDS=({NAME} {subcommand} --see); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))"
        );
        let complete = format!("{function} {NAME} --see {subcommand}; echo $COMPREPLY");
        let script = format!(
            "\"$0\" --completions bash > script; bash -c '. ./script; {words}; {complete}'"
        );
        assert_eq!(Folder::new().shell(&script).text(), "--seed\n", "{subcommand}");
    }
}

/// Only an interactive bash expands `!`, so the examples are given to a real one.
#[test]
#[cfg(target_os = "linux")]
fn every_example_in_the_help_can_be_pasted_into_bash() {
    use crate::support::NAME;
    use crate::support::portability::{help_entries, names_a_shell};

    let mut script = String::new();
    for entry in help_entries(&super::all_help()) {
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
