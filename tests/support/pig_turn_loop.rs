//! A program's own turn loop gives the same transcript as the library's `PlayFlags::play`.
//!
//! A `Console` uses the standard streams of its process. So for the library's side, the test starts
//! its own executable again, with environment variables that say which game to play.

use std::io::Write;
use std::path::Path;
use std::process::{Command, ExitCode};

use dice_core::pig::Rules;
use dice_core::screens::pig::PlayFlags;
use dice_core::term::{self, Console, Failure};

use crate::support::{Folder, NAME, crate_file};

const THIS_TEST: &str = "turn_loop::the_turn_loop_gives_the_same_transcript_as_the_librarys";
const RULE_FILE_VARIABLE: &str = "PIG_TURN_LOOP_RULES";
const FLAGS_VARIABLE: &str = "PIG_TURN_LOOP_FLAGS";

/// Separates the test runner's own output from the game.
const GAME_STARTS: &str = "The game starts here.\n";

/// p3 plays one game, which has no name. p6 plays any rule file.
const IS_P3: bool = matches!(NAME.as_bytes(), b"p3-pig");

#[test]
fn the_turn_loop_gives_the_same_transcript_as_the_librarys() {
    if let Ok(flags) = std::env::var(FLAGS_VARIABLE) {
        play_the_librarys_side_and_exit(&flags);
    }
    let games: &[&str] =
        if IS_P3 { &["two-dice"] } else { &["truffle-hunt", "thieves", "hot-dice", "sixes-bust"] };
    let whole_game = "r\nh\nwhat\nr\nr\nh\n".repeat(100);
    for game in games {
        let rule_file = crate_file(&format!("../p6-own-pig/rules/{game}.toml"));
        for (flags, answers) in [
            ("--seed 1", whole_game.as_str()),
            ("--seed 2 --json", &whole_game),
            ("--seed 3 --hint --computer optimal", &whole_game),
            ("--seed 4 --two-players", &whole_game),
            ("--seed 5", "r\nh\nq\n"),
            ("--seed 6 --faces 3,4,5,5,2,3,1", &whole_game),
        ] {
            compare_transcripts(&rule_file, flags, answers);
        }
    }
}

fn compare_transcripts(rule_file: &Path, flags: &str, answers: &str) {
    let folder = Folder::new();
    let mut args: Vec<&str> = flags.split(' ').collect();
    if !IS_P3 {
        args.extend(["--rules", rule_file.to_str().unwrap()]);
    }
    let own = folder.run_args(&args, answers);

    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", THIS_TEST]);
    command.env(RULE_FILE_VARIABLE, rule_file).env(FLAGS_VARIABLE, flags);
    let library = folder.run_command(&mut command, answers.as_bytes());
    let (_, library_output) = library.text().split_once(GAME_STARTS).unwrap();

    let own_transcript = format!("{}{}", own.text(), own.err);
    assert!(own_transcript.contains(" roll") && own_transcript.contains("core: "));
    assert_eq!(own_transcript, format!("{library_output}{}", library.err), "{rule_file:?} {flags}");
}

#[derive(clap::Parser)]
#[command(version)]
struct Flags {
    #[command(flatten)]
    game: PlayFlags,
}

fn play_the_librarys_side_and_exit(flags: &str) -> ! {
    std::io::stdout().write_all(GAME_STARTS.as_bytes()).unwrap();
    let args = std::iter::once(NAME).chain(flags.split(' '));
    let exit_code = term::run_with_args(args, play_with_the_library);
    std::process::exit(if exit_code == ExitCode::SUCCESS { 0 } else { 1 })
}

#[expect(deprecated, reason = "the released turn loop is the one to compare with")]
fn play_with_the_library(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let text = std::fs::read_to_string(std::env::var_os(RULE_FILE_VARIABLE).unwrap()).unwrap();
    let mut rules = flags.game.applied_to(Rules::from_toml(&text).unwrap());
    if IS_P3 {
        rules = rules.with_name("");
    }
    flags.game.play(console, &rules, &mut |roller| {
        (0..rules.dice()).map(|_| roller.roll(rules.sides())).collect()
    })
}
