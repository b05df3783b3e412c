//! Where one roll can lead, and how likely each way is.
//!
//! The solver has no rules of its own. It sorts the effects by their [`EffectKind`], and asks [`Game`]
//! how each one that ends a turn leaves the scores.
//!
//! A *total* is the mover's banked score plus the turn's points. A *bust* is losing the turn, and
//! a *setback* is any roll that lowers a banked score.

use super::budget::Unsolved;
use super::chase::Chase;
use crate::pig::effect::{Effect, EffectKind};
use crate::pig::game::{Game, Seat};
use crate::pig::rules::Rules;
use crate::pig::rules::Win;

/// A player's chance at the start of their turn, by their own score and then the opponent's. The
/// opponent's score runs on past the goal, as far as a gain can carry it.
pub type Table = Vec<Vec<f64>>;

/// The chances of one roll.
#[derive(Clone, Debug)]
pub struct Moves {
    pub goal: usize,
    /// One past the highest total that a gain can reach.
    pub reach: usize,
    /// The rolls after which the turn may go on, with their chances. Each is a distance in a row of
    /// `2 * reach` places: the totals at which the mover may hold, then those at which they may not.
    pub gains: Vec<(usize, f64)>,
    /// The rolls that bank the turn whatever the scores.
    banks: Vec<(Effect, f64)>,
    pub bank_chance: f64,
    /// By the mover's score: the lower scores that a bust can leave, each with its share of busts.
    pub falls: Vec<Vec<(usize, f64)>>,
    /// How many columns of a table, from the first, a setback can lead to.
    pub setback_columns: usize,
    /// The share of busts that cost banked points, given any to lose.
    pub penalty_share: f64,
    pub steal_chance: f64,
    /// The fewest points that a rule takes; at most the goal.
    pub smallest_setback: usize,
    start: Game,
    chase: Chase,
    effects: Vec<(Effect, f64)>,
}

impl Moves {
    pub fn of(rules: &Rules) -> Result<Self, Unsolved> {
        let (goal, effects) = (rules.goal() as usize, effects(rules));
        let start = Game::new(rules).at(Seat::First, 0, 0);
        let (mut gains, mut banks, mut busts) = (Vec::new(), Vec::new(), Vec::new());
        let (mut setback_columns, mut smallest_setback, mut steal_chance) = (0, goal, 0.0);
        for &(effect, chance) in &effects {
            match effect.kind() {
                EffectKind::Gain { points, must_roll } if points <= rules.goal() => {
                    gains.push((points as usize, must_roll, chance))
                }
                EffectKind::Bust { .. } => busts.push((effect, chance)),
                _ => banks.push((effect, chance)),
            }
            let (penalty, stolen) = match effect.kind() {
                EffectKind::Bust { penalty } => (penalty as usize, 0),
                EffectKind::Bank { stolen, .. } => (0, stolen as usize),
                EffectKind::Gain { .. } => (0, 0),
            };
            if penalty + stolen > 0 {
                // Losing everything leads only to the column of the score 0.
                setback_columns = setback_columns.max(if penalty >= goal { 1 } else { goal });
                smallest_setback = smallest_setback.min(penalty + stolen);
                steal_chance += if stolen > 0 { chance } else { 0.0 };
            }
        }
        let reach = goal + gains.iter().map(|gain| gain.0).max().unwrap_or(0);
        let distance =
            |(points, must_roll, chance)| (points + reach * usize::from(must_roll), chance);
        let bust_chance = chance_of(&busts);
        let falls_from = |score: usize| {
            let left = busts.iter().map(|&(effect, chance)| {
                let mut game = start.at(Seat::First, score as u32, 0);
                game.play(effect);
                (game.score(Seat::First) as usize, chance / bust_chance)
            });
            left.filter(|&(left, _)| left < score).collect::<Vec<_>>()
        };
        Ok(Self {
            goal,
            reach,
            gains: gains.into_iter().map(distance).collect(),
            bank_chance: chance_of(&banks),
            banks,
            falls: (0..goal).map(falls_from).collect(),
            setback_columns,
            penalty_share: falls_from(1).iter().map(|fall| fall.1).sum(),
            steal_chance,
            smallest_setback,
            start,
            chase: match rules.win() {
                Win::Reach => Chase::default(),
                Win::LastTurn => Chase::of(start, rules.goal(), &effects)?,
            },
            effects,
        })
    }

    /// Whether these rules make the very same moves.
    pub fn are_of(&self, rules: &Rules) -> bool {
        self.start == Game::new(rules).at(Seat::First, 0, 0) && self.effects == effects(rules)
    }

    /// A table that knows only the chances once the opponent has reached the goal.
    pub fn blank_table(&self) -> Table {
        let row = |score: usize| {
            let mut row = vec![f64::NAN; self.reach];
            (self.goal..self.reach).for_each(|to| row[to] = self.chase.chance((to - score) as u32));
            row
        };
        (0..self.goal).map(row).collect()
    }

    /// The games that follow each roll that banks the turn from this total, with their chances.
    pub fn banked(&self, total: usize, opponent: usize) -> impl Iterator<Item = (Game, f64)> {
        let before = self.start.at(Seat::First, total as u32, opponent as u32);
        self.banks.iter().map(move |&(effect, chance)| {
            let mut game = before;
            game.play(effect);
            (game, chance)
        })
    }

    /// The chance that the next roll banks the turn, and that the mover goes on to win.
    pub fn banking(&self, total: usize, opponent: usize, opponents: &Table) -> f64 {
        let wins = |game: Game| {
            let [mine, theirs] = [Seat::First, Seat::Second].map(|seat| game.score(seat));
            match game.winner() {
                Some(winner) => f64::from(winner == Seat::First),
                None if game.is_last_turn() => 1.0 - self.chase.chance(mine - theirs),
                None => 1.0 - opponents[theirs as usize][mine as usize],
            }
        };
        self.banked(total, opponent).map(|(game, chance)| chance * wins(game)).sum()
    }

    /// About the multiplications that [`banking`](Self::banking) takes.
    pub fn banking_work(&self) -> usize {
        8 * self.banks.len()
    }

    /// If so, a total past the goal is worth more than the goal itself.
    pub fn has_last_turn(&self) -> bool {
        !self.chase.is_empty()
    }
}

/// Every effect with its chance. Where passing the goal earns nothing, all the rolls that score
/// that much at once are one effect.
fn effects(rules: &Rules) -> Vec<(Effect, f64)> {
    let census = &rules.effect_counts;
    let wins_outright =
        |effect: Effect| rules.win() == Win::Reach && effect.points() >= rules.goal();
    let (outright, others): (Vec<_>, Vec<_>) = census
        .effects()
        .map(|(effect, ways)| (effect, census.chance(ways).value()))
        .partition(|&(effect, _)| wins_outright(effect));
    let merged =
        (!outright.is_empty()).then(|| (Effect::Score(rules.goal()), chance_of(&outright)));
    others.into_iter().chain(merged).collect()
}

fn chance_of(effects: &[(Effect, f64)]) -> f64 {
    effects.iter().fold(0.0, |sum, (_, chance)| sum + chance)
}
