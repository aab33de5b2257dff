//! Operations by label. Threads count in different stripes, so that they do not contend for a cache line.

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::LABELS;

const STRIPES: usize = 32;

pub struct Counts([[AtomicU64; LABELS]; STRIPES]);

impl Counts {
    pub const fn new() -> Counts {
        Counts([const { [const { AtomicU64::new(0) }; LABELS] }; STRIPES])
    }

    #[inline]
    pub fn add(&self, label: u32, operations: u64) {
        if operations > 0 {
            self.0[stripe()][label as usize % LABELS].fetch_add(operations, Relaxed);
        }
    }

    /// Of the first `labels` labels.
    pub fn totals(&self, labels: usize) -> Vec<u64> {
        let total = |label: usize| {
            self.0.iter().fold(0, |sum, stripe| stripe[label].load(Relaxed).saturating_add(sum))
        };
        (0..labels).map(total).collect()
    }
}

#[inline]
fn stripe() -> usize {
    static THREADS: AtomicUsize = AtomicUsize::new(0);
    thread_local!(static STRIPE: Cell<Option<usize>> = const { Cell::new(None) });
    STRIPE.with(|stripe| {
        let own = stripe.get().unwrap_or_else(|| THREADS.fetch_add(1, Relaxed) % STRIPES);
        stripe.set(Some(own));
        own
    })
}
