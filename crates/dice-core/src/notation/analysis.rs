//! An expression with its exact odds worked out, ready to roll.

use std::fmt;
use std::sync::OnceLock;

use super::bulk::Lookup;
use super::count::count;
use super::error::Fault;
use super::pool::{EXTRA_ROLLS, Pool};
use super::roll::roll;
use super::tree::Node;
use crate::exact::Distribution;
use crate::simulate::{Experiment, Tally};
use crate::{Roller, Seeded};

/// An expression and its exact distribution.
///
/// Rolling follows the expression's rules and never samples the distribution, so each checks the
/// other.
#[derive(Clone, Debug)]
pub struct Analysis {
    root: Node,
    distribution: Distribution,
    lookup: OnceLock<Option<Lookup>>,
}

impl Analysis {
    pub(super) fn of(root: &Node) -> Result<Self, Fault> {
        Ok(Self {
            distribution: Distribution::new(count(root)?),
            root: root.clone(),
            lookup: OnceLock::new(),
        })
    }

    /// The exact odds of every result.
    pub fn distribution(&self) -> &Distribution {
        &self.distribution
    }

    /// Rolls the expression once.
    pub fn roll(&self, roller: &mut dyn Roller) -> i64 {
        roll(&self.root, roller)
    }

    /// About how many times dice are thrown in one roll, explosions aside.
    #[cfg(feature = "term")]
    pub(crate) fn throws(&self) -> u64 {
        let of_pool = |pool: &Pool| {
            // Only `rr` leaves a roll fewer ways to end than the die has sides.
            let (sides, endings) = (u64::from(pool.faces.sides().get()), pool.ways_of_top().1);
            u64::from(pool.dice) * sides / endings.min(sides)
        };
        self.root.pools().into_iter().map(of_pool).sum()
    }

    /// What a reader should be told: capped explosions, and modifiers that can do nothing.
    pub fn notes(&self) -> Vec<String> {
        let pools = self.root.pools();
        // Logarithms keep a tiny chance from vanishing beside 1.
        let log_of_never: f64 = pools.iter().map(|pool| log_of_never_capped(pool)).sum();
        let cap = (log_of_never < 0.0).then(|| {
            format!(
                "Explosions are capped at {EXTRA_ROLLS} extra rolls a die, exact and simulated \
                 alike. The chance that the cap matters to a roll is {:.1e}.",
                -log_of_never.exp_m1()
            )
        });
        cap.into_iter().chain(pools.into_iter().filter_map(idle_modifier)).collect()
    }
}

/// The expression, as it was understood.
impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.root.fmt(f)
    }
}

fn log_of_never_capped(pool: &Pool) -> f64 {
    let (top, all) = pool.ways_of_top();
    let capped = (top as f64 / all as f64).powi(EXTRA_ROLLS as i32 + 1);
    pool.explode.map_or(0.0, |_| f64::from(pool.dice) * (-capped).ln_1p())
}

fn idle_modifier(pool: &Pool) -> Option<String> {
    if pool.reroll.is_some_and(|(_, when)| pool.faces.meeting(when) == 0) {
        Some(format!("In {pool} no face meets the condition, so nothing is rerolled."))
    } else if pool.explode.is_some() && pool.ways_of_top().0 == 0 {
        Some(format!("In {pool} the top face is always rerolled, so nothing explodes."))
    } else {
        None
    }
}

impl Experiment for &Analysis {
    type Tally = Tally;

    fn trial(&self, roller: &mut dyn Roller, tally: &mut Tally) {
        tally.record(self.roll(roller), 1);
    }

    fn bulk(&self, roller: &mut Seeded, most: u64, tally: &mut Tally) -> u64 {
        let lookup = self.lookup.get_or_init(|| Lookup::learn(&self.root));
        lookup.as_ref().map_or(0, |lookup| lookup.play(roller, most, tally))
    }
}
