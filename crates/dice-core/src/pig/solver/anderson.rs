//! Anderson acceleration, which speeds up a fixed-point iteration.
//!
//! The *residual* of a sweep is its result minus what it assumed. Least squares finds the
//! combination of recent sweeps whose residuals come closest to cancelling, and the same
//! combination of their results is assumed next.

use std::collections::VecDeque;

/// The state of one accelerated iteration.
#[derive(Default)]
pub(super) struct Anderson {
    previous: Option<Iterate>,
    /// The newest first.
    differences: VecDeque<Difference>,
}

/// What one sweep gave.
struct Iterate {
    result: Vec<f64>,
    residual: Vec<f64>,
}

/// One sweep minus the sweep before it.
struct Difference {
    result: Vec<f64>,
    residual: Vec<f64>,
    /// The dot product of `residual` with itself, and then with that of each older difference.
    dot_products: Vec<f64>,
}

impl Anderson {
    /// What to assume next, after a sweep with this result and residual.
    pub(super) fn extrapolate(&mut self, result: Vec<f64>, residual: Vec<f64>) -> Vec<f64> {
        let latest = Iterate { result, residual };
        if let Some(previous) = self.previous.take() {
            self.add_difference(&latest, &previous);
        }
        let mut next = latest.result.clone();
        for (difference, weight) in self.differences.iter().zip(self.weights(&latest.residual)) {
            for (value, step) in next.iter_mut().zip(&difference.result) {
                *value -= weight * step;
            }
        }
        self.previous = Some(latest);
        next
    }

    /// About the multiplications in one [`extrapolate`](Self::extrapolate) of this many values.
    pub(super) fn work(values: usize) -> usize {
        values * (2 * window_size(values) + 4)
    }

    fn add_difference(&mut self, latest: &Iterate, previous: &Iterate) {
        self.differences.truncate(window_size(latest.result.len()) - 1);
        let result = difference(&latest.result, &previous.result);
        let residual = difference(&latest.residual, &previous.residual);
        let mut dot_products = vec![dot(&residual, &residual)];
        dot_products.extend(self.differences.iter().map(|older| dot(&residual, &older.residual)));
        self.differences.push_front(Difference { result, residual, dot_products });
    }

    /// The weights with which the differences best cancel `residual`: the normal equations of
    /// least squares, solved by Gauss-Jordan elimination.
    fn weights(&self, residual: &[f64]) -> Vec<f64> {
        /// A pivot that has shrunk by this factor shows a linearly dependent difference.
        const DEPENDENT: f64 = 1e-12;
        let count = self.differences.len();
        let gram = |a: usize, b: usize| self.differences[a.min(b)].dot_products[a.abs_diff(b)];
        let equation = |a: usize| {
            let right_side = dot(&self.differences[a].residual, residual);
            (0..count).map(|b| gram(a, b)).chain([right_side]).collect()
        };
        let mut rows: Vec<Vec<f64>> = (0..count).map(equation).collect();

        let mut independent = Vec::new();
        for pivot in 0..count {
            if rows[pivot][pivot] > DEPENDENT * gram(pivot, pivot) {
                eliminate_column(&mut rows, pivot);
                independent.push(pivot);
            }
        }
        let mut weights = vec![0.0; count];
        for pivot in independent {
            weights[pivot] = rows[pivot][count] / rows[pivot][pivot];
        }
        weights
    }
}

/// Subtracts the pivot's row from every other, so that only it has a value in the pivot's column.
fn eliminate_column(rows: &mut [Vec<f64>], pivot: usize) {
    let pivot_row = rows[pivot].clone();
    for (_, row) in rows.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
        let factor = row[pivot] / pivot_row[pivot];
        for (value, pivot_value) in row.iter_mut().zip(&pivot_row) {
            *value -= factor * pivot_value;
        }
    }
}

/// How many differences are kept. Each takes 16 bytes a value, so the largest game needs 80 MB.
fn window_size(values: usize) -> usize {
    (5_000_000 / values).clamp(10, 20)
}

/// `a - b`, value by value.
pub(super) fn difference(a: &[f64], b: &[f64]) -> Vec<f64> {
    a.iter().zip(b).map(|(a, b)| a - b).collect()
}

/// The dot product. It keeps several sums, so that the processor need not wait for each addition.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    const LANES: usize = 8;
    let (a_chunks, a_rest) = a.as_chunks::<LANES>();
    let (b_chunks, b_rest) = b.as_chunks::<LANES>();
    let mut sums = [0.0; LANES];
    for (a, b) in a_chunks.iter().zip(b_chunks) {
        for lane in 0..LANES {
            sums[lane] += a[lane] * b[lane];
        }
    }
    let rest = a_rest.iter().zip(b_rest).map(|(a, b)| a * b);
    sums.into_iter().chain(rest).sum()
}
