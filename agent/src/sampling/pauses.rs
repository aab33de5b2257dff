//! Garbage collection pauses. Their callbacks run inside the pause, where only atomics are safe.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use super::clock;

/// More than any collector makes between two batches.
const RING: usize = 2048;

static STARTED: AtomicU64 = AtomicU64::new(0);
static FINISHED: AtomicUsize = AtomicUsize::new(0);
static PAUSES: [[AtomicU64; 2]; RING] = [const { [const { AtomicU64::new(0) }; 2] }; RING];

pub fn start() {
    STARTED.store(clock::nanos(), Relaxed);
}

/// Pauses never overlap, so there is one writer at a time.
pub fn finish() {
    let (start, count) = (STARTED.swap(0, Relaxed), FINISHED.load(Relaxed));
    if start != 0 {
        PAUSES[count % RING][0].store(start, Relaxed);
        PAUSES[count % RING][1].store(clock::nanos(), Relaxed);
        FINISHED.store(count + 1, Release);
    }
}

pub struct Reader(usize);

impl Reader {
    pub fn from_now() -> Reader {
        Reader(FINISHED.load(Acquire))
    }

    /// The start and end of each pause since the last call.
    pub fn take(&mut self) -> impl Iterator<Item = [u64; 2]> + use<> {
        let end = FINISHED.load(Acquire);
        let start = std::mem::replace(&mut self.0, end).max(end.saturating_sub(RING));
        (start..end).map(|index| PAUSES[index % RING].each_ref().map(|time| time.load(Relaxed)))
    }
}
