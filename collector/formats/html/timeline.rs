//! Cuts the window into the buckets that a range is chosen in. Times count from the start of each recording,
//! as `--from` and `--to` do, so recordings lie side by side.

use serde::Serialize;

use super::shown;
use crate::profile::{Pause, Profile, Recording, Sample};

const MOST_BUCKETS: u64 = 400;
/// In tenths of a second, which is as fine as a capture's rows are.
const ROUND_STEPS: [u64; 13] = [1, 2, 5, 10, 20, 50, 100, 300, 600, 1200, 3000, 6000, 18_000];
const HOUR_MICROS: u64 = 3_600_000_000;

/// In seconds.
#[derive(Serialize)]
pub struct Timeline {
    #[serde(skip)]
    axis: Axis,
    start: f64,
    step: f64,
    /// By bucket, how much of it lies in a recording's window.
    recorded: Vec<f64>,
    paused: Vec<f64>,
    stalled: Vec<f64>,
    marks: Vec<(f64, String)>,
}

/// In microseconds.
struct Axis {
    /// Of each recording, in Unix time.
    origins: Vec<u64>,
    start: u64,
    step: u64,
    buckets: usize,
}

impl Timeline {
    pub fn of<'a>(profile: &Profile, samples: impl Iterator<Item = &'a Sample>) -> Timeline {
        let axis = Axis::over(profile, samples);
        let zeros = || vec![0.0; axis.buckets];
        let (mut recorded, mut paused, mut stalled, mut marks) = (zeros(), zeros(), zeros(), Vec::new());
        for (index, recording) in profile.recordings.iter().enumerate() {
            let mut own = zeros();
            for span in &recording.spans {
                axis.spread(&mut own, index, span.start, span.end);
                marks.extend(
                    span.mark.as_ref().map(|name| (seconds(axis.offset(index, span.end)), shown(name))),
                );
            }
            recorded.iter_mut().zip(own).for_each(|(most, own)| *most = own.max(*most));
            for (sums, waits) in [(&mut paused, &recording.pauses), (&mut stalled, &recording.stalls)] {
                for &Pause { start, micros } in waits {
                    axis.spread(sums, index, start, start.saturating_add(micros));
                }
            }
        }
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        Timeline {
            start: seconds(axis.start),
            step: seconds(axis.step),
            axis,
            recorded,
            paused,
            stalled,
            marks,
        }
    }

    pub fn bucket_of(&self, sample: &Sample) -> u32 {
        self.axis.bucket(self.axis.offset(sample.recording as usize, sample.time)) as u32
    }
}

impl Axis {
    fn over<'a>(profile: &Profile, samples: impl Iterator<Item = &'a Sample>) -> Axis {
        let origins: Vec<u64> = profile.recordings.iter().map(Recording::start).collect();
        let spans = profile.recordings.iter().zip(&origins).flat_map(|(recording, &origin)| {
            recording.spans.iter().flat_map(move |span| [(span.start, origin), (span.end, origin)])
        });
        let times = spans.chain(samples.map(|sample| (sample.time, origins[sample.recording as usize])));
        let offsets = times.map(|(time, origin)| time.saturating_sub(origin)).map(|offset| (offset, offset));
        let (first, end) = offsets.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let least = (end - first).div_ceil(MOST_BUCKETS);
        let round = ROUND_STEPS.into_iter().map(|tenths| tenths * 100_000).find(|&step| step >= least);
        let step = round.unwrap_or(least.next_multiple_of(HOUR_MICROS));
        let start = first - first % step;
        Axis { origins, start, step, buckets: (end - start).div_ceil(step).max(1) as usize }
    }

    fn offset(&self, recording: usize, time: u64) -> u64 {
        time.saturating_sub(self.origins[recording])
    }

    fn bucket(&self, offset: u64) -> usize {
        ((offset.saturating_sub(self.start) / self.step) as usize).min(self.buckets - 1)
    }

    /// Adds to each bucket the seconds that it has of a period.
    fn spread(&self, sums: &mut [f64], recording: usize, from: u64, to: u64) {
        let (from, to) = (self.offset(recording, from), self.offset(recording, to));
        for (bucket, sum) in sums.iter_mut().enumerate().take(self.bucket(to) + 1).skip(self.bucket(from)) {
            let opens = self.start + bucket as u64 * self.step;
            *sum += seconds(to.min(opens.saturating_add(self.step)).saturating_sub(from.max(opens)));
        }
    }
}

fn seconds(micros: u64) -> f64 {
    micros as f64 / 1e6
}
