//! What the JVM shows of a thread's allocation at a sample. Amounts are bytes.

/// How a JVM counts down to its next sample.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Sampler {
    /// JDK 25, and any build with the fix for JDK-8356372: every byte counts once.
    #[default]
    Exact,
    /// JDK 17 and 21: an object outside the TLAB moves the TLAB's sample point on.
    Rearming,
    /// JDK 11: an object outside the TLAB removes the TLAB's sample point.
    Disarming,
}

impl Sampler {
    pub fn name(self) -> &'static str {
        match self {
            Sampler::Exact => "exact",
            Sampler::Rearming => "biased as in JDK 17 and 21, corrected",
            Sampler::Disarming => "biased as in JDK 11, corrected",
        }
    }
}

/// Where the sampled object went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    #[default]
    Inside,
    /// It is the first object of a new TLAB.
    Refill,
    Outside,
}

/// The default is a thread that has just started.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    pub sampler: Sampler,
    pub place: Place,
    /// By the thread so far, the sampled object included.
    pub allocated: f64,
    /// The gap that the JVM has just drawn.
    pub next_gap: f64,
    /// Left empty for an exact sampler.
    pub tlab: Tlab,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tlab {
    /// 0 if the thread has no TLAB.
    pub used: f64,
    pub free: f64,
    /// A new TLAB is at most this much larger than its first object.
    pub desired: f64,
    /// An object that does not fit goes outside if more than this is free. Otherwise it starts a new TLAB.
    pub waste_limit: f64,
    /// How many objects have gone outside for that reason since the last refill.
    pub bypasses: f64,
    /// What the JVM takes off the countdown, besides the object, at the next slow path that ends in a TLAB.
    pub charge: f64,
    /// Changes with each collection, which also resets the counts below.
    pub epoch: u64,
    pub epoch_refills: u32,
    pub epoch_bypasses: u32,
    /// Allocated inside TLABs.
    pub epoch_bytes: f64,
}
