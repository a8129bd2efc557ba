//! Which piece runs next, and which result is due.

use std::collections::{BTreeMap, VecDeque};
use std::sync::mpsc::Receiver;

use super::Batch;
use super::piece::{Finished, Piece};
use crate::error::{Error, Result};
use crate::output::progress;

/// The number of an input in the stream, from 0.
pub(super) type Index = u64;

pub(super) enum Read<B> {
    Batch(Piece<B>),
    Failed(Error),
    End,
}

enum Done<B, T> {
    Piece(Finished<B, T>),
    Unreadable(Error),
}

pub(super) struct Schedule<B, T> {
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
    batch_ends: VecDeque<Index>,
}

impl<B: Batch, T: Default> Schedule<B, T> {
    pub(super) fn new(permits: Receiver<()>) -> Self {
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

    pub(super) fn add(&mut self, read: Read<B>) {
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

    pub(super) fn is_over(&self) -> bool {
        self.all_read && self.taken == self.read
    }

    fn release_batches(&mut self) {
        while self.batch_ends.pop_front_if(|&mut end| end <= self.taken).is_some() {
            let _ = self.permits.try_recv();
        }
    }

    pub(super) fn next_to_run(&mut self, most_running: usize) -> Option<(Index, Piece<B>)> {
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

    pub(super) fn finish(&mut self, index: Index, mut finished: Finished<B, T>) {
        self.running -= 1;
        self.piece_size = finished.next_size();
        if let Some(rest) = finished.rest.take() {
            self.waiting.insert(index + finished.tried.range.len() as Index, rest);
        }
        self.done.insert(index, Done::Piece(finished));
    }

    /// The tally of the next inputs if they are done, and the failure that follows them if there is one.
    pub(super) fn next_in_order(
        &mut self,
        work: &impl Fn(B::Item<'_>, &mut T) -> Result,
    ) -> Option<(T, Option<Error>)> {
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
        had_company && error.may_fit_alone()
    }
}
