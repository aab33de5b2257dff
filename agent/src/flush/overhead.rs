//! Holds sampling to its share of the process's CPU time, by widening the interval.

use heapsip_proto::options::MAX_INTERVAL;

/// What may be spent beyond the budget before it acts, and saved up at most. Naming a program's methods is
/// paid once, and is no reason to sample it less.
const ALLOWANCE_NANOS: f64 = 25e6;
/// A decision rests on at least this much of the process's CPU time.
const MIN_EVIDENCE_NANOS: f64 = 100e6;
/// It aims below the budget, so that a steady load does not keep crossing it.
const AIM: f64 = 0.75;

pub struct Governor {
    base_interval: u64,
    budget: Option<f64>,
    /// Unspent budget.
    credit: f64,
    /// Sampling's CPU time and the process's: since the last decision, and in all.
    recent: [f64; 2],
    overall: [f64; 2],
}

impl Governor {
    pub fn new(base_interval: u64, budget: Option<f64>) -> Governor {
        Governor { base_interval, budget, credit: ALLOWANCE_NANOS, recent: [0.0; 2], overall: [0.0; 2] }
    }

    pub fn overall_share(&self) -> f64 {
        self.overall[0] / self.overall[1].max(1.0)
    }

    pub fn next_interval(&mut self, interval: u64, sampling_nanos: u64, process_nanos: u64) -> u64 {
        for sums in [&mut self.recent, &mut self.overall] {
            *sums = [sums[0] + sampling_nanos as f64, sums[1] + process_nanos as f64];
        }
        let [cost, process] = self.recent;
        let Some(budget) = self.budget.filter(|_| process >= MIN_EVIDENCE_NANOS) else { return interval };
        self.recent = [0.0; 2];
        self.credit = (self.credit + budget * process - cost).clamp(0.0, ALLOWANCE_NANOS);
        // The cost falls in proportion to the interval, while the application's own work stays.
        let odds = |share: f64| share / (1.0 - share).max(0.01);
        let factor = odds(cost / process) / odds(budget * AIM);
        let factor = match cost / process / budget {
            used if used > 1.0 && self.credit == 0.0 => factor.min(64.0),
            used if used < AIM / 2.0 => factor.max(0.25),
            _ => return interval,
        };
        let next = (interval as f64 * factor) as u64;
        if next <= self.base_interval {
            self.base_interval
        } else {
            next.next_multiple_of(1024).min(MAX_INTERVAL)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Half a second of an application that allocates at `rate` bytes a second, with samples of 2 µs.
    fn step(governor: &mut Governor, interval: &mut u64, rate: f64) -> f64 {
        let cost = rate / 2.0 / *interval as f64 * 2000.0;
        *interval = governor.next_interval(*interval, cost as u64, (500e6 + cost) as u64);
        cost / (500e6 + cost)
    }

    #[test]
    fn it_widens_under_load_and_returns_after() {
        let (mut governor, mut interval) = (Governor::new(4096, Some(0.01)), 4096);
        let shares: Vec<f64> = (0..10).map(|_| step(&mut governor, &mut interval, 4e9)).collect();
        assert!(
            shares[0] > 0.5 && shares[3..].iter().all(|share| (0.003..=0.01).contains(share)),
            "{shares:?}"
        );
        (0..10).for_each(|_| _ = step(&mut governor, &mut interval, 1e6));
        assert_eq!(interval, 4096);
    }

    #[test]
    fn a_fixed_interval_and_a_brief_excess_change_nothing() {
        assert_eq!(Governor::new(4096, None).next_interval(4096, 400_000_000, 500_000_000), 4096);
        assert_eq!(Governor::new(4096, Some(0.01)).next_interval(4096, 20_000_000, 500_000_000), 4096);
    }
}
