use fastrand::Rng;

use super::simulator::{HEAPS, Heap, Thread};
use super::{Sampler, Start, Weigher, chance};

const INTERVAL: u64 = 512 << 10;
const GIB: u64 = 1 << 30;
const SAMPLERS: [Sampler; 3] = [Sampler::Exact, Sampler::Rearming, Sampler::Disarming];

#[derive(Clone, Copy, Default)]
struct Site {
    truth: f64,
    estimate: f64,
    variance: f64,
    withheld: f64,
    textbook: f64,
}

impl Site {
    fn error(&self) -> f64 {
        (self.estimate / self.truth - 1.0).abs()
    }
}

struct Profiled {
    thread: Thread,
    weigher: Weigher,
}

impl Profiled {
    fn new(sampler: Sampler, heap: Heap, seed: u64) -> Profiled {
        Profiled {
            thread: Thread::new(sampler, heap, INTERVAL, seed),
            weigher: Weigher::new(INTERVAL, Start::Born),
        }
    }

    fn allocate(&mut self, site: &mut Site, size: u64, count: u64) {
        site.truth += (size * count) as f64;
        let interval = self.thread.interval.unwrap_or(0);
        self.thread.allocate(size, count, |reading| {
            let weight = self.weigher.weigh(size, interval, Some(reading));
            assert!(weight.bytes >= size as f64 && weight.variance.is_finite(), "{weight:?} at {reading:?}");
            site.estimate += weight.bytes;
            site.withheld += weight.withheld;
            site.variance += weight.variance;
            site.textbook += size as f64 / chance(size as f64 / interval as f64);
        });
    }

    fn attach_after(&mut self, bytes: u64) {
        self.thread.interval = None;
        self.allocate(&mut Site::default(), 64, bytes / 64);
        let start = Start::Earlier { gap: 0, window: Some(bytes) };
        (self.thread.interval, self.weigher) = (Some(INTERVAL), Weigher::new(INTERVAL, start));
    }

    /// Six sites with sizes from 16 B to 4 MiB, which take turns in random order and for runs of random length.
    fn run_random_program(&mut self, seed: u64, bytes_per_site: u64) -> [Site; 6] {
        let mut random = Rng::with_seed(seed);
        let sizes: [u64; 6] =
            std::array::from_fn(|i| (4.0 + 3.0 * (i as f64 + random.f64())).exp2() as u64 & !7);
        let runs = sizes.map(|size| ((16.0 + 6.0 * random.f64()).exp2() as u64).div_ceil(size));
        let mut sites = [Site::default(); 6];
        // A site's turn comes the more often, the less it allocates in one.
        let odds: [f64; 6] = std::array::from_fn(|i| 1.0 / (sizes[i] * runs[i]) as f64);
        let likeliest = odds.into_iter().fold(0.0, f64::max);
        while sites[0].truth < bytes_per_site as f64 {
            let i = random.usize(..6);
            if random.f64() * likeliest < odds[i] {
                self.allocate(&mut sites[i], sizes[i], random.u64(1..2 * runs[i]));
            }
        }
        sites
    }
}

#[test]
fn every_site_of_a_random_program_is_within_the_bound() {
    for (sampler, bound) in SAMPLERS.into_iter().zip([0.03, 0.06, 0.10]) {
        let mut worst_textbook_error: f64 = 0.0;
        for (seed, heap) in (0..12).zip(HEAPS.into_iter().cycle()) {
            let sites = Profiled::new(sampler, heap, seed).run_random_program(seed, 8 * GIB);
            let case = format!("{sampler:?}, {}, seed {seed}", heap.name);
            for site in &sites {
                assert!(site.error() < bound, "{case}: {}", site.error());
                worst_textbook_error = worst_textbook_error.max((site.textbook / site.truth - 1.0).abs());
            }
            let total = |part: fn(&Site) -> f64| sites.iter().map(part).sum::<f64>();
            assert!((total(|site| site.estimate) / total(|site| site.truth) - 1.0).abs() < 0.02, "{case}");
        }
        // The simulator has the bias that the weights are there to remove.
        assert_eq!(worst_textbook_error > 0.2, sampler != Sampler::Exact, "{sampler:?}");
    }
}

#[test]
fn a_lone_large_object_among_small_ones_gets_its_bytes() {
    for sampler in SAMPLERS {
        for size in [100 << 10, 300 << 10, 1 << 20] {
            let mut profiled = Profiled::new(sampler, HEAPS[5], size);
            let (mut small, mut large, mut random) = (Site::default(), Site::default(), Rng::with_seed(size));
            while large.truth < (8 * GIB) as f64 {
                profiled.allocate(&mut small, 64, random.u64(1000..40_000));
                profiled.allocate(&mut large, size, 1);
            }
            assert!(large.error() < 0.05 && small.error() < 0.03, "{sampler:?}, {size}: {}", large.error());
        }
    }
}

#[test]
fn the_variance_matches_the_errors() {
    for sampler in SAMPLERS {
        let trials = (0..60).zip(HEAPS.into_iter().cycle());
        let run = |(seed, heap)| Profiled::new(sampler, heap, seed).run_random_program(seed, GIB / 4);
        let sites: Vec<Site> = trials.flat_map(run).collect();
        let covered = sites.iter().filter(|site| site.error() * site.truth <= 1.96 * site.variance.sqrt());
        let coverage = covered.count() as f64 / sites.len() as f64;
        assert!(coverage >= 0.9, "{sampler:?}: {coverage}");
    }
}

#[test]
fn weights_follow_a_changing_interval() {
    for sampler in SAMPLERS {
        let (mut profiled, mut sites) = (Profiled::new(sampler, HEAPS[1], 1), [Site::default(); 2]);
        // Each change comes after a few samples, so that a weight from the wrong interval would show.
        for _ in 0..5000 {
            for (site, interval) in sites.iter_mut().zip([INTERVAL / 2, 2 * INTERVAL]) {
                profiled.thread.interval = Some(interval);
                profiled.allocate(site, 64, 3 * interval / 64);
            }
        }
        for site in sites {
            assert!(site.error() < 0.04, "{sampler:?}: {}", site.error());
            assert!((site.textbook / site.truth - 1.0).abs() > 0.1, "{sampler:?}");
        }
    }
}

#[test]
fn a_stuck_generator_does_not_skew_the_total() {
    for (sampler, gap) in SAMPLERS.into_iter().flat_map(|sampler| [(sampler, 0.2), (sampler, 3.0)]) {
        let (mut profiled, mut site) = (Profiled::new(sampler, HEAPS[1], 1), Site::default());
        profiled.thread.stuck_gap = Some(gap);
        profiled.allocate(&mut site, 64, 8 * GIB / 64);
        assert!(site.error() < 0.02, "{sampler:?}, {gap}: {}", site.error());
    }
}

#[test]
fn bytes_from_before_the_window_do_not_count() {
    for sampler in SAMPLERS {
        let mut site = Site::default();
        // Each thread allocates an eighth of an interval in the window, in one object outside its TLAB.
        for seed in 0..4000 {
            let mut profiled = Profiled::new(sampler, HEAPS[2], seed);
            profiled.attach_after(10 * INTERVAL);
            profiled.allocate(&mut site, INTERVAL / 8, 1);
        }
        assert!(site.error() < 0.15, "{sampler:?}: {}", site.error());
        assert_eq!(site.textbook > 5.0 * site.truth, sampler == Sampler::Exact);
    }
}

#[test]
fn a_quiet_thread_loses_no_bytes_to_an_attach() {
    for eighths_before in [0, 1, 4, 8, 16, 80] {
        let mut site = Site::default();
        for seed in 0..4000 {
            let mut profiled = Profiled::new(Sampler::Exact, HEAPS[2], seed);
            profiled.attach_after(eighths_before * INTERVAL / 8);
            profiled.allocate(&mut site, 64, 2 * INTERVAL / 64);
        }
        assert!(site.error() < 0.05, "after {eighths_before}: {}", site.estimate / site.truth);
    }
}

#[test]
fn a_sample_that_the_window_forced_does_not_make_its_site_certain() {
    let (mut profiled, mut site) = (Profiled::new(Sampler::Exact, HEAPS[2], 1), Site::default());
    profiled.attach_after(100 * INTERVAL);
    while site.estimate == 0.0 {
        profiled.allocate(&mut site, 64, 1);
    }
    // An interval's upper end lies some multiple of this ratio above the estimate.
    assert!(site.estimate <= site.truth + 1.0 && site.variance / site.estimate > 0.99 * INTERVAL as f64);
}

#[test]
fn any_interval_gives_sound_weights() {
    for sampler in SAMPLERS {
        for (interval, bytes) in [(1, 1 << 18), (1 << 10, 1 << 24), (1 << 30, 32 * GIB)] {
            let mut profiled = Profiled::new(sampler, HEAPS[0], 1);
            (profiled.thread.interval, profiled.weigher) =
                (Some(interval), Weigher::new(INTERVAL, Start::Born));
            let sites = profiled.run_random_program(7, bytes);
            let total = |part: fn(&Site) -> f64| sites.iter().map(part).sum::<f64>();
            let ratio = total(|site| site.estimate) / total(|site| site.truth);
            assert!((0.6..1.4).contains(&ratio), "{sampler:?}, {interval}: {ratio}");
        }
    }
}

#[test]
fn samples_that_the_jvm_withholds_are_noticed_and_blamed_on_no_site() {
    for sampler in [Sampler::Exact, Sampler::Rearming] {
        let (mut profiled, mut site) = (Profiled::new(sampler, HEAPS[1], 1), Site::default());
        for _ in 0..200_000 {
            profiled.allocate(&mut site, 64, 400);
            profiled.thread.allocate(64, 200, |_| ());
        }
        assert!(site.error() < 0.03, "{sampler:?}: {}", site.error());
        assert!((site.withheld / site.truth - 0.5).abs() < 0.03, "{sampler:?}: {}", site.withheld);
    }
}
