//! What the library's README says of its source is true.

use std::fs;
use std::path::{Path, PathBuf};

/// Each module may import only from the layers before its own, and from its own.
const LAYERS: [&[&str]; 8] = [
    &["count", "die", "file", "parallel", "roller", "sides", "sort", "text"],
    &["exact"],
    &["stats"],
    &["simulate"],
    &["game_of_chance", "notation", "pig"],
    &["import"],
    &["term"],
    &["screens"],
];

fn crate_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension == "rs") => vec![path.into()],
        Err(_) => Vec::new(),
    }
}

fn is_test_file(file: &Path) -> bool {
    file.ends_with("tests.rs") || file.parent().is_some_and(|folder| folder.ends_with("tests"))
}

/// The lines of a module, without its tests and its comments.
fn code_of(module: &str) -> Vec<String> {
    let mut files = rust_files(&crate_file(&format!("src/{module}")));
    files.push(crate_file(&format!("src/{module}.rs")));
    files.retain(|file| file.exists() && !is_test_file(file));
    assert!(!files.is_empty(), "there is no module {module}");

    let mut lines = Vec::new();
    for file in files {
        let text = fs::read_to_string(file).unwrap();
        let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        lines.extend(before_tests.lines().map(|line| line.trim().to_owned()));
    }
    lines.retain(|line| !line.starts_with("//"));
    lines
}

#[test]
fn the_layers_import_one_way_only() {
    for (index, layer) in LAYERS.iter().enumerate() {
        let higher = LAYERS[index + 1..].concat();
        for module in *layer {
            for line in code_of(module) {
                let imports = |other: &&str| line.contains(&format!("crate::{other}"));
                assert!(!higher.iter().any(imports), "{module} has: {line}");
            }
        }
    }
}

#[test]
fn the_readme_shows_the_example_as_it_is() {
    let read = |name| fs::read_to_string(crate_file(name)).unwrap();
    assert!(read("README.md").contains(&read("examples/chuck_a_luck.rs")));
}
