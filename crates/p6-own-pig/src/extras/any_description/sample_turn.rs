//! The description's sample turn: the first turn of a game, really rolled and played by the rules.

use dice_core::pig::{Game, Rules, Seat};
use dice_core::screens::pig::RollDescription;
use dice_core::term::{Page, Text};
use dice_core::text::counted;
use dice_core::{Die, Seed, Seeded};

/// The player of the sample turn holds at the first chance after this many rolls.
const PLANNED_ROLLS: usize = 3;

/// One turn, with a sentence for each step.
pub struct SampleTurn {
    pub seed: Seed,
    /// The faces of each roll.
    pub rolls: Vec<Vec<u32>>,
    /// The player's banked score after the turn.
    pub score: u32,
    steps: Vec<Text>,
}

impl SampleTurn {
    /// Plays the first turn with the dice that this seed gives. The turn always ends, because each
    /// roll either ends it or brings the goal closer.
    pub fn play(rules: &Rules, seed: Seed) -> Self {
        let mut roller = Seeded::new(seed);
        let mut dice = vec![Die::new(rules.sides()); rules.dice() as usize];
        let mut game = Game::new(rules);
        let mut rolls = Vec::new();
        let mut steps = Vec::new();
        while game.mover() == Seat::First {
            if rolls.len() >= PLANNED_ROLLS && game.can_hold() {
                let points = counted(game.turn_points(), "point");
                steps.push(format!("You hold, and bank {points}.").into());
                game.hold();
            } else {
                let faces: Vec<u32> = dice.iter_mut().map(|die| die.roll(&mut roller)).collect();
                let before = game.into();
                let effect = rules.effect(&faces);
                game.play(effect);
                let description =
                    RollDescription::new(rules, &faces, effect, &before, &game.into());
                let roll = Text::from("You roll ") + description.on_one_line();
                steps.push(match game.turn_points() {
                    0 => roll + ".",
                    points => roll + format!(". The turn has {}.", counted(points, "point")),
                });
                rolls.push(faces);
            }
        }
        steps.push(turn_ending(&game).into());
        Self { seed, rolls, score: game.score(Seat::First), steps }
    }

    pub fn write(&self, page: &mut Page) {
        let seed = self.seed;
        page.say(format!(
            "You plan to hold after {PLANNED_ROLLS} rolls. The dice come from seed {seed}."
        ));
        for step in &self.steps {
            page.write(Text::from("- ") + step.clone());
        }
    }
}

fn turn_ending(game: &Game) -> String {
    let what_follows = if game.winner().is_some() {
        "you have won"
    } else if game.is_last_turn() {
        "the computer has one last turn"
    } else {
        "it is the computer's turn"
    };
    format!("Your score is {}, and {what_follows}.", game.score(Seat::First))
}
