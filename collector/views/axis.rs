//! Equal bins of time. Times count from the start of each recording, as `--from` and `--to` do, so recordings
//! lie side by side.

use std::ops::Range;

use crate::profile::{Profile, Recording, Sample};

/// In microseconds.
pub struct Axis {
    /// Of each recording, in Unix time.
    origins: Vec<u64>,
    start: u64,
    pub step: u64,
    /// At least 1.
    pub bins: usize,
}

impl Axis {
    /// From the first offset that a span or one of `samples` has, to the last.
    pub fn extent<'a>(profile: &Profile, samples: impl IntoIterator<Item = &'a Sample>) -> Range<u64> {
        let edges = profile.recordings.iter().flat_map(|recording| {
            recording.spans.iter().flat_map(move |span| [(recording, span.start), (recording, span.end)])
        });
        let times = samples.into_iter().map(|it| (&profile.recordings[it.recording as usize], it.time));
        let offsets = edges.chain(times).map(|(recording, time)| time.saturating_sub(recording.start()));
        let instants = offsets.map(|offset| offset..offset);
        instants.reduce(|all, next| all.start.min(next.start)..all.end.max(next.end)).unwrap_or_default()
    }

    /// Starts at a multiple of `alignment`.
    pub fn new(profile: &Profile, extent: Range<u64>, step: u64, alignment: u64) -> Axis {
        let start = extent.start - extent.start % alignment;
        let bins = (extent.end - start).div_ceil(step).max(1) as usize;
        Axis { origins: profile.recordings.iter().map(Recording::start).collect(), start, step, bins }
    }

    /// How far into its recording a Unix time is.
    pub fn offset(&self, recording: usize, time: u64) -> u64 {
        time.saturating_sub(self.origins[recording])
    }

    #[inline]
    pub fn bin_at(&self, recording: usize, time: u64) -> usize {
        ((self.offset(recording, time).saturating_sub(self.start) / self.step) as usize).min(self.bins - 1)
    }

    #[inline]
    pub fn bin_of(&self, sample: &Sample) -> usize {
        self.bin_at(sample.recording as usize, sample.time)
    }

    pub fn start_of(&self, bin: usize) -> u64 {
        self.start.saturating_add(self.step.saturating_mul(bin as u64))
    }

    /// Adds to each bin the part that it has of a period of Unix time.
    pub fn spread(&self, recording: usize, period: Range<u64>, sums: &mut [u64]) {
        let (from, to) = (self.offset(recording, period.start), self.offset(recording, period.end));
        let (first, last) = (self.bin_at(recording, period.start), self.bin_at(recording, period.end));
        for (bin, sum) in (first..=last).zip(&mut sums[first..]) {
            let overlap = to.min(self.start_of(bin + 1)).saturating_sub(from.max(self.start_of(bin)));
            *sum = sum.saturating_add(overlap);
        }
    }

    /// How much of each bin was recorded. The bytes of several recordings add up, but their time does not.
    pub fn recorded(&self, profile: &Profile) -> Vec<u64> {
        let mut most = vec![0; self.bins];
        for (index, recording) in profile.recordings.iter().enumerate() {
            let mut own = vec![0; self.bins];
            recording.spans.iter().for_each(|span| self.spread(index, span.start..span.end, &mut own));
            most.iter_mut().zip(own).for_each(|(most, own)| *most = own.min(self.step).max(*most));
        }
        most
    }
}
