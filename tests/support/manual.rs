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

/// Each Rust file at or under `path`: its module's name, and its code without comments.
fn modules_under(path: &Path) -> Vec<(String, String)> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| modules_under(&entry.unwrap().path())).collect();
    }
    let named = if path.ends_with("mod.rs") { path.parent().unwrap() } else { path };
    let text = fs::read_to_string(path).unwrap();
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    vec![(
        named.file_stem().unwrap().to_str().unwrap().into(),
        code.map(|line| format!("{line}\n")).collect(),
    )]
}

fn words(code: &str) -> Vec<&str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
}

fn defines(code: &str, name: &str) -> bool {
    let kinds = ["fn", "const", "static", "struct", "enum", "mod"];
    words(code).windows(2).any(|pair| kinds.contains(&pair[0]) && pair[1] == name)
}

/// Whether `Type::item` is in an `impl` of that type, or `module::item` in that module.
fn has_member(modules: &[(String, String)], owner: &str, name: &str) -> bool {
    modules.iter().any(|(module, code)| {
        let is_owners = |block: &&str| {
            let head = block.split('{').next().unwrap();
            words(head.rsplit(" for ").next().unwrap()).contains(&owner)
        };
        let blocks = code.split("\nimpl").skip(1).map(|rest| rest.split("\n}").next().unwrap());
        (module == owner && defines(code, name))
            || blocks.filter(is_owners).any(|block| defines(block, name))
    })
}

/// A bare name must be the crate's own, or a public type of the library's root.
fn exists(path: &str) -> bool {
    let [own, core] = ["src", "../dice-core/src"].map(|place| modules_under(&crate_file(place)));
    match path.split_once("::") {
        Some((owner, name)) => has_member(&own, owner, name) || has_member(&core, owner, name),
        None if own.iter().any(|(_, code)| defines(code, path)) => true,
        None => core.iter().any(|(module, code)| module == "die" && defines(code, path)),
    }
}

#[test]
fn a_name_is_found_only_whole_and_in_its_own_type() {
    assert!(["main", "Die", "Die::roll", "text::commas"].map(exists) == [true; 4]);
    assert!(["mai", "commas", "Die::rol", "Die::faces", "Gone::roll"].map(exists) == [false; 5]);
}

#[test]
fn the_requirements_table_names_real_functions_and_tests() {
    let own_tests = format!("../../tests/{}.rs", NAME.replace('-', "_"));
    let places = ["src", "../../tests/support", &own_tests];
    let modules = places.iter().flat_map(|place| modules_under(&crate_file(place)));
    let tests: String = modules.map(|(_, code)| code).collect();
    let is_test = |name: &str| {
        let before = tests.split_once(&format!("fn {name}()")).map(|(before, _)| before);
        before.is_some_and(|before| {
            before.trim_end().lines().rev().take(3).any(|line| line.trim() == "#[test]")
        })
    };
    let readme = read_crate_file("README.md");
    let table = readme.split("| requirement | function | test |").nth(1).unwrap();
    let rows: Vec<&str> = table.lines().skip(2).take_while(|row| row.starts_with('|')).collect();
    assert!(rows.len() >= 3);
    for row in rows {
        let [_, _, functions, tests, _] = row.split('|').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        assert!(functions.contains('`') && tests.contains('`'), "{row}");
        functions.split('`').skip(1).step_by(2).for_each(|path| assert!(exists(path), "{path}"));
        tests.split('`').skip(1).step_by(2).for_each(|name| assert!(is_test(name), "{name}"));
    }
}
