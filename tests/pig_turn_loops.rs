//! A program's own turn loop gives the same transcript as the library's `PlayFlags::play`.
//!
//! A `Console` belongs to a whole process. So this test has no harness, and runs itself again as
//! the library's side of the comparison.
#![allow(clippy::unwrap_used, clippy::print_stdout)]

use std::path::Path;
use std::process::ExitCode;

use dice_core::pig::Rules;
use dice_core::term::{self, Console, Failure, pig::PlayFlags};

const NAME: &str = env!("CARGO_PKG_NAME");
const BINARY: &str = env!(concat!("CARGO_BIN_EXE_", env!("CARGO_PKG_NAME")));

/// Set to the rule file that the library's side is to play.
const RULES: &str = "PIG_TURN_LOOPS_RULES";

#[derive(clap::Parser)]
#[command(version)]
struct Flags {
    #[command(flatten)]
    game: PlayFlags,
}

fn play_with_the_library(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let text = std::fs::read_to_string(std::env::var_os(RULES).unwrap()).unwrap();
    let rules = flags.game.applied_to(Rules::from_toml(&text).unwrap());
    let rules = if NAME == "p3-pig" { rules.with_name("") } else { rules };
    flags.game.play(console, &rules, &mut |roller| {
        (0..rules.dice()).map(|_| roller.roll(rules.sides())).collect()
    })
}

fn compare(file: &Path, flags: &str, answers: &str) {
    let mut own = assert_cmd::Command::new(BINARY);
    if NAME != "p3-pig" {
        own.arg("--rules").arg(file);
    }
    let mut library = assert_cmd::Command::new(std::env::current_exe().unwrap());
    let [own, library] = [&mut own, library.env(RULES, file)].map(|command| {
        let output = command.args(flags.split(' ')).write_stdin(answers).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    });
    assert!(own.contains(" roll") && own.contains("core: "), "{own}");
    assert_eq!(own, library, "{file:?} {flags}");
}

fn main() -> ExitCode {
    if std::env::var_os(RULES).is_some() {
        return term::run(play_with_the_library);
    }
    let games = match NAME {
        "p3-pig" => &["two-dice"][..],
        _ => &["truffle-hunt", "thieves", "hot-dice", "sixes-bust"],
    };
    let whole_game = "r\nh\nwhat\nr\nr\nh\n".repeat(100);
    for game in games {
        let file = format!("{}/../p6-own-pig/rules/{game}.toml", env!("CARGO_MANIFEST_DIR"));
        for (flags, answers) in [
            ("--seed 1", whole_game.as_str()),
            ("--seed 2 --json", &whole_game),
            ("--seed 3 --hint --computer optimal", &whole_game),
            ("--seed 4 --two-players", &whole_game),
            ("--seed 5", "r\nh\nq\n"),
            ("--seed 6 --faces 3,4,5,5,2,3,1", &whole_game),
        ] {
            compare(Path::new(&file), flags, answers);
        }
    }
    println!("{NAME}'s turn loop matches the library's");
    ExitCode::SUCCESS
}
