//! How many bytes a sample stands for.
//!
//! A thread draws exponential gaps of mean `T` and samples the object in which a gap ends. An object of `s`
//! bytes is then sampled with probability `p = 1 - e^(-s/T)`, and the weight `s/p` makes every sum unbiased.
//!
//! Before JDK 25 the countdown does not follow the bytes once objects go outside the TLAB, so `p` is
//! something else. `shadow` and `refill` derive it from the thread's state, and `disarming` adds what is
//! peculiar to JDK 11. None of this touches a JVM: `simulator` stands in for one in the tests.

mod disarming;
mod first;
mod gap;
mod reading;
mod refill;
mod shadow;
#[cfg(test)]
mod simulator;
#[cfg(test)]
mod tests;

pub use first::Start;
pub use reading::{Place, Reading, Sampler, Tlab};

use disarming::Disarming;
use gap::Gap;
use shadow::Shadows;

/// About how many of a thread's latest gaps `Weigher::pace` averages.
const PACE_MEMORY: f64 = 64.0;
/// HotSpot's generator has 26 bits, so it draws no gap above 26 ln 2 intervals.
const LONGEST_GAP: f64 = 18.1;
/// The JVM rounds a sample point to a whole word.
const ROUNDING: f64 = 8.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Weight {
    pub bytes: f64,
    /// What the sample adds to the variance of a sum that includes it.
    pub variance: f64,
    /// Bytes that ran on after the thread's gap had ended: the JVM took samples that it did not report, as it
    /// does while it mounts or unmounts a virtual thread. They are no part of `bytes`.
    pub withheld: f64,
}

/// Weighs the samples of one platform thread in one window, all of them and in order.
#[derive(Clone, Copy)]
pub struct Weigher {
    /// The interval that the running gap was drawn with.
    interval: f64,
    /// The mean of recent gaps, in intervals. All threads share one generator, and each new thread reseeds it
    /// with much the same number, so beside short-lived threads the gaps can be far from their stated mean.
    pace: f64,
    start: Start,
    /// None if the running gap began before the window.
    previous: Option<Reading>,
    /// Of recent bytes that went unsampled, the share outside TLABs.
    outside_share: f64,
    shadows: Shadows,
    disarming: Disarming,
}

impl Weigher {
    /// `interval` was in force when the thread started, or at its last sample in an earlier window.
    pub fn new(interval: u64, start: Start) -> Weigher {
        Weigher {
            interval: interval as f64,
            pace: 1.0,
            start,
            previous: matches!(start, Start::Born).then(Reading::default),
            outside_share: 0.0,
            shadows: Shadows::default(),
            disarming: Disarming::default(),
        }
    }

    /// The thread's count at its last sample, or 0.
    pub fn gap_start(&self) -> u64 {
        match (self.previous, self.start) {
            (Some(previous), _) => previous.allocated as u64,
            (None, Start::Earlier { gap, .. }) => gap,
            (None, Start::Born) => 0,
        }
    }

    /// `interval` is in force now: the JVM has just drawn the next gap with it. Without a reading the weight
    /// is the textbook one.
    #[inline]
    pub fn weigh(&mut self, size: u64, interval: u64, reading: Option<Reading>) -> Weight {
        let (size, mean) = (size as f64, (self.interval * self.pace).max(1.0));
        let bytes = match (self.previous, &reading) {
            (Some(previous), Some(reading)) => self.weigh_next(size, mean, &previous, reading),
            (None, Some(reading)) => first::weigh(size, mean, self.start, reading),
            (_, None) => size / chance(size / mean),
        };
        let withheld =
            self.previous.zip(reading).map_or(0.0, |(previous, now)| withheld(size, &previous, &now));
        let bytes = bytes.max(size);
        // A first sample may have been certain, but the site's other objects were not.
        let usual = if self.previous.is_none() { size / chance(size / mean) } else { bytes };
        (self.previous, self.interval) = (reading, interval as f64);
        let disarming = reading.is_some_and(|reading| reading.sampler == Sampler::Disarming);
        let doubt = if disarming { disarming::VARIANCE_FACTOR } else { 1.0 };
        Weight { bytes, variance: doubt * bytes * (usual - size), withheld }
    }

    fn weigh_next(&mut self, size: f64, mean: f64, previous: &Reading, reading: &Reading) -> f64 {
        if reading.sampler == Sampler::Exact {
            // A later JDK may keep something else in the field, so trust only a gap that ends in this object.
            let end = reading.allocated - previous.allocated;
            if (end - size - ROUNDING..=end + ROUNDING).contains(&previous.next_gap) {
                self.keep_pace(previous);
            }
            return size / chance(size / mean);
        }
        let gap = Gap::between(previous, reading, size, self.outside_share);
        if !gap.collected {
            let surprise = gap.outside - self.outside_share * (gap.bytes - size);
            self.outside_share = (self.outside_share + surprise / (32.0 * mean)).clamp(0.0, 1.0);
        }
        let weight = if reading.place == Place::Refill {
            self.shadows = Shadows::default();
            size / chance(refill::exposure(&gap) / mean)
        } else {
            self.shadows.weigh(&gap, mean)
        };
        if !self.disarming.shortened_the_gap(mean) {
            self.keep_pace(previous);
        }
        if reading.sampler == Sampler::Disarming { self.disarming.adjust(weight, &gap, mean) } else { weight }
    }

    /// Comes after the weight, which would be biased by knowing the gap that chose its own sample.
    fn keep_pace(&mut self, previous: &Reading) {
        // A thread's very first gap was never read.
        if previous.allocated > 0.0 {
            self.pace += ((previous.next_gap / self.interval).min(LONGEST_GAP) - self.pace) / PACE_MEMORY;
        }
    }
}

/// Under a biased sampler, bytes outside the TLAB also lengthen a gap, and then there is no telling.
fn withheld(size: f64, previous: &Reading, reading: &Reading) -> f64 {
    let overrun = reading.allocated - size - previous.allocated - previous.next_gap;
    if overrun <= ROUNDING || previous.allocated == 0.0 {
        return 0.0;
    }
    let stayed_inside = || {
        let gap = Gap::between(previous, reading, size, 0.0);
        reading.place != Place::Outside && gap.outside == 0.0 && gap.bypasses == 0.0
    };
    if reading.sampler == Sampler::Exact || stayed_inside() { overrun } else { 0.0 }
}

/// The probability that a gap ends within this many intervals: `1 - e^-x`.
#[inline]
fn chance(x: f64) -> f64 {
    if x < 1e-3 { x * (1.0 - x * (0.5 - x / 6.0)) } else { -(-x).exp_m1() }
}
