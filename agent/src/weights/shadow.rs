//! Objects that follow a stretch of allocation inside the TLAB, before JDK 25.
//!
//! Bytes inside a TLAB come off the countdown only at its sample point or its end. An object that goes
//! outside meets the countdown as it stood before them, and we know that it was larger than they are, or one
//! of them would have been sampled. So `a` unsampled bytes inside cast a shadow on the `a` bytes that follow:
//! no gap can end there. The next refill ends the shadow.
//!
//! Count in intervals. After a stretch of length `u`, `a` is the distance back to its last sample:
//! exponential, but at most `u`. An object of size `s` that begins `y` after the stretch is exposed for
//! `s - (a - y)`, held between 0 and `s`. Averaging `1 - e^-exposure` over `a` gives its probability
//!
//! ```text
//! P = 1 - e^-s - h e^-(y + s)        h = u - y, held between 0 and s
//! ```
//!
//! and the weight `s / P`. For a small object deep in a shadow `P` is tiny, so `s / P` needs `h` exactly, and
//! the counters give it only roughly. Such objects are therefore weighed by case:
//!
//! - The stretch had no sample, which has probability `e^-u`. The sample stands for the `s - h` bytes that
//!   were exposed. That weight is near one interval whatever `h` is.
//! - The stretch had a sample, so we saw where it ended. These samples carry the rest of `s`.

use super::gap::Gap;
use super::{Place, Sampler, chance};

/// From this size on, in intervals, `s / P` is steady enough to serve in both cases.
const LARGE: f64 = 0.5;
/// In intervals. A rare sample that stood for more would add more noise than it removed bias.
const HEAVIEST: f64 = 64.0;

/// Bytes allocated inside the TLAB with no object outside between them.
#[derive(Clone, Copy, Default)]
struct Stretch {
    length: f64,
    last_sample: Option<Sampled>,
}

#[derive(Clone, Copy)]
struct Sampled {
    size: f64,
    /// Bytes of the stretch that came after it.
    age: f64,
}

impl Stretch {
    fn grow(&mut self, bytes: f64) {
        self.length += bytes;
        if let Some(sample) = &mut self.last_sample {
            sample.age += bytes;
        }
    }
}

/// Follows the current TLAB from sample to sample.
#[derive(Clone, Copy, Default)]
pub struct Shadows {
    growing: Stretch,
    /// The finished stretch whose shadow reaches furthest, and the bytes outside since.
    casting: Stretch,
    passed: f64,
}

impl Shadows {
    /// For any sample but a refill.
    pub fn weigh(&mut self, gap: &Gap<'_>, mean: f64) -> f64 {
        if gap.refills > 0.0 {
            *self = Shadows::default();
        }
        self.replay(gap);
        let weight;
        if gap.reading.place == Place::Outside {
            self.end_stretch(gap.reading.sampler);
            weight = shaded_weight(gap.size, self.casting, self.passed, mean);
            self.passed += gap.size;
        } else {
            weight = shaded_weight(gap.size, self.casting, self.passed + self.growing.length, mean);
            self.growing.length += gap.size;
            self.growing.last_sample = Some(Sampled { size: gap.size, age: 0.0 });
        }
        // A gap has ended, so we are past the shadow of any stretch that had no sample.
        if self.casting.last_sample.is_none() {
            self.casting.length = 0.0;
        }
        weight
    }

    /// Goes through the unsampled part of the gap. The counters do not tell where its outside objects came,
    /// only that each was larger than the free room; they are spread evenly over the part where that holds.
    fn replay(&mut self, gap: &Gap<'_>) {
        let (inside, outside, objects) = gap.in_current_tlab();
        if objects == 0.0 {
            return self.growing.grow(inside);
        }
        let is_inside = gap.reading.place == Place::Inside;
        let free = gap.reading.tlab.free + if is_inside { gap.size } else { 0.0 };
        let crowded = (outside / objects - free).clamp(0.0, inside);
        let last = if is_inside && gap.refills == 0.0 {
            // The sample point was the rest of the gap away from the last outside object.
            (gap.previous.next_gap - outside - gap.size / 2.0).clamp(0.0, inside)
        } else {
            crowded / (objects + 1.0)
        };
        self.growing.grow(inside - crowded.max(last) + (crowded - last).max(0.0) / objects);
        self.end_stretch(gap.reading.sampler);
        self.passed += outside;
        self.growing.grow(last);
    }

    fn end_stretch(&mut self, sampler: Sampler) {
        let stretch = std::mem::take(&mut self.growing);
        // Without a sample point a stretch tells nothing about the countdown, and casts no shadow.
        let had_sample_point = sampler != Sampler::Disarming || self.passed == 0.0;
        if had_sample_point && stretch.length > self.casting.length - self.passed {
            (self.casting, self.passed) = (stretch, 0.0);
        }
    }
}

fn shaded_weight(size: f64, stretch: Stretch, distance: f64, mean: f64) -> f64 {
    if stretch.length <= distance {
        return size / chance(size / mean);
    }
    let [s, u, y] = [size, stretch.length, distance].map(|bytes| bytes / mean);
    let h = (u - y).min(s);
    let (exposed, probability) = (s - h, chance(s) - h * (-(y + s)).exp());
    // An age is a guess where the gap had objects outside, and this very sample may refute it.
    let Some(sample) = stretch.last_sample.filter(|sample| sample.age < distance + size) else {
        let exposed = exposed.max(f64::EPSILON);
        return mean * if s > LARGE { s / probability } else { exposed / chance(exposed) };
    };
    let weight = if s > LARGE {
        s / probability
    } else {
        let no_sample = (-u).exp();
        (s - no_sample * exposed) / (probability - no_sample * chance(exposed)).max(f64::EPSILON)
    };
    mean * (weight * graininess(s, y, sample.age / mean, sample.size / mean)).min(s + HEAVIEST)
}

/// `P` lets the stretch's last sample be a point, but a real gap starts again only after the whole sampled
/// object, which shortens the shadow. This is the chance that a point anywhere in that object would have
/// left, over the chance that there was.
fn graininess(s: f64, y: f64, age: f64, sample_size: f64) -> f64 {
    let exposure = (y + s - age).clamp(f64::EPSILON, s);
    // The integral of the exposure over all ages from `age` on.
    let beyond = |age: f64| ((y + s - age).max(0.0).powi(2) - (y - age).max(0.0).powi(2)) / 2.0;
    chance((beyond(age) - beyond(age + sample_size)).max(0.0) / sample_size) / chance(exposure)
}
