//! The table of what each roll does in each position of a game. It is found by playing the game's
//! rules on scripted dice.

use crate::{PairOfDice, Roller, Scripted, Sides};

/// The ways that a pair of dice can fall. They are numbered as in [`Scripted::every_roll`].
pub(super) const PAIR_ROLLS: usize = 36;

const MAX_POSITIONS: usize = 256;

/// How one game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub(super) first_roll: u32,
    pub(super) won: bool,
}

impl Ending {
    /// The total of the game's first roll.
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
    /// Its index in [`MoveTable::positions`].
    pub(super) index: usize,
    first_roll: Option<u32>,
}

impl Position {
    /// The total of the first roll of the game under way, if there is one.
    pub fn first_roll(self) -> Option<u32> {
        self.first_roll
    }
}

/// What one roll does.
#[derive(Clone, Copy)]
pub(super) struct Move {
    /// After an ending, this is the position before a new game.
    pub next: Position,
    pub ending: Option<Ending>,
}

pub(super) struct MoveTable {
    /// The first is the position before a game.
    pub positions: Vec<Position>,
    /// As `[position][roll]`.
    pub rows: Vec<Vec<Move>>,
}

impl MoveTable {
    /// Tries every roll in every position, by a breadth-first search from `start`.
    pub(super) fn learn<Game: Clone + PartialEq>(
        start: Game,
        roll: fn(&mut Game, &mut dyn Roller) -> Option<bool>,
    ) -> Self {
        // A position is a state of the game together with its first roll.
        let mut found: Vec<(Game, Option<u32>)> = vec![(start, None)];
        let mut table = Self { positions: Vec::new(), rows: Vec::new() };
        while let Some((game, first_roll)) = found.get(table.rows.len()).cloned() {
            let index = table.rows.len();
            assert!(index < MAX_POSITIONS, "a game has at most {MAX_POSITIONS} positions");
            table.positions.push(Position { index, first_roll });
            let mut row = Vec::new();
            for (roll_index, mut script) in Scripted::every_roll(Sides::SIX, 2).enumerate() {
                let first_roll = first_roll.unwrap_or(total_of(roll_index));
                let mut game = game.clone();
                let result = roll(&mut game, &mut PairOnly(&mut script));
                assert!(!script.can_roll(1), "a roll must take both dice");
                let ending = result.map(|won| Ending { first_roll, won });
                let mut next = Position::default();
                if ending.is_none() {
                    next.first_roll = Some(first_roll);
                    next.index = index_or_push(&mut found, (game, next.first_roll));
                }
                row.push(Move { next, ending });
            }
            table.rows.push(row);
        }
        table
    }

    /// Moves `position` on by the faces that the dice show.
    pub(super) fn play(&self, position: &mut Position, dice: PairOfDice) -> Option<Ending> {
        let is_own = self.positions.get(position.index) == Some(position);
        assert!(is_own, "the position is from another game");
        let [first, second] = dice.faces().map(|face| face as usize - 1);
        let Move { next, ending } = self.rows[position.index][6 * first + second];
        *position = next;
        ending
    }
}

/// Passes on a script's faces to six-sided dice only. A d8 would silently get the odds of a d6.
struct PairOnly<'a>(&'a mut Scripted);

impl Roller for PairOnly<'_> {
    fn roll(&mut self, sides: Sides) -> u32 {
        assert!(sides == Sides::SIX && self.can_roll(1), "a roll must take two six-sided dice");
        self.0.roll(sides)
    }

    fn can_roll(&self, dice: usize) -> bool {
        self.0.can_roll(dice)
    }
}

/// The total of the roll with this number.
pub(super) fn total_of(roll: usize) -> u32 {
    (roll / 6 + roll % 6 + 2) as u32
}

/// The index of `item` in `list`, to which it is added if it is new.
pub(super) fn index_or_push<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
