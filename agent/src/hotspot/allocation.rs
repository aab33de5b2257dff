//! The current thread's allocation counters, its TLAB and its sampler.

use super::CurrentThread;
use super::region::{Region, WORD};
use super::vm_structs::VmStructs;
use crate::jvm::Object;
use crate::weights::{Place, Reading, Sampler, Tlab};

const TLAB: &str = "ThreadLocalAllocBuffer";
/// A TLAB's waste limit starts at this fraction of it, and grows by this many words with each object outside.
const WASTE_FRACTION: u64 = 64;
const WASTE_STEP: u64 = 4;
/// ZGC keeps a pointer's colour above these bits.
const ADDRESS_BITS: u64 = (1 << 42) - 1;

/// Offsets in a thread.
pub struct AllocationLayout {
    sampler: Sampler,
    retired_bytes: usize,
    start: usize,
    top: usize,
    end: usize,
    /// None for an exact sampler, whose weights need no more.
    statistics: Option<Statistics>,
}

/// Some of these fields are in no table, but lie between fields that are.
struct Statistics {
    desired_words: usize,
    waste_limit_words: usize,
    refills: usize,
    wasted_words: usize,
    bypasses: usize,
}

impl AllocationLayout {
    pub fn find(structs: &VmStructs, jdk_version: u32) -> Option<AllocationLayout> {
        let tlab = structs.offset("Thread", "_tlab")?;
        let field = |name| Some(tlab + structs.offset(TLAB, name)?);
        let statistics = Statistics::find(field);
        let sampler = match statistics {
            None => Sampler::Exact,
            // The change between these two left no trace in the tables.
            Some(_) if jdk_version < 14 => Sampler::Disarming,
            Some(_) => Sampler::Rearming,
        };
        Some(AllocationLayout {
            sampler,
            retired_bytes: structs.offset("Thread", "_allocated_bytes")?,
            start: field("_start")?,
            top: field("_top")?,
            end: field("_end")?,
            statistics,
        })
    }

    pub fn sampler(&self) -> Sampler {
        self.sampler
    }

    /// All that the thread has allocated.
    pub fn allocated_bytes(&self, thread: CurrentThread<'_>) -> Option<u64> {
        self.steadily(thread.fields, |retired, used| Some(retired + used))
    }

    /// What the thread can allocate before a biased sampler first looks at it; None for an exact one.
    pub fn unwatched_bytes(&self, thread: CurrentThread<'_>) -> Option<u64> {
        self.statistics.as_ref()?;
        thread.fields.field::<u64>(self.end)?.checked_sub(thread.fields.field(self.top)?)
    }

    /// For the callback that reports `object`.
    #[inline]
    pub fn read(&self, thread: CurrentThread<'_>, object: Object<'_>, size: u64) -> Option<Reading> {
        let fields = thread.fields;
        // SAFETY: a local reference points to a slot that lasts as long as it does. We only compare the address
        // in it: a collection that moves the object also takes the TLAB away.
        let slot = unsafe { Region::new(object.raw() as usize, WORD) };
        self.steadily(fields, |retired, used| {
            let (top, address) = (fields.field::<u64>(self.top)?, slot.field::<u64>(0)?);
            let place = match used {
                _ if used == 0 || (address.wrapping_add(size) ^ top) & ADDRESS_BITS != 0 => Place::Outside,
                _ if used == size => Place::Refill,
                _ => Place::Inside,
            };
            let tlab = match &self.statistics {
                // On its way to the callback the JVM has moved `end` back from the sample point.
                Some(statistics) => {
                    statistics.read(fields, used, fields.field::<u64>(self.end)?.saturating_sub(top))?
                }
                None => Tlab::default(),
            };
            // The sampler follows the counter in the thread, and begins with its countdown.
            let next_gap = fields.field::<u64>(self.retired_bytes + WORD)? as f64;
            Some(Reading { sampler: self.sampler, place, allocated: (retired + used) as f64, next_gap, tlab })
        })
    }

    /// Calls `read` with the bytes before the current TLAB and in it. A collection may retire the TLAB
    /// meanwhile, but only once, since we allocate no other.
    #[inline]
    fn steadily<T>(&self, fields: Region, read: impl Fn(u64, u64) -> Option<T>) -> Option<T> {
        let state = || [self.retired_bytes, self.start, self.top].map(|at| fields.field::<u64>(at));
        for _ in 0..3 {
            let before @ [retired, start, top] = state();
            let result = read(retired?, if start? == 0 { 0 } else { top?.saturating_sub(start?) });
            if state() == before {
                return result;
            }
        }
        None
    }
}

impl Statistics {
    /// None unless the TLAB has room for the biased sampler's charge, which the fix for JDK-8356372 removed.
    /// So a build that has the fix is recognised whatever its version.
    fn find(field: impl Fn(&'static str) -> Option<usize>) -> Option<Statistics> {
        let statistics = Statistics {
            desired_words: field("_desired_size")?,
            waste_limit_words: field("_refill_waste_limit")?,
            refills: field("_number_of_refills")?,
            wasted_words: field("_refill_waste").or(field("_slow_refill_waste"))?,
            bypasses: field("_slow_allocations")?,
        };
        (statistics.refills == statistics.waste_limit_words + 3 * WORD).then_some(statistics)
    }

    #[inline]
    fn read(&self, fields: Region, used: u64, free: u64) -> Option<Tlab> {
        let (word, count) = (|at| fields.field::<u64>(at), |at| fields.field::<u32>(at));
        let bytes = |words: u64| words as f64 * WORD as f64;
        let (desired, waste_limit) = (word(self.desired_words)?, word(self.waste_limit_words)?);
        let taken = word((self.bypasses + size_of::<u32>()).next_multiple_of(WORD))?;
        Some(Tlab {
            used: used as f64,
            free: free as f64,
            desired: bytes(desired),
            waste_limit: bytes(waste_limit),
            bypasses: (waste_limit.saturating_sub(desired / WASTE_FRACTION) / WASTE_STEP) as f64,
            epoch: word(self.waste_limit_words + WORD)?,
            charge: word(self.waste_limit_words + 2 * WORD)? as f64,
            epoch_refills: count(self.refills)?,
            epoch_bypasses: count(self.bypasses)?,
            epoch_bytes: bytes(taken.saturating_sub(count(self.wasted_words)?.into())) - free as f64,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fixed_sampler_is_known_by_its_layout() {
        let with_refills_at = |refills: usize| {
            Statistics::find(|name| match name {
                "_desired_size" => Some(40),
                "_refill_waste_limit" => Some(48),
                "_number_of_refills" => Some(refills),
                "_refill_waste" => Some(refills + 4),
                "_slow_allocations" => Some(refills + 12),
                _ => None,
            })
        };
        assert!(with_refills_at(72).is_some());
        assert!(with_refills_at(64).is_none());
    }
}
