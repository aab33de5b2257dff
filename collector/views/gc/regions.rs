//! How G1 places an object, given its size with the header.

use crate::profile::Recording;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Regions {
    pub bytes: u64,
    /// The most that this JVM accepts for `-XX:G1HeapRegionSize`.
    limit: u64,
}

impl Regions {
    /// None under other collectors.
    pub fn of(recording: &Recording) -> Option<Regions> {
        let jvm = recording.header.jvm.as_ref().filter(|jvm| jvm.region_bytes > 0)?;
        let release = jvm.version.split(|c: char| !c.is_ascii_digit()).next()?.parse().unwrap_or(0);
        Some(Regions { bytes: jvm.region_bytes, limit: if release >= 18 { 512 << 20 } else { 32 << 20 } })
    }

    pub fn is_humongous(self, size: u64) -> bool {
        size > self.bytes / 2
    }

    /// What a humongous object leaves unusable of its last region.
    pub fn waste(self, size: u64) -> u64 {
        if self.is_humongous(size) { (self.bytes - size % self.bytes) % self.bytes } else { 0 }
    }

    /// By how much an object would have to shrink to take one region less, or none of its own.
    pub fn overhang(self, size: u64) -> Option<u64> {
        let edge = if size <= self.bytes { self.bytes / 2 } else { (size - 1) / self.bytes * self.bytes };
        self.is_humongous(size).then(|| size - edge)
    }

    /// Twice the size, if the JVM allows it.
    pub fn next(self) -> Option<Regions> {
        (self.bytes < self.limit).then(|| Regions { bytes: self.bytes * 2, ..self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MIB: u64 = 1 << 20;

    #[test]
    fn the_header_tips_a_payload_of_half_a_region() {
        let regions = Regions { bytes: 4 * MIB, limit: 8 * MIB };
        let placed = |size| (regions.is_humongous(size), regions.waste(size), regions.overhang(size));
        assert_eq!(placed(2 * MIB), (false, 0, None));
        assert_eq!(placed(2 * MIB + 16), (true, 2 * MIB - 16, Some(16)));
        assert_eq!(placed(4 * MIB), (true, 0, Some(2 * MIB)));
        assert_eq!(placed(8 * MIB + 16), (true, 4 * MIB - 16, Some(16)));
        assert!(!regions.next().unwrap().is_humongous(2 * MIB + 16));
        assert_eq!(regions.next().unwrap().next(), None);
    }
}
