//! Sentences for captures with few samples or none.

use std::time::Duration;

use super::Audit;
use crate::profile::{Event, Profile, Recording};

/// With this many, a site with a tenth of the bytes is known to within a fifth.
const ENOUGH_SAMPLES: f64 = 1000.0;
const SMALLEST_ADVISED_INTERVAL: u64 = 1 << 10;
/// A window that opens only to close lasts less than this.
const INSTANT_SECONDS: f64 = 0.02;

/// `interval` is None where the user cannot set it through heapsip.
pub fn for_thin_capture(audit: &Audit, interval: Option<u64>) -> Option<String> {
    let due = audit.counter_bytes.zip(interval).map(|(counter, interval)| counter as f64 / interval as f64);
    let samples = if audit.samples == 0 { due? } else { audit.samples as f64 };
    // Half of enough is not worth a second capture.
    if samples == 0.0 || samples >= ENOUGH_SAMPLES / 2.0 {
        return None;
    }
    let shortfall = ENOUGH_SAMPLES / samples;
    let mut advice = format!(
        "This capture is thin. For {ENOUGH_SAMPLES} samples, record {} longer",
        rough_duration(audit.duration_seconds * (shortfall - 1.0))
    );
    if let Some(interval) = interval.filter(|&interval| interval > SMALLEST_ADVISED_INTERVAL) {
        let finer = ((interval as f64 / shortfall) as u64).max(SMALLEST_ADVISED_INTERVAL);
        advice += &format!(" or use --interval {}k", 1_u64 << (finer.ilog2() - 10));
    }
    Some(advice + ".")
}

pub fn why_empty(profile: &Profile, audit: &Audit) -> String {
    let reason = if profile.recordings.is_empty() {
        "The capture ends before its first batch, so it says nothing about allocation."
    } else if profile.filtered {
        "None matches the slice. Amounts under the detection limit can go unseen."
    } else if profile.event != Event::Alloc {
        "The input holds none of this event in the window."
    } else if audit.lost_samples > 0 {
        "The JVM did allocate, but every sample was lost before it reached the capture."
    } else if audit.duration_seconds < INSTANT_SECONDS
        && profile.recordings.iter().all(Recording::was_delayed)
    {
        "The JVM ended, or the capture was stopped, before `delay` was over, so nothing was recorded."
    } else if audit.duration_seconds == 0.0 {
        "The window has no length, so it says nothing about allocation."
    } else if audit.agrees == Some(false) {
        "The JVM did allocate, and by more than sampling would miss by chance."
    } else if audit.counter_bytes.is_some_and(|counter| counter > 0) {
        "The JVM did allocate, but too little to be sampled at this interval."
    } else {
        "That does not mean that nothing was allocated: amounts under the detection limit can go unseen."
    };
    format!("No samples. {reason}")
}

/// Rounded up to two units, such as `1m 30s` or `3h 20m`.
fn rough_duration(seconds: f64) -> String {
    let seconds = (seconds.ceil() as u64).clamp(1, u32::MAX.into());
    let unit = match seconds {
        0..3600 => 1,
        3600..86_400 => 60,
        _ => 3600,
    };
    humantime::format_duration(Duration::from_secs(seconds.next_multiple_of(unit))).to_string()
}
