//! Measures what samples cost. Reading the clock twice is a tenth of that, so frequent ones are sampled.

use super::clock;

const STRIDE: u32 = 8;
/// What a sample takes at worst, with cold caches: a base and so much a frame. One that took longer was
/// waiting for a processor or a collection, and counting that would widen the interval on a busy machine.
const MOST_IF_FAST: (u64, u64) = (10_000, 200);
const MOST_IF_TRACED: (u64, u64) = (50_000, 2_000);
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
    pub fn cost_nanos(&self, frames: usize, traced: bool) -> u64 {
        let (base, per_frame) = if traced { MOST_IF_TRACED } else { MOST_IF_FAST };
        let elapsed = if self.stands_for > 0 { clock::nanos() - self.started } else { 0 };
        EVENT_NANOS + elapsed.min(base + per_frame * frames as u64) * u64::from(self.stands_for)
    }
}
