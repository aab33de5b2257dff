//! Cuts the window into the buckets that a range is chosen in.

use serde::Serialize;

use super::shown;
use crate::profile::{Pause, Profile, Sample, seconds};
use crate::views::Axis;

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

impl Timeline {
    pub fn of<'a>(profile: &Profile, samples: impl Iterator<Item = &'a Sample>) -> Timeline {
        let extent = Axis::extent(profile, samples);
        let least = (extent.end - extent.start).div_ceil(MOST_BUCKETS);
        let round = ROUND_STEPS.into_iter().map(|tenths| tenths * 100_000).find(|&step| step >= least);
        let step = round.unwrap_or(least.next_multiple_of(HOUR_MICROS));
        let axis = Axis::new(profile, extent, step, step);

        let (mut paused, mut stalled, mut marks) = (vec![0; axis.bins], vec![0; axis.bins], Vec::new());
        for (index, recording) in profile.recordings.iter().enumerate() {
            for span in &recording.spans {
                let time = seconds(axis.offset(index, span.end));
                marks.extend(span.mark.as_ref().map(|name| (time, shown(name))));
            }
            for (sums, waits) in [(&mut paused, &recording.pauses), (&mut stalled, &recording.stalls)] {
                for &Pause { start, micros } in waits {
                    axis.spread(index, start..start.saturating_add(micros), sums);
                }
            }
        }
        marks.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [recorded, paused, stalled] =
            [axis.recorded(profile), paused, stalled].map(|sums| sums.into_iter().map(seconds).collect());
        Timeline {
            start: seconds(axis.start_of(0)),
            step: seconds(step),
            axis,
            recorded,
            paused,
            stalled,
            marks,
        }
    }

    pub fn bucket_of(&self, sample: &Sample) -> u32 {
        self.axis.bin_of(sample) as u32
    }
}
