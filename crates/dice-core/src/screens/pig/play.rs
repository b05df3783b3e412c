//! A sitting of Pig: its flags, the introduction, and games until the players have had enough.

use serde::Serialize;

use super::host::{Host, Setting, Stop};
use super::players::Players;
use super::solving::{SeatFlags, solve};
use super::{hints, narrate};
use crate::pig::{Effort, Game, Matchup, Points, Rules, Seat, Solution, Strategy};
use crate::term::{Console, FacesFlag, Failure, parsed};
use crate::{Roller, Seed};

/// The flags of a game.
#[derive(clap::Args, Debug)]
pub struct PlayFlags {
    /// How the computer plays: hold-at-N or optimal
    #[arg(long, global = true, value_name = "STRATEGY", value_parser = parsed::<Strategy>())]
    computer: Option<Strategy>,
    /// Say whether rolling or holding wins more often, and review your choices
    #[arg(long, global = true)]
    hint: bool,
    /// Two people at one keyboard, and no computer
    #[arg(long, global = true)]
    two_players: bool,
    #[command(flatten)]
    faces: FacesFlag,
}

/// Rolls a game's dice and returns their faces.
type RollDice<'a> = &'a mut dyn FnMut(&mut dyn Roller) -> Vec<u32>;

/// Plays one game from the first roll to the last.
type TurnLoop<'a> = &'a mut dyn FnMut(&Rules, &mut Host) -> Result<(), Stop>;

/// With two players, `you` is the first and `computer` the second.
#[derive(Serialize)]
struct Standing {
    seed: Seed,
    winner: Option<&'static str>,
    you: u32,
    computer: u32,
}

impl PlayFlags {
    /// The rules, with the computer that `--computer` asks for.
    pub fn applied_to(&self, rules: Rules) -> Rules {
        let computer = self.computer.unwrap_or(rules.computer());
        rules.with_computer(computer)
    }

    /// Refuses the flags that mean something only in a game, for use with other commands.
    pub fn require_no_game(&self) -> Result<(), Failure> {
        if self.game_flags().iter().any(|&(_, is_given)| is_given) {
            return Err(Failure::usage(
                "--hint and --faces, like --two-players, are for playing a game; leave them out",
            ));
        }
        Ok(())
    }

    /// Notes the flags that mean something only in a game, for use with other commands. `seats` are
    /// that command's, if it has them.
    pub fn note_no_game(&self, console: &mut Console, seats: Option<&SeatFlags>) {
        console.note_unused(&self.game_flags(), "unless a game is played");
        let is_unseated = self.computer.is_some() && seats.is_some_and(SeatFlags::names_both);
        console.note_unused(&[("--computer", is_unseated)], "with both --first and --second");
    }

    fn game_flags(&self) -> [(&'static str, bool); 3] {
        let faces = self.faces.is_given();
        [("--hint", self.hint), ("--two-players", self.two_players), ("--faces", faces)]
    }

    /// Plays games until the players have had enough, with a turn loop that serves any rules.
    pub fn play(
        &self,
        console: &mut Console,
        rules: &Rules,
        roll_dice: RollDice,
    ) -> Result<(), Failure> {
        self.host(console, rules, &mut |rules, host| {
            let mut game = Game::new(rules);
            while game.winner().is_none() {
                let faces = roll_dice(host.roller()?);
                game.play(rules.effect(&faces));
                host.show_roll(&faces, &game)?;
                let is_computer = host.is_computer(game.mover());
                if game.can_hold()
                    && if is_computer {
                        host.computer_holds(&game)
                    } else {
                        host.person_holds(&game)?
                    }
                {
                    game.hold();
                    host.show_hold(&game)?;
                }
            }
            Ok(())
        })
    }

    /// As [`play`](Self::play), with the caller's own turn loop. That rolls, applies the rules and
    /// holds, and tells the [`Host`] of each step.
    pub fn host(
        &self,
        console: &mut Console,
        rules: &Rules,
        play_game: TurnLoop,
    ) -> Result<(), Failure> {
        check_playable(rules)?;
        console.note_unused(
            &[("--computer", self.two_players && self.computer.is_some())],
            "with --two-players",
        );
        console.note_unused(
            &[("--seed", self.faces.is_given() && console.is_replay())],
            "with --faces",
        );
        let (players, second) = match self.two_players {
            true => (Players::TwoPeople, Strategy::Optimal),
            false => (Players::PersonAndComputer, rules.computer()),
        };
        let seed = console.seed();
        let mut roller = self.faces.roller(seed, rules.sides())?;
        let is_needed = self.hint || (!self.two_players && second == Strategy::Optimal);
        let best_play = is_needed.then(|| solve(console, rules, [Strategy::Optimal, second]));
        let best_play = best_play.transpose().map_err(|refusal| {
            let way_out = "You can still play without --hint, against --computer hold-at-20";
            Failure::usage(format!("{refusal}. {way_out}"))
        })?;
        let prediction = (!self.two_players).then(|| match &best_play {
            Some(solution) if second == Strategy::Optimal => Ok(solution.first_wins()),
            _ => {
                Solution::solve(rules, [second; 2], Effort::Glance, &|_| ()).map(|s| s.first_wins())
            }
        });
        console.show(|page| {
            narrate::rules(page, rules, players);
            prediction.into_iter().for_each(|chance| narrate::prediction(page, second, chance));
            if self.hint {
                page.say(hints::ASSUMPTION);
            }
            self.faces.show_source(page, seed);
        })?;
        let setting =
            Setting { rules, players, best_play: best_play.as_ref(), gives_hints: self.hint };
        loop {
            let mut host = Host::new(console, &mut *roller, setting);
            let stop = play_game(rules, &mut host).err();
            let game = host.finish(stop)?;
            let winner =
                game.winner().map(|seat| if seat == Seat::First { "you" } else { "computer" });
            let (you, computer) = (game.score(Seat::First), game.score(Seat::Second));
            console.json(&Standing { seed, winner, you, computer })?;
            if winner.is_none()
                || !roller.can_roll(rules.dice() as usize)
                || !wants_rematch(console)?
            {
                return Ok(());
            }
        }
    }
}

/// Like a move, this is one key where it can be.
fn wants_rematch(console: &mut Console) -> Result<bool, Failure> {
    if console.is_attended()
        && let Some(key) = console.ask_key("ynq\r\n", &mut |page| page.say("Rematch? [y/N]"))?
    {
        return console.say("").map(|()| key == 'y');
    }
    console.offer("Rematch?")
}

/// Refuses a game that would run on by itself, with no end and no question.
fn check_playable(rules: &Rules) -> Result<(), Failure> {
    const SELDOM: f64 = 1e-4;
    let is_endless = || Matchup::holding_at(rules, [Points::of::<20>(); 2]).is_err();
    if rules.chance_to_score().value() < SELDOM {
        Err(Failure::usage(
            "under 1 roll in 10,000 scores, so you would hardly ever get a choice; make losing \
             rolls rarer",
        ))
    } else if rules.chance_of_a_choice().value() < SELDOM && is_endless() {
        Err(Failure::usage(
            "a game would last over a million rolls, and you would hardly ever get a choice; make \
             losing rolls rarer, or lower the goal",
        ))
    } else {
        Ok(())
    }
}
