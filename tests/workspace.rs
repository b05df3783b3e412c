//! The workspace as a whole: its shape, and installing from it.
#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

/// Each program, and words from its assignment's answer.
const PROGRAMS: [(&str, &str); 7] = [
    ("p1-box-cars", "in 1,000 rolls"),
    ("p2-dice-probability", "15-35"),
    ("p3-pig", "the first to 100 wins"),
    ("p4-dice-graph", "Sums of 2d6"),
    ("p5-craps", "244/495"),
    ("p6-own-pig", "Truffle Hunt"),
    ("p7-roll-simulator", "Number of 6 rolls"),
];

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

/// Cargo silently skips a file in `tests/` that no crate declares.
#[test]
fn every_test_file_is_declared_by_a_crate() {
    let crates = fs::read_dir(root().join("crates")).unwrap();
    let manifests: String = crates
        .flat_map(|entry| fs::read_to_string(entry.unwrap().path().join("Cargo.toml")))
        .collect();
    for entry in fs::read_dir(root().join("tests")).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        assert!(name == "support" || manifests.contains(&format!("../../tests/{name}")), "{name}");
    }
}

fn succeed(command: &mut Command) -> String {
    let output = command.stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Installs each program into `folder`, and runs its assignment there.
fn install_and_run(folder: &Path, source: impl Fn(&str) -> Vec<String>) {
    // One build folder for all, so that the dependencies are compiled once. Tests take turns in it,
    // or one could install what another had built.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let builds = Path::new(env!("CARGO_TARGET_TMPDIR")).join("install");
    for (name, answer) in PROGRAMS {
        let mut install = Command::new(env!("CARGO"));
        install.current_dir(folder).args(["install", "--root", ".", "--target-dir"]).arg(&builds);
        succeed(install.args(source(name)));
        let output = succeed(Command::new(folder.join("bin").join(name)).current_dir(folder));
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
    succeed(package.arg("--target-dir").arg(folder.path()));
    let unpacked = |name: &str| format!("{name}-{}", env!("CARGO_PKG_VERSION"));
    for name in PROGRAMS.map(|(name, _)| name).into_iter().chain(["dice-core"]) {
        let archive = format!("package/{}.crate", unpacked(name));
        succeed(Command::new("tar").current_dir(&folder).args(["-xmf", &archive]));
    }
    let our_core = format!("patch.crates-io.dice-core.path='{}'", unpacked("dice-core"));
    install_and_run(folder.path(), |name| {
        ["--path", &unpacked(name), "--config", &our_core].map(String::from).into()
    });
}
