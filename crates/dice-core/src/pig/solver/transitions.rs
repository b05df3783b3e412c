//! The transition probabilities of a game: where one roll can lead, and how likely each way is.
//!
//! The solver has no rules of its own. It sorts the effects by their [`EffectKind`], and asks
//! [`Game`] how each one that ends a turn leaves the scores.

use super::budget::Unsolved;
use super::last_turn::LastTurn;
use crate::pig::effect::{Effect, EffectKind};
use crate::pig::game::{Game, Seat};
use crate::pig::rules::{Rules, Win};

/// A player's chance at the start of their turn, by their own score and then the opponent's. The
/// opponent's score runs on past the goal, up to [`Transitions::total_count`].
pub(super) type WinTable = Vec<Vec<f64>>;

/// An effect, and the chance of rolling it.
pub(super) type Roll = (Effect, f64);

/// A roll after which the turn may go on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gain {
    /// How far it moves in a list of turn states. That list has each total at which the mover may
    /// hold, and then each total again, for a mover who must roll. So this is the roll's points,
    /// plus [`Transitions::total_count`] for a "roll again".
    pub offset: usize,
    pub chance: f64,
}

/// A bust that costs banked points.
#[derive(Clone, Copy, Debug)]
pub(super) struct Penalty {
    pub score_left: usize,
    /// Its chance, given that the roll is a bust.
    pub share_of_busts: f64,
}

/// The chances of one roll.
#[derive(Clone, Debug)]
pub(super) struct Transitions {
    pub goal: usize,
    /// One more than the highest total that a gain can reach.
    pub total_count: usize,
    pub gains: Vec<Gain>,
    /// The rolls that bank the turn whatever the scores.
    banks: Vec<Roll>,
    pub bank_chance: f64,
    /// By the mover's score.
    pub penalties: Vec<Vec<Penalty>>,
    pub setbacks: Setbacks,
    /// The game with no points and no head start.
    start: Game,
    /// `None` if reaching the goal wins at once.
    last_turn: Option<LastTurn>,
    rolls: Vec<Roll>,
}

/// A summary of the rolls that lower a banked score.
#[derive(Clone, Debug)]
pub(super) struct Setbacks {
    /// How many columns of a [`WinTable`], from the first, a setback can lead to: none without
    /// setbacks, only the score 0 if they all lose everything, and otherwise all of them.
    pub columns: usize,
    /// The fewest points that a rule takes; at most the goal.
    pub smallest: usize,
    /// The share of busts that cost banked points, given any to lose.
    pub penalty_share: f64,
    pub steal_chance: f64,
}

impl Transitions {
    pub(super) fn of(rules: &Rules) -> Result<Self, Unsolved> {
        let goal = rules.goal() as usize;
        let start = without_points(&Game::new(rules));
        let rolls = rolls_of(rules);

        let mut gains = Vec::new();
        let mut banks = Vec::new();
        let mut busts = Vec::new();
        for &(effect, chance) in &rolls {
            match effect.kind() {
                EffectKind::Gain { points, must_roll } if points <= rules.goal() => {
                    gains.push((points as usize, must_roll, chance));
                }
                // A larger gain passes the goal from any total, which banks the turn.
                EffectKind::Gain { .. } | EffectKind::Bank { .. } => banks.push((effect, chance)),
                EffectKind::Bust { .. } => busts.push((effect, chance)),
            }
        }
        let total_count = goal + gains.iter().map(|&(points, ..)| points).max().unwrap_or(0);
        let to_gain = |(points, must_roll, chance)| Gain {
            offset: if must_roll { total_count + points } else { points },
            chance,
        };
        let last_turn = match rules.win() {
            Win::Reach => None,
            Win::LastTurn => Some(LastTurn::solve(start, rules.goal(), &rolls)?),
        };
        Ok(Self {
            goal,
            total_count,
            gains: gains.into_iter().map(to_gain).collect(),
            bank_chance: total_chance(&banks),
            banks,
            penalties: (0..goal).map(|score| penalties_from(score, start, &busts)).collect(),
            setbacks: Setbacks::of(goal, &rolls, &penalties_from(1, start, &busts)),
            start,
            last_turn,
            rolls,
        })
    }

    /// Whether these rules have the very same transitions.
    pub(super) fn are_of(&self, rules: &Rules) -> bool {
        self.are_for(&Game::new(rules)) && self.rolls == rolls_of(rules)
    }

    /// Whether this game has the same goal and way to win.
    pub(super) fn are_for(&self, game: &Game) -> bool {
        self.start == without_points(game)
    }

    pub(super) fn has_setbacks(&self) -> bool {
        self.setbacks.columns > 0
    }

    /// If so, a total past the goal is worth more than the goal itself.
    pub(super) fn has_last_turn(&self) -> bool {
        self.last_turn.is_some()
    }

    /// Whether some roll is a "roll again".
    pub(super) fn has_forced_rolls(&self) -> bool {
        self.gains.iter().any(|gain| gain.offset >= self.total_count)
    }

    /// A table with only the chances once the opponent has reached the goal. The rest are NaN.
    pub(super) fn unsolved_table(&self) -> WinTable {
        let chance = |score: usize, opponent: usize| {
            if opponent < self.goal { f64::NAN } else { self.comeback((opponent - score) as u32) }
        };
        let row = |score| (0..self.total_count).map(|opponent| chance(score, opponent)).collect();
        (0..self.goal).map(row).collect()
    }

    /// The chance of winning for a player this far behind an opponent who has reached the goal.
    fn comeback(&self, deficit: u32) -> f64 {
        self.last_turn.as_ref().map_or(0.0, |last_turn| last_turn.chance(deficit))
    }

    /// The games that follow each roll that banks the turn from this total, with their chances.
    /// The mover is in the first seat.
    pub(super) fn after_banking(
        &self,
        total: usize,
        opponent: usize,
    ) -> impl Iterator<Item = (Game, f64)> {
        let before = self.start.at(Seat::First, total as u32, opponent as u32);
        self.banks.iter().map(move |&(effect, chance)| {
            let mut game = before;
            game.play(effect);
            (game, chance)
        })
    }

    /// The chance that the next roll banks the turn, and that the mover goes on to win.
    pub(super) fn banking(&self, total: usize, opponent: usize, opponents_table: &WinTable) -> f64 {
        let mover_wins = |game: Game| {
            let mine = game.score(Seat::First);
            let theirs = game.score(Seat::Second);
            match game.winner() {
                Some(winner) => f64::from(winner == Seat::First),
                None if game.is_last_turn() => 1.0 - self.comeback(mine - theirs),
                None => 1.0 - opponents_table[theirs as usize][mine as usize],
            }
        };
        self.after_banking(total, opponent).map(|(game, chance)| chance * mover_wins(game)).sum()
    }

    /// About the work of one call of [`banking`](Self::banking).
    pub(super) fn banking_work(&self) -> usize {
        super::budget::WORK_TO_PLAY_A_ROLL * self.banks.len()
    }
}

impl Setbacks {
    /// `penalties` are those of a player with one point, from whom every penalty takes something.
    fn of(goal: usize, rolls: &[Roll], penalties: &[Penalty]) -> Self {
        let penalty_share = penalties.iter().map(|penalty| penalty.share_of_busts).sum();
        let mut setbacks = Self { columns: 0, smallest: goal, penalty_share, steal_chance: 0.0 };
        for &(effect, chance) in rolls {
            match effect.kind() {
                EffectKind::Bust { penalty } if penalty as usize >= goal => {
                    setbacks.columns = setbacks.columns.max(1);
                }
                EffectKind::Bust { penalty } if penalty > 0 => {
                    setbacks.columns = goal;
                    setbacks.smallest = setbacks.smallest.min(penalty as usize);
                }
                EffectKind::Bank { stolen, .. } if stolen > 0 => {
                    setbacks.columns = goal;
                    setbacks.smallest = setbacks.smallest.min(stolen as usize);
                    setbacks.steal_chance += chance;
                }
                _ => {}
            }
        }
        setbacks
    }
}

fn without_points(game: &Game) -> Game {
    game.at(Seat::First, 0, 0)
}

/// The busts that lower this score.
fn penalties_from(score: usize, start: Game, busts: &[Roll]) -> Vec<Penalty> {
    let bust_chance = total_chance(busts);
    let mut penalties = Vec::new();
    for &(effect, chance) in busts {
        let mut game = start.at(Seat::First, score as u32, 0);
        game.play(effect);
        let score_left = game.score(Seat::First) as usize;
        if score_left < score {
            penalties.push(Penalty { score_left, share_of_busts: chance / bust_chance });
        }
    }
    penalties
}

/// Every effect with its chance. The rolls that win outright from any total are merged into one.
fn rolls_of(rules: &Rules) -> Vec<Roll> {
    let counts = &rules.effect_counts;
    let wins_outright =
        |(effect, _): &Roll| rules.win() == Win::Reach && effect.points() >= rules.goal();
    let all = counts.effects().map(|(effect, ways)| (effect, counts.chance(ways).value()));
    let (winning, mut rolls): (Vec<Roll>, Vec<Roll>) = all.partition(wins_outright);
    if !winning.is_empty() {
        rolls.push((Effect::Score(rules.goal()), total_chance(&winning)));
    }
    rolls
}

fn total_chance(rolls: &[Roll]) -> f64 {
    rolls.iter().fold(0.0, |sum, (_, chance)| sum + chance)
}
