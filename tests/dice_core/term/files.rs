//! No output replaces a file that the same run reads.

use std::fs;

use super::{Folder, run_in};

const ROLLS: &str = "3 4 5";

fn folder_with_rolls() -> Folder {
    let folder = Folder::new();
    folder.write("rolls.csv", ROLLS);
    folder
}

#[test]
fn an_input_is_not_replaced_by_any_path_or_link() {
    let folder = folder_with_rolls();
    fs::create_dir(folder.path("sub")).unwrap();
    fs::hard_link(folder.path("rolls.csv"), folder.path("hard")).unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink("rolls.csv", folder.path("soft")).unwrap();
    let other_name = if cfg!(unix) { "soft" } else { "ROLLS.CSV" };

    for alias in ["rolls.csv", "sub/../rolls.csv", "hard", other_name] {
        for program in [
            format!("graph --data rolls.csv --svg {alias}"),
            format!("graph --data {alias} --svg rolls.csv"),
            format!("save --data rolls.csv --save {alias}"),
        ] {
            let refused = run_in(&folder, &program, "");
            refused.fails(2, "this run reads that file as --data");
            assert_eq!([folder.read("rolls.csv"), folder.read(alias)], [ROLLS; 2]);
        }
    }
}

#[test]
fn the_refusal_comes_before_the_work() {
    // This program would never end.
    run_in(&folder_with_rolls(), "work --data rolls.csv --svg rolls.csv", "").fails(2, "--data");
}

#[test]
fn another_file_with_the_same_contents_may_be_replaced() {
    let folder = folder_with_rolls();
    folder.write("copy", ROLLS);
    run_in(&folder, "save --data rolls.csv --save copy", "").text();
    assert_eq!(folder.read("copy"), "new");
}

#[test]
#[cfg(unix)]
fn a_file_on_standard_input_is_not_replaced() {
    let folder = folder_with_rolls();
    for program in ["graph --svg rolls.csv", "save --save rolls.csv"] {
        let script = format!("{} < rolls.csv", super::command(program));
        folder.shell(&script).fails(2, "as its standard input");
        assert_eq!(folder.read("rolls.csv"), ROLLS);
    }
}

#[test]
fn an_input_may_be_replaced_after_asking() {
    for (answer, contents) in [("no", ROLLS), ("yes", "new")] {
        let folder = folder_with_rolls();
        run_in(&folder, "ask-and-save --data rolls.csv --save rolls.csv", answer).text();
        assert_eq!(folder.read("rolls.csv"), contents);
    }
}

#[test]
#[cfg(windows)]
fn a_file_that_another_program_has_open_is_named_and_kept() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    let folder = folder_with_rolls();
    let mut options = fs::OpenOptions::new();
    let _open = options.read(true).share_mode(SHARE_READ).open(folder.path("rolls.csv")).unwrap();
    let refused = run_in(&folder, "save --save rolls.csv", "");
    refused.fails(1, "another program has it open").tells("Close it there");
    assert_eq!(folder.read("rolls.csv"), ROLLS);
}
