//! What each roll does in each position of a game, learnt by playing it on scripted dice.

use crate::{PairOfDice, Roller, Scripted, Sides};

/// The ways that a pair of dice can fall.
pub const ROLLS: usize = 36;

/// How one game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub(super) first_roll: u32,
    pub(super) won: bool,
}

impl Ending {
    /// The total that the game opened with.
    pub fn first_roll(self) -> u32 {
        self.first_roll
    }

    /// Whether the game was won.
    pub fn won(self) -> bool {
        self.won
    }
}

/// Where play stands between two rolls. The default is before a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub(super) number: usize,
    first_roll: Option<u32>,
}

impl Position {
    /// The total that the game under way opened with.
    pub fn first_roll(self) -> Option<u32> {
        self.first_roll
    }
}

pub struct Moves {
    /// By number. The first is before a game.
    pub positions: Vec<Position>,
    /// By position and roll: where play then stands, and the game that ended, if one did.
    pub after: Vec<Vec<(Position, Option<Ending>)>>,
}

impl Moves {
    pub fn learn<Game: Clone + PartialEq>(
        start: Game,
        roll: fn(&mut Game, &mut dyn Roller) -> Option<bool>,
    ) -> Self {
        let mut games = vec![(start, None)];
        Self::explore(&mut |from, first_roll, script| {
            let mut game = games[from].0.clone();
            let won = roll(&mut game, script);
            won.map_or_else(|| Step::To(place_in(&mut games, (game, Some(first_roll)))), Step::End)
        })
    }

    /// `play` takes a position's number, its game's first total and a roll. It numbers new
    /// positions as it meets them.
    fn explore(play: &mut dyn FnMut(usize, u32, &mut Scripted) -> Step) -> Self {
        const MAX_POSITIONS: usize = 256;
        let mut moves = Self { positions: vec![Position::default()], after: Vec::new() };
        while let Some(&from) = moves.positions.get(moves.after.len()) {
            assert!(from.number < MAX_POSITIONS, "a game has at most {MAX_POSITIONS} positions");
            let row = Scripted::every_roll(Sides::SIX, 2).enumerate().map(|(roll, mut script)| {
                let first_roll = from.first_roll.unwrap_or(total_of(roll));
                let step = play(from.number, first_roll, &mut script);
                assert!(!script.can_roll(1), "a roll must take both dice");
                match step {
                    Step::End(won) => (Position::default(), Some(Ending { first_roll, won })),
                    Step::To(number) => {
                        let position = Position { number, first_roll: Some(first_roll) };
                        place_in(&mut moves.positions, position);
                        (position, None)
                    }
                }
            });
            let row = row.collect();
            moves.after.push(row);
        }
        moves
    }

    pub fn play(&self, position: &mut Position, dice: PairOfDice) -> Option<Ending> {
        let [first, second] = dice.faces().map(|face| face as usize - 1);
        let (next, ending) = self.after[position.number][6 * first + second];
        *position = next;
        ending
    }
}

enum Step {
    To(usize),
    End(bool),
}

/// The total of the roll with this place in [`Scripted::every_roll`].
pub fn total_of(roll: usize) -> u32 {
    (roll / 6 + roll % 6 + 2) as u32
}

/// The place of `item` in `list`, to which it is added if new.
pub fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
