//! The first object of a new TLAB, before JDK 25.
//!
//! At a refill the JVM charges the countdown with the room that the old TLAB had when its sample point was
//! set, used or not. JDK 17 and 21 add that room again for every object that went outside. These phantom
//! bytes can end a gap as real ones do, so the object is sampled as if it were that much larger, and weighs
//! `s / p(s + phantom)`. Gaps have no memory, so later objects are none the worse for it.

use super::gap::Gap;
use super::{Place, Sampler};

/// Of an outside object's size, the least that we take to have been free when it did not fit.
const FREE_AT_BYPASS: f64 = 0.3;

/// The object's size plus the phantom bytes.
pub fn exposure(gap: &Gap<'_>) -> f64 {
    let (before, now) = (&gap.previous.tlab, &gap.reading.tlab);
    let began_in_old_tlab = gap.refills == 1.0;
    // What was left of the old TLAB was too small for the object, and small enough to throw away.
    let waste = gap.size.min(now.waste_limit) / 2.0;
    let disarming = gap.reading.sampler == Sampler::Disarming;
    let bypassed_earlier =
        if disarming { gap.previous.place == Place::Outside } else { before.bypasses > 0.0 };

    let phantom = if gap.collected && now.epoch_refills == 1 {
        // The collection took a TLAB that was half full, on average.
        now.desired / 2.0
    } else if gap.bypasses == 0.0 && !gap.collected && !(began_in_old_tlab && bypassed_earlier) {
        waste
    } else if disarming {
        // No byte of a disarmed TLAB can be sampled, so the whole charge falls on this object.
        if began_in_old_tlab && bypassed_earlier {
            now.charge
        } else {
            waste + (gap.outside / gap.refills).min(now.desired)
        }
    } else {
        let used =
            if began_in_old_tlab { gap.inside } else { (gap.inside - before.free) / (gap.refills - 1.0) };
        // The charge understates the phantom where the gap would have ended inside the old TLAB.
        let bypasses = gap.bypasses.max(1.0);
        let bypass_size = (gap.outside / bypasses).max(now.waste_limit).min(now.desired);
        (now.charge - used.max(0.0)).max(waste + FREE_AT_BYPASS * bypass_size * bypasses / gap.refills)
    };
    gap.size + phantom
}
