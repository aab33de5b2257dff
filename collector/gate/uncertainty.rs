//! Intervals that allow for both sampling error and the variation between runs.
//!
//! A run's figure is the truth, plus what that JVM happened to decide (inlining, escape analysis), plus
//! sampling error. The sampling variance is known. The variance between runs is whatever scatter it leaves
//! unexplained, but no less than an assumed floor, since a few runs can agree by luck. Only that excess is
//! estimated from the runs, so only it costs degrees of freedom (Welch and Satterthwaite).

use std::cell::OnceCell;

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal, StudentsT};

/// The standard deviation between runs, as a share of a total, when no second run measures it.
const ASSUMED_VARIATION: f64 = 0.015;
/// Quantiles are tabulated in steps of a quarter of a degree of freedom. Past the table, t is normal.
const STEPS: usize = 4;
const MOST_FREEDOM: usize = 200;

/// One figure of one side, over its runs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Level {
    pub mean: f64,
    runs: f64,
    /// The sampling variance of one run.
    sampling: f64,
    /// The observed variance between runs that sampling does not explain.
    excess: f64,
}

/// The least variation between runs to allow for, as a standard deviation over the mean.
#[derive(Clone, Copy, Debug)]
pub enum Floor {
    /// Holds however well the runs agree.
    Stated(f64),
    /// Gives way as more runs measure the variation.
    Assumed(f64),
}

/// An estimate and its variance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uncertain {
    value: f64,
    variance: f64,
    sampling: f64,
    /// The sum of variance² / freedom over the parts that were estimated from runs.
    doubt: f64,
    /// Whether `value` is the logarithm of a ratio.
    logarithm: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Interval {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

/// 95%, for one test or for a family of them together.
pub struct Confidence {
    tail: f64,
    quantiles: Vec<OnceCell<f64>>,
}

impl Level {
    /// From each run's value and sampling variance.
    pub fn of(readings: impl IntoIterator<Item = (f64, f64)>) -> Level {
        let readings: Vec<_> = readings.into_iter().collect();
        let runs = readings.len().max(1) as f64;
        let mean = readings.iter().fold(0.0, |sum, (value, _)| sum + value) / runs;
        let sampling = readings.iter().map(|(_, variance)| variance).sum::<f64>() / runs;
        let squares: f64 = readings.iter().map(|(value, _)| (value - mean).powi(2)).sum();
        let excess = if runs > 1.0 { (squares / (runs - 1.0) - sampling).max(0.0) } else { 0.0 };
        Level { mean, runs, sampling, excess }
    }

    /// Adds a variance that more runs do not average away.
    pub fn blurred(self, variance: f64) -> Level {
        Level { sampling: self.sampling + variance * self.runs, ..self }
    }

    pub fn alone(self, floor: Floor) -> Uncertain {
        self.beside(self, floor.share(self.runs - 1.0))
    }

    /// `new - base`
    pub fn difference(base: Level, new: Level, floor: Floor) -> Uncertain {
        let floor = floor.share(base.runs + new.runs - 2.0);
        let (before, after) = (base.beside(new, floor), new.beside(base, floor));
        let doubt = if base.runs == new.runs {
            // Both sides measure the same JIT's whims, and with equal numbers of runs pooling them is safe even
            // where that is not so (Student). One odd run then no longer halves the degrees of freedom.
            (before.doubt.sqrt() + after.doubt.sqrt()).powi(2) / 2.0
        } else {
            before.doubt + after.doubt
        };
        Uncertain {
            value: after.value - before.value,
            variance: after.variance + before.variance,
            sampling: after.sampling + before.sampling,
            doubt,
            logarithm: false,
        }
    }

    /// `new / base - 1`, unless either is zero.
    pub fn relative_change(base: Level, new: Level, floor: Floor) -> Option<Uncertain> {
        (base.mean > 0.0 && new.mean > 0.0).then(|| Uncertain {
            value: (new.mean / base.mean).ln(),
            logarithm: true,
            ..Level::difference(base.in_means(), new.in_means(), floor)
        })
    }

    fn in_means(self) -> Level {
        let square = self.mean.powi(2);
        Level { mean: 1.0, runs: self.runs, sampling: self.sampling / square, excess: self.excess / square }
    }

    /// A lone run is taken to vary as much, in proportion, as the runs of the other side.
    fn beside(self, other: Level, floor: f64) -> Uncertain {
        let (excess, freedom) = if self.runs < 2.0 && other.mean > 0.0 {
            (other.in_means().excess * self.mean.powi(2), other.runs - 1.0)
        } else {
            (self.excess, self.runs - 1.0)
        };
        let floor = (floor * self.mean).powi(2);
        let estimated = (excess - floor).max(0.0) / self.runs;
        Uncertain {
            value: self.mean,
            variance: (self.sampling + floor) / self.runs + estimated,
            sampling: self.sampling / self.runs,
            doubt: estimated.powi(2) / freedom.max(1.0),
            logarithm: false,
        }
    }
}

impl Floor {
    pub fn new(stated: Option<f64>) -> Floor {
        stated.map_or(Floor::Assumed(ASSUMED_VARIATION), Floor::Stated)
    }

    /// One inlining decision weighs more in a site than in the total.
    pub fn for_a_part(self) -> Floor {
        match self {
            Floor::Assumed(share) => Floor::Assumed(2.0 * share),
            stated => stated,
        }
    }

    fn share(self, freedom: f64) -> f64 {
        match self {
            Floor::Stated(share) => share,
            Floor::Assumed(share) => share / (1.0 + freedom),
        }
    }
}

impl Uncertain {
    pub fn interval(&self, confidence: &Confidence) -> Interval {
        let freedom = if self.doubt > 0.0 { self.variance.powi(2) / self.doubt } else { f64::INFINITY };
        let margin = confidence.quantile(freedom) * self.variance.sqrt();
        // The cap keeps a ratio of next to nothing finite, so that JSON can hold it.
        let plain = |value: f64| if self.logarithm { value.min(50.0).exp_m1() } else { value };
        Interval {
            value: plain(self.value),
            low: plain(self.value - margin),
            high: plain(self.value + margin),
        }
    }

    /// Whether more samples would help more than more runs.
    pub fn mostly_sampling(&self) -> bool {
        self.sampling > self.variance / 2.0
    }

    /// How many times as many runs would likely take the interval clear of `limit`.
    pub fn runs_to_clear(&self, limit: f64) -> f64 {
        // 1.96 to clear it, and 0.84 more to do so four times in five.
        const DEVIATIONS: f64 = 2.8;
        let limit = if self.logarithm { limit.ln_1p() } else { limit };
        self.variance * (DEVIATIONS / (self.value - limit)).powi(2)
    }
}

impl Interval {
    pub fn excludes_zero(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    pub fn margin(&self) -> f64 {
        (self.high - self.low) / 2.0
    }
}

impl Confidence {
    /// Bonferroni's: the chance that any of `tests` intervals misses is at most 5%.
    pub fn across(tests: usize) -> Confidence {
        Confidence {
            tail: 0.025 / tests.max(1) as f64,
            quantiles: vec![OnceCell::new(); MOST_FREEDOM * STEPS + 1],
        }
    }

    fn quantile(&self, freedom: f64) -> f64 {
        let step = ((freedom * STEPS as f64 + 1e-6) as usize).clamp(STEPS, MOST_FREEDOM * STEPS);
        *self.quantiles[step].get_or_init(|| match StudentsT::new(0.0, 1.0, step as f64 / STEPS as f64) {
            Ok(student) if step < MOST_FREEDOM * STEPS => -student.inverse_cdf(self.tail),
            _ => -Normal::standard().inverse_cdf(self.tail),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ASSUMED: Floor = Floor::Assumed(ASSUMED_VARIATION);

    fn exact(values: &[f64]) -> Level {
        Level::of(values.iter().map(|&value| (value, 0.0)))
    }

    #[test]
    fn exact_runs_give_welchs_interval() {
        let change = Level::difference(exact(&[1.0, 2.0, 3.0]), exact(&[5.0, 6.0, 7.0]), Floor::Stated(0.0));
        let interval = change.interval(&Confidence::across(1));
        // t(0.975, 4) = 2.776, and the standard error is sqrt(2/3).
        assert_eq!(interval.value, 4.0);
        assert!((interval.margin() - 2.267).abs() < 0.001, "{interval:?}");
    }

    #[test]
    fn equal_sides_pool_their_scatter() {
        let change = Level::difference(exact(&[1.0, 1.0, 4.0]), exact(&[2.0; 3]), Floor::Stated(0.0));
        // The standard error is 1. Welch's two degrees of freedom would give 4.303.
        assert!((change.interval(&Confidence::across(1)).margin() - 2.776).abs() < 0.001);
    }

    #[test]
    fn one_run_a_side_rests_on_the_floor() {
        let margin = |base: &[f64], new: &[f64], floor| {
            let change = Level::relative_change(exact(base), exact(new), floor).unwrap();
            change.interval(&Confidence::across(1)).margin()
        };
        assert!((margin(&[100.0], &[100.0], ASSUMED) - 0.0416).abs() < 0.001);
        assert!(margin(&[100.0; 3], &[100.0; 3], ASSUMED) < 0.005);
        assert!(margin(&[100.0; 3], &[100.0; 3], Floor::Stated(0.05)) > 0.07);
        assert!(margin(&[90.0, 100.0, 110.0], &[100.0], ASSUMED) > 0.2, "a lone run borrows the scatter");
    }

    #[test]
    fn intervals_cover_whichever_noise_dominates() {
        let mut random = fastrand::Rng::with_seed(6);
        let confidence = Confidence::across(1);
        for (runs, between, sampling) in [
            ([3, 3], 0.05, 0.0),
            ([3, 3], 0.0, 0.05),
            ([3, 3], 0.03, 0.03),
            ([5, 1], 0.05, 0.0),
            ([1, 1], 0.015, 0.02),
        ] {
            let mut side = |runs: usize| {
                let mut normal = || (0..12).map(|_| random.f64()).sum::<f64>() - 6.0;
                Level::of(
                    (0..runs).map(|_| (1.0 + between * normal() + sampling * normal(), sampling * sampling)),
                )
            };
            let misses = (0..2000).filter(|_| {
                let change = Level::relative_change(side(runs[0]), side(runs[1]), ASSUMED).unwrap();
                change.interval(&confidence).excludes_zero()
            });
            let share = misses.count() as f64 / 2000.0;
            assert!((0.01..0.08).contains(&share), "{runs:?} {between} {sampling}: {share}");
        }
    }

    #[test]
    fn a_family_of_tests_widens_each_interval() {
        let level = Level::of([(100.0, 1.0)]).alone(Floor::Stated(0.0));
        assert!((level.interval(&Confidence::across(1)).margin() - 1.960).abs() < 0.001);
        assert!((level.interval(&Confidence::across(1000)).margin() - 4.056).abs() < 0.001);
        for freedom in [1.0, 2.5, 30.0, 199.0] {
            assert!((5.0..1e8).contains(&Confidence::across(100_000).quantile(freedom)), "{freedom}");
        }
    }
}
