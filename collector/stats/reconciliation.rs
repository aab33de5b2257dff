//! Sets the sum of the samples beside the JVM's own count.

use super::Estimate;

/// Chance alone goes past this many standard deviations once in a thousand captures.
const Z_BEYOND_CHANCE: f64 = 3.29;
/// What the weights may miss of a total on top of chance.
const METHOD_TOLERANCE: f64 = 0.02;
/// This many intervals pass without a sample about once in a thousand captures: e^-7.
const UNSEEN_INTERVALS: u64 = 7;

#[derive(Clone, Debug)]
pub struct Reconciliation {
    pub counter: u64,
    /// Of the samples that the count covers.
    pub(super) estimate: Estimate,
    /// What was lost to gaps in the stream.
    pub(super) gaps: Estimate,
    pub(super) interval: u64,
    pub(super) detection_limit: u64,
    /// Whether threads were running, with TLABs that the sampler had not seen, when a recording began.
    pub(super) began_late: bool,
}

impl Reconciliation {
    /// False if the two differ by more than chance.
    pub fn agrees(&self) -> bool {
        // With next to no samples there is no variance to go by.
        let unseen = self.interval.saturating_mul(UNSEEN_INTERVALS);
        self.exceeds_by_at_most(unseen)
            || self.estimate.admits(self.counter, Z_BEYOND_CHANCE, METHOD_TOLERANCE)
    }

    /// How far the estimate is from the count, as a signed fraction of the count.
    pub fn error(&self) -> Option<f64> {
        (self.counter > 0).then(|| self.estimate.weight as f64 / self.counter as f64 - 1.0)
    }

    /// A phrase to follow `error`.
    pub fn verdict(&self) -> &'static str {
        match self.agrees() {
            true if self.is_in_interval() => "within chance",
            true => "outside the 95% interval, but not rare enough to be a fault",
            false if self.gaps_explain_it() => "as the gaps in the stream explain",
            false => "more than chance",
        }
    }

    /// The sentences to show unless the two agree.
    pub fn disagreement(&self) -> Option<String> {
        let error = self.error().filter(|_| !self.agrees())?;
        let percent = error.abs() * 100.0;
        if self.gaps_explain_it() {
            return Some(format!(
                "The estimate is {percent:.1}% below the JVM's own count, since samples were lost."
            ));
        }
        let (side, meaning) = if error < 0.0 {
            ("below", "some allocation is missing from the rows")
        } else {
            ("above", "some rows are too large")
        };
        let help = if error < 0.0 && self.began_late {
            "A thread that was running already is not sampled until its current TLAB is full, so a longer \
             capture comes closer."
        } else {
            "`heapsip selftest` checks a JDK and its flags."
        };
        Some(format!(
            "The estimate is {percent:.1}% {side} the JVM's own count. They disagree by more than chance: \
             {meaning}. {help}"
        ))
    }

    /// Whether the count is above the estimate by no more than `bytes`.
    fn exceeds_by_at_most(&self, bytes: u64) -> bool {
        self.counter.checked_sub(self.estimate.weight).is_some_and(|excess| excess <= bytes)
    }

    fn is_in_interval(&self) -> bool {
        let ((low, high), weight) = (self.estimate.interval(), self.estimate.weight);
        (low..=high.max(self.detection_limit)).contains(&self.counter)
            || self.counter.abs_diff(weight) <= (weight as f64 * METHOD_TOLERANCE) as u64
    }

    /// A gap mostly takes its part of the count with it, but not at the end of a full file.
    fn gaps_explain_it(&self) -> bool {
        let mut with_gaps = self.estimate;
        with_gaps += self.gaps;
        self.gaps.weight > 0
            && (self.exceeds_by_at_most(self.gaps.weight)
                || with_gaps.admits(self.counter, Z_BEYOND_CHANCE, METHOD_TOLERANCE))
    }
}
