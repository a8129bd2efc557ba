//! Hands out pieces, and puts their results back in order.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;

use reachability::LimitError;

use super::piece::{Finished, Piece};
use super::{Batch, Stream};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::output::progress;

/// How far reading may run ahead of the results taken, which is what bounds the memory.
const BATCHES_PER_THREAD: usize = 4;
/// A thread's next piece waits in the pool while it works, so that it is never idle.
const PIECES_PER_THREAD: usize = 2;

/// The number of an input in the stream, from 0.
type Index = u64;

enum Read<B> {
    Batch(Piece<B>),
    Failed(Error),
    End,
}

/// What the scheduler waits for. A panic is passed on, or it would wait for ever.
enum Event<B> {
    Read(Read<B>),
    PieceFinished,
    Panicked(Box<dyn std::any::Any + Send>),
}

enum Done<B, T> {
    Piece(Finished<B, T>),
    Unreadable(Error),
}

struct Schedule<B, T> {
    waiting: BTreeMap<Index, Piece<B>>,
    running: usize,
    done: BTreeMap<Index, Done<B, T>>,
    read: Index,
    taken: Index,
    all_read: bool,
    piece_size: usize,
    /// The reader puts one in for each batch, and stops while it is full.
    permits: Receiver<()>,
    /// Where each batch that is held ends.
    batch_ends: std::collections::VecDeque<Index>,
}

pub(super) fn run<B: Batch, T: Default + Send>(
    stream: Stream<B>,
    context: &Context,
    work: &(impl Fn(B::Item<'_>, &mut T) -> Result + Sync),
    mut take: impl FnMut(T) -> Result,
) -> Result {
    let threads = rayon::current_num_threads();
    let (notify, events) = mpsc::channel();
    let (send_result, results) = mpsc::channel();
    let permits = start_reader(stream.batches, threads * BATCHES_PER_THREAD, notify.clone())?;
    let mut schedule = Schedule::new(permits);
    let mut failures =
        Failures { name: stream.name, keep_going: stream.options.keep_going, count: 0, worst: None };

    rayon::in_place_scope_fifo(|scope| {
        let mut drive = || loop {
            while let Some((tally, error)) = schedule.next_in_order(work) {
                take(tally)?;
                error.map_or(Ok(()), |error| failures.add(error))?;
            }
            if schedule.all_read && schedule.taken == schedule.read {
                return Ok(());
            }
            while let Some((index, piece)) = schedule.next_to_run(threads * PIECES_PER_THREAD) {
                let (notify, send_result) = (notify.clone(), send_result.clone());
                scope.spawn_fifo(move |_| {
                    let ran = panic::catch_unwind(AssertUnwindSafe(|| {
                        if !context.cancel.is_cancelled() {
                            let _ = send_result.send((index, piece.run(work)));
                        }
                    }));
                    let _ = notify.send(ran.map_or_else(Event::Panicked, |()| Event::PieceFinished));
                });
            }
            match events.recv() {
                Ok(Event::Read(read)) => schedule.add(read),
                Ok(Event::Panicked(payload)) => panic::resume_unwind(payload),
                _ => results.try_iter().for_each(|(index, finished)| schedule.finish(index, finished)),
            }
        };
        drive().inspect_err(|_: &Error| context.cancel.cancel())
    })?;
    failures.summary()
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

impl<B: Batch, T: Default> Schedule<B, T> {
    fn new(permits: Receiver<()>) -> Self {
        Self {
            waiting: BTreeMap::new(),
            running: 0,
            done: BTreeMap::new(),
            read: 0,
            taken: 0,
            all_read: false,
            piece_size: 1,
            permits,
            batch_ends: [].into(),
        }
    }

    fn add(&mut self, read: Read<B>) {
        let index = self.read;
        match read {
            Read::Batch(piece) if piece.range.is_empty() => {}
            Read::Batch(piece) => {
                self.read += piece.range.len() as Index;
                self.waiting.insert(index, piece);
            }
            Read::Failed(error) => {
                self.read += 1;
                self.done.insert(index, Done::Unreadable(error));
            }
            Read::End => self.all_read = true,
        }
        self.batch_ends.push_back(self.read);
        self.release_batches();
    }

    fn release_batches(&mut self) {
        while self.batch_ends.pop_front_if(|&mut end| end <= self.taken).is_some() {
            let _ = self.permits.try_recv();
        }
    }

    fn next_to_run(&mut self, most_running: usize) -> Option<(Index, Piece<B>)> {
        if self.running >= most_running || self.next_needs_whole_budget() {
            return None;
        }
        let (index, mut piece) = self.waiting.pop_first()?;
        if let Some(rest) = piece.split_off(self.piece_size) {
            self.waiting.insert(index + piece.range.len() as Index, rest);
        }
        self.running += 1;
        Some((index, piece))
    }

    fn finish(&mut self, index: Index, mut finished: Finished<B, T>) {
        self.running -= 1;
        self.piece_size = finished.next_size();
        if let Some(rest) = finished.rest.take() {
            self.waiting.insert(index + finished.tried.range.len() as Index, rest);
        }
        self.done.insert(index, Done::Piece(finished));
    }

    /// The tally of the next inputs if they are done, and the failure that follows them if there is one.
    fn next_in_order(&mut self, work: &impl Fn(B::Item<'_>, &mut T) -> Result) -> Option<(T, Option<Error>)> {
        let retry = self.next_needs_whole_budget();
        if retry && self.running > 0 {
            return None;
        }
        let (count, tally, error) = match self.done.remove(&self.taken)? {
            Done::Unreadable(error) => (1, T::default(), Some(error)),
            Done::Piece(Finished { tried, mut tally, mut error, .. }) => {
                if retry {
                    error = tried.retry_last(work, &mut tally).err();
                }
                (tried.range.len(), tally, error)
            }
        };
        self.taken += count as Index;
        self.release_batches();
        progress::add_inputs(count);
        Some((tally, error))
    }

    /// Whether the next failure may be due only to the memory that other inputs held at the time.
    fn next_needs_whole_budget(&self) -> bool {
        let Some(Done::Piece(Finished { error: Some(error), .. })) = self.done.get(&self.taken) else {
            return false;
        };
        let had_company = self.read > 1 && rayon::current_num_threads() > 1;
        had_company
            && match error.limit_reached() {
                // The others held at most the budget, so past twice that there is no hope.
                Some(&LimitError::Memory { needed, budget }) => needed <= budget * 2,
                Some(LimitError::Allocation { .. }) => true,
                _ => false,
            }
    }
}

struct Failures {
    name: String,
    keep_going: bool,
    count: u64,
    /// Bad input outranks a limit: more memory would not mend it.
    worst: Option<u8>,
}

impl Failures {
    fn add(&mut self, error: Error) -> Result {
        let error = error.in_file(&self.name);
        if !self.keep_going {
            return Err(error);
        }
        error.report();
        self.count += 1;
        self.worst = self.worst.into_iter().chain([error.status()]).min();
        Ok(())
    }

    fn summary(self) -> Result {
        let cause =
            format!("{} input{} no result", self.count, if self.count == 1 { " has" } else { "s have" });
        match self.worst {
            None => Ok(()),
            Some(3) => Err(Error::limit(cause).in_file(self.name)),
            Some(_) => Err(Error::failed(cause).in_file(self.name)),
        }
    }
}
