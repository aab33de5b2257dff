//! Measures what samples cost. Reading the clock twice is a tenth of that, so frequent ones are sampled.

use super::clock;

const STRIDE: u32 = 8;
/// A sample that took longer was waiting for a processor or a collection, not working.
const MAX_SAMPLE_NANOS: u64 = 1_000_000;
/// About what the JVM spends on an event before and after our callback.
const EVENT_NANOS: u64 = 300;

pub struct Stopwatch {
    started: u64,
    /// How many samples this one is timed for; 0 if it is not timed.
    stands_for: u32,
}

impl Stopwatch {
    #[inline]
    pub fn start(is_frequent: bool, random: u32) -> Stopwatch {
        let stands_for = if is_frequent { STRIDE * u32::from(random.is_multiple_of(STRIDE)) } else { 1 };
        Stopwatch { started: if stands_for > 0 { clock::nanos() } else { 0 }, stands_for }
    }

    /// Right on average.
    #[inline]
    pub fn cost_nanos(&self) -> u64 {
        let elapsed = if self.stands_for > 0 { clock::nanos() - self.started } else { 0 };
        EVENT_NANOS + elapsed.min(MAX_SAMPLE_NANOS) * u64::from(self.stands_for)
    }
}
