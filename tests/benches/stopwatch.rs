//! Times jobs fairly on a machine whose speed varies.

use std::time::Instant;

/// The best time of each job, in seconds. The jobs take turns, so a slow period affects them all.
pub fn best_times<const N: usize>(rounds: u32, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..rounds {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}
