//! Two more habits of JDK 11's sampler.
//!
//! It takes a sample's overshoot `v` off the next gap, if that gap is longer. In intervals, a gap then
//! exceeds `g` with probability `S(g) = e^-(g + v) + max(e^-g - e^-v, 0)`, and an object exposed from `g` to
//! `g + s` is sampled with probability `1 - S(g + s) / S(g)`.
//!
//! And once an object has gone outside, nothing more in that TLAB can be sampled. No weight can make up for
//! a probability of zero, but the thread's counters tell how many bytes went inside TLABs. What the samples
//! there leave unexplained is lent to those that come next, which are the nearest witnesses.

use super::gap::Gap;
use super::{Place, chance, refill};

/// The share of the unexplained bytes that goes to a sample of one interval's weight.
const REPAYMENT: f64 = 0.05;
/// The claims of samples on those bytes, chosen in the simulator. A refill ends each blind part; an object
/// below the waste limit is often a refill, so it claims less otherwise; and a gap with nothing outside had no
/// blind part of its own.
const REFILL_CLAIM: f64 = 0.5;
const SMALL_OBJECT_CLAIM: f64 = 0.7;
const UNDISTURBED_CLAIM: f64 = 0.3;

/// Lending is less sure than sampling alone; without this the intervals would be too narrow.
pub const VARIANCE_FACTOR: f64 = 1.5;

/// Amounts are bytes.
#[derive(Clone, Copy, Default)]
pub struct Disarming {
    overshoot: f64,
    unexplained: f64,
}

impl Disarming {
    /// Whether the running gap is noticeably shorter than the one that was drawn.
    pub fn shortened_the_gap(&self, mean: f64) -> bool {
        self.overshoot > mean / 100.0
    }

    /// `weight` would be right if gaps were exponential and TLABs stayed armed.
    pub fn adjust(&mut self, weight: f64, gap: &Gap<'_>, mean: f64) -> f64 {
        let place = gap.reading.place;
        let exposure = if place == Place::Refill { refill::exposure(gap) } else { gap.size };
        let drawn = gap.previous.next_gap;
        let start = (gap.bytes - exposure).min(drawn).max(drawn - exposure).max(0.0);
        let adjusted = weight * overshoot_factor(start / mean, exposure / mean, self.overshoot / mean);

        let countdown = drawn - gap.outside;
        self.overshoot = match (place, gap.refills as u32) {
            (Place::Inside, _) => gap.size,
            (Place::Outside, 0) => gap.size - countdown,
            (Place::Outside, _) => (weight - mean).min(gap.size),
            (Place::Refill, 1) => gap.reading.tlab.charge + gap.size - countdown,
            (Place::Refill, _) => exposure / 2.0,
        };
        self.unexplained += gap.inside;
        if place == Place::Outside {
            return adjusted;
        }
        self.unexplained += gap.size - adjusted;
        let share = (REPAYMENT * claim(adjusted, exposure, gap, mean) / mean).min(1.0);
        let repaid = (self.unexplained * share).max((gap.size - adjusted).min(0.0));
        self.unexplained -= repaid;
        adjusted + repaid
    }
}

/// The object's chance under exponential gaps, over its real one.
fn overshoot_factor(start: f64, exposure: f64, overshoot: f64) -> f64 {
    if start >= overshoot {
        return 1.0;
    }
    // S(g) e^g, which does not underflow.
    let survival = |g: f64| (-overshoot).exp() + chance((overshoot - g).max(0.0));
    let real = 1.0 - (-exposure).exp() * survival(start + exposure) / survival(start);
    (chance(exposure) / real).min(1.0)
}

/// In bytes of weight.
fn claim(weight: f64, exposure: f64, gap: &Gap<'_>, mean: f64) -> f64 {
    let tlab = &gap.reading.tlab;
    let disturbed = gap.bypasses > 0.0 || gap.previous.place == Place::Outside;
    // The larger an object, the less likely it is to fit in what was left of a TLAB.
    let fit = (1.0 - gap.size / tlab.desired).max(0.02);
    let unseen = (weight - gap.size).max(0.0);
    let claim = match (gap.reading.place, disturbed) {
        (Place::Refill, true) => {
            let blind = tlab.desired.min(4.0 * mean);
            REFILL_CLAIM * fit * blind / chance((exposure + blind) / mean)
        }
        (Place::Refill, false) => 0.0,
        (_, true) => unseen,
        (_, false) => UNDISTURBED_CLAIM * unseen,
    };
    claim * fit * if gap.size < tlab.waste_limit { SMALL_OBJECT_CLAIM } else { 1.0 }
}
