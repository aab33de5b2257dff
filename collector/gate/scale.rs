//! What bytes are divided by, so that two sides can be compared.

use anyhow::{Result, ensure};
use serde::Serialize;

use super::Side;
use super::side::{Amount, Part};
use super::uncertainty::Level;
use crate::profile::Sample;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Per {
    #[value(alias = "op", alias = "request")]
    Operation,
    Second,
    /// For programs that do the same work in every run
    Run,
}

impl Per {
    /// Bytes per second change with the machine's speed, so they are the last resort.
    pub fn choose(asked: Option<Per>, sides: [&Side; 2]) -> Result<Per> {
        let counted = sides.iter().all(|side| side.total.counted());
        ensure!(
            counted || asked != Some(Per::Operation),
            "not every run has a count of operations; give them with --base-ops and --new-ops"
        );
        let whole_work = sides.iter().flat_map(|side| &side.runs).all(|run| run.conditions.whole_work);
        Ok(asked.unwrap_or(match (counted, whole_work) {
            (true, _) => Per::Operation,
            (false, true) => Per::Run,
            (false, false) => Per::Second,
        }))
    }

    pub fn phrase(self) -> &'static str {
        match self {
            Per::Operation => "per operation",
            Per::Second => "per second",
            Per::Run => "per run",
        }
    }
}

/// A divisor for each run of a side. A run whose divisor is zero says nothing.
pub struct Scale<'a> {
    side: &'a Side,
    divisors: Vec<f64>,
}

impl<'a> Scale<'a> {
    pub fn new(side: &'a Side, per: Per) -> Self {
        match per {
            Per::Operation => Scale::per_count(side, &side.total),
            Per::Second => {
                Scale { side, divisors: side.runs.iter().map(|run| run.conditions.seconds).collect() }
            }
            Per::Run => Scale { side, divisors: vec![1.0; side.runs.len()] },
        }
    }

    pub fn per_count(side: &'a Side, part: &Part) -> Self {
        Scale { side, divisors: part.counts.iter().map(|&count| count as f64).collect() }
    }

    /// The factor that makes the samples of all runs add up to the side's total.
    pub fn for_samples(&self, samples: &[Sample]) -> f64 {
        self.total().mean / samples.iter().map(|sample| sample.weight as f64).sum::<f64>().max(1.0)
    }

    /// The mean of each run's value over its divisor.
    pub fn mean(&self, values: impl IntoIterator<Item = u64>) -> f64 {
        self.plain_level(values.into_iter().map(|value| Amount(value, 0))).mean
    }

    pub fn total(&self) -> Level {
        let bytes = &self.side.total.bytes;
        if self.side.runs.iter().all(|run| run.exact) {
            self.plain_level(bytes.iter().copied())
        } else {
            self.sampled(bytes)
        }
    }

    /// Few samples understate their own variance, and none have none. So each figure gets the variance of
    /// three more samples, which is what the detection limit stands for.
    pub fn sampled(&self, amounts: &[Amount]) -> Level {
        let runs = self.divisors.iter().filter(|&&divisor| divisor > 0.0).count().max(1);
        let limit = self.mean(self.side.runs.iter().map(|run| run.detection_limit_bytes)) / runs as f64;
        self.plain_level(amounts.iter().copied()).blurred(limit.powi(2) / 3.0)
    }

    /// The level of a site that `part` does not list.
    pub fn unlisted(&self, part: &Part) -> Level {
        self.sampled(&vec![Amount::default(); self.divisors.len()])
            .blurred(self.mean(part.largest_omitted.iter().copied()).powi(2))
    }

    fn plain_level(&self, amounts: impl Iterator<Item = Amount>) -> Level {
        let runs = amounts.zip(&self.divisors).filter(|(_, divisor)| **divisor > 0.0);
        Level::of(
            runs.map(|(Amount(bytes, deviation), by)| (bytes as f64 / by, (deviation as f64 / by).powi(2))),
        )
    }
}
