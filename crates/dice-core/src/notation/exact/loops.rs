//! Solves `let k = step until stop` as an absorbing Markov chain.
//!
//! A state is the total that the next step reads as `k`, and an ending is a roll for which `stop`
//! holds. A [`TreeCounter`] counts one step from each state. Earlier variables stay fixed during a
//! loop, so each combination of their values, called a *case*, has a chain of its own.

use std::collections::{BTreeMap, HashMap};

use super::dependencies::{Reads, members, only};
use super::endless;
use super::line::Line;
use super::meter::{HeldMemory, Meter};
use super::solved_loop::{ExploredCase, SolvedLoop};
use super::tree_counter::TreeCounter;
use crate::exact::cost::{self, Cost};
use crate::exact::markov::{self, Chain, Moves, Stuck};
use crate::exact::shape::Shape;
use crate::exact::weights::Weights;
use crate::exact::{BigUint, Fraction};
use crate::notation::diagnostic::{Diagnostic, Severity};
use crate::notation::static_checks;
use crate::notation::tree::{Loop, Tree, Variable};
use crate::text::commas;

/// Solves every loop of a line in order, even one whose result is never read, since it must still
/// end. A loop that is only too costly is no error here.
pub(super) fn solve_all<'a>(tree: &'a Tree, meter: &Meter) -> Result<Line<'a>, Diagnostic> {
    endless::check_condition(tree)?;
    let mut line = Line::new(tree);
    for variable in &tree.variables {
        let Some(until) = &variable.until else { continue };
        match solve(&line, variable, until, meter) {
            Err(error) if error.severity == Severity::Invalid => return Err(error),
            solved => line.loops[variable.id] = Some(solved),
        }
    }
    Ok(line)
}

/// Explores every case first, so that the cost of solving them all is known before it is spent.
fn solve(
    line: &Line,
    variable: &Variable,
    until: &Loop,
    meter: &Meter,
) -> Result<SolvedLoop, Diagnostic> {
    // An error in the step, such as a zero divisor, is the better cause, and only counting finds it.
    let may_fail = |node| static_checks::possible_error(node, &line.variables).is_some();
    let step_may_fail = variable.value.descendants().into_iter().any(may_fail);
    if !step_may_fail && endless::never_stops(variable, until) {
        let cause = format!(
            "The loop would never end: no roll of `{}` meets this condition.{}",
            variable.name,
            static_checks::explosion_remark(line.tree)
        );
        return Err(Diagnostic::new(until.stop.span.start, cause));
    }
    let dependencies = line.dependencies.of(variable.id);
    let mut explored: Vec<ExploredCase> = Vec::new();
    let mut case_indexes = HashMap::new();
    let mut memory = meter.hold(0.0);
    meter.point_at(variable.value.span.start);
    let mut counter = TreeCounter::new(line, meter);
    let case_ways =
        counter.with_shared_fixed(&Reads::fixing_all(dependencies), &mut |counter| {
            let index =
                *case_indexes.entry(counter.keys_of(dependencies)).or_insert(explored.len());
            if index == explored.len() {
                let search = StateSearch::new(line, meter, variable, until);
                explored.push(search.explore(counter, &mut memory)?);
            }
            Ok(Weights::certain(index as i64))
        })?;

    let interval_starts = line.step_uses.interval_starts(variable.id);
    let costs = explored.iter().map(|case| solving_cost(&case.chain, &interval_starts));
    // Every case's result is kept, so their memory adds up.
    let total_cost = costs.fold(Cost::default(), |all, next| all.then(all.bytes, next));
    // A refusal must come at once, so the work that is sure to follow is checked now too.
    let is_waited_for = line.step_uses.waited_loop() == Some(variable.id);
    meter.check(total_cost.then(0.0, later_cost(&explored, &interval_starts, is_waited_for)))?;
    meter.pay(total_cost)?;

    let all_ways = case_ways.total();
    let chances = case_ways.into_iter().map(|(_, ways)| Fraction::new(ways, all_ways.clone()));
    let cases = explored.into_iter().zip(chances.map(|chance| chance.value())).collect();
    Ok(SolvedLoop::new(cases, case_indexes, interval_starts, until.steps_slot))
}

fn solving_cost(chain: &Chain, interval_starts: &[u64]) -> Cost {
    let steps = steps_before_last_interval(interval_starts);
    let words = cost::words(steps * chain.bits_per_step());
    let outcomes = (interval_starts.len() * chain.ending_count()) as f64;
    let table = Cost {
        nanos: outcomes * cost::multiply_nanos(words, words / 2.0),
        bytes: outcomes * (80.0 + 16.0 * words),
    };
    chain.absorption_cost().then(0.0, chain.stepping_cost(steps)).then(0.0, table)
}

/// The least work that follows the solving: reducing fractions, and the moments of a wait.
fn later_cost(cases: &[ExploredCase], interval_starts: &[u64], is_waited_for: bool) -> Cost {
    let steps = steps_before_last_interval(interval_starts);
    let bits_per_step = cases.iter().map(|case| case.chain.bits_per_step()).fold(0.0, f64::max);
    let mut nanos = cost::screen_of_fractions_nanos(steps * bits_per_step);
    if is_waited_for {
        for ExploredCase { chain, .. } in cases {
            nanos += chain.moments_cost().nanos + 5.0 * chain.stepping_cost(steps).nanos;
        }
    }
    Cost::time(nanos)
}

fn steps_before_last_interval(interval_starts: &[u64]) -> f64 {
    interval_starts.last().map_or(0, |start| start - 1) as f64
}

/// Where one roll of the step leads.
#[derive(Clone, Copy)]
enum Target {
    State(usize),
    Ending(usize),
}

/// A breadth-first search of the states of one case.
struct StateSearch<'a> {
    line: &'a Line<'a>,
    meter: &'a Meter<'a>,
    variable: &'a Variable,
    until: &'a Loop,
    /// For each state found, the total that its step reads. The first is 0.
    state_totals: Vec<i64>,
    state_indexes: HashMap<i64, usize>,
    /// For each state explored so far.
    transitions: Vec<Moves>,
    ending_keys: Vec<i64>,
    /// By the key of each roll seen.
    targets: HashMap<i64, Target>,
}

impl<'a> StateSearch<'a> {
    fn new(
        line: &'a Line<'a>,
        meter: &'a Meter<'a>,
        variable: &'a Variable,
        until: &'a Loop,
    ) -> Self {
        Self {
            line,
            meter,
            variable,
            until,
            state_totals: vec![0],
            state_indexes: HashMap::from([(0, 0)]),
            transitions: Vec::new(),
            ending_keys: Vec::new(),
            targets: HashMap::new(),
        }
    }

    /// The chain's memory is added to `memory`.
    fn explore(
        mut self,
        counter: &mut TreeCounter,
        memory: &mut HeldMemory,
    ) -> Result<ExploredCase, Diagnostic> {
        let search = match self.explore_all_states(counter, memory) {
            Err(error) if error.severity == Severity::Invalid => return Err(error),
            finished_or_too_costly => finished_or_too_costly,
        };
        // The states explored so far can show that the loop sticks, even if there are more.
        markov::check_can_end(&self.transitions)
            .map_err(|stuck| self.never_ends(stuck, counter))?;
        if let Some(values) = endless::overshoot(self.variable, self.until, &self.state_totals) {
            return Err(self.never_ends_from(Some(values), counter));
        }
        search?;
        let chain = Chain::new(std::mem::take(&mut self.transitions));
        let chain = chain.map_err(|stuck| self.never_ends(stuck, counter))?;
        Ok(ExploredCase { chain, ending_keys: self.ending_keys })
    }

    fn explore_all_states(
        &mut self,
        counter: &mut TreeCounter,
        memory: &mut HeldMemory,
    ) -> Result<(), Diagnostic> {
        while let Some(&total) = self.state_totals.get(self.transitions.len()) {
            let rolls = counter.count_step(self.variable.id, self.until, total)?;
            let size = Shape::of_size(&rolls);
            memory.grow(2.0 * size.bytes());
            self.meter.pay_nanos(size.len * 3.0 * cost::lookup_nanos(self.targets.len() as f64))?;
            let mut to_states = BTreeMap::<usize, BigUint>::new();
            let mut to_endings = Vec::new();
            for (key, ways) in rolls {
                match self.target(counter, key)? {
                    Target::State(state) => *to_states.entry(state).or_default() += ways,
                    Target::Ending(ending) => to_endings.push((ending, ways)),
                }
            }
            let to_states = to_states.into_iter().collect();
            self.transitions.push(Moves { to_states, to_endings });
            // This ends the search of a loop that has no largest value.
            self.meter.check(markov::least_absorption_cost(self.state_totals.len()))?;
        }
        Ok(())
    }

    /// Where a roll with this key leads. New states and endings are numbered as they are found.
    fn target(&mut self, counter: &mut TreeCounter, key: i64) -> Result<Target, Diagnostic> {
        if let Some(&target) = self.targets.get(&key) {
            return Ok(target);
        }
        let id = self.variable.id;
        counter.fill_slots(id, self.line.layout(id)?.as_ref(), key);
        let total = counter.total_of(id);
        if let Some(total) = total {
            self.check_allowed(total)?;
        }
        let stops =
            counter.with_key(id, key, |counter| counter.count(&self.until.stop))?.low() != 0;
        let target = if stops {
            self.ending_keys.push(key);
            Target::Ending(self.ending_keys.len() - 1)
        } else {
            // If the step does not read the total, all totals are one state.
            Target::State(self.state_index(total.filter(|_| self.reads_previous_total())))
        };
        self.targets.insert(key, target);
        Ok(target)
    }

    fn check_allowed(&self, total: i64) -> Result<(), Diagnostic> {
        if !self.until.allowed.contains(total) {
            let cause = format!(
                "`{}` can reach {}, which is too large for the exact odds of this line.",
                self.variable.name,
                commas(total)
            );
            return Err(Diagnostic::too_costly(self.variable.value.span.start, cause));
        }
        Ok(())
    }

    fn state_index(&mut self, total: Option<i64>) -> usize {
        let total = total.unwrap_or(0);
        *self.state_indexes.entry(total).or_insert_with(|| {
            self.state_totals.push(total);
            self.state_totals.len() - 1
        })
    }

    fn reads_previous_total(&self) -> bool {
        self.variable.value.free_variables & only(self.variable.id) != 0
    }

    fn never_ends(&self, Stuck(state): Stuck, counter: &TreeCounter) -> Diagnostic {
        // If the step does not read the total, no one value is to blame.
        let value = self.reads_previous_total().then(|| self.state_totals[state].to_string());
        self.never_ends_from(value, counter)
    }

    /// The error for a loop that can stick. It names a value, and those of the earlier variables.
    fn never_ends_from(&self, stuck_value: Option<String>, counter: &TreeCounter) -> Diagnostic {
        let name = &self.variable.name;
        let mut earlier = Vec::new();
        for id in members(self.line.dependencies.of(self.variable.id)) {
            if let Some(total) = counter.total_of(id) {
                earlier.push(format!("`{}` is {total}", self.line.variables[id].name));
            }
        }
        let when = if earlier.is_empty() {
            String::new()
        } else {
            format!(" when {}", earlier.join(" and "))
        };
        let reason = match stuck_value {
            Some(value) => format!("once `{name}` is {value}, this condition can never come true"),
            None => format!("no roll of `{name}` meets this condition"),
        };
        let remark = static_checks::explosion_remark(self.line.tree);
        let cause = format!("The loop might never end{when}: {reason}.{remark}");
        Diagnostic::new(self.until.stop.span.start, cause)
    }
}
