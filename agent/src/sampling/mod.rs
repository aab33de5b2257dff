//! What runs on the application's threads, and the state that they share with the flusher.

mod buffer;
pub mod clock;
mod exit_hook;
mod handover;
mod member;
pub mod pauses;
mod pool;
mod scales;
mod stopwatch;
mod thread;

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex};

pub use buffer::{Buffer, Ended, Row, Tally};
use foldhash::HashMap;
use heapsip_proto::options::{Options, Walker};
pub use member::Event;
use pool::Pool;
pub use thread::{ignore_this_thread, on_launch, on_sample, on_thread_end, on_thread_start};

use crate::admission::Gate;
use crate::guard::lock;
use crate::host::Host;
use crate::jvm::Jni;
use crate::memory::Shares;
use crate::names::Names;
use crate::{operations, weights};

/// Marks that may await one batch. Later ones are left out.
const MAX_MARKS: usize = 256;

/// The id of the sampler in `SAMPLER`, or 0. Threads keep their own reference and only compare this.
static ACTIVE: AtomicU64 = AtomicU64::new(0);
static SAMPLER: Mutex<Option<Arc<Sampler>>> = Mutex::new(None);

/// One per recording.
pub struct Sampler {
    id: u64,
    host: &'static Host,
    /// When the window began, on `clock::nanos`.
    origin: u64,
    walker: Walker,
    depth: usize,
    weigher_bytes: usize,
    /// What each thread had allocated when the window began, where the weights need that.
    head_starts: Mutex<HashMap<usize, u64>>,
    pub interval: AtomicU64,
    pub pool: Pool,
    pub gate: Option<Arc<Gate>>,
    dropped_samples: AtomicU64,
    dropped_bytes: AtomicU64,
    marks_set: AtomicU32,
    marks: Mutex<Vec<Checkpoint>>,
}

/// The exact counts at one moment.
pub struct Checkpoint {
    pub time: u64,
    pub mark: String,
    pub counter_bytes: Option<u64>,
    pub operations: Vec<u64>,
}

impl Sampler {
    /// `id` is not 0. To be called on the flusher thread.
    pub fn new(
        id: u64,
        host: &'static Host,
        jni: Jni<'_>,
        options: &Options,
        names: &Arc<Names>,
        gate: Option<Arc<Gate>>,
    ) -> Self {
        let is_exact =
            host.hotspot.allocation.as_ref().is_some_and(|it| it.sampler() == weights::Sampler::Exact);
        let head_starts = if is_exact { host.allocated_bytes_by_thread(jni) } else { HashMap::default() };
        Sampler {
            id,
            host,
            walker: options.walker,
            depth: options.depth,
            weigher_bytes: Shares::of(options.memory).weighers,
            head_starts: Mutex::new(head_starts),
            interval: AtomicU64::new(options.interval),
            pool: Pool::new(Shares::of(options.memory).buffers, names, options.depth),
            gate,
            dropped_samples: AtomicU64::new(0),
            dropped_bytes: AtomicU64::new(0),
            marks_set: AtomicU32::new(0),
            marks: Mutex::default(),
            origin: clock::nanos(),
        }
    }

    /// Sends the JVM's events to this sampler, or nowhere.
    pub fn activate(sampler: Option<Arc<Sampler>>) {
        let id = sampler.as_ref().map_or(0, |sampler| sampler.id);
        let ended = std::mem::replace(&mut *lock(&SAMPLER), sampler);
        ACTIVE.store(id, Release);
        if let Some(ended) = ended {
            // Idle threads may hold on to their sampler for long after.
            *lock(&ended.head_starts) = HashMap::default();
        }
    }

    pub fn active() -> Option<Arc<Sampler>> {
        (ACTIVE.load(Acquire) != 0).then(|| lock(&SAMPLER).clone())?
    }

    /// A reading of `clock::nanos` as the capture has it.
    #[inline]
    pub fn time(&self, nanos: u64) -> u64 {
        nanos.saturating_sub(self.origin) / 1000
    }

    pub fn now(&self) -> u64 {
        self.time(clock::nanos())
    }

    pub fn checkpoint(&self, jni: Jni<'_>, mark: String) -> Checkpoint {
        let counter_bytes = self.host.hotspot.counter.and_then(|counter| counter.read(jni));
        Checkpoint { time: self.now(), mark, counter_bytes, operations: operations::totals() }
    }

    /// Ends a span here. False if too many marks await the flusher.
    pub fn mark(&self, jni: Jni<'_>, name: String) -> bool {
        let checkpoint = self.checkpoint(jni, name);
        self.marks_set.fetch_add(1, Relaxed);
        let mut marks = lock(&self.marks);
        (marks.len() < MAX_MARKS).then(|| marks.push(checkpoint)).is_some()
    }

    pub fn take_marks(&self) -> Vec<Checkpoint> {
        std::mem::take(&mut lock(&self.marks))
    }

    pub fn take_dropped(&self) -> Tally {
        Tally { samples: self.dropped_samples.swap(0, Relaxed), bytes: self.dropped_bytes.swap(0, Relaxed) }
    }
}
