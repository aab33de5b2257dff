//! One thread of a HotSpot JVM, as far as its sampler can tell: TLABs, regions and collections.

use fastrand::Rng;

use super::{Place, Reading, Sampler, Tlab};

const K: u64 = 1 << 10;
const M: u64 = 1 << 20;
/// What a TLAB keeps back, and the smallest TLAB.
const RESERVE: u64 = 576;
const SMALLEST_TLAB: u64 = 2 * K;
/// The waste limit starts at this fraction of a TLAB, and grows by this step with each object outside.
const WASTE_FRACTION: u64 = 64;
const WASTE_STEP: u64 = 32;

#[derive(Clone, Copy)]
pub struct Heap {
    pub name: &'static str,
    tlab: u64,
    largest_tlab: u64,
    /// No TLAB crosses from one region into the next.
    region: u64,
    eden: u64,
}

pub const HEAPS: [Heap; 6] = [
    Heap { name: "G1, 1 MiB regions", tlab: M / 2, largest_tlab: M / 2, region: M, eden: 300 * M },
    Heap { name: "G1, 4 MiB regions", tlab: 2 * M, largest_tlab: 2 * M, region: 4 * M, eden: 300 * M },
    Heap { name: "G1, 64 KiB TLABs", tlab: 64 * K, largest_tlab: 2 * M, region: 4 * M, eden: 300 * M },
    Heap { name: "Parallel", tlab: 8 * M, largest_tlab: 1 << 30, region: 1 << 40, eden: 400 * M },
    Heap { name: "Parallel, busy", tlab: 400 * K, largest_tlab: 1 << 30, region: 1 << 40, eden: 20 * M },
    Heap { name: "ZGC", tlab: 256 * K, largest_tlab: 256 * K, region: 2 * M, eden: 500 * M },
];

pub struct Thread {
    /// None while sampling is off.
    pub interval: Option<u64>,
    /// Every gap is this many intervals long, as when the generator is reseeded all the time.
    pub stuck_gap: Option<f64>,
    sampler: Sampler,
    heap: Heap,
    random: Rng,
    countdown: u64,
    /// Where the exact sampler's gap began, in bytes allocated.
    gap_start: u64,
    charge: u64,
    /// Offsets in the TLAB.
    top: u64,
    sample_point: u64,
    end: u64,
    bypasses: u64,
    /// Allocated, but not in the current TLAB.
    retired: u64,
    region_free: u64,
    eden_free: u64,
    epoch: Tlab,
}

impl Thread {
    pub fn new(sampler: Sampler, heap: Heap, interval: u64, seed: u64) -> Thread {
        let mut thread = Thread {
            interval: Some(interval),
            stuck_gap: None,
            sampler,
            heap,
            random: Rng::with_seed(seed),
            countdown: 0,
            gap_start: 0,
            charge: 0,
            top: 0,
            sample_point: 0,
            end: 0,
            bypasses: 0,
            retired: 0,
            region_free: heap.region,
            eden_free: heap.eden,
            epoch: Tlab::default(),
        };
        thread.draw(interval);
        thread
    }

    pub fn allocate(&mut self, size: u64, mut count: u64, mut on_sample: impl FnMut(Reading)) {
        loop {
            let fitting = count.min((self.sample_point - self.top) / size);
            self.top += fitting * size;
            if fitting == count {
                return;
            }
            count -= fitting + 1;
            self.sample_point = self.end;
            let place = self.place(size);
            let Some(interval) = self.interval else { continue };
            if self.count_down(size, place, interval) {
                on_sample(self.reading(place));
            }
            self.arm(place);
        }
    }

    fn place(&mut self, size: u64) -> Place {
        let free = self.end - self.top;
        if size <= free {
            self.top += size;
            return Place::Inside;
        }
        if free > self.waste_limit() {
            self.bypasses += 1;
            self.epoch.epoch_bypasses += 1;
        } else {
            self.retire();
            let room = if self.region_free < SMALLEST_TLAB { u64::MAX } else { self.region_free };
            let tlab = room.min(self.heap.tlab + size).min(self.heap.largest_tlab);
            if tlab >= size + RESERVE {
                self.take_from_heap(tlab);
                (self.top, self.sample_point, self.end) = (size, tlab - RESERVE, tlab - RESERVE);
                self.bypasses = 0;
                self.epoch.epoch_refills += 1;
                return Place::Refill;
            }
        }
        self.take_from_heap(size);
        self.retired += size;
        Place::Outside
    }

    fn waste_limit(&self) -> u64 {
        self.heap.tlab / WASTE_FRACTION + self.bypasses * WASTE_STEP
    }

    fn retire(&mut self) {
        self.retired += self.top;
        self.epoch.epoch_bytes += self.top as f64;
        (self.top, self.sample_point, self.end) = (0, 0, 0);
    }

    fn take_from_heap(&mut self, bytes: u64) {
        if bytes > self.eden_free {
            self.retire();
            self.epoch = Tlab { epoch: self.retired, ..Tlab::default() };
            self.eden_free = self.random.u64(self.heap.eden * 3 / 4..self.heap.eden * 5 / 4);
            (self.bypasses, self.region_free) = (0, self.heap.region);
        }
        self.eden_free = self.eden_free.saturating_sub(bytes);
        if bytes <= self.heap.largest_tlab {
            self.region_free = self.region_free.checked_sub(bytes).unwrap_or(self.heap.region - bytes);
        }
    }

    /// Whether the object is sampled.
    fn count_down(&mut self, size: u64, place: Place, interval: u64) -> bool {
        let allocated = self.retired + self.top;
        let charged = match (self.sampler, place) {
            (Sampler::Exact, _) => allocated - std::mem::replace(&mut self.gap_start, allocated),
            (_, Place::Outside) => size,
            _ => size + self.charge,
        };
        let Some(overshoot) = charged.checked_sub(self.countdown) else {
            self.countdown -= charged;
            return false;
        };
        self.draw(interval);
        if self.sampler == Sampler::Disarming && self.countdown > overshoot {
            self.countdown -= overshoot;
        }
        true
    }

    fn draw(&mut self, interval: u64) {
        let intervals = self.stuck_gap.unwrap_or_else(|| -(1.0 - self.random.f64()).ln());
        self.countdown = (intervals * interval as f64) as u64 + 1;
    }

    fn arm(&mut self, place: Place) {
        match (place, self.sampler) {
            (Place::Outside, Sampler::Disarming) => return,
            (Place::Outside, _) => {}
            _ => self.charge = 0,
        }
        let distance = self.countdown.min(self.end - self.top);
        self.sample_point = self.top + distance;
        self.charge += distance;
    }

    fn reading(&self, place: Place) -> Reading {
        let tlab = Tlab {
            used: self.top as f64,
            free: (self.end - self.top) as f64,
            desired: self.heap.tlab as f64,
            waste_limit: self.waste_limit() as f64,
            bypasses: self.bypasses as f64,
            charge: self.charge as f64,
            epoch_bytes: self.epoch.epoch_bytes + self.top as f64,
            ..self.epoch
        };
        let allocated = (self.retired + self.top) as f64;
        Reading { sampler: self.sampler, place, allocated, next_gap: self.countdown as f64, tlab }
    }
}
