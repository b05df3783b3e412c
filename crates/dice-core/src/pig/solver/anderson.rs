//! Anderson acceleration: the blend of recent sweeps whose changes come closest to cancelling.

use std::collections::VecDeque;

/// What the latest sweeps have shown.
#[derive(Default)]
pub struct History {
    /// The last result, and how much it changed what was assumed.
    last: Option<(Vec<f64>, Vec<f64>)>,
    /// The newest first.
    lessons: VecDeque<Lesson>,
}

/// How one sweep differed from the one before.
struct Lesson {
    /// In its result.
    step: Vec<f64>,
    /// In its change.
    effect: Vec<f64>,
    /// The product of `effect` with itself, and then with each older one.
    overlaps: Vec<f64>,
}

impl History {
    /// What to assume next, after a sweep that gave `result` and so made this `change`.
    pub fn extrapolate(&mut self, result: Vec<f64>, change: Vec<f64>) -> Vec<f64> {
        if let Some((old_result, old_change)) = self.last.take() {
            self.lessons.truncate(memory(result.len()) - 1);
            let (step, effect) =
                (difference(&result, &old_result), difference(&change, &old_change));
            let effects = [&effect].into_iter().chain(self.lessons.iter().map(|old| &old.effect));
            let overlaps = effects.map(|other| dot(&effect, other)).collect();
            self.lessons.push_front(Lesson { step, effect, overlaps });
        }
        let mut blend = result.clone();
        for (lesson, weight) in self.lessons.iter().zip(self.weights(&change)) {
            blend.iter_mut().zip(&lesson.step).for_each(|(value, step)| *value -= weight * step);
        }
        self.last = Some((result, change));
        blend
    }

    /// About the multiplications that extrapolating so many chances takes.
    pub fn work(chances: usize) -> usize {
        chances * (2 * memory(chances) + 4)
    }

    /// Least squares, by elimination. A lesson that only repeats newer ones gets no weight.
    fn weights(&self, change: &[f64]) -> Vec<f64> {
        let count = self.lessons.len();
        let overlap = |a: usize, b: usize| self.lessons[a.min(b)].overlaps[a.abs_diff(b)];
        let equation = |a: usize| {
            let wanted = dot(&self.lessons[a].effect, change);
            Vec::from_iter((0..count).map(|b| overlap(a, b)).chain([wanted]))
        };
        let mut rows = Vec::from_iter((0..count).map(equation));
        let mut is_new = vec![false; count];
        for a in 0..count {
            is_new[a] = rows[a][a] > 1e-12 * overlap(a, a);
            let pivot = rows[a].clone();
            for (_, row) in rows.iter_mut().enumerate().filter(|&(b, _)| is_new[a] && b != a) {
                let times = row[a] / pivot[a];
                row.iter_mut().zip(&pivot).for_each(|(value, pivot)| *value -= times * pivot);
            }
        }
        (0..count).map(|a| if is_new[a] { rows[a][count] / rows[a][a] } else { 0.0 }).collect()
    }
}

/// How many lessons are kept: under 100 MB for the largest table.
fn memory(chances: usize) -> usize {
    (5_000_000 / chances).clamp(10, 20)
}

pub fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

/// Eight running sums, so that the processor need not wait for each addition.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        (0..8).for_each(|lane| sums[lane] += a[lane] * b[lane]);
    }
    sums.into_iter().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}
