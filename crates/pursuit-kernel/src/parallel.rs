use rayon::prelude::*;

/// Work on fewer bytes than this is done before another thread would wake.
const BYTES_WORTH_SHARING: usize = 1 << 20;

/// Runs `work` on every task, in order or, if they touch enough `bytes` between them, on all threads.
///
/// Each thread makes its own `scratch`, and takes one task at a time.
#[inline]
pub(crate) fn for_each<T: Send, S>(
    bytes: usize,
    tasks: impl ExactSizeIterator<Item = T> + Send,
    scratch: impl Fn() -> S + Send + Sync,
    work: impl Fn(&mut S, T) + Send + Sync,
) {
    if bytes >= BYTES_WORTH_SHARING && tasks.len() > 1 && rayon::current_num_threads() > 1 {
        tasks.par_bridge().for_each_init(|| None, |own, task| work(own.get_or_insert_with(&scratch), task));
    } else {
        let mut own = scratch();
        tasks.for_each(|task| work(&mut own, task));
    }
}
