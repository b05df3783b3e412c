//! The table of what each roll does in each state of a game. It is found by playing the game's
//! rules on scripted dice.

use crate::{PairOfDice, Roller, Scripted, Sides};

/// The ways that a pair of dice can fall. They are numbered as in [`Scripted::every_roll`].
pub(super) const PAIR_ROLLS: usize = 36;

const MAX_STATES: usize = 256;

/// How one game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The total of the game's first roll.
    pub first_roll: u32,
    /// Whether the game was won.
    pub won: bool,
}

/// Where play stands between two rolls. The default is before a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GameState {
    /// Its index in [`StepTable::states`].
    pub(super) index: usize,
    first_roll: Option<u32>,
}

impl GameState {
    /// The total of the first roll of the game under way, if there is one.
    pub fn first_roll(self) -> Option<u32> {
        self.first_roll
    }
}

/// What one roll does.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// After an ending, this is the state before a new game.
    pub next: GameState,
    pub ending: Option<Ending>,
}

pub(super) struct StepTable {
    /// The first is the state before a game.
    pub states: Vec<GameState>,
    /// As `[state][roll]`.
    pub rows: Vec<Vec<Step>>,
}

impl StepTable {
    /// Tries every roll in every state, by a breadth-first search from `start`.
    pub(super) fn from_rules<Game: Clone + PartialEq>(
        start: Game,
        roll: fn(&mut Game, &mut dyn Roller) -> Option<bool>,
    ) -> Self {
        // A state is a value of `Game` together with the game's first roll.
        let mut found: Vec<(Game, Option<u32>)> = vec![(start, None)];
        let mut table = Self { states: Vec::new(), rows: Vec::new() };
        while let Some((game, first_roll)) = found.get(table.rows.len()).cloned() {
            let index = table.rows.len();
            assert!(index < MAX_STATES, "a game has at most {MAX_STATES} states");
            table.states.push(GameState { index, first_roll });
            let mut row = Vec::new();
            for (roll_index, mut script) in Scripted::every_roll(Sides::SIX, 2).enumerate() {
                let first_roll = first_roll.unwrap_or(total_of(roll_index));
                let mut game = game.clone();
                let result = roll(&mut game, &mut PairOnly(&mut script));
                assert!(!script.can_roll(1), "a roll must take both dice");
                let ending = result.map(|won| Ending { first_roll, won });
                let mut next = GameState::default();
                if ending.is_none() {
                    next.first_roll = Some(first_roll);
                    next.index = index_or_push(&mut found, (game, next.first_roll));
                }
                row.push(Step { next, ending });
            }
            table.rows.push(row);
        }
        table
    }

    /// Moves `state` on by the faces that the dice show.
    pub(super) fn play(&self, state: &mut GameState, dice: PairOfDice) -> Option<Ending> {
        let is_own = self.states.get(state.index) == Some(state);
        assert!(is_own, "the state is from another game");
        let [first, second] = dice.faces().map(|face| face as usize - 1);
        let Step { next, ending } = self.rows[state.index][6 * first + second];
        *state = next;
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
fn total_of(roll: usize) -> u32 {
    (roll / 6 + roll % 6 + 2) as u32
}

/// The index of `item` in `list`, to which it is added if it is new.
pub(super) fn index_or_push<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}
