//! The manuals are true: their commands run, their output is real, and the grader's table names
//! functions and tests that exist.

use std::fs;
use std::path::PathBuf;

use super::portability::{assert_portable, markdown_files};
use super::source::{Module, defines, has_member, modules_under};
use super::{Folder, NAME, crate_file, read_crate_file};

/// In the output that a manual shows, this line stands for any lines.
const ELLIPSIS: &str = "...";

/// A command in a manual, and the output that is shown under it.
struct Sample<'a> {
    command: &'a str,
    output: Vec<&'a str>,
}

/// The commands in code blocks that run this program.
fn samples(markdown: &str) -> Vec<Sample<'_>> {
    let mut samples: Vec<Sample> = Vec::new();
    for block in markdown.split("```").skip(1).step_by(2) {
        let (language, body) = block.split_once('\n').unwrap();
        for line in body.lines() {
            match (language, line.strip_prefix("$ ")) {
                ("sh" | "bash", _) => {
                    samples.push(Sample { command: line, output: vec![ELLIPSIS] })
                }
                ("console", Some(command)) => samples.push(Sample { command, output: Vec::new() }),
                ("console", None) => samples.last_mut().unwrap().output.push(line),
                _ => {}
            }
        }
    }
    samples.retain(|sample| sample.command.contains(&format!("cargo run -p {NAME}")));
    samples
}

fn output_matches(shown: &[&str], real: &[&str]) -> bool {
    match shown {
        [] => real.is_empty(),
        [ELLIPSIS, rest @ ..] => (0..=real.len()).any(|skip| output_matches(rest, &real[skip..])),
        [line, rest @ ..] => real.first() == Some(line) && output_matches(rest, &real[1..]),
    }
}

/// The Markdown files of the root and of every crate, since any of them may run this program.
fn all_manuals() -> Vec<PathBuf> {
    let mut files = markdown_files(&crate_file("../.."));
    for entry in fs::read_dir(crate_file("..")).unwrap() {
        let folder = entry.unwrap().path();
        if folder.is_dir() {
            files.extend(markdown_files(&folder));
        }
    }
    files
}

#[test]
fn commands_and_output_in_the_manuals_are_real() {
    let readme = read_crate_file("README.md");
    assert!(samples(&readme).iter().any(|sample| sample.output.len() > 1), "no output is shown");

    let cargo_run = format!("cargo run -p {NAME}");
    for manual in all_manuals() {
        // The commands of one manual share a folder, as a later one may read an earlier one's file.
        let folder = Folder::new();
        std::os::unix::fs::symlink(crate_file(".."), folder.path("crates")).unwrap();
        for Sample { command, output } in samples(&fs::read_to_string(&manual).unwrap()) {
            let script = command.replace(&format!("{cargo_run} --"), &cargo_run);
            let real = folder.shell(&script.replace(&cargo_run, "\"$0\""));
            let real_lines: Vec<&str> = real.out.lines().collect();
            assert!(
                real.code == Some(0) && output_matches(&output, &real_lines),
                "{}:\n$ {command}\n{}{}",
                manual.display(),
                real.out,
                real.err
            );
        }
    }
}

#[test]
fn commands_in_the_manuals_work_in_every_shell() {
    assert_portable(&markdown_files(&crate_file("")));
}

/// Whether a name in the grader's table exists. `Owner::item` may be the crate's or the library's.
/// A bare name must be the crate's own, or one of the library's dice.
fn exists(name: &str, own: &[Module], library: &[Module]) -> bool {
    if let Some((owner, item)) = name.split_once("::") {
        return has_member(own, owner, item) || has_member(library, owner, item);
    }
    let dice = library.iter().filter(|module| module.name == "die");
    own.iter().chain(dice).any(|module| defines(&module.code, name))
}

fn is_test(name: &str, modules: &[Module]) -> bool {
    modules.iter().any(|module| {
        let Some((before, _)) = module.code.split_once(&format!("fn {name}()")) else {
            return false;
        };
        before.trim_end().lines().rev().take(3).any(|line| line.trim() == "#[test]")
    })
}

/// The words between backticks. There must be some.
fn names_in(cell: &str) -> impl Iterator<Item = &str> {
    assert!(cell.contains('`'), "nothing is named in {cell:?}");
    cell.split('`').skip(1).step_by(2)
}

#[test]
fn the_requirements_table_names_real_functions_and_tests() {
    let own = modules_under(&crate_file("src"));
    let library = modules_under(&crate_file("../dice-core/src"));
    let test_file = format!("../../tests/{}.rs", NAME.replace('-', "_"));
    let test_folder = format!("../../tests/{}", &NAME[..2]);
    let mut test_modules = Vec::new();
    for path in ["src", "../../tests/support", &test_file, &test_folder] {
        test_modules.extend(modules_under(&crate_file(path)));
    }

    let readme = read_crate_file("README.md");
    let (_, table) = readme.split_once("| requirement | function | test |").unwrap();
    let rows: Vec<&str> = table.lines().skip(2).take_while(|row| row.starts_with('|')).collect();
    assert!(rows.len() >= 3);
    for row in rows {
        let cells: Vec<&str> = row.trim_matches('|').split('|').collect();
        let [_requirement, functions, tests] = cells[..] else { panic!("not three cells: {row}") };
        for function in names_in(functions) {
            assert!(exists(function, &own, &library), "there is no {function}");
        }
        for test in names_in(tests) {
            assert!(is_test(test, &test_modules), "there is no test {test}");
        }
    }
}
