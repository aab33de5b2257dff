//! A thread's weigher, of which there are only as many as the memory cap has room for.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::weights::{Reading, Start, Weigher, Weight};

/// Threads keep theirs between recordings, so this counts for the whole process.
static WEIGHERS: AtomicUsize = AtomicUsize::new(0);

pub struct Scales {
    /// Without one, the thread's samples get the textbook weight.
    weigher: Option<Box<Weigher>>,
    interval: u64,
}

impl Scales {
    /// Takes the arguments of `Weigher::new`, and the bytes that all weighers may take.
    pub fn new(interval: u64, start: Start, budget: usize) -> Scales {
        let admit = |count: usize| (count < budget / size_of::<Weigher>()).then_some(count + 1);
        let admitted = WEIGHERS.fetch_update(Relaxed, Relaxed, admit).is_ok();
        Scales { weigher: admitted.then(|| Box::new(Weigher::new(interval, start))), interval }
    }

    /// The interval that the running gap was drawn with, and the thread's count then.
    pub fn running_gap(&self) -> (u64, u64) {
        (self.interval, self.weigher.as_ref().map_or(0, |weigher| weigher.gap_start()))
    }

    #[inline]
    pub fn weigh(&mut self, size: u64, interval: u64, reading: Option<Reading>) -> Weight {
        let drawn_with = std::mem::replace(&mut self.interval, interval);
        match &mut self.weigher {
            Some(weigher) => weigher.weigh(size, interval, reading),
            None => Weigher::new(drawn_with, Start::UNKNOWN).weigh(size, interval, None),
        }
    }
}

impl Drop for Scales {
    fn drop(&mut self) {
        WEIGHERS.fetch_sub(usize::from(self.weigher.is_some()), Relaxed);
    }
}
