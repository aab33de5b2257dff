//! A fixed set of buffers. Each thread keeps to one of its own, and moves on when that is full or taken.
//!
//! Buffers belong to the pool, not to threads. So memory does not grow with the number of threads, and the
//! flusher reaches the samples of a thread that has gone idle or ended.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::buffer::Buffer;
use super::handover::{Claim, Handover};
use crate::names::Names;

const MAX_BUFFERS: usize = 1024;

pub struct Pool {
    /// Emptied when the recording ends, as idle threads may hold on to the pool for long after.
    buffers: Box<[Handover<Option<Box<Buffer>>>]>,
    next_home: AtomicUsize,
    filled: AtomicUsize,
    flusher: Thread,
}

/// Where a thread looks for a buffer.
pub struct Seat {
    home: usize,
    last: usize,
}

impl Pool {
    /// To be called on the flusher thread.
    pub fn new(bytes: usize, names: &Arc<Names>, depth: usize) -> Pool {
        let count = (bytes / Buffer::bytes(depth)).clamp(2, MAX_BUFFERS);
        Pool {
            buffers: (0..count)
                .map(|_| Handover::new(Some(Box::new(Buffer::new(names.clone(), depth)))))
                .collect(),
            next_home: AtomicUsize::new(0),
            filled: AtomicUsize::new(0),
            flusher: thread::current(),
        }
    }

    pub fn seat(&self) -> Seat {
        let home = self.next_home.fetch_add(1, Relaxed) % self.buffers.len();
        Seat { home, last: home }
    }

    /// Runs `write` on a buffer with room for one more sample. None if there is no such buffer.
    #[inline]
    pub fn write<T>(&self, seat: &mut Seat, write: impl FnOnce(&mut Buffer) -> T) -> Option<T> {
        let mut claim = self.with_room(seat.last).or_else(|| self.search(seat))?;
        let buffer = claim.as_mut()?;
        buffer.reserve();
        let result = write(buffer);
        let filling_up = buffer.is_full() && self.filled.fetch_add(1, Relaxed) >= self.buffers.len() / 8;
        let crowded = buffer.names.budget.is_crowded();
        drop(claim);
        if filling_up || crowded {
            self.flusher.unpark();
        }
        Some(result)
    }

    #[inline]
    fn with_room(&self, index: usize) -> Option<Claim<'_, Option<Box<Buffer>>>> {
        self.buffers[index].claim().filter(|buffer| buffer.as_ref().is_some_and(|buffer| !buffer.is_full()))
    }

    #[cold]
    fn search(&self, seat: &mut Seat) -> Option<Claim<'_, Option<Box<Buffer>>>> {
        (seat.home..self.buffers.len()).chain(0..seat.home).find_map(|index| {
            seat.last = index;
            self.with_room(index)
        })
    }

    /// Gives the flusher each buffer in turn. One that a thread holds for longer than `patience` is left
    /// for next time.
    pub fn visit(&self, patience: Duration, mut visit: impl FnMut(&mut Option<Box<Buffer>>)) {
        self.filled.store(0, Relaxed);
        let mut waiting: Vec<_> = self.buffers.iter().collect();
        let mut deadline = None;
        loop {
            waiting.retain(|buffer| buffer.claim().map(|mut claim| visit(&mut claim)).is_none());
            if waiting.is_empty() || Instant::now() >= *deadline.get_or_insert(Instant::now() + patience) {
                return;
            }
            thread::sleep(Duration::from_micros(200));
        }
    }
}
