use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread::sleep;
use std::time::Duration;

use reachability::Bytes;

use super::*;
use crate::context::GlobalOptions;

type Numbers = Vec<(Option<u64>, u64)>;

fn context(memory: u64) -> Context {
    GlobalOptions { threads: None, memory: Some(Bytes(memory)) }.start().unwrap()
}

/// The numbers from 1 to `last`, each on its own line, in batches of `size`.
fn numbers(last: u64, size: u64) -> impl Iterator<Item = Result<Numbers>> + Send {
    let batch = move |first: u64| Ok((first..=last.min(first + size - 1)).map(|n| (Some(n), n)).collect());
    (1..=last).step_by(size as usize).map(batch)
}

/// The numbers that pass `check`, and how the stream ended.
fn passing(
    batches: impl Iterator<Item = Result<Numbers>> + Send + 'static,
    keep_going: bool,
    context: &Context,
    check: impl Fn(u64) -> Result + Sync,
) -> (Vec<u64>, Option<(u8, String)>) {
    let mut all = Vec::new();
    let ended = Stream::new("numbers", batches, StreamOptions { keep_going }).fold(
        context,
        |&n, passed: &mut Vec<u64>| check(n).map(|()| passed.push(n)),
        |passed| {
            all.extend(passed);
            Ok(())
        },
    );
    (all, ended.err().map(|error| (error.status(), error.to_string())))
}

#[test]
fn results_come_in_order_however_long_they_take() {
    for size in [1, 7, 5000] {
        let (all, error) = passing(numbers(3000, size), false, &context(0), |n| {
            sleep(Duration::from_millis(if n % 1000 == 100 { 25 } else { 0 }));
            Ok(())
        });
        assert_eq!((all, error), ((1..=3000).collect(), None));
    }
}

#[test]
fn it_stops_at_the_first_failure_with_all_results_before_it() {
    let check = |n| if n >= 777 { Err(Error::failed("too large")) } else { Ok(()) };
    let (all, error) = passing(numbers(u64::MAX / 2, 100), false, &context(0), check);
    assert_eq!(all, (1..777).collect::<Vec<_>>());
    assert_eq!(error, Some((1, "numbers: line 777: too large".into())));
}

#[test]
fn keep_going_skips_failures_and_bad_input_outranks_a_limit() {
    let check = |n| if n == 2 { Err(Error::limit("hard")) } else { Ok(()) };
    let limited = passing(numbers(4, 3), true, &context(0), check);
    assert_eq!(limited, (vec![1, 3, 4], Some((3, "numbers: 1 input has no result".into()))));

    let damaged = numbers(3, 3).chain([Ok(vec![]), Err(Error::failed("damaged"))]).chain(numbers(1, 1));
    let both = passing(damaged, true, &context(0), check);
    assert_eq!(both, (vec![1, 3, 1], Some((1, "numbers: 2 inputs have no result".into()))));
}

#[test]
fn inputs_that_fit_the_budget_only_alone_all_succeed() {
    let context = context(100);
    let (all, error) = passing(numbers(21, 4), false, &context, |n| {
        let _held = context.limits.reserve(Bytes(if n == 21 { 101 } else { 60 }))?;
        sleep(Duration::from_millis(3));
        Ok(())
    });
    assert_eq!(all, (1..=20).collect::<Vec<_>>());
    let (status, message) = error.unwrap();
    assert!(status == 3 && message.contains("line 21: this needs at least 101 bytes"), "{message}");
}

#[test]
fn reading_stays_close_to_a_slow_first_input() {
    let read = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&read);
    let counted = numbers(100_000, 1).inspect(move |_| _ = counter.fetch_add(1, Ordering::SeqCst));
    passing(counted, false, &context(0), |n| {
        if n > 1 {
            return Ok(());
        }
        sleep(Duration::from_millis(50));
        Err(Error::failed("enough"))
    });
    assert!(read.load(Ordering::SeqCst) <= 4 * rayon::current_num_threads() as u64 + 1);
}
