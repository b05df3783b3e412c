//! Looks for definitions in the project's Rust source, by simple text search.

use std::fs;
use std::path::Path;

use super::portability::has_extension;

/// One Rust file.
pub struct Module {
    pub name: String,
    /// Its text, without comment lines.
    pub code: String,
}

/// The Rust files at or under `path`. Other files, such as macOS's `.DS_Store`, are skipped.
pub fn modules_under(path: &Path) -> Vec<Module> {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.flat_map(|entry| modules_under(&entry.unwrap().path())).collect();
    }
    if !has_extension(path, "rs") {
        return Vec::new();
    }
    let named_by = if path.ends_with("mod.rs") { path.parent().unwrap() } else { path };
    let name = named_by.file_stem().unwrap().to_string_lossy().into();
    let text = fs::read_to_string(path).unwrap();
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().starts_with("//")).collect();
    vec![Module { name, code: lines.join("\n") }]
}

/// Whether the code defines a function, constant, type or module of this name.
pub fn defines(code: &str, name: &str) -> bool {
    const KEYWORDS: [&str; 6] = ["fn", "const", "static", "struct", "enum", "mod"];
    code.contains(name)
        && words(code).windows(2).any(|pair| KEYWORDS.contains(&pair[0]) && pair[1] == name)
}

/// Whether `owner` is a module that defines `item`, or a type with `item` in an `impl` block.
pub fn has_member(modules: &[Module], owner: &str, item: &str) -> bool {
    modules.iter().any(|module| {
        let is_in_module = module.name == owner && defines(&module.code, item);
        is_in_module || impl_blocks(&module.code, owner).iter().any(|block| defines(block, item))
    })
}

/// The text of each `impl` block for this type.
fn impl_blocks<'a>(code: &'a str, type_name: &str) -> Vec<&'a str> {
    let mut blocks = Vec::new();
    for rest in code.split("\nimpl").skip(1) {
        let block = rest.split("\n}").next().unwrap();
        let header = block.split('{').next().unwrap();
        let self_type = header.rsplit(" for ").next().unwrap();
        if words(self_type).contains(&type_name) {
            blocks.push(block);
        }
    }
    blocks
}

fn words(code: &str) -> Vec<&str> {
    let is_separator = |c: char| !c.is_alphanumeric() && c != '_';
    code.split(is_separator).filter(|word| !word.is_empty()).collect()
}
