//! A sum of samples, and its 95% interval.

use std::ops::AddAssign;

use crate::profile::Sample;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    /// Bytes, or the unit of the profile's event.
    pub weight: u64,
    pub objects: f64,
    pub samples: u64,
    pub variance: f64,
}

impl Estimate {
    pub fn interval(&self) -> (u64, u64) {
        let margin = (1.96 * self.variance.sqrt()) as u64;
        (self.weight.saturating_sub(margin), self.weight.saturating_add(margin))
    }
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
        self.samples += other.samples;
        self.variance += other.variance;
    }
}
