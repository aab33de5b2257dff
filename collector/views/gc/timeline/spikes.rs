//! Finds stretches of time that allocate far more than the usual.

use std::ops::Range;

use crate::profile::seconds;
use crate::stats::Estimate;

/// A spike has at least this many times the median rate...
const FACTOR: f64 = 2.0;
/// ...and its excess is this many standard deviations, so that thousands of bins show none by chance.
const DEVIATIONS: f64 = 4.0;
const MOST: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Bin {
    pub sum: Estimate,
    /// How much of it was recorded.
    pub micros: u64,
}

impl Bin {
    pub fn total(bins: &[Bin]) -> Bin {
        let mut total = Bin::default();
        for bin in bins {
            total.sum += bin.sum;
            total.micros = total.micros.saturating_add(bin.micros);
        }
        total
    }

    /// Per second; None if none of it was recorded.
    pub fn rate(&self) -> Option<f64> {
        (self.micros > 0).then(|| self.sum.weight as f64 / seconds(self.micros))
    }
}

pub fn median_rate(bins: &[Bin]) -> f64 {
    let mut rates: Vec<f64> = bins.iter().filter_map(Bin::rate).collect();
    rates.sort_by(f64::total_cmp);
    rates.get(rates.len().saturating_sub(1) / 2).copied().unwrap_or_default()
}

/// The largest few, in order of time.
pub fn find(bins: &[Bin]) -> Vec<Range<usize>> {
    // Where most bins have no sample, the median says nothing of a steady trickle.
    let usual = median_rate(bins).max(Bin::total(bins).rate().unwrap_or_default() / 4.0);
    let mut runs: Vec<Range<usize>> = Vec::new();
    for index in (0..bins.len()).filter(|&index| bins[index].rate().is_some_and(|rate| rate > FACTOR * usual))
    {
        match runs.last_mut() {
            // One quiet bin, as during a pause, does not end a spike.
            Some(run) if index <= run.end + 1 => run.end = index + 1,
            _ => runs.push(index..index + 1),
        }
    }
    let total = |run: &Range<usize>| Bin::total(&bins[run.clone()]);
    let excess = |bin: Bin| bin.sum.weight as f64 - usual * seconds(bin.micros);
    runs.retain(|run| excess(total(run)) > DEVIATIONS * total(run).sum.variance.sqrt());
    runs.sort_by(|a, b| excess(total(b)).total_cmp(&excess(total(a))));
    runs.truncate(MOST);
    runs.sort_by_key(|run| run.start);
    runs
}
