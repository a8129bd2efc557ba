//! Sharing tasks among threads. Each thread takes one task at a time, so list the largest first.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use crate::cell::Cell;

/// Work on fewer bytes than this is done before another thread would wake.
const BYTES_WORTH_SHARING: usize = 1 << 20;

/// How many threads to use for work that touches so many bytes. Small work does not even start them.
#[inline]
pub(crate) fn threads_for(bytes: usize) -> usize {
    if bytes < BYTES_WORTH_SHARING { 1 } else { rayon::current_num_threads() }
}

/// Runs `work` on every task: in order or, if they touch enough `bytes` between them, on all threads.
#[inline]
pub(crate) fn for_each<T: Send>(
    bytes: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    work: impl Fn(T) + Send + Sync,
) {
    for_each_with(bytes, tasks, || (), |(), task| work(task));
}

/// The same, with each thread making its own `scratch`.
#[inline]
pub(crate) fn for_each_with<T: Send, S>(
    bytes: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    scratch: impl Fn() -> S + Send + Sync,
    work: impl Fn(&mut S, T) + Send + Sync,
) {
    if tasks.len() > 1 && threads_for(bytes) > 1 {
        tasks.par_bridge().for_each_init(|| None, |own, task| work(own.get_or_insert_with(&scratch), task));
    } else {
        let mut own = scratch();
        tasks.for_each(|task| work(&mut own, task));
    }
}

/// Runs `work` on every task, with a thread for each of the `workers`.
pub(crate) fn for_each_on<T, W: Send>(
    workers: &mut [W],
    tasks: impl Iterator<Item = T> + Send,
    work: impl Fn(&mut W, T) + Sync,
) {
    let tasks = Mutex::new(tasks);
    let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
    let run = |worker: &mut W| std::iter::from_fn(next).for_each(|task| work(worker, task));
    match workers {
        [only] => run(only),
        several => several.par_iter_mut().with_max_len(1).for_each(run),
    }
}

/// Zeroes `cells`.
pub(crate) fn clear<C: Cell>(cells: &mut [C]) {
    const CHUNK_BYTES: usize = 1 << 18;
    for_each(size_of_val(cells), cells.chunks_mut(CHUNK_BYTES / size_of::<C>()), |chunk| chunk.fill(C::ZERO));
}
