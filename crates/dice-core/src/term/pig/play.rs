//! A person against the computer.

use serde::Serialize;

use super::narrate::{self, COMPUTER, PERSON};
use super::solve;
use crate::pig::{Effort, Game, Rules, Solution, Strategy};
use crate::term::{Console, FacesFlag, Failure, parsed};
use crate::text::quoted;
use crate::{Roller, Seed};

/// The flags of a game against the computer.
#[derive(clap::Args, Debug)]
pub struct PlayFlags {
    /// How the computer plays: hold-at-N or optimal
    #[arg(long, global = true, value_name = "STRATEGY", value_parser = parsed::<Strategy>())]
    computer: Option<Strategy>,
    /// Show your exact chance of winning after rolling and after holding
    #[arg(long, global = true)]
    hint: bool,
    #[command(flatten)]
    faces: FacesFlag,
}

/// Rolls a game's dice and returns their faces.
type RollDice<'a> = &'a mut dyn FnMut(&mut dyn Roller) -> Vec<u32>;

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
        if self.hint || self.faces.is_given() {
            return Err(Failure::usage(
                "--hint and --faces are for playing a game; leave them out",
            ));
        }
        Ok(())
    }

    /// Plays games until the person has had enough.
    pub fn play(
        &self,
        console: &mut Console,
        rules: &Rules,
        roll_dice: RollDice,
    ) -> Result<(), Failure> {
        if rules.chance_to_score().value() < 1e-4 {
            let cause = "under 1 roll in 10,000 scores, so you would hardly ever get a choice; \
                         make losing rolls rarer";
            return Err(Failure::usage(cause));
        }
        let (seed, computer) = (console.seed(), rules.computer());
        let mut roller = self.faces.roller(seed, rules.sides())?;
        let is_needed = self.hint || computer == Strategy::Optimal;
        let best_play =
            is_needed.then(|| solve(console, rules, [Strategy::Optimal, computer])).transpose()?;
        let prediction = match &best_play {
            Some(solution) if computer == Strategy::Optimal => Ok(solution.first_wins()),
            _ => Solution::solve(rules, [computer; 2], Effort::Glance, &|_| ())
                .map(|s| s.first_wins()),
        };
        console.show(|page| {
            narrate::introduction(page, rules, prediction);
            self.faces.show_source(page, seed);
        })?;
        loop {
            let mut round = Round {
                console,
                rules,
                best_play: best_play.as_ref(),
                game: Game::new(rules),
                regrets: self.hint.then(Vec::new),
            };
            round.play(&mut *roller, roll_dice)?;
            let game = round.game;
            let winner = game.winner().map(|seat| if seat == PERSON { "you" } else { "computer" });
            console.json(&Standing {
                seed,
                winner,
                you: game.score(PERSON),
                computer: game.score(COMPUTER),
            })?;
            if winner.is_none()
                || !roller.can_roll(rules.dice() as usize)
                || !console.offer("Rematch?")?
            {
                return Ok(());
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Roll,
    Hold,
    Quit,
}

fn read_choice(answer: &str) -> Result<Choice, String> {
    match answer.to_lowercase().as_str() {
        "r" | "roll" | "y" | "yes" => Ok(Choice::Roll),
        "h" | "hold" | "n" | "no" => Ok(Choice::Hold),
        "q" | "quit" => Ok(Choice::Quit),
        _ => {
            Err(format!("{} is not a move; type r to roll, h to hold or q to quit", quoted(answer)))
        }
    }
}

/// One game, from the first roll to the graph.
struct Round<'a> {
    console: &'a mut Console,
    rules: &'a Rules,
    best_play: Option<&'a Solution>,
    game: Game,
    /// With hints on, the chance of winning that each of the person's choices gave away.
    regrets: Option<Vec<f64>>,
}

impl Round<'_> {
    fn play(&mut self, roller: &mut dyn Roller, roll_dice: RollDice) -> Result<(), Failure> {
        let mut race = vec![self.game];
        while self.game.winner().is_none() {
            let before = self.game;
            match self.choose()? {
                Choice::Quit => break,
                Choice::Hold => {
                    self.game.hold();
                    self.console.say(narrate::hold(&before, &self.game))?;
                }
                Choice::Roll if !roller.can_roll(self.rules.dice() as usize) => {
                    self.console.say("\nThe faces from --faces have run out.")?;
                    break;
                }
                Choice::Roll => {
                    let faces = roll_dice(roller);
                    let outcome = self.rules.outcome(&faces);
                    self.game.apply(outcome);
                    self.console.say(narrate::roll(&before, &faces, outcome, &self.game))?;
                }
            }
            if self.game.mover() != before.mover() {
                race.push(self.game);
            }
        }
        let regrets = self.regrets.as_deref();
        self.console.show(|page| narrate::ending(page, self.rules, &self.game, &race, regrets))
    }

    fn choose(&mut self) -> Result<Choice, Failure> {
        if self.game.mover() == COMPUTER {
            self.console.pause(std::time::Duration::from_millis(600), "", &mut |_| ())?;
            let by_rule = self.rules.computer().holds(self.game.turn_points());
            let holds = by_rule.or(self.best_play.map(|solution| solution.holds(&self.game)));
            return Ok(if holds == Some(true) { Choice::Hold } else { Choice::Roll });
        }
        if !self.game.can_hold() {
            return Ok(Choice::Roll);
        }
        let hint =
            self.regrets.as_ref().and(self.best_play).and_then(|best| best.choices(&self.game));
        if let Some(hint) = hint {
            self.console.say(narrate::hint(hint))?;
        }
        let question = format!("Roll, or hold {}? (r/h/q)", self.game.turn_points());
        let choice = self.console.ask_move(&question, read_choice)?.unwrap_or(Choice::Quit);
        if let (Some(hint), Some(regrets), true) = (hint, &mut self.regrets, choice != Choice::Quit)
        {
            let chosen = if choice == Choice::Roll { hint.roll } else { hint.hold };
            regrets.push(hint.roll.max(hint.hold) - chosen);
        }
        Ok(choice)
    }
}
