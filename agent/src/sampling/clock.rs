//! The system's clocks, in nanoseconds.

use rustix::time::{ClockId, clock_gettime};

#[inline]
pub fn nanos() -> u64 {
    read(ClockId::Monotonic)
}

/// Moves in steps of a few milliseconds, and is several times cheaper to read.
#[inline]
pub fn coarse_nanos() -> u64 {
    read(ClockId::MonotonicCoarse)
}

#[inline]
pub fn read(clock: ClockId) -> u64 {
    let time = clock_gettime(clock);
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}
