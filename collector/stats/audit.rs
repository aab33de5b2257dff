//! What a profile says about its own reliability.

use serde::Serialize;

use super::calibration::UNATTRIBUTED;
use super::reconciliation::Reconciliation;
use super::{Estimate, advice};
use crate::profile::{Event, LossKind, Method, Profile, Recording, Source, seconds};

/// The only frame of an imported sample whose weight reaches back past the window, and so past its counter.
pub const BEFORE_RECORDING: &str = "[before the recording]";
/// A site that is due this many samples shows none in one capture of twenty: e^-3 = 5%.
const DETECTABLE_SAMPLES: u64 = 3;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Audit {
    pub samples: u64,
    /// The sum of all rows, in the unit of the profile's event.
    pub bytes: u64,
    pub bytes_low: u64,
    pub bytes_high: u64,
    pub objects: u64,
    /// The JVM's exact count for the window, if every recording has one.
    pub counter_bytes: Option<u64>,
    /// False if `bytes` and `counter_bytes` differ by more than chance.
    pub agrees: Option<bool>,
    /// The part of `bytes` that counters prove but no sample places.
    pub unattributed_bytes: u64,
    /// Samples that are in no row.
    pub lost_samples: u64,
    /// One entry for each kind that occurred.
    pub losses: Vec<LossTotal>,
    pub missing_batches: u64,
    /// False if a recording has no end record, or a file is cut short.
    pub complete: bool,
    /// Summed over the recordings.
    pub duration_seconds: f64,
    /// A site that allocated this much shows no sample in one capture of twenty.
    pub detection_limit_bytes: Option<u64>,
    /// For a thin capture, a sentence on how to get a better one.
    pub advice: Option<String>,
    /// For a profile without samples, sentences on why.
    pub why_empty: Option<String>,
    /// Present with `counter_bytes`.
    #[serde(skip)]
    pub reconciliation: Option<Reconciliation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct LossTotal {
    /// `dropped samples`, `cut stacks`, `overflowed tables` or `gaps in the stream`.
    pub kind: &'static str,
    pub samples: u64,
    pub bytes: u64,
    /// Of all bytes, those in gaps included; from 0 to 1.
    pub share: f64,
}

impl Audit {
    pub fn of(profile: &Profile) -> Audit {
        let total: Estimate = profile.samples.iter().sum();
        let (bytes_low, bytes_high) = total.interval();
        let recordings = profile.recordings.as_slice();
        let micros = saturating_sum(recordings.iter().map(Recording::duration_micros));
        let mut audit = Audit {
            samples: total.samples,
            bytes: total.weight,
            bytes_low,
            bytes_high,
            objects: total.objects.round() as u64,
            missing_batches: saturating_sum(recordings.iter().map(|recording| recording.missing_batches)),
            complete: !recordings.is_empty()
                && profile.cut_files.is_empty()
                && recordings.iter().all(Recording::complete),
            duration_seconds: seconds(micros),
            ..Audit::default()
        };
        if profile.event == Event::Alloc {
            audit.add_allocation(profile, total);
        }
        audit.why_empty = (audit.samples == 0).then(|| advice::why_empty(profile, &audit));
        audit
    }

    fn add_allocation(&mut self, profile: &Profile, total: Estimate) {
        let recordings = profile.recordings.as_slice();
        // Where the input names no interval, as JFR's does not, the mean weight of a sample stands in.
        let interval = profile.largest_interval().or(total.weight.checked_div(total.samples));
        self.detection_limit_bytes = interval.map(|interval| interval.saturating_mul(DETECTABLE_SAMPLES));
        self.bytes_high = self.bytes_high.max(self.detection_limit_bytes.unwrap_or(0));
        self.unattributed_bytes = stand_in_total(profile, UNATTRIBUTED).weight;
        self.add_losses(recordings);

        let counters: Option<Vec<u64>> = recordings.iter().map(Recording::counter_bytes).collect();
        self.counter_bytes = counters.filter(|counters| !counters.is_empty()).map(saturating_sum);
        self.reconciliation = self.counter_bytes.map(|counter| Reconciliation {
            counter,
            estimate: total.without(stand_in_total(profile, BEFORE_RECORDING)),
            gaps: lost(recordings, LossKind::Gap),
            interval: interval.unwrap_or(0),
            detection_limit: self.detection_limit_bytes.unwrap_or(0),
            began_late: recordings.iter().any(began_late),
        });
        self.agrees = self.reconciliation.as_ref().map(Reconciliation::agrees);

        let adjustable = recordings.iter().all(|recording| recording.source == Source::Heapsip);
        // A filter's few samples say nothing of the capture's.
        if !profile.filtered {
            self.advice = advice::for_thin_capture(self, interval.filter(|_| adjustable));
        }
    }

    fn add_losses(&mut self, recordings: &[Recording]) {
        let (dropped, gaps) = (lost(recordings, LossKind::Dropped), lost(recordings, LossKind::Gap));
        self.lost_samples = dropped.samples.saturating_add(gaps.samples);
        let all_bytes = self.bytes.saturating_add(gaps.weight).max(1) as f64;
        for (kind, Estimate { samples, weight: bytes, .. }) in [
            ("dropped samples", dropped),
            ("cut stacks", lost(recordings, LossKind::CutStack)),
            ("overflowed tables", lost(recordings, LossKind::Overflow)),
            ("gaps in the stream", gaps),
        ] {
            if samples > 0 || bytes > 0 {
                let share = (bytes as f64 / all_bytes).min(1.0);
                self.losses.push(LossTotal { kind, samples, bytes, share });
            }
        }
    }

    /// Less than one sample stands for is no loss: sampling would not have placed it anyway.
    pub fn unattributed_loss(&self) -> Option<u64> {
        Some(self.unattributed_bytes)
            .filter(|&bytes| bytes > self.bytes.checked_div(self.samples).unwrap_or(0))
    }
}

fn began_late(recording: &Recording) -> bool {
    /// A JVM loads its agents sooner than this.
    const LAUNCH_MICROS: u64 = 1_000_000;
    recording.source == Source::Heapsip
        && (recording.was_delayed() || recording.header.uptime_micros > LAUNCH_MICROS)
}

/// The sum of the rows whose only frame is this stand-in.
fn stand_in_total(profile: &Profile, name: &str) -> Estimate {
    let is_stand_in = |method: &Method| method.class.is_empty() && method.name == name;
    let Some((method, _)) = profile.methods.iter().find(|(_, method)| is_stand_in(method)) else {
        return Estimate::default();
    };
    profile
        .samples
        .iter()
        .filter(|sample| profile.frames[profile.stacks.leaf(sample.stack)].method == method)
        .sum()
}

/// The samples are taken to be of equal weight.
fn lost(recordings: &[Recording], kind: LossKind) -> Estimate {
    let losses =
        || recordings.iter().flat_map(|recording| &recording.losses).filter(|loss| loss.kind == kind);
    let samples = saturating_sum(losses().map(|loss| loss.samples));
    let weight = saturating_sum(losses().map(|loss| loss.bytes));
    Estimate { weight, samples, variance: (weight as f64).powi(2) / samples.max(1) as f64, objects: 0.0 }
}

fn saturating_sum(values: impl IntoIterator<Item = u64>) -> u64 {
    values.into_iter().fold(0, u64::saturating_add)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::{Loss, Sample, Span};

    const INTERVAL: u64 = 512 << 10;

    /// Ten seconds in which the JVM counted `due` intervals.
    fn profile(samples: usize, due: Option<u64>) -> Profile {
        let counter_bytes = due.map(|due| due * INTERVAL);
        let span = Span { end: 10_000_000, counter_bytes, interval_bytes: INTERVAL, ..Span::default() };
        let sample =
            Sample { weight: INTERVAL, size: 16, deviation: INTERVAL as f32, count: 1, ..Sample::default() };
        Profile {
            recordings: vec![Recording { spans: vec![span], ..Recording::default() }],
            samples: vec![sample; samples],
            ..Profile::default()
        }
    }

    #[test]
    fn only_a_difference_beyond_chance_is_a_disagreement() {
        let agrees = |samples, due| Audit::of(&profile(samples, due)).agrees;
        assert_eq!(agrees(80, Some(100)), Some(true));
        assert_eq!(agrees(0, Some(2)), Some(true));
        assert_eq!(agrees(0, Some(50)), Some(false));
        assert_eq!(agrees(80, None), None);
        assert_eq!(Audit::of(&profile(90, Some(100))).reconciliation.unwrap().verdict(), "within chance");
        assert!(
            Audit::of(&profile(76, Some(100)))
                .reconciliation
                .unwrap()
                .verdict()
                .starts_with("outside the 95% interval")
        );
        let sentence =
            Audit::of(&profile(8000, Some(10_000))).reconciliation.unwrap().disagreement().unwrap();
        assert!(sentence.contains("20.0% below") && sentence.contains("more than chance"), "{sentence}");
    }

    #[test]
    fn losses_are_counted_with_their_share() {
        let mut profile = profile(90, None);
        let loss = |kind, samples| Loss { time: 0, kind, samples, bytes: samples * INTERVAL };
        profile.recordings[0].losses =
            vec![loss(LossKind::Gap, 4), loss(LossKind::CutStack, 25), loss(LossKind::Gap, 6)];
        let audit = Audit::of(&profile);
        let losses: Vec<_> = audit.losses.iter().map(|loss| (loss.kind, loss.samples, loss.share)).collect();
        assert_eq!(losses, [("cut stacks", 25, 0.25), ("gaps in the stream", 10, 0.1)]);
        assert_eq!(audit.lost_samples, 10);

        profile.recordings[0].spans[0].counter_bytes = Some(1100 * INTERVAL);
        profile.recordings[0].losses.push(loss(LossKind::Gap, 1000));
        assert!(
            Audit::of(&profile)
                .reconciliation
                .unwrap()
                .disagreement()
                .unwrap()
                .ends_with("since samples were lost.")
        );
    }

    #[test]
    fn a_thin_capture_gets_advice_and_an_empty_one_a_reason() {
        let advice = Audit::of(&profile(100, Some(100))).advice.unwrap();
        assert!(advice.contains("1m 30s longer") && advice.contains("--interval 32k"), "{advice}");
        assert_eq!(Audit::of(&profile(5000, Some(5000))).advice, None);

        let empty = Audit::of(&profile(0, Some(1)));
        assert_eq!(empty.detection_limit_bytes, Some(3 * INTERVAL));
        assert!(empty.why_empty.unwrap().contains("did allocate"));
        assert!(Audit::of(&profile(0, None)).why_empty.unwrap().contains("does not mean"));
        let filtered = Audit::of(&Profile { filtered: true, ..profile(0, None) });
        assert!(filtered.why_empty.unwrap().contains("slice") && filtered.advice.is_none());
        assert!(Audit::of(&Profile::default()).why_empty.unwrap().contains("first batch"));
    }
}
