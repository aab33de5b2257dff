//! How many bytes a sample stands for.

use crate::hotspot::{CurrentThread, HotSpot};

#[derive(Clone, Copy)]
pub struct Weight {
    pub bytes: f64,
    pub variance: f64,
}

/// One per platform thread and recording.
pub struct Weigher {
    /// A thread draws its next gap before the callback, so the last sample's interval is the one that counts.
    interval: u64,
}

/// As `Jvm.sampler` spells it.
pub fn sampler_name(_hotspot: &HotSpot) -> &'static str {
    "memoryless"
}

impl Weigher {
    /// Made at the thread's first sample. `born_in_window` says that it started during this recording.
    pub fn new(interval: u64, _born_in_window: bool) -> Weigher {
        Weigher { interval }
    }

    /// `interval` is the one in force now.
    #[inline]
    pub fn weigh(
        &mut self,
        size: u64,
        interval: u64,
        _hotspot: &HotSpot,
        _thread: Option<CurrentThread<'_>>,
    ) -> Weight {
        let size = size as f64;
        let chance = -(-size / std::mem::replace(&mut self.interval, interval) as f64).exp_m1();
        let bytes = size / chance;
        Weight { bytes, variance: bytes * (bytes - size) }
    }
}
