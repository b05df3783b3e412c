//! The crate's one thread pool: numbered jobs, shared among scoped threads.
//!
//! Each thread takes the lowest-numbered job that no thread has started. The calling thread works
//! too, so everything still gets done if the system refuses to start another. A panic in a job is
//! passed on to the caller.

use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::{Threads, sort};

/// Applies `function` to every item, on up to `threads` threads. The results are in the items'
/// order.
pub(crate) fn map<T: Sync, R: Send>(
    items: &[T],
    threads: Threads,
    function: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let Ok(results) = try_map(items, threads, |item| Ok::<R, Infallible>(function(item)));
    results
}

/// Applies `function` to the items, on up to `threads` threads, until it fails for one. The results
/// are in the items' order.
///
/// # Errors
///
/// That of the first item for which `function` fails.
pub fn try_map<T: Sync, R: Send, E: Send>(
    items: &[T],
    threads: Threads,
    function: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let finished = Mutex::new(Vec::with_capacity(items.len()));
    try_for_each(0..items.len() as u64, threads, |index| {
        let result = function(&items[index as usize])?;
        lock(&finished).push((index, result));
        Ok(())
    })?;
    let mut finished = finished.into_inner().unwrap_or_else(PoisonError::into_inner);
    sort::by_key(&mut finished, |&(index, _)| index);
    Ok(finished.into_iter().map(|(_, result)| result).collect())
}

/// Runs `job` with each number, on up to `threads` threads, and starts no more once one fails.
///
/// The error is that of the lowest number that fails, on any number of threads: jobs start in
/// order, and every job that has started is finished.
pub(crate) fn try_for_each<E: Send>(
    numbers: Range<u64>,
    threads: Threads,
    job: impl Fn(u64) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let next = AtomicU64::new(numbers.start);
    let errors = Mutex::new(Vec::new());
    let take_jobs = || {
        loop {
            let number = next.fetch_add(1, Ordering::Relaxed);
            if number >= numbers.end {
                return;
            }
            if let Err(error) = job(number) {
                next.fetch_max(numbers.end, Ordering::Relaxed);
                lock(&errors).push((number, error));
            }
        }
    };
    let jobs = numbers.end.saturating_sub(numbers.start);
    run_on_threads(useful_threads(threads).min(jobs), &take_jobs);

    let errors = errors.into_inner().unwrap_or_else(PoisonError::into_inner);
    match errors.into_iter().min_by_key(|&(number, _)| number) {
        Some((_, error)) => Err(error),
        None => Ok(()),
    }
}

/// Locks a mutex even if a job panicked while holding it. That panic is passed on in any case.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// More threads than cores only cost memory. A few are always granted, which saves asking the
/// system for its cores, and lets a test use several threads on any machine.
fn useful_threads(requested: Threads) -> u64 {
    const ALWAYS_GRANTED: u64 = 4;
    if requested.get() <= ALWAYS_GRANTED {
        return requested.get();
    }
    requested.min(Threads::all_cores()).get().max(ALWAYS_GRANTED)
}

/// Runs `work` once on each of `count` threads, one of which is the calling thread.
fn run_on_threads(count: u64, work: &(dyn Fn() + Sync)) {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
        let workers: Vec<_> = (1..count).filter_map(spawn).collect();
        work();
        for worker in workers {
            if let Err(payload) = worker.join() {
                panic::resume_unwind(payload);
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_the_items() {
        let items: Vec<u64> = (0..1000).collect();
        let squares: Vec<u64> = items.iter().map(|item| item * item).collect();
        for threads in [1, 3, 1024] {
            let threads = Threads::new(threads).unwrap();
            assert_eq!(map(&items, threads, |item| item * item), squares);
            assert_eq!(map(&items[..0], threads, |item| item * item), [0u64; 0]);
        }
    }

    #[test]
    fn the_first_failure_is_returned_and_stops_the_rest() {
        for threads in [1, 4] {
            let job = |number| if number >= 500 { Err(number) } else { Ok(()) };
            assert_eq!(try_for_each(0..1 << 60, Threads::new(threads).unwrap(), job), Err(500));
        }
    }

    #[test]
    #[should_panic(expected = "job 7")]
    fn a_panic_reaches_the_caller() {
        let items: Vec<u32> = (0..100).collect();
        map(&items, Threads::of::<4>(), |&item| assert!(item != 7, "job 7"));
    }
}
