//! The first sample of a thread that ran before the window.
//!
//! The JVM first looks at such a thread when an allocation takes the slow path, and charges that object with bytes
//! from before the window. They raise its chance and must not count.
//!
//! JDK 25 charges all bytes since the gap began. With probability `q = 1 - e^-a`, for `a` intervals of them, the gap
//! has run out and the first look forces a sample. Otherwise the first sample is an ordinary one. Nothing tells the
//! two apart but the bytes `x` that the thread has allocated in the window by then. A forced sample is the only
//! witness of those, and stands for `x / q` beside itself. For an ordinary one that mostly exceeds the ordinary
//! weight, so the smaller of the two serves both.

use super::{Place, Reading, Sampler, chance};

/// Where the gap began that was running when a thread entered the window. Amounts are of the thread's own count.
#[derive(Clone, Copy)]
pub enum Start {
    /// At the thread's start, inside the window.
    Born,
    Earlier {
        /// At its last sample in an earlier window, or 0.
        gap: u64,
        window: Option<u64>,
    },
}

impl Start {
    pub const UNKNOWN: Start = Start::Earlier { gap: 0, window: None };
}

pub fn weigh(size: f64, mean: f64, start: Start, reading: &Reading) -> f64 {
    let exposed_for = |bytes: f64| size / chance(bytes.max(size) / mean);
    match (reading.sampler, reading.place, start) {
        (Sampler::Exact, _, Start::Earlier { gap, window }) => {
            let unseen = window.map_or(0.0, |window| {
                let overdue = chance(window.saturating_sub(gap) as f64 / mean);
                (reading.allocated - size - window as f64).max(0.0) / overdue.max(f64::EPSILON)
            });
            (exposed_for(reading.allocated - gap as f64) + unseen).min(exposed_for(size))
        }
        (_, Place::Refill, _) => exposed_for(size + reading.tlab.charge),
        _ => exposed_for(size),
    }
}
