//! The workspace as a whole: its layout, the manuals that belong to no program, and installing it.
//!
//! The checks that every program's tests make on its manual are themselves tested here, once.
#![allow(clippy::unwrap_used)]

#[path = "support/portability.rs"]
mod portability;
#[path = "support/source.rs"]
mod source;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use portability::{
    assert_portable, markdown_files, problem, problems_in_help, problems_in_markdown,
};
use source::{defines, has_member, modules_under};

/// Each program, and words from its assignment's answer.
const PROGRAMS: [(&str, &str); 7] = [
    ("p1-box-cars", "in 1,000 rolls"),
    ("p2-dice-probability", "Sum of 15 to 35"),
    ("p3-pig", "the first to 100 wins"),
    ("p4-dice-graph", "Sums of two dice"),
    ("p5-craps", "244/495"),
    ("p6-own-pig", "Truffle Hunt"),
    ("p7-roll-simulator", "Number of 6 rolls"),
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

/// The Rust files in `tests` that no manifest names.
fn undeclared_tests(tests: &Path, manifests: &str) -> Vec<String> {
    let mut undeclared = Vec::new();
    for entry in fs::read_dir(tests).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy().into_owned();
        let has_code = !modules_under(&path).is_empty();
        if has_code && name != "support" && !manifests.contains(&format!("../../tests/{name}")) {
            undeclared.push(name);
        }
    }
    undeclared
}

/// Cargo silently skips a file in `tests/` that no crate declares.
#[test]
fn every_test_file_is_declared_by_a_crate() {
    let crates = fs::read_dir(root().join("crates")).unwrap();
    let manifests: String = crates
        .flat_map(|entry| fs::read_to_string(entry.unwrap().path().join("Cargo.toml")))
        .collect();
    assert_eq!(undeclared_tests(&root().join("tests"), &manifests), [""; 0]);
}

#[test]
fn the_files_that_macos_leaves_in_a_folder_are_ignored() {
    let folder = tempfile::tempdir().unwrap();
    for name in [".DS_Store", "._lost.rs", "._README.md"] {
        fs::write(folder.path().join(name), b"\0\0\0\x01Bud1\xff").unwrap();
    }
    fs::write(folder.path().join("lost.rs"), "").unwrap();
    assert_eq!(undeclared_tests(folder.path(), ""), ["lost.rs"]);
    assert_eq!(modules_under(folder.path()).len(), 1);
    assert!(markdown_files(folder.path()).is_empty());
}

#[test]
fn a_name_is_found_only_whole_and_in_its_own_type() {
    let library = modules_under(&root().join("crates/dice-core/src"));
    assert!(has_member(&library, "Die", "roll") && has_member(&library, "text", "commas"));
    for (owner, item) in [("Die", "rol"), ("Die", "faces"), ("Gone", "roll"), ("die", "commas")] {
        assert!(!has_member(&library, owner, item), "{owner}::{item}");
    }
    assert!(defines("fn main() {}", "main") && !defines("fn main() { run() }", "run"));
    assert!(!defines("fn main() {}", "mai"));
}

#[test]
fn commands_in_the_shared_manuals_work_in_every_shell() {
    assert_portable(
        &[markdown_files(&root()), markdown_files(&root().join("crates/dice-core"))].concat(),
    );
}

/// The name that links to a heading use: `## For the grader` is `for-the-grader`.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&c| c.is_alphanumeric() || c == '-').collect()
}

/// Whether a link in this manual leads to a file, and to a heading if it names one.
fn leads_somewhere(manual: &Path, link: &str) -> bool {
    let (file, heading) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { manual.into() } else { manual.with_file_name(file) };
    if heading.is_empty() {
        return target.exists();
    }
    let text = fs::read_to_string(target).unwrap_or_default();
    text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
}

#[test]
fn every_link_between_the_manuals_works() {
    let crates = PROGRAMS.iter().map(|(name, _)| *name).chain(["dice-core"]);
    let folders = crates.map(|name| root().join("crates").join(name)).chain([root()]);
    let mut broken = Vec::new();
    for manual in folders.flat_map(|folder| markdown_files(&folder)) {
        for after_bracket in fs::read_to_string(&manual).unwrap().split("](").skip(1) {
            let (link, _) = after_bracket.split_once(')').unwrap();
            if !link.starts_with("https://") && !leads_somewhere(&manual, link) {
                broken.push(format!("{}: {link}", manual.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn no_message_suggests_a_flag_with_single_quotes() {
    let mut found = Vec::new();
    for module in modules_under(&root().join("crates")) {
        let product_code = module.code.split("#[cfg(test)]").next().unwrap();
        for line in product_code.lines().filter(|line| !portability::names_a_shell(line)) {
            let words: Vec<&str> = line.split(' ').collect();
            if words.windows(2).any(|pair| pair[0].contains("--") && pair[1].starts_with('\'')) {
                found.push(format!("{}: {}", module.name, line.trim()));
            }
        }
    }
    assert!(found.is_empty(), "cmd.exe has no single quotes:\n{}", found.join("\n"));
}

#[test]
fn commands_that_some_shell_would_misread_are_told_from_portable_ones() {
    for portable in [
        r#"p2-dice-probability --dice "match(23d365) >= 2" --rolls 1M"#,
        r#"echo 1000 | p4-dice-graph --dice d6! --counts "8,12" > out.txt"#,
        r#"p4-dice-graph --dice "d% != 1" --dice "2d6!""#,
    ] {
        assert_eq!(problem(portable), None);
    }
    for misread in [
        "p4 --dice 'd6'",
        "p4 --rolls 1,000",
        "p4 --dice max(d6)",
        "p4 --dice d6>=5",
        "p4 --data - < rolls.csv",
        r#"p4 --dice "max(d8!,d6)""#,
        r#"p4 --title "$5""#,
        r#"p4 --title """#,
        "p4 --dice d%+d%",
        r#"printf "r\nh" | p3-pig"#,
        "NO_COLOR=1 p3-pig",
    ] {
        assert!(problem(misread).is_some(), "{misread}");
    }
}

#[test]
fn a_command_may_name_its_shell_instead() {
    let count = |markdown: &str| problems_in_markdown(markdown).len();
    assert_eq!(count("Try:\n\n```console\n$ p4-dice-graph 'd6'\nit's 3\n```\n"), 1);
    assert_eq!(count("In bash:\n\n```sh\np4-dice-graph 'd6'\n```\n"), 0);
    assert_eq!(count("| a | `--faces 3,4` |\n| in bash | `--faces 3,4` |\n"), 1);

    let help = "Examples:\n  p2-x --event '7'\n\nOptions:\n  --a <E>  Such as\n     '7'\n  \
                --b <E>  In bash,\n     'd6!>4'\n  --c <E>  Such as \"d6!>4\" or \"7\"";
    assert_eq!(problems_in_help(help).len(), 3);
}

/// Runs a command that must succeed, and returns its standard output.
fn run_successfully(command: &mut Command) -> String {
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Installs each program into `folder`, and runs its assignment there. `source` gives the
/// arguments of `cargo install` that say where a program comes from.
fn install_and_run(folder: &Path, source: impl Fn(&str) -> Vec<String>) {
    // One build folder for all, so that the dependencies are compiled once. Tests take turns in it,
    // or one could install what another had built.
    static BUILD_FOLDER_LOCK: Mutex<()> = Mutex::new(());
    let _lock = BUILD_FOLDER_LOCK.lock();
    let builds = Path::new(env!("CARGO_TARGET_TMPDIR")).join("install");
    for (name, answer) in PROGRAMS {
        let mut install = Command::new(env!("CARGO"));
        install.current_dir(folder).args(["install", "--root", ".", "--target-dir"]).arg(&builds);
        run_successfully(install.args(source(name)));

        let program = folder.join("bin").join(name);
        let output = run_successfully(Command::new(program).current_dir(folder));
        assert!(output.contains(answer), "{name}: {output}");
    }
}

#[test]
#[ignore = "builds every program again"]
fn every_program_installs_from_git() {
    let url = format!("file://{}", root().display());
    let folder = tempfile::tempdir().unwrap();
    install_and_run(folder.path(), |name| {
        ["--locked", "--git", &url, name].map(String::from).into()
    });
}

#[test]
#[ignore = "builds every program again"]
fn every_program_installs_from_its_package() {
    let folder = tempfile::tempdir().unwrap();
    let mut package = Command::new(env!("CARGO"));
    package.current_dir(root()).args(["package", "--workspace", "--no-verify", "--allow-dirty"]);
    run_successfully(package.arg("--target-dir").arg(folder.path()));

    let unpacked = |name: &str| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    for name in PROGRAMS.map(|(name, _)| name).into_iter().chain(["dice-core"]) {
        let archive = format!("package/{}.crate", unpacked(name));
        run_successfully(Command::new("tar").current_dir(&folder).args(["-xmf", &archive]));
    }
    let our_core = format!("patch.crates-io.dice-core.path='{}'", unpacked("dice-core"));
    install_and_run(folder.path(), |name| {
        ["--path", &unpacked(name), "--config", &our_core].map(String::from).into()
    });
}

#[test]
#[ignore = "builds the example"]
fn the_example_shows_its_simulated_mean_beside_the_exact_one() {
    let example = |flags: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(root());
        cargo.args(["run", "-q", "-p", "dice-core", "--example", "chuck_a_luck", "--"]).args(flags);
        cargo
    };
    let output = run_successfully(&mut example(&["--seed", "1"]));
    assert!(output.contains("Simulated mean: -0.0703\nExact mean: -17/216"), "{output}");

    let refusal = example(&["--json"]).output().unwrap();
    assert_eq!(refusal.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("leave out --json"));
}
