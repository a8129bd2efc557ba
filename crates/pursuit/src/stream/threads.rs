//! The threads of a stream: its reader, rayon's pool, and the caller between them.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use super::Batch;
use super::piece::Piece;
use super::schedule::{Read, Schedule};
use crate::context::Context;
use crate::error::{Error, Result};

/// How far reading may run ahead of the results taken, which is what bounds the memory.
const BATCHES_PER_THREAD: usize = 4;
/// A thread's next piece waits in the pool while it works, so that it is never idle.
const PIECES_PER_THREAD: usize = 2;

/// What the caller waits for. A panic is passed on, or it would wait for ever.
enum Event<B> {
    Read(Read<B>),
    /// Results have a channel of their own, as they may borrow and the reader must not.
    PieceFinished,
    Panicked(Box<dyn Any + Send>),
}

/// Calls `take` in input order with each tally, and the failure that follows it if there is one.
pub(super) fn run<B: Batch, T: Default + Send>(
    batches: impl Iterator<Item = Result<B>> + Send + 'static,
    context: &Context,
    work: &(impl Fn(B::Item<'_>, &mut T) -> Result + Sync),
    mut take: impl FnMut(T, Option<Error>) -> Result,
) -> Result {
    let threads = rayon::current_num_threads();
    let (notify, events) = mpsc::channel();
    let (send_result, results) = mpsc::channel();
    let mut schedule = Schedule::new(start_reader(batches, threads * BATCHES_PER_THREAD, notify.clone())?);
    let run_piece = &|index, piece: Piece<B>| {
        let ran = panic::catch_unwind(AssertUnwindSafe(|| {
            if !context.cancel.is_cancelled() {
                let _ = send_result.send((index, piece.run(work)));
            }
        }));
        let _ = notify.send(ran.map_or_else(Event::Panicked, |()| Event::PieceFinished));
    };

    rayon::in_place_scope_fifo(|scope| {
        loop {
            while let Some((tally, failure)) = schedule.next_in_order(work) {
                take(tally, failure).inspect_err(|_| context.cancel.cancel())?;
            }
            if schedule.is_over() {
                return Ok(());
            }
            while let Some((index, piece)) = schedule.next_to_run(threads * PIECES_PER_THREAD) {
                scope.spawn_fifo(move |_| run_piece(index, piece));
            }
            match events.recv() {
                Ok(Event::Read(read)) => schedule.add(read),
                Ok(Event::Panicked(payload)) => panic::resume_unwind(payload),
                _ => results.try_iter().for_each(|(index, finished)| schedule.finish(index, finished)),
            }
        }
    })
}

/// The thread is never joined: after a failure it may be waiting for input that will not come.
fn start_reader<B: Batch>(
    mut batches: impl Iterator<Item = Result<B>> + Send + 'static,
    ahead: usize,
    notify: Sender<Event<B>>,
) -> Result<Receiver<()>> {
    let (ask, permits) = mpsc::sync_channel(ahead);
    let mut read_one = move || match batches.next() {
        Some(Ok(batch)) => Read::Batch(Piece { range: 0..batch.count(), batch: Arc::new(batch) }),
        Some(Err(error)) => Read::Failed(error),
        None => Read::End,
    };
    // Parsers of nested formats recurse, and expect the stack of a main thread.
    thread::Builder::new().stack_size(8 << 20).spawn(move || {
        while ask.send(()).is_ok() {
            let event = panic::catch_unwind(AssertUnwindSafe(&mut read_one))
                .map_or_else(Event::Panicked, Event::Read);
            let is_last = matches!(event, Event::Read(Read::End) | Event::Panicked(_));
            if notify.send(event).is_err() || is_last {
                break;
            }
        }
    })?;
    Ok(permits)
}
