//! The READMEs tell the truth: their commands run, their output is real, and their tables name
//! functions and tests that exist.

use std::fs;
use std::path::Path;

use super::{Folder, NAME, crate_file, read_crate_file};

/// Each command for this program in a code block, with the output shown under it.
fn samples(readme: &str) -> Vec<(&str, Vec<&str>)> {
    let mut samples: Vec<(&str, Vec<&str>)> = Vec::new();
    for block in readme.split("```").skip(1).step_by(2) {
        match block.split_once('\n') {
            Some(("sh", commands)) => {
                samples.extend(commands.lines().map(|line| (line, vec!["..."])))
            }
            Some(("console", session)) => {
                for line in session.lines() {
                    match line.strip_prefix("$ ") {
                        Some(command) => samples.push((command, Vec::new())),
                        None => samples.last_mut().unwrap().1.push(line),
                    }
                }
            }
            _ => {}
        }
    }
    samples.retain(|(command, _)| command.contains(&format!("cargo run -p {NAME}")));
    samples
}

/// A line of `...` stands for any lines.
fn matches(shown: &[&str], real: &[&str]) -> bool {
    match shown {
        [] => real.is_empty(),
        ["...", rest @ ..] => (0..=real.len()).any(|skipped| matches(rest, &real[skipped..])),
        [line, rest @ ..] => real.first() == Some(line) && matches(rest, &real[1..]),
    }
}

#[test]
fn commands_and_output_in_the_readmes_are_real() {
    let (own, root) = (read_crate_file("README.md"), read_crate_file("../../README.md"));
    assert!(samples(&own).iter().any(|(_, shown)| shown.len() > 1));
    let folder = Folder::new();
    std::os::unix::fs::symlink(crate_file(".."), folder.path("crates")).unwrap();
    for (command, shown) in samples(&own).into_iter().chain(samples(&root)) {
        let cargo = format!("cargo run -p {NAME}");
        let real = folder
            .shell(&command.replace(&format!("{cargo} --"), &cargo).replace(&cargo, "\"$0\""));
        assert!(matches(&shown, &Vec::from_iter(real.text().lines())), "$ {command}\n{}", real.out);
    }
}

fn source_under(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_under(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path).unwrap(),
    }
}

#[test]
fn the_requirements_table_names_real_functions_and_tests() {
    let own_tests = format!("../../tests/{}.rs", NAME.replace('-', "_"));
    let places = ["src", "../dice-core/src", "../../tests/support", &own_tests];
    let source: String = places.map(|place| source_under(&crate_file(place))).concat();
    let readme = read_crate_file("README.md");
    let table = readme.split("| requirement | function | test |").nth(1).unwrap();
    let rows: Vec<&str> = table.lines().skip(2).take_while(|row| row.starts_with('|')).collect();
    assert!(rows.len() >= 5);
    for row in rows {
        let [_, _, functions, tests, _] = row.split('|').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        for name in
            functions.split('`').skip(1).step_by(2).flat_map(|path| path.rsplit("::").next())
        {
            let kinds = ["fn", "const", "struct", "mod"];
            assert!(kinds.iter().any(|kind| source.contains(&format!("{kind} {name}"))), "{name}");
        }
        assert!(tests.contains('`'), "{row}");
        for name in tests.split('`').skip(1).step_by(2) {
            assert!(source.contains(&format!("fn {name}()")), "{name}");
        }
    }
}
