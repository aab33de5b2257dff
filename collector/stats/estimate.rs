//! A sum of samples, and its 95% interval.

use std::iter::Sum;
use std::ops::AddAssign;

use crate::profile::Sample;

/// Standard deviations that hold 95% of a normal distribution.
const Z_95: f64 = 1.96;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// Bytes, or the unit of the profile's event.
    pub weight: u64,
    pub objects: f64,
    pub samples: u64,
    pub variance: f64,
}

impl Estimate {
    /// Holds the truth 95 times in 100. With few samples it reaches further up than down.
    pub fn interval(&self) -> (u64, u64) {
        self.bounds(Z_95)
    }

    /// What is left once `part`, which is in this sum, is taken out.
    pub fn without(self, part: Estimate) -> Estimate {
        Estimate {
            weight: self.weight.saturating_sub(part.weight),
            objects: self.objects - part.objects,
            samples: self.samples - part.samples,
            variance: self.variance - part.variance,
        }
    }

    /// Whether `truth` is within `z` standard deviations, give or take the fraction `tolerance` of it.
    pub fn admits(&self, truth: u64, z: f64, tolerance: f64) -> bool {
        let ((low, high), slack) = (self.bounds(z), (truth as f64 * tolerance) as u64);
        (low.saturating_sub(slack)..=high.saturating_add(slack)).contains(&truth)
    }

    /// The interval that is as sure as `z` standard deviations are for a normal distribution.
    ///
    /// The sum is treated as a count of equal steps with the same mean and variance. A Poisson count `n`
    /// has exact bounds at the quantiles of gamma distributions of shapes `n` and `n + 1`.
    fn bounds(&self, z: f64) -> (u64, u64) {
        let weight = self.weight as f64;
        if self.weight == 0 || self.variance <= 0.0 {
            return (self.weight, self.weight);
        }
        let step = self.variance / weight;
        let count = weight / step;
        let low = (step * gamma_quantile(count, -z)) as u64;
        let high = (step * gamma_quantile(count + 1.0, z)).ceil() as u64;
        (low.min(self.weight), high.max(self.weight))
    }
}

/// The cube root of a gamma variable is close to normal (Wilson and Hilferty), which keeps a row cheap.
fn gamma_quantile(shape: f64, z: f64) -> f64 {
    let spread = 1.0 / (9.0 * shape);
    shape * (1.0 - spread + z * spread.sqrt()).max(0.0).powi(3)
}

impl From<&Sample> for Estimate {
    fn from(sample: &Sample) -> Self {
        Estimate {
            weight: sample.weight,
            objects: sample.objects(),
            samples: sample.count.into(),
            variance: f64::from(sample.deviation).powi(2),
        }
    }
}

impl AddAssign for Estimate {
    fn add_assign(&mut self, other: Self) {
        self.weight = self.weight.saturating_add(other.weight);
        self.objects += other.objects;
        self.samples = self.samples.saturating_add(other.samples);
        self.variance += other.variance;
    }
}

impl<'a> Sum<&'a Sample> for Estimate {
    fn sum<I: Iterator<Item = &'a Sample>>(samples: I) -> Self {
        let mut total = Estimate::default();
        samples.for_each(|sample| total += sample.into());
        total
    }
}

#[cfg(test)]
mod tests {
    use statrs::distribution::{Discrete, Poisson};

    use super::*;

    const STEP: u64 = 1 << 19;

    fn of_count(samples: u64) -> Estimate {
        let variance = samples as f64 * (STEP as f64).powi(2);
        Estimate { weight: samples * STEP, objects: 0.0, samples, variance }
    }

    #[test]
    fn a_row_covers_its_truth_however_few_samples_are_due() {
        for due in [0.5, 1.0, 2.0, 3.5, 5.0, 8.0, 20.0, 100.0, 2000.0] {
            let (chances, truth) = (Poisson::new(due).unwrap(), (due * STEP as f64) as u64);
            let covers = |&samples: &u64| {
                let (low, high) = of_count(samples).interval();
                (low..=high).contains(&truth)
            };
            // A site without samples has no row.
            let covered: f64 = (1..4000).filter(covers).map(|samples| chances.pmf(samples)).sum();
            let coverage = covered / (1.0 - chances.pmf(0));
            assert!(coverage > 0.945, "{coverage} with {due} samples due");
        }
    }

    #[test]
    fn many_samples_give_the_normal_interval_and_certain_bytes_none() {
        let (low, high) = of_count(10_000).interval();
        assert_eq!((low / STEP, high / STEP), (9804, 10_197));
        assert_eq!(Estimate { weight: 7, ..Estimate::default() }.interval(), (7, 7));
    }
}
