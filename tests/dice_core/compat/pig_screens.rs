//! The released way to play Pig: `Host`, `PlayFlags::host` and `PlayFlags::require_no_game`.
//! The tests of p3 and p6 compare `PlayFlags::play` with their own turn loops.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use clap::Parser;
use dice_core::PairOfDice;
use dice_core::pig::{Game, Rules};
use dice_core::term::pig::{Host, PlayFlags, Stop};
use dice_core::term::{self, Console, Failure};

#[derive(Parser)]
#[command(version)]
struct Flags {
    #[command(flatten)]
    game: PlayFlags,
}

#[test]
fn require_no_game_refuses_only_the_flags_of_a_game() {
    let check = |args: &str| {
        let flags = Flags::parse_from(format!("pig {args}").split_whitespace());
        flags.game.require_no_game()
    };
    for args in ["", "--computer optimal"] {
        assert!(check(args).is_ok(), "{args}");
    }
    for args in ["--hint", "--two-players", "--faces 1"] {
        assert!(matches!(check(args), Err(Failure::Usage(_))), "{args}");
    }
}

fn turn_loop(rules: &Rules, host: &mut Host) -> Result<(), Stop> {
    let mut game = Game::new(rules);
    let mut dice = PairOfDice::default();
    while game.winner().is_none() {
        dice.roll(host.roller()?);
        game.play(rules.effect(&dice.faces()));
        host.show_roll(&dice.faces(), &game)?;
        let holds = match host.is_computer(game.mover()) {
            _ if !game.can_hold() => false,
            true => host.computer_holds(&game),
            false => host.person_holds(&game)?,
        };
        if holds {
            game.hold();
            host.show_hold(&game)?;
        }
    }
    Ok(())
}

fn program(flags: Flags, console: &mut Console) -> Result<(), Failure> {
    let rules = Rules::from_toml("dice = 2\nsides = 6\ngoal = 30").unwrap();
    flags.game.host(console, &rules, &mut turn_loop)
}

/// A game needs standard streams of its own, so this test starts itself again to play it.
#[test]
fn a_turn_loop_written_for_host_still_plays() {
    const THIS_TEST: &str = "compat::pig_screens::a_turn_loop_written_for_host_still_plays";
    const IS_THE_GAME: &str = "PIG_HOST_TEST_GAME";
    if std::env::var_os(IS_THE_GAME).is_some() {
        let args = ["pig", "--faces", "3,4,6,6,5,5,6,6,6,6"];
        return assert_eq!(term::run_with_args(args, program), ExitCode::SUCCESS);
    }

    let mut game = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", THIS_TEST])
        .env(IS_THE_GAME, "yes")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    game.stdin.take().unwrap().write_all(b"h\nr\n").unwrap();
    let output = game.wait_with_output().unwrap();
    let transcript = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success(), "{transcript}");
    for line in [
        "You hold, banking 7; you 7, computer 0.",
        "It holds, banking 22; you 7, computer 22.",
        "You win! Final score: you 31, computer 22.",
    ] {
        assert!(transcript.contains(line), "{transcript}");
    }
}
