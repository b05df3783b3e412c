//! Tests for the programs that save a file.
//!
//! `crate::SAVES` holds the arguments that make the program write the file `kept`, the input that
//! goes with them, and the words that a complete file starts and ends with.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::SAVES;
use crate::support::{Folder, Output};

/// Runs the program in a shell script, between `before` and `after`.
fn save(folder: &Folder, before: &str, after: &str) -> Output {
    let (args, input, _) = SAVES;
    folder.shell(&format!("{before} printf '{input}' | \"$0\" {args} {after}"))
}

/// The contents of an earlier file of the program's own kind.
fn old_contents() -> String {
    let (_, _, (first_words, _)) = SAVES;
    format!("{first_words} old\n")
}

fn with_old_file() -> Folder {
    let folder = Folder::new();
    folder.write("kept", old_contents());
    folder
}

#[track_caller]
fn assert_complete(text: &str) {
    let (_, _, (first_words, last_words)) = SAVES;
    assert!(text.starts_with(first_words) && text.ends_with(last_words), "{text}");
    assert_eq!(text.matches(first_words).count(), 1, "{text}");
}

#[test]
fn a_file_size_limit_is_reported_and_leaves_only_the_old_file() {
    for signal in ["", "trap '' XFSZ;"] {
        let folder = with_old_file();
        save(&folder, &format!("{signal} ulimit -f 0;"), "").fails(1, "cannot write kept");
        assert_eq!(folder.read("kept"), old_contents());
        assert_eq!(folder.names(), ["kept"]);
    }
}

#[test]
fn a_file_that_the_shell_has_opened_for_us_is_never_replaced() {
    for stream in ["/dev/stdout", "/dev/fd/1"] {
        let folder = Folder::new();
        folder.write("log", old_contents());
        save(&folder, &format!("ln -s {stream} kept;"), ">> log").fails(1, "cannot write kept");
        assert!(folder.read("log").starts_with(&old_contents()));
    }
}

#[test]
fn simultaneous_runs_leave_one_complete_file() {
    let folder = with_old_file();
    save(&folder, "for run in 1 2 3 4 5 6; do", "& done; wait").text();
    assert_complete(&folder.read("kept"));
    assert_eq!(folder.names(), ["kept"]);
}

#[test]
fn the_file_is_saved_even_if_the_pipe_is_closed() {
    let folder = with_old_file();
    // The reader closes its end, and only then lets the program start.
    save(&folder, "mkfifo gate; { read _ < gate;", "; } | { exec <&-; echo > gate; }");
    assert_complete(&folder.read("kept"));
}

#[test]
fn a_link_is_written_through_and_permissions_are_kept() {
    let folder = Folder::new();
    symlink("target", folder.path("kept")).unwrap();
    let mode = || fs::metadata(folder.path("target")).unwrap().permissions().mode() & 0o777;
    save(&folder, "umask 022;", "< /dev/null").text();
    assert_eq!(mode(), 0o644);
    folder.write("target", old_contents());
    save(&folder, "chmod 640 target;", "").text();
    assert_eq!(mode(), 0o640);
    assert!(folder.path("kept").is_symlink());
    assert_complete(&folder.read("target"));
}

#[test]
fn what_cannot_be_written_is_named_and_left_alone() {
    let kind = |folder: &Folder| fs::symlink_metadata(folder.path("kept")).unwrap().file_type();
    for make in [
        "mkdir kept",
        "mkfifo kept",
        "ln -s kept kept",
        "ln -s no/such kept",
        "touch kept; chmod 444 kept",
    ] {
        let folder = Folder::new();
        folder.shell(make).text();
        let before = kind(&folder);
        let redirection = if make.contains("no/such") { "< /dev/null" } else { "" };
        save(&folder, "", redirection).fails(1, "cannot write kept");
        assert_eq!(kind(&folder), before);
        assert!(!before.is_file() || folder.read("kept").is_empty());
    }
}
