//! What happened between two samples of a thread, as far as its counters tell.

use super::{Place, Reading};

/// The counters are unsure of the few hundred bytes that a TLAB keeps in reserve.
const RESERVE: f64 = 1024.0;

pub struct Gap<'a> {
    pub previous: &'a Reading,
    pub reading: &'a Reading,
    /// Of the sampled object.
    pub size: f64,
    /// All bytes, the sampled object's included.
    pub bytes: f64,
    /// Before the sampled object: bytes inside TLABs, and bytes and objects outside them.
    pub inside: f64,
    pub outside: f64,
    pub outside_objects: f64,
    /// Objects, the sampled one included, that went outside while a TLAB was kept.
    pub bypasses: f64,
    /// A collection counts as one, since it takes the TLAB away.
    pub refills: f64,
    pub collected: bool,
}

impl<'a> Gap<'a> {
    /// A collection resets the counters; `outside_share` then splits the bytes from before it.
    pub fn between(previous: &'a Reading, reading: &'a Reading, size: f64, outside_share: f64) -> Gap<'a> {
        let (before, now) = (&previous.tlab, &reading.tlab);
        let bytes = (reading.allocated - previous.allocated).max(size);
        let (earlier, is_outside) = (bytes - size, reading.place == Place::Outside);
        let own_inside = if is_outside { 0.0 } else { size };
        let counts =
            now.epoch_refills.checked_sub(before.epoch_refills).filter(|_| now.epoch == before.epoch);
        let counts = counts.zip(now.epoch_bypasses.checked_sub(before.epoch_bypasses));
        let inside = match counts {
            Some(_) => now.epoch_bytes - before.epoch_bytes - own_inside,
            None => (earlier * (1.0 - outside_share)).max(now.epoch_bytes - own_inside),
        };
        let (refills, bypasses) = counts.unwrap_or((now.epoch_refills.saturating_add(1), now.epoch_bypasses));
        let inside =
            if earlier - inside < RESERVE && bypasses == 0 { earlier } else { inside.clamp(0.0, earlier) };
        let (outside, bypasses) = (earlier - inside, f64::from(bypasses));
        // Objects that go outside while the thread has no TLAB are not counted; take them for this one's like.
        let counted = if now.used == 0.0 {
            bypasses.max((outside / size).round())
        } else {
            bypasses - f64::from(is_outside)
        };
        Gap {
            previous,
            reading,
            size,
            bytes,
            inside,
            outside,
            outside_objects: if outside > 0.0 { counted.max(1.0) } else { 0.0 },
            bypasses,
            refills: refills.into(),
            collected: counts.is_none(),
        }
    }

    /// `inside`, `outside` and `outside_objects` since the later of the previous sample and the last refill.
    pub fn in_current_tlab(&self) -> (f64, f64, f64) {
        if self.refills == 0.0 {
            return (self.inside, self.outside, self.outside_objects);
        }
        let (tlab, is_outside) = (&self.reading.tlab, self.reading.place == Place::Outside);
        let (inside, objects) = if tlab.used == 0.0 {
            (self.inside.min(tlab.desired), tlab.bypasses.max((self.outside_objects / 2.0).floor()))
        } else {
            // The second term leaves out the TLAB's first object, which the JVM has charged already.
            let used = tlab.used.min(tlab.desired - tlab.free);
            if is_outside { (used, tlab.bypasses - 1.0) } else { (used - self.size, tlab.bypasses) }
        };
        let objects = objects.clamp(0.0, self.outside_objects);
        (inside.max(0.0), self.outside * objects / self.outside_objects.max(1.0), objects)
    }
}
